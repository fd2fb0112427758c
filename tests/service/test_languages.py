"""Errors about input, and tablelog's own words in records, in the reader's language."""

import errno
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

import tablelog
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.rulings import Amended
from tablelog.domain.languages import language_named, reader_language, reading, shown
from tablelog.domain.notation.writer import write_record
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.files.system_reasons import system_reason
from tablelog.service.headers import new_header
from tablelog.service.new_games import hosted_game, recorded_game
from tablelog.service.requests import Request, digest
from tablelog.service.workers import Workers
from tests import pseudo
from tests.disputes import PURCHASE
from tests.games import in_store, sample_text

TOP = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n"
BY = ("--by", "Eve", "--reason", "Zu spät")


def german(message):
    with reading(language_named("de")):
        return shown(message)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Adda: play red 3", "4:1: Spieler „Adda“ ist unbekannt; meinst du „Ada“?"),
        ("Ada: play rott 3", "4:11: Farbe „rott“ ist unbekannt; meinst du „rot“?"),
        ("score Ada 3, Ben", "4:17: nach dem Namen fehlt die Punktzahl"),
        ("result Ada 3", "sie fehlt für Ben und Cleo"),
        (
            'meta {"a" 1}',
            "4:11: die meta-Zeile ist kein gültiges JSON: nach dem Schlüssel fehlt „:“",
        ),
        ("Ada: ?\nruling strike r1.9 by Eve: x", "r1.9 gibt es nicht: Runde 1 hat 1 Schritt ("),
        ("Ada: ?\nBen: ?\nruling strike r1.9 by Eve: x", "Runde 1 hat 2 Schritte ("),
        ("note " + "x" * 200_000, "eine Zeile darf höchstens 200.000 Zeichen haben"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistyped_record_is_explained_in_german(cli, write, line, said):
    ran = cli("fmt", write(TOP + line), "--lang", "de")
    assert (ran.status, said in ran.err) == (2, True), ran.err[:300]


def test_no_error_of_a_record_bypasses_the_catalogue(cli, write):
    lines = (
        *("Adda: play red 3", "Ada: play rott 3", "Ada: play red 3 4", "score Ada 3, Ada 4"),
        *("round 0", "round", "result Ada 3", "place Ada 1, Ben 3, Cleo 3", "claim by Ada:"),
        *("ruling rewnd r1.1 by Eve: x", "ruling adjust Ada 2 by Eve: x", "meta {x", "meta {"),
        *("ruling assign 40% a, 40% b by Eve: x", "branch a before x", "note"),
    )
    ran = cli("fmt", write(TOP + "\n".join(lines)), "--lang", pseudo.CODE)
    assert len(ran.err.splitlines()) == len(lines)
    assert pseudo.bypassing(ran.err, "Adda", "rott", "rot", "rewnd", "rewind") == []


def test_a_mistaken_edition_is_explained_and_its_keys_stay(cli, write):
    box = write('game = "divinare"\nbase = "estimated-1"\nname =', "box.toml")
    assert (
        "Dateiende: kein gültiges TOML: ungültiger Wert"
        in cli("edition", "check", box, "--lang", "de").err
    )
    write('game = "divinare"\nbase "estimated-1"\n', "box.toml")
    (mistake,) = cli("edition", "check", box, "--json", "--lang", "de").json["error"]["errors"]
    assert mistake == {
        "key": "line 2, column 6",
        "message": "kein gültiges TOML: nach dem Schlüssel fehlt „=“",
    }


def test_an_edition_file_begins_in_german_and_has_the_same_values(cli):
    for lang in ("de", "en"):
        cli("edition", "init", "divinare", "-o", f"{lang}.toml", "--lang", lang)
    assert cli("edition", "init", "divinare", "--lang", "de").out.startswith("# Deine Ausgabe.")
    compared = cli("edition", "diff", "de.toml", "en.toml", "--lang", "de")
    assert compared.out == "Beide haben dieselben Werte.\n"


def test_the_system_s_reason_is_given_in_german(cli, write):
    ran = cli("edition", "check", write("").parent, "--lang", "de")
    assert "die Datei lässt sich nicht lesen: das ist ein Ordner" in ran.err
    assert system_reason(OSError(errno.EXDEV, "Its own words")) == "Its own words"


def test_the_commands_and_their_refusals_bypass_nothing(cli, write):
    write(PURCHASE, "a.tlog")
    write(sample_text("divinare"), "b.tlog")
    write('game = "divinare"\nbase = "estimated-1"\n[red]\nspaces = [2, 1]\n', "bad.toml")
    assert cli("import", "a.tlog", "--store", "s.sqlite").status == 0
    store = ("--store", "s.sqlite")
    own = ("deel", "deal", "nowhere", "a.tlg", "red.spaces", "main", "spyrium/payment", "spyrium")
    for command in (
        ("rules", "spyrium", "payment"),
        ("rules", "divinare", "deel"),
        ("edition", "init", "divinare", "--short", "-o", "box.toml"),
        ("edition", "check", "box.toml"),
        ("edition", "check", "bad.toml"),
        ("edition", "show", "spyrium", "--assumed", "--json"),
        ("edition", "default", "spyrium"),
        ("edition", "diff", "divinare", "spyrium"),
        ("fmt", "a.tlog", "-o", "b.tlog"),
        ("fmt", "a.tlog", "-o", "nowhere/c.tlog"),
        ("fmt", "a.tlg"),
        ("fmt", "a.tlog#2"),
        ("fmt", "a.tlog@x"),
        ("show", "a.tlog", "--after", "x"),
        ("rule", "a.tlog", "overturn 4", *BY, "--write"),
        ("rule", "a.tlog", "strike", *BY, "--write"),
        ("backup", "copy.sqlite", *store),
        ("backup", "copy.sqlite", *store),
        ("restore", "copy.sqlite", *store),
        ("restore", "copy.sqlite", "--replace", *store),
        ("rebuild", *store),
        ("rebuild", "--store", "a.tlog"),
    ):
        ran = cli(*command, "--lang", pseudo.CODE)
        text = ran.err if "--json" in command else ran.out + ran.err
        assert ran.out or ran.err, command
        assert pseudo.bypassing(text, *own) == [], command


def test_a_backup_counts_its_events_in_german(cli, write):
    cli("import", write(PURCHASE), "--store", "s.sqlite")
    ran = cli("rebuild", "--store", "s.sqlite", "--lang", "de")
    assert ran.out == "1 Partie und 0 Ergebnisse neu aufgebaut.\n"
    cli("backup", "copy.sqlite", "--store", "s.sqlite")
    ran = cli("restore", "copy.sqlite", "--store", "s.sqlite", "--lang", "de")
    assert ran.err.endswith("ganzen Inhalt ersetzen: ergänze --replace\n")


def test_tablelog_s_own_phrases_are_translated_and_a_person_s_never():
    text = (
        f"{TOP}note The sheet has running totals. +3 is the step from 4 to 7.\n"
        "note Please come to our table.\n"
        "claim by a player: Please come to our table.\n"
        "claim by Ada: Please come to our table, now.\n"
        'Ada: ?\nmeta {"by":"a bot"}\n'
        "ruling rejected by an official: no reason given\n"
    )
    record = parse_record(text)
    _, note, typed_note, call, claim, move, ruling = record.entries
    assert german(note.event.text).endswith("+3 ist die Differenz zwischen 4 und 7.")
    assert german(call.event.text) == "Bitte komm an unseren Tisch."
    assert german(ruling.event.reason) == "keine Begründung angegeben"
    names = call.event.by, move.acted_by, ruling.event.by, claim.event.by
    assert list(map(german, names)) == ["Spieler", "Bot", "Schiedsrichter", "Ada"]
    for own in (typed_note.event.text, claim.event.text):
        assert german(own) == own
    with reading(language_named("de")):
        assert write_record(record).endswith(text.removeprefix(TOP))


@pytest.mark.parametrize(
    ("was", "said"),
    [
        ("round 1, table 2: Ada 9 (place 1), Ben 9", "Runde 1, Tisch 2: Ada 9 (Platz 1), Ben 9"),
        ("Winter Open, final: Ada 9, Ben 7", "Winter Open, final: Ada 9, Ben 7"),
        ("Ada 9, Ben 7", "Ada 9, Ben 7"),
        ("an earlier version", "eine frühere Fassung"),
    ],
)
def test_what_a_corrected_game_was_is_told_in_german(was, said):
    assert (Amended(was).was, german(Amended(was).was)) == (was, said)


@pytest.mark.parametrize(
    ("begin", "seat"), [(hosted_game, 0), (hosted_game, None), (recorded_game, None)]
)
def test_a_refusal_that_the_store_kept_is_repeated_in_german(begin, seat):
    game = begin(new_header("divinare", ["Ada", "Ben", "Cleo"]))
    game.issue_token(0, digest("token"))
    with closing(GameStore("s.sqlite")) as store:
        store.create(game)

        def refusal():
            with pytest.raises(IllegalMoveError) as raised:
                request = Request(seat, "token", key="once")
                in_store(store, game.game_id).seen_by("Ada" if seat == 0 else None).act(
                    "Ada: play red 99", request=request
                )
            return raised.value.message

        first = refusal()
        in_store(store, game.game_id).rule("void", "Eve", "The game goes no further.")
        again = refusal()
    assert again == first != german(first) == german(again)


def test_the_python_api_is_english_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    with pytest.raises(tablelog.UnreadableError, match="unknown player 'Adda'; did you mean 'Ada'"):
        tablelog.loads(TOP + "Adda: play red 3")


def test_workers_have_the_reader_s_language():
    with reading(language_named("de")), Workers(2) as workers:
        assert list(workers.map(lambda _: reader_language().code, [1, 2])) == ["de", "de"]


class Noon(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime(2027, 1, 12, 12, tzinfo=UTC)


def left_behind(cli, folder, lang, key):
    """Every file and every row after a dispute, on a file and in a store."""

    def do(*command):
        ran = cli(*command, "--store", "s.sqlite", "--lang", lang)
        assert ran.status == 0, (command, ran.err)

    text = sample_text("divinare", "clean").replace("players:", "id: final\nplayers:")
    (folder / "game.tlog").write_text(text, encoding="utf-8")
    step = next(s for s in tablelog.loads(text).steps() if ": play" in s.text)
    do("import", "game.tlog")
    for game, *keep in (("game.tlog", "--write"), ("final",)):
        do("claim", game, "Das zählt nicht", "--by", "Ada", *keep)
        do("rule", game, "adjust Ben -2", *BY, *keep)
        do("branch", game, "anders", "--before", step.ref, "--do", step.text, "--carry", *keep)
        do("seal", game, "--key", key, *keep)
        do("export", game, "-o", f"export-of-{game}.tlog")
    # What tablelog words itself: a claim's author, and what a corrected game was.
    result = (
        "game: spyrium\nid: slip\nstage: 1\ntable: 2\nplayers: Ada, Ben\nresult Ada 9, Ben {}\n"
    )
    (folder / "slip.tlog").write_text(result.format(7) + "Protest: Das stimmt nicht\n", "utf-8")
    do("import", "slip.tlog")
    (folder / "slip.tlog").write_text(result.format(8), "utf-8")
    do("import", "slip.tlog", "--replace", *BY)
    do("export", "slip", "-o", "corrected.tlog")
    do("rebuild")
    with closing(sqlite3.connect(folder / "s.sqlite")) as store:
        rows = list(store.iterdump())
    return {path.name: path.read_bytes() for path in folder.glob("*.tlog")}, rows


def test_records_chains_seals_and_the_store_are_the_same_in_either_language(
    cli, tmp_path, monkeypatch
):
    for module in ("tablelog.domain.aggregate.entries", "eventsourcing.domain"):
        monkeypatch.setattr(f"{module}.datetime", Noon)
    found = {}
    for lang in ("de", "en"):
        (tmp_path / lang).mkdir()
        monkeypatch.chdir(tmp_path / lang)
        found[lang] = left_behind(cli, tmp_path / lang, lang, tmp_path / "key.pem")
    assert found["de"] == found["en"]
    files, _ = found["de"]
    assert b'"seal"' in files["game.tlog"]
    assert b'"seal"' in files["export-of-final.tlog"]
    assert b"claim by a player" in files["corrected.tlog"]
    assert b'from "round 1, table 2: Ada 9, Ben 7"' in files["corrected.tlog"]
