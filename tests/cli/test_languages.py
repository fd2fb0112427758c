"""The commands in German, and in the pseudo-language."""

import errno
import io
import re
import shutil
import sys
from pathlib import Path

import pytest

from tablelog.cli.commands.replays import audit
from tablelog.cli.main import run
from tablelog.domain.languages import language_named, reading, shown_json
from tablelog.replays.reviews.review import review
from tablelog.replays.samples import sample
from tablelog.service.files.reading import read_file
from tablelog.service.workers import Workers
from tests import pseudo
from tests.cli.terminal import Terminal
from tests.replays.pages.games import DIVINARE
from tests.replays.simulation.games import TWO_REDS, duel

BLUNDER = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")
LEGAL = ("--before", "r3.40", "--do", "Ben: play yellow 6")
COMMANDS = [
    ("audit", "d.tlog", "--damage", "--repair", "--unchecked"),
    ("audit", "s.tlog", "ruled.tlog", "d.tlog"),
    ("audit", "ruled.tlog"),
    ("audit", "s.tlog", "--edition", "published-1"),
    ("replay", "ruled.tlog"),
    ("find", "d.tlog", "--round", "9"),
    ("show", "d.tlog", "--before", "r2.14", "--seat", "Ben", "--odds"),
    ("moves", "d.tlog"),
    ("branch", "d.tlog", "safer", *LEGAL, "--carry"),
    ("branch", "d.tlog", "safer", "--before", "r2.9", "--do", "Ben: play red 99"),
    ("diff", "ruled.tlog", "ruled.tlog@safer"),
    ("whatif", "d.tlog", *LEGAL, "--runs", "10", "--seed", "1"),
    ("review", "blunder.tlog", "--runs", "20"),
    ("claim", "d.tlog", "?", "--by", "Ada"),
    ("disputes", "ruled.tlog"),
    ("rule", "d.tlog", "rewind r3.40", "--preview"),
    ("seal", "d.tlog", "--write"),
    ("selfplay", "divinare", "--seed", "1", "-o", "bots.tlog", "--force"),
]
NOTATION = re.compile(
    r": (play|cash|activate) .*|rewind r.*|^ +(claim by|note|ruling|score) .*|^ +[a-z\d-]+: "
    r"|tablelog whatif .*|\b[A-Z\d]{3,5}\b",  # the last: receipts, and the letters of seats
    re.MULTILINE,
)
OWN_WORDS = (
    "In round 3 Ben put his token on a number that was taken",
    "Ben did not pay enough for his last building",
    "there is no such space",
    "nothing was learned",
    "Ada thought for a long time",
    *("Kim", "safer", "main", "greedy", "published"),
)
USAGE_ERRORS = [
    (["show"], "Missing argument 'GAME'.", "Das Argument 'GAME' fehlt."),
    (["whatif", "x"], "Missing option '--before'.", "Die Option '--before' fehlt."),
    (["show", "--sea"], "No such option '--sea'. (Did", "Die Option '--sea' gibt es nicht. Mein"),
    (["show", "x", "y"], "Got unexpected extra argument (y)", "Ein Argument ist zu viel (y)."),
    (["show", "--odds=1"], "'--odds' does not take a value.", "'--odds' nimmt keinen Wert an."),
    (["show", "--seat"], "'--seat' requires an argument.", "'--seat' braucht einen Wert."),
    (["diff", "x"], "'games' takes 2 values.", "'games' braucht 2 Werte."),
    (["find", "x", "--round", "a"], "'a' is not a valid integer.", "'a' ist keine ganze Zahl."),
    (["open", "--port=a"], "'a' is not a valid integer range.", "'a' ist keine ganze Zahl."),
    (["review", "x", "--cores", "0"], "0 is not in the range 1<=x<=256.", "zwischen 1 und 256."),
    (["serve", "--rate", "0"], "0 is not in the range x>=1.", "0 ist kleiner als 1."),
    (["whatif", "--luck", "a"], "'a' is not one of 'same', 'new'.", "Möglich sind 'same', 'new'."),
    (["edition", "x"], "No such command 'x'.", "Den Befehl 'x' gibt es nicht."),
    (["adit"], "unknown command 'adit'", "unbekannter Befehl „adit“"),
    ([], "Missing command.", "Der Befehl fehlt."),
]


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    shutil.copy(sample("divinare", "disputed"), "d.tlog")
    shutil.copy(sample("spyrium", "disputed"), "s.tlog")
    shutil.copy(sample("spyrium", "clean"), "clean.tlog")
    write(DIVINARE, "ruled.tlog")
    write(BLUNDER, "blunder.tlog")


