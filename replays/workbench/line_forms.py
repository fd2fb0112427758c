"""The forms in which lines are written: empty for a new line, or filled with a stored one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from tablelog.domain.data import Json
from tablelog.domain.events.lines import (
    Claim,
    Comment,
    Earned,
    Event,
    Note,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.tapping import Blank, Form, Options, seat_key, seat_options, who
from tablelog.domain.text.words import write_name
from tablelog.replays.drawings.boards import draw_picture
from tablelog.replays.position import Position


def new_forms(position: Position) -> Json:
    run = position.run
    shared = _forms_of_any_game(run.setup.players)
    forms = [
        *run.rules.tapping.forms(run.table),
        shared[TurnSeen],
        *(shared[kind] for kind in (Score, Earned, Result)),
    ]
    return {
        **_as_json(run, forms),
        "place": len(position.past),
        "unwritten_play": _unwritten_play(position),
    }


def _unwritten_play(position: Position) -> str:
    """Whether moves may be missing above a line that is written here."""
    if not position.run.takes_steps:
        return "none"
    earlier = list(reversed(position.past))
    since = list(takewhile(lambda event: not isinstance(event, PlayerStep | Round), earlier))
    if any(isinstance(event, Skip) for event in since):
        return "skipped"
    # Something seen with no skip above it was entered as a check.
    return "denied" if any(isinstance(event, Sighting | Score) for event in since) else "possible"


def filled_form(run: Run, event: Event) -> Json | None:
    """Saved unchanged, it gives the same line. `run` stands before the line.

    None for a skip, which has nothing to fill in, and for a ruling.
    """
    if isinstance(event, Skip | Ruling):
        return None
    found = _as_json(run, [_filled(run, event)])
    return {"form": found.pop("forms")[0], **found}


def _filled(run: Run, event: Event) -> Form:
    players, shared = run.setup.players, _forms_of_any_game(run.setup.players)
    match event:
        case UnknownStep() | TurnSeen() if type(event) in shared:
            return shared[type(event)].filled(seat_key(event.seat))
        case Score() | Places():
            by_seat = dict(event.totals if isinstance(event, Score) else event.places)
            form = shared[type(event)]
            if len(by_seat) < len(players):
                form = form._replace(blanks=[blank._replace(empty="") for blank in form.blanks])
            return form.filled(*map(by_seat.get, range(len(players))))
        case Round():
            return shared[Round].filled(event.number)
        case Note():
            return shared[type(event)].filled(event.text)
        case Claim():
            title = Message("The claim by {claimant}", claimant=event.by)
            form = shared[Note]._replace(title=title, head=f"claim by {write_name(event.by)}: ")
            return form.filled(event.text)
    return run.rules.tapping.filled_form(run.table, event)


def _forms_of_any_game(names: Sequence[str]) -> dict[type[Event], Form]:
    player = Blank(Message("Who"), seat_options(names), empty=None)
    numbers = [Blank(name, written=f"{key} {{}}") for key, name in seat_options(names)]
    signed = [blank._replace(empty=None) for blank in numbers]
    text = Blank(Message("Text"), "text", empty=None)
    return {
        UnknownStep: Form(Message("A step that is not known"), "move", [who(names, "?")]),
        TurnSeen: Form(Message("Whose turn it is"), "seen", [player], "turn "),
        Score: Form(Message("The scores so far"), "seen", numbers, "score ", ", "),
        Result: Form(
            Message("The signed result"),
            "seen",
            signed,
            "result ",
            ", ",
            skip="never",
            remark=Message("Once it is signed, only a ruling can change this game."),
        ),
        Earned: Form(Message("The points of this round alone"), "seen", numbers, "earned ", ", "),
        Places: Form(Message("The places"), "seen", numbers, "place ", ", "),
        Round: Form(
            Message("A new round"), "seen", [Blank(Message("Round"), empty=None)], "round "
        ),
        Note: Form(Message("A note"), "seen", [text], "note "),
        Comment: Form(Message("A comment"), "seen", [text]),
    }


def _card_names(blank: Blank) -> dict[str, str]:
    """By id. A card's label also says what it does, and has its name as the fact `card`."""
    assert not isinstance(blank.options, str)
    return {
        card: label.facts["card"]
        for card, label in blank.options
        if isinstance(label, Message) and "card" in label.facts
    }


def _as_json(run: Run, forms: Sequence[Form]) -> Json:
    """A blank has its options as an index, since the market has the same ones in nine places."""
    option_lists: list[Options] = []
    pictures: dict[str, str] = {}

    def blank_as_json(blank: Blank) -> Json:
        if isinstance(blank.options, str):
            return blank._asdict()
        if blank.options not in option_lists:
            option_lists.append(blank.options)
        return {**blank._asdict(), "options": option_lists.index(blank.options)}

    def form_as_json(form: Form) -> Json:
        found = {**form._asdict(), "blanks": [blank_as_json(blank) for blank in form.blanks]}
        if form.pile:
            found["pile"] = {
                "names": _card_names(form.blanks[0]),
                "left": form.pile.left,
                "tokens_due": form.pile.tokens_due,
                "tokens_known": form.pile.tokens_known,
            }
            for card, picture in form.pile.pictures.items():
                pictures[card] = str(draw_picture(run.rules.name, picture))
        return found

    return {"forms": list(map(form_as_json, forms)), "options": option_lists, "pictures": pictures}
