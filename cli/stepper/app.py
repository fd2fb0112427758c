"""`replay -i`: binds the keys, and runs the stepper on the terminal's alternate screen."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from tablelog.cli.output_files import check_destination
from tablelog.cli.render.output import showable
from tablelog.cli.stepper.screen import Screen
from tablelog.cli.stepper.stepper import Stepper
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.service.open_game import OpenGame

Actions = dict[str, Callable[[], None]]


def step_through(source: OpenGame, start: Ref | None, output: Path | None, write: bool) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise TablelogError(
            Message("replay -i needs a terminal; without -i it prints the whole game")
        )
    check_destination(source, output, write)
    altered = source.audit().verdict == "altered"
    stepper = Stepper(source, output, write)
    if start:
        stepper.cursor.to_ref(start)
    elif stepper.cursor.variation.parent:
        stepper.cursor.enter(source.branch)
    _application(stepper, altered).run(pre_run=_restore_when_terminated)


def _restore_when_terminated() -> None:
    if os.name == "posix":
        stop = partial(get_app().exit, exception=KeyboardInterrupt)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop)


def _application(stepper: Stepper, altered: bool) -> Application[None]:
    def screen() -> StyleAndTextTuples:
        rows, columns = get_app().output.get_size()
        lines = Screen(stepper, columns, rows - 1, altered=altered).lines()
        if stepper.page != "chances":
            return to_formatted_text(ANSI("\n".join(lines)))
        # A click beyond the end of a line would be taken for one on its last character.
        padded = ANSI("\n".join(line + " " * columns for line in lines))
        return [(style, part, click) for style, part, *_ in to_formatted_text(padded)]

    def click(event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_UP:
            stepper.message = ""
            stepper.chances.click(event.position.x, get_app().output.get_size().columns)

    def narrow(buffer: Buffer) -> None:
        if stepper.question:
            stepper.question.typed, stepper.question.selected = buffer.text, 0

    asking = Condition(lambda: stepper.question is not None)
    typed = Buffer(multiline=False, read_only=~asking, on_text_changed=narrow)
    prompt = BufferControl(typed, [BeforeInput(lambda: showable(_prompt(stepper)))])
    last_line = Window(prompt, height=1, always_hide_cursor=~asking)
    application: Application[None] = Application(
        Layout(HSplit([Window(FormattedTextControl(screen)), last_line]), last_line),
        key_bindings=_bindings(stepper, typed, asking),
        full_screen=True,
        # Only there, since the terminal then no longer lets the mouse select text.
        mouse_support=Condition(lambda: stepper.page == "chances"),
    )
    application.ttimeoutlen = 0.1  # how long Escape waits to see whether it begins another key
    return application


def _prompt(stepper: Stepper) -> str:
    if stepper.question:
        return showable(stepper.question.prompt).replace("\n", " ") + " "
    if stepper.page == "chances":
        return Message("←→ step  [] round  t T turning point  click to go there  Esc the board")
    if stepper.page:
        return Message("↑↓ scroll  Esc back")
    if stepper.cursor.draft:
        return Message("m another move  ← take back  w save as a branch  u drop  i more  ? keys")
    return Message("←→ step  g go  f finding  c chances  s seat  b branch  m try  ? keys  q quit")


def _bindings(stepper: Stepper, typed: Buffer, asking: Filter) -> KeyBindings:
    def carry_out(action: Callable[[], None], event: KeyPressEvent) -> None:
        stepper.message = ""
        try:
            action()
        except TablelogError as error:
            stepper.message = str(error)
        except Exception as error:
            # Reported once the terminal is restored, like a bug in any other command.
            event.app.exit(exception=error)
            return
        stepper.drop_empty_draft()
        if stepper.done and not event.app.is_done:
            event.app.exit()

    bindings, paging = KeyBindings(), Condition(lambda: stepper.page is not None)
    graphing = Condition(lambda: stepper.page == "chances")
    modes = (
        (asking, _while_asking(stepper, typed)),
        (graphing, _on_the_graph(stepper)),
        (paging & ~graphing, _while_paging(stepper)),
        (~asking & ~paging, _while_stepping(stepper)),
    )
    for active, actions in modes:
        for keys, action in actions.items():
            for key in keys.split():
                bindings.add(key, filter=active, eager=True)(partial(carry_out, action))
    bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    bindings.add("c-z")(lambda event: event.app.suspend_to_background())
    return bindings


def _along_the_line(stepper: Stepper) -> Actions:
    cursor = stepper.cursor
    return {
        "right l space": lambda: cursor.go(cursor.at + 1),
        "] pagedown": partial(cursor.to_round, 1),
        "[ pageup": partial(cursor.to_round, -1),
        "home": partial(cursor.go, 0),
        "end": cursor.to_end,
        "t": partial(stepper.chances.to_turning_point, 1),
        "T": partial(stepper.chances.to_turning_point, -1),
    }


def _on_the_graph(stepper: Stepper) -> Actions:
    return _along_the_line(stepper) | {
        "left h backspace": stepper.cursor.back,
        "escape q c enter": partial(stepper.show, None),
    }


def _while_stepping(stepper: Stepper) -> Actions:
    cursor = stepper.cursor
    ending_a_draft: Actions = {
        **_along_the_line(stepper),
        "c": stepper.show_chances,
        "f": partial(cursor.to_finding, 1),
        "F": partial(cursor.to_finding, -1),
        "g": stepper.ask_ref,
        "s": stepper.ask_seat,
        "b": stepper.ask_branch,
        "q c-d": stepper.quit,
    }
    actions: Actions = {
        keys: partial(stepper.after_draft, action) for keys, action in ending_a_draft.items()
    }
    return actions | {
        "left h backspace": stepper.cursor.back,
        "u escape": stepper.leave,
        "m": stepper.ask_move,
        "w": stepper.ask_name,
        "i": partial(stepper.show, "details"),
        "?": partial(stepper.show, "keys"),
    }


def _while_paging(stepper: Stepper) -> Actions:
    def scroll(lines: int) -> None:
        stepper.scrolled = max(stepper.scrolled + lines, 0)

    moves = {"down j": 1, "up k": -1, "pagedown space": 10, "pageup": -10}
    scrolling: Actions = {keys: partial(scroll, lines) for keys, lines in moves.items()}
    return scrolling | {"escape q i ? enter": partial(stepper.show, None)}


def _while_asking(stepper: Stepper, typed: Buffer) -> Actions:
    def close(*, answered: bool) -> None:
        question, stepper.question = stepper.question, None
        typed.reset()
        if question and answered and (chosen := question.chosen()):
            question.answer(chosen)
        elif answered:
            stepper.message = Message("Nothing was typed, so nothing was done.")

    def move(by: int) -> None:
        if stepper.question:
            stepper.question.move(by)

    return {
        "enter": partial(close, answered=True),
        "escape": partial(close, answered=False),
        "down tab": partial(move, 1),
        "up s-tab": partial(move, -1),
    }
