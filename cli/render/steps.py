"""Steps as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tablelog.cli.render.audit import overturned, say_finding
from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.events.lines import (
    Places,
    PlayerStep,
    Score,
    Sighting,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.languages import reader_language, shown
from tablelog.domain.messages import ENGLISH, Message, listed, plural
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.setup import Setup
from tablelog.projections.timeline import Frame, Transition
from tablelog.replays.audit.plain_words import line_in_words

_INDENT = " " * 8  # the width of the column of references


def say_frame(frame: Frame, *, alone: bool = False) -> None:
    """A step that is shown `alone` goes without its round's opening and the lines below it."""
    if frame.opens and not alone:
        say()
        say(Message("Round {round}", round=frame.opens), bold=True)
        _say_effects(frame, frame.opening)
    words: list[str] = [frame.words]
    if frame.acted_by:
        words.append(Message("(made for the player by {official})", official=frame.acted_by))
    if frame.moment.written_by:
        words.append(Message("(as corrected by ruling {ruling})", ruling=frame.moment.written_by))
    label = frame.text if isinstance(frame.moment.event, Skip) else frame.step
    say_wrapped(listed(words, "sentences"), f"{label or ''} ".ljust(len(_INDENT)))
    _say_effects(frame, frame.effects)
    for finding in frame.findings:
        say_finding(finding)
    if alone:
        return
    if frame.withdrawn:
        _say_withdrawn(frame)
    _say_remarks(frame)


def _say_effects(frame: Frame, effects: Iterable[Effect]) -> None:
    for sentence in frame.sentences(effects):
        say_wrapped(sentence, _INDENT, dim=True)


def _say_withdrawn(frame: Frame) -> None:
    moments = [line.moment for line in frame.withdrawn]
    for ruling, count in Counter(m.withdrawn_by or m.struck_by for m in moments).items():
        taken_out = plural(
            "Ruling {ruling} takes out {count} line here; the audit lists them.",
            "Ruling {ruling} takes out {count} lines here; the audit lists them.",
            count=count,
            ruling=ruling,
        )
        say_wrapped(taken_out, _INDENT, fg="yellow")


def _say_remarks(frame: Frame) -> None:
    for remark in frame.remarks:
        say_wrapped(remark_text(remark), _INDENT, fg="cyan")
        _say_effects(frame, remark.effects)
        for finding in remark.findings:
            say_finding(finding)


def remark_text(remark: Transition) -> str:
    if remark.moment.struck_by:
        return overturned(remark.text, remark.moment.struck_by)
    event = remark.seen
    if isinstance(event, Score | Places | Sighting) and reader_language() is not ENGLISH:
        return line_in_words(remark.after.setup, event)  # The notation's words are English.
    return remark.text


def say_cards(setup: Setup, values: Iterable[object], *, err: bool = False) -> None:
    """Says what is printed on each card whose id is among the values, or in a list among them."""
    flat: list[object] = []
    for value in values:
        flat += value if isinstance(value, list) else [value]
    for name in dict.fromkeys(item for item in flat if isinstance(item, str)):
        label = setup.rules.messages.card_label(setup, name)
        # In English a label begins with the id that records use; in other languages, with a name.
        words = label if shown(label) == label else f"{name}: {shown(label)}"
        if words != name:
            say(f"  {words}", err=err, dim=True)


def named_in(setup: Setup, *lines: str) -> Iterator[object]:
    """What the steps among these lines name, for `say_cards`."""
    for event in (read_typed(setup, line).event for line in lines):
        if type(event) is UnknownStep:
            continue
        if isinstance(event, PlayerStep):
            yield from setup.rules.notation.parts(event).fields.values()
        elif isinstance(event, StepEvent):
            yield from setup.rules.moves.cards_meant(setup.rules.start(setup), event)
