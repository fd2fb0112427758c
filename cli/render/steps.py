"""Steps as text."""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.cli.render.audit import say_finding
from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import counted
from tablelog.replays.frames import Frame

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
    asides += [f"(as corrected by ruling {frame.moment.written_by})"] * bool(
        frame.moment.written_by
    )
    say_wrapped(" ".join([frame.words, *asides]), f"{frame.step or '':{_REF - 1}} ")
    for sentence in frame.sentences(frame.effects):
        say_wrapped(sentence, hang, dim=True)
    for finding in frame.findings:
        say_finding(finding.as_json(), "  Fault " if finding.cause is None else "  Knock-on ")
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
        for finding in remark.findings:
            say_finding(finding.as_json(), "  Fault " if finding.cause is None else "  Knock-on ")


def say_cards(setup: Setup, lines: Iterable[str], *, err: bool = False) -> None:
    """Says what is printed on each card that the lines name by its id."""
    words = dict.fromkeys(word for line in lines for word in line.split())
    for word in words:
        if (label := setup.rules.messages.card_label(setup, word)) != word:
            say(f"  {label}", err=err, dim=True)
