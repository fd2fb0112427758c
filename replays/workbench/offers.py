"""The legal moves and the forms, for a page on which they are tapped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.tapping import Blank, Choice, Form, Options, seat_options, who


def offers(run: Run, steps: Iterable[StepEvent]) -> list[Json]:
    moves = [step for step in steps if isinstance(step, PlayerStep)]
    several_players = len({move.seat for move in moves}) > 1
    return [_offer(run, move, ask_who=several_players) for move in moves]


def _offer(run: Run, move: PlayerStep, *, ask_who: bool) -> Json:
    setup, rules, table = run.setup, run.rules, run.table
    path = rules.tapping.path(table, move)
    if ask_who:
        path = [Choice(Message("Who?"), setup.players[move.seat]), *path]
    return {
        "text": write_event(
            setup, rules.moves.spelt_out(table, move) if run.omissions.rounds_with_holes else move
        ),
        "words": rules.messages.narrate(setup, move),
        "reckoning": rules.tapping.reckoning(table, move, False, None),
        "sum_word": rules.moves.sum_word(move),
        "path": [choice._asdict() for choice in path],
    }


def forms(run: Run, moves: Sequence[StepEvent]) -> Json:
    """A blank has its options as an index, since the market has the same ones in nine places."""
    option_lists: list[Options] = []

    def as_json(blank: Blank) -> Json:
        if not blank.options:
            return blank._asdict()
        if blank.options not in option_lists:
            option_lists.append(blank.options)
        return {**blank._asdict(), "options": option_lists.index(blank.options)}

    seat = moves[0].seat if moves else None
    every = [*run.rules.tapping.forms(run.table), *_forms_of_any_game(run.setup.players, seat)]
    found = [{**form._asdict(), "blanks": list(map(as_json, form.blanks))} for form in every]
    return {"forms": found, "options": option_lists}


def _forms_of_any_game(names: Sequence[str], seat: int | None) -> list[Form]:
    player = Blank(Message("Who"), seat_options(names), empty=None)
    totals = [Blank(name, None, f"{key} {{}}") for key, name in seat_options(names)]
    signed = [blank._replace(empty=None) for blank in totals]
    return [
        Form(Message("A step that is not known"), "move", [who(names, "?", seat)]),
        Form(Message("Whose turn it is"), "seen", [player], "turn "),
        Form(Message("The scores so far"), "seen", totals, "score ", ", "),
        Form(Message("The signed result"), "seen", signed, "result ", ", "),
    ]
