"""The answer of a quick check, and its sums."""

from __future__ import annotations

from tablelog.cli.render.output import say, say_table, say_wrapped
from tablelog.domain.messages import Message, in_context
from tablelog.domain.rules.bounds import Bounds
from tablelog.replays.quick_checks.checked import Checked

_COLOURS = {"right": "green", "wrong": "red", "unknown": "yellow"}


def say_checked(checked: Checked) -> None:
    reply, text = checked.reply, checked.amount_text
    say_wrapped(reply.headline, fg=_COLOURS[reply.answer], bold=True)
    for remark in checked.remarks:
        say_wrapped(remark)
    places, stated_places = checked.places, checked.stated_places
    for each in reply.sums:
        if not each.items:
            continue
        name = checked.players[each.seat or 0]
        rows: list[tuple[str, str]] = [(item.label, text(item.amount)) for item in each.items]
        rows.append(
            (
                Message(in_context("of a sum", "Total")),
                _with_place(text(each.total), places.get(name)),
            )
        )
        if each.stated is not None:
            stated = _with_place(text(Bounds.of([each.stated])), stated_places.get(name))
            rows.append((checked.check.stated_label, stated))
        say()
        say_table((name if len(reply.sums) > 1 else Message("The sum"), ""), rows)


def _with_place(amount: str, place: int | None) -> str:
    return Message("{amount} (place {place})", amount=amount, place=place) if place else amount
