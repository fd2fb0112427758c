"""Looks into a file, and says what would be lost by replacing it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tablelog.domain.errors import TablelogError, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient.header_lines import players_line
from tablelog.domain.record.record import Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import decode, split_lines, without_marks
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.notation import read_tournament
from tablelog.domain.tournament.tournament import Tournament
from tablelog.service.files.reading import read_file
from tablelog.service.files.several_games import names_of_games
from tablelog.service.files.system_reasons import system_reason
from tablelog.service.files.text_files import read_bytes
from tablelog.service.outputs.content import Content
from tablelog.service.outputs.records import loss_of_record
from tablelog.service.sheets.cells import is_sheet
from tablelog.service.sheets.kinds import holds_results


def loss_in(path: Path, content: Content) -> Message | None:
    """None for earlier output, and for a file that tablelog has no use for."""
    name = path.resolve().name  # a link may be called anything
    try:
        data = read_bytes(path)
    except OSError as error:
        return Message("what it holds cannot be read ({why})", why=system_reason(error))
    if is_sheet(data, name) and holds_results(data):
        return Message("it is a sheet of results")
    try:
        text = decode(data, name)
    except UnreadableError:
        return Message("it may be a record") if name.lower().endswith(".tlog") else None
    if text[:20].lower().startswith("<!doctype html"):
        return None  # a page may quote a record
    if name.lower().endswith(".toml") or _is_edition(text):
        return _loss_of_settings(text, content)
    return _loss_of_games(path, text, content)


def _is_edition(text: str) -> bool:
    try:
        GAMES.editions.parse(text, "")
    except TablelogError:
        return False
    return True


def _loss_of_settings(text: str, content: Content) -> Message | None:
    """For an edition or a tournament's file. One with a mistake still holds someone's work."""
    if not isinstance(content, Tournament):
        return Message("it may hold an edition or a tournament's decisions")
    with suppress(TablelogError):
        if _decided(read_tournament(text)) <= _decided(content):
            return None
    return Message("it holds something that the store does not know of this tournament")


def _decided(tournament: Tournament) -> set[Decision]:
    return {replace(decision, by="", reason="", at="") for decision in tournament.decisions}


def _loss_of_games(path: Path, text: str, content: Content) -> Message | None:
    if (count := len(names_of_games(str(path)))) > 1:
        return Message("it holds {count} games", count=count)
    try:
        return loss_of_record(read_file(path), content)
    except UnreadableError as error:
        if isinstance(error.partial, Record) or players_line(split_lines(without_marks(text))):
            return Message("it holds a game's record, though one with a mistake in it")
    return None
