"""The legal moves and the forms, for a page on which they are tapped."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.data import Json
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.tapping import Blank, Choice, Form, Options, seat_options, who


def offers(run: Run, steps: Iterable[StepEvent]) -> list[Json]:
    setup, rules, table = run.setup, run.rules, run.table
    moves = [step for step in steps if isinstance(step, PlayerStep)]
    several = len({step.seat for step in moves}) > 1
    return [
        {
            "text": write_event(setup, rules.moves.spelt_out(table, step) if run.holed else step),
            "words": rules.messages.narrate(setup, step),
            "reckoning": rules.tapping.reckoning(table, step, False, None),
            "sum_word": rules.moves.sum_word(step),
            "path": [
                choice._asdict()
                for choice in (
                    *[Choice("Who?", setup.players[step.seat])] * several,
                    *rules.tapping.path(table, step),
                )
            ],
        }
        for step in moves
    ]


def forms(run: Run, movers: Iterable[StepEvent]) -> Json:
    """Each list of options stands once, since the market has the same in nine places."""
    lists: list[Options] = []

    def blank(own: Blank) -> Json:
        if own.options is not None and own.options not in lists:
            lists.append(own.options)
        return {**own._asdict(), "options": own.options and lists.index(own.options)}

    seat = next((step.seat for step in movers), None)
    every = (*run.rules.tapping.forms(run.table), *_of_any_game(run, seat))
    found = [{**form._asdict(), "blanks": list(map(blank, form.blanks))} for form in every]
    return {"forms": found, "options": lists}


def _of_any_game(run: Run, seat: int | None) -> Iterator[Form]:
    names = run.setup.players
    totals = [Blank(name, None, f"{key} {{}}") for key, name in seat_options(names)]
    yield Form("A step that is not known", "move", [who(names, "?", seat)])
    yield Form("Whose turn it is", "seen", [Blank("Who", seat_options(names), empty=None)], "turn ")
    yield Form("The scores so far", "seen", totals, "score ", ", ")
    signed = [blank._replace(empty=None) for blank in totals]
    yield Form("The signed result", "seen", signed, "result ", ", ")