@pytest.fixture
def german_locale(monkeypatch):
    monkeypatch.setenv("LC_MESSAGES", "de_DE.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_no_text_bypasses_the_catalogue(cli, command):
    ran = cli(*command, "--lang", pseudo.CODE)
    assert ran.status < 70
    assert not pseudo.bypassing(NOTATION.sub(" ", ran.out + ran.err), *OWN_WORDS)


def differences(english, other):
    """Pairs of texts. All else, every key included, must be the same."""
    if isinstance(english, dict):
        assert list(english) == list(other)
        english, other = list(english.values()), list(other.values())
    if isinstance(english, list):
        for pair in zip(english, other, strict=True):
            yield from differences(*pair)
    elif english != other:
        assert isinstance(english, str)
        yield english, other


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_keys_and_ids_in_json_never_change(cli, command):
    english, german = (cli(*command, "--json", "--lang", code).lines for code in ("en", "de"))
    assert not [pair for pair in differences(english, german) if " " not in pair[0]]


def test_the_locale_chooses_and_lang_overrides_it(cli, german_locale):
    assert cli("moves", "d.tlog").err == "Die Partie ist zu Ende.\n"
    assert cli("--lang", "en", "moves", "d.tlog").err == "The game is over.\n"
    assert cli("moves", "d.tlog", "--lang=en").err == "The game is over.\n"
    assert "„xx“" in cli("moves", "d.tlog", "--lang", "xx").err
    assert "List the legal moves" in cli("moves", "--help").out


def test_json_is_english_unless_lang_is_given(cli, german_locale):
    asked = "audit", "--all", "d.tlog", "--json"
    assert cli(*asked).json["error"]["message"] == "name games, or give --all, not both"
    assert cli("--lang", "de", *asked).json["error"] == {
        "code": "usage",
        "message": "Gib entweder Partien oder --all an",
    }


@pytest.mark.parametrize("command", [("view",), ("report",), ("report", "--handout")])
def test_a_page_follows_the_locale_even_with_json(cli, german_locale, command):
    asked = *command, "ruled.tlog", "-o", "page.html", "--json"
    assert cli(*asked).json["saved"] == "page.html"
    assert '<html lang="de"' in Path("page.html").read_text("utf-8")
    cli("--lang", "en", *asked)
    assert '<html lang="en"' in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        ("review", "blunder.tlog", "--runs", "20"),
        ("branch", "d.tlog", "safer", *LEGAL, "--fill", "greedy"),
        ("selfplay", "spyrium", "--seed", "1"),
        ("rows", "d.tlog", "s.tlog"),
        ("rows", "d.tlog", "s.tlog", "--results"),
    ],
    ids=" ".join,
)
def test_records_and_data_are_the_same_bytes(cli, command):
    for code in ("en", "de"):
        assert cli(*command, "-o", code, "--lang", code).status == 0
    assert Path("de").read_bytes() == Path("en").read_bytes()


def test_the_store_is_a_word_for_readers_and_an_id_for_scripts(cli):
    claim = "claim", cli("import", "d.tlog", "--json").json["id"], "?", "--by", "Ada"
    said = cli(*claim, "--lang", "de").out
    assert said == "Reklamation 2 von Ada ist in der Datenbank gespeichert.\n"
    assert cli(*claim, "--lang", "de", "--json").json["saved"] == "the store"


