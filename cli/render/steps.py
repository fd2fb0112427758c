"""Steps as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.cli.render.audit import say_finding
from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.events.lines import PlayerStep, Skip, StepEvent, UnknownStep
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import counted
from tablelog.projections.timeline import Frame

_REF = 8


def say_frame(frame: Frame, *, alone: bool = False) -> None:
    """A step that is shown `alone` goes without its round's opening and the lines below it."""
    hang = " " * _REF
    if frame.opens and not alone:
        say()
        say(f"Round {frame.opens}", bold=True)
        for sentence in frame.sentences(frame.opening):
            say_wrapped(sentence, hang, dim=True)
    asides = [f"(made for the player by {frame.acted_by})"] * bool(frame.acted_by)
    if ruling := frame.moment.written_by:
        asides.append(f"(as corrected by ruling {ruling})")
    label = frame.text if isinstance(frame.moment.event, Skip) else frame.step or ""
    say_wrapped(" ".join([frame.words, *asides]), f"{label:{_REF - 1}} ")
    for sentence in frame.sentences(frame.effects):
        say_wrapped(sentence, hang, dim=True)
    for finding in frame.findings:
        say_finding(finding)
    if alone:
        return
    rulings = [r.moment.withdrawn_by or r.moment.struck_by for r in frame.withdrawn]
    for number in dict.fromkeys(rulings):
        lines = counted(rulings.count(number), "line")
        say_wrapped(
            f"Ruling {number} takes out {lines} here; the audit lists them.", hang, fg="yellow"
        )
    for remark in frame.remarks:
        undone = f" (overturned by ruling {n})" if (n := remark.moment.struck_by) else ""
        say_wrapped(remark.text + undone, hang, fg="cyan")
        for sentence in frame.sentences(remark.effects):
            say_wrapped(sentence, hang, dim=True)
        for finding in remark.findings:
            say_finding(finding)


def say_cards(setup: Setup, values: Iterable[object], *, err: bool = False) -> None:
    """Says what is printed on each card whose id is among the values, or in a list among them."""
    flat = (item for value in values for item in (value if isinstance(value, list) else [value]))
    for name in dict.fromkeys(item for item in flat if isinstance(item, str)):
        if (label := setup.rules.messages.card_label(setup, name)) != name:
            say(f"  {label}", err=err, dim=True)


def named_in(setup: Setup, *lines: str) -> Iterator[object]:
    """What the steps among these lines name, for `say_cards`."""
    for event in (read_typed(setup, line).event for line in lines):
        if isinstance(event, UnknownStep):
            continue
        if isinstance(event, PlayerStep):
            yield from setup.rules.notation.parts(event).fields.values()
        elif isinstance(event, StepEvent):
            yield from setup.rules.moves.cards_meant(setup.rules.start(setup), event)