@pytest.mark.parametrize(("arguments", "english", "german"), USAGE_ERRORS)
def test_usage_errors(cli, arguments, english, german):
    assert english in cli("--lang", "en", *arguments).err
    assert german in cli("--lang", "de", *arguments).err


def test_lang_holds_for_an_error_in_an_earlier_argument(cli):
    assert cli("show", "--x", "--lang", "de").err == (
        "Fehler: Die Option '--x' gibt es nicht. Hilfe auf Englisch: `tablelog show --help`.\n"
    )


def test_an_error_of_the_system(cli, monkeypatch):
    error = OSError(errno.ENOSPC, "No space left on device", "a.tlog")

    def fail(*_):
        raise error

    monkeypatch.setattr(audit, "audit_all", fail)
    assert cli("audit", "d.tlog").err == f"Error: {error}\n"
    assert "kein Platz mehr" in cli("audit", "d.tlog", "--lang", "de").err


def test_labels_line_up(cli):
    out = cli("audit", "d.tlog", "--lang", "de").out
    assert "\nUnterschrieben  Ben 24 (1.), Dev 20 (2.), " in out
    assert "\nReklamation 1   offen, " in out
    assert "\nSieg            Ben\n" in out


def test_figures_and_plurals(cli):
    out = cli("whatif", "d.tlog", *LEGAL, "--runs", "50", "--seed", "1", "--lang", "de").out
    assert out.startswith("Vor r3.40: 50 Simulationen, Startwert 1\n")
    assert "\n         Siege           Punkteschnitt\n" in out
    assert "\nAda     31,3\u00a0% ± 12,2    18,9 ± 0,6\n" in out
    out = cli("audit", "d.tlog", "s.tlog", "clean.tlog", "--lang", "de").out
    assert "\n3 Partien: 2 regelwidrig, 1 regelkonform\n" in out


def test_a_difference_names_the_parts_of_the_board_and_the_cards(cli):
    out = cli("diff", "s.tlog", "clean.tlog", "--lang", "de").out
    assert "\n  Spieler.Dev.Bonus: Geld | Arbeiter\n" in out
    assert "\n  palace: Palast (" in out


def test_what_workers_find_is_translated_afterwards():
    with Workers(2) as workers:
        found = review(read_file(Path("blunder.tlog")), runs=20, map_jobs=workers.map)
    mark = found.marks[0]
    with reading(language_named(pseudo.CODE)):
        words = shown_json([mark.why, mark.better_words, found.summary]).decode()
    assert not pseudo.bypassing(words)


def test_a_terminal_without_umlauts_gets_them_spelt_out(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "koi8-r"))
    assert run(["branch", "d.tlog", "safer", *LEGAL, "--carry", "--lang", "de"]) == 0
    assert b"Uebernommen: 40 von 40 spaeteren Schritten." in sys.stdout.buffer.getvalue()


def test_the_stepper_fits_and_takes_german_answers(tmp_path):
    screen = Terminal("ruled.tlog", "--from", "r1.9", "--lang", "de", folder=tmp_path)
    try:
        assert screen.shows("←→ Schritt", "q Ende")
        assert screen.press("c", "←→ Schritt", "Esc zur Stellung")
        assert screen.press("c?", "Pos1 Ende", "Esc zurück")
        assert screen.press("qssicht ben\r", "| Sicht von Ben")
        assert screen.press("m\r", "1 Probezug, nicht gespeichert", "m noch ein Zug", "? Tasten")
        assert screen.press("q", "1 nicht gespeicherten Zug verwerfen?", "> nein")
        screen.process.send("j\r")
        assert screen.ends() == 0
    finally:
        screen.process.close(force=True)


def test_a_report_names_in_words_the_steps_that_came_after_the_seal(cli, write):
    game = write("game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 4\n")
    report = game.with_suffix(".html")
    cli("seal", game, "--write")
    cli("act", game, "Ben: play red 5", "--write")
    for code, words in (
        ("en", "Added later: step 2 of round 1."),
        ("de", ": Schritt 2 in Runde 1."),
    ):
        cli("report", game, "-o", report, "--lang", code)
        assert words in report.read_text("utf-8")
