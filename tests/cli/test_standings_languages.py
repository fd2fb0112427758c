"""Imports, tournaments, standings and their downloads, in German and in the pseudo-language."""

import csv
import io
import re
from pathlib import Path

import orjson
import pytest
from python_calamine import CalamineWorkbook

from tablelog.service.sheets.cells import sheets_in
from tests import pseudo

SHEETS = Path(__file__).parents[1] / "cases" / "sheets"
# Ada, Ben and Cleo share first place in round 1. Ben and Cleo then have equal points.
HEATS = """Runde;Datum;Tisch;Spieler;Punkte
1;2027-01-12;1;Ada;60
;;;Ben;60
;;;Cleo;60
;;;Dev;40
;;Freilos;Eve;
2;2027-01-13;1;Ada;70
;;;Ben;50
;;;Cleo;50
;;;Eve;30
"""
CUP = "--game", "spyrium", "--tournament", "Cup"
SCORING = "--scheme", "5321", "--bye", "2.5", "--cut", "2"
NOTATION = "Cup", "spyrium", "game", "players", "note"  # as it is typed
GREEK = "--lang", pseudo.CODE


@pytest.fixture(autouse=True)
def heats(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(HEATS, "heats.csv")


def standings(cli, *more):
    return cli("standings", "heats.csv", *CUP, *SCORING, *more)


def sheets_of(path):
    book = CalamineWorkbook.from_path(path)
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return {sheet.name: sheet.to_python() for sheet in sheets}


def test_the_table_has_german_words_and_numbers(cli):
    said = standings(cli, "--lang", "de").out.replace("\xa0", " ")
    assert "Rangliste: Cup (Wertungssystem „5-3-2-1“)" in said
    assert re.search(r"\n1 +Ada +8,33 +2 +1,5 ", said)
    assert "Ben und Cleo liegen gleichauf, und nur 1 Platz ist frei." in said
    assert "Ben und Cleo sind punktgleich (5,83) und auch in jeder Feinwertung gleichauf." in said
    assert "Ben: geteilter 1. Platz (Runde 1, Tisch 1); geteilter 2. Platz (Runde 2" in said
    assert "[heats.csv, Zeile 2]" in said


def test_an_import_is_confirmed_and_refused_in_german(cli, write):
    stored = cli("import", "heats.csv", *CUP, "--bye", "2.5", "--lang", "de")
    assert stored.out == "heats.csv: 2 Partien gespeichert, 1 Freilos gespeichert\n"
    assert "Turnierpunkte für ein Freilos: 2,5." in cli("tournament", "Cup", "--lang", "de").out
    assert "Cup, Runde 1, Tisch 1, 12.01.2027" in cli("list", "--lang", "de").out
    write(HEATS.replace("40", "vierzig"), "slip.csv")
    assert cli("import", "slip.csv", *CUP, "--lang", "de").err == (
        "Fehler: slip.csv: Zeile 5, Spalte E: „vierzig“ bei Dev ist keine ganze Zahl\n"
    )


def test_a_german_csv_has_semicolons_and_decimal_commas(cli):
    standings(cli, "-o", "de.csv", "--lang", "de")
    standings(cli, "-o", "en.csv")
    text = Path("de.csv").read_text("utf-8-sig")
    headings, first, *_ = csv.reader(io.StringIO(text), delimiter=";")
    assert headings[:5] == ["Platz", "Spieler", "Punkte", "Partien", "Durchschnittsplatz"]
    assert first[:5] == ["1", "Ada", "8,333333", "2", "1,5"]
    assert first[-6:-1] == ["nein", "", "", "weiter", "Cup"]
    assert re.match(r"\d\d\.\d\d\.\d{4}, \d\d:\d\d", first[-1])
    headings, first, *_ = Path("en.csv").read_text("utf-8-sig").splitlines()
    assert headings.startswith("rank,player,points,games,average place,")
    assert first.startswith("1,Ada,8.333333,2,1.5,")


def test_a_german_workbook_has_real_numbers(cli):
    standings(cli, "-o", "table.xlsx", "--lang", "de")
    sheets = sheets_of("table.xlsx")
    assert list(sheets) == ["Rangliste", "Hinweise"]
    assert sheets["Rangliste"][1][:5] == [1, "Ada", pytest.approx(25 / 3), 2, 1.5]
    assert sheets["Hinweise"][0] == ["Rangliste: Cup (Wertungssystem „5-3-2-1“)"]


@pytest.mark.parametrize("code", ["de", pseudo.CODE])
@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_a_download_is_known_as_standings_by_a_reader_of_any_language(cli, code, name):
    whole_folder = "standings", ".", *CUP, *SCORING
    before = cli(*whole_folder, "--json")
    assert cli(*whole_folder, "-o", name, "--lang", code).status == 0
    assert cli(*whole_folder, "--json") == before
    assert cli("import", name, *CUP).status == 2
    assert cli(*whole_folder, "-o", name).status == 0  # It is earlier output, so it may go.


def test_a_scorekeepers_sheet_that_begins_as_german_standings_do_is_kept(cli, write):
    own = write("Platz;Spieler;Punkte;Partien;Tisch\n1;Ada;60;1;1\n2;Ben;50;1;1\n", "own.csv")
    assert standings(cli, "-o", own, "--lang", "de").status == 2
    assert cli("import", own, *CUP).status == 0


def test_json_keeps_its_keys_and_ids_and_is_english_unless_asked(cli, monkeypatch):
    def without_words(data):
        if isinstance(data, dict):
            prose = "title", "alerts", "tie_at_the_cut", "why", "at", "place", "made_at"
            return {key: key in prose or without_words(each) for key, each in data.items()}
        return list(map(without_words, data)) if isinstance(data, list) else data

    monkeypatch.setenv("LC_MESSAGES", "de_DE.UTF-8")
    standings(cli, "-o", "en.json")
    standings(cli, "-o", "de.json", "--lang", "de")
    english, german = (orjson.loads(Path(f"{code}.json").read_bytes()) for code in ("en", "de"))
    assert (english["title"][:9], german["title"][:9]) == ("Standings", "Rangliste")
    assert without_words(german) == without_words(english)
    assert standings(cli, "--json", "--lang", "de").lines == german["standings"]
    imported = cli("import", "heats.csv", *CUP, "--bye", "1", "--json", "--lang", "de").lines[0]
    assert (imported["source"], imported["outcome"]) == ("heats.csv, row 2", "stored")


def test_exports_are_the_same_bytes_and_import_to_the_same_standings(cli):
    def exported(code):
        own = "--lang", code, "--store", f"{code}.sqlite"
        cli("import", "heats.csv", *CUP, "--bye", "2.5", *own)
        cli("tournament", "Cup", *SCORING, "--withdraw", "Dev", *own)
        cli("export", "--all", "-o", code, *own)
        cli("import", code, "--store", f"{code}-again.sqlite")
        again = cli("standings", "--json", "--store", f"{code}-again.sqlite").lines
        assert again == cli("standings", "--json", "--store", f"{code}.sqlite").lines
        timeless = re.compile(rb'\nat = ".*"')
        return again, {f.name: timeless.sub(b"", f.read_bytes()) for f in Path(code).iterdir()}

    rows, files = exported("de")
    assert (len(rows), len(files)) == (5, 3)
    assert (rows, files) == exported("en")


def test_no_command_bypasses_the_catalogue(cli, write):
    write(HEATS.replace("40", "45"), "mended.csv")
    write("scheme = ", "bad.tournament.toml")
    write("?", "bad.tlog")
    correction = "--replace", "--by", "Ada", "--reason", "Ben"
    for command in [
        ("list",),
        ("standings",),
        ("import", "heats.csv", *CUP),
        ("import", "heats.csv", *CUP, "--bye", "2.5"),
        ("import", "mended.csv", *CUP),
        ("import", "mended.csv", *CUP, *correction),
        ("import", "mended.csv", *CUP, *correction),
        ("import", "bad.tournament.toml", "bad.tlog"),
        ("standings",),
        ("tournament", "Cup", *SCORING, "--withdraw", "Dev", "--disqualify", "Eve"),
        ("tournament", "Cup", "--undo", "3", "--merge", "Ada", "Ben"),
        ("tournament", "Cup", "--undo", "3"),
        ("new", "divinare", "--players", "Ada,Ben", "--id", "abcd", "--seed", "1"),
        ("act", "abcd", "note 1"),
        ("list",),
        ("standings", "--stage", "1"),
        ("standings", "--scheme", "wins", "--add-up", "--bye", "1"),
        ("standings", "heats.csv", "bad.tlog", *CUP, *SCORING, "-o", "table.html"),
        ("export", "--all", "-o", "1"),
    ]:
        ran = cli(*command, *GREEK)
        assert pseudo.bypassing(ran.out + ran.err, *NOTATION) == [], command


def test_no_download_bypasses_the_catalogue(cli, write):
    write("?", "bad.tlog")
    for name in ("table.csv", "table.xlsx"):
        standings(cli, "bad.tlog", "-o", name, *GREEK)
    sheets = sheets_of("table.xlsx")
    cells = [str(cell) for rows in sheets.values() for row in rows for cell in row]
    text = " ".join([*sheets, *cells, Path("table.csv").read_text("utf-8-sig").replace(";", " ")])
    assert len(sheets) == 3
    assert pseudo.bypassing(text, *NOTATION) == []


@pytest.mark.parametrize("path", sorted(SHEETS.iterdir()), ids=lambda path: path.name)
def test_no_remark_on_a_spreadsheet_bypasses_the_catalogue(cli, path):
    own = str(sheets_in(path.read_bytes(), "")) if path.suffix == ".xlsx" else path.read_text()
    ran = cli("standings", path, *CUP, *SCORING, *GREEK)
    said = re.sub(r'--column "?[a-z]+', "", ran.out + ran.err)
    assert [word for word in pseudo.bypassing(said, "Cup", str(path)) if word not in own] == []


def test_a_player_with_only_byes_has_no_average_place(cli, write):
    write(HEATS.replace(";;;Eve;30", ";;;Dev;30"), "heats.csv")
    standings(cli, "-o", "table.csv", "--lang", "de")
    rows = csv.DictReader(io.StringIO(Path("table.csv").read_text("utf-8-sig")), delimiter=";")
    averages = {row["Spieler"]: row["Durchschnittsplatz"] for row in rows}
    assert (averages["Eve"], averages["Dev"], averages["Ada"]) == ("", "4", "1,5")


def test_a_german_csv_begins_no_formula_where_an_english_spreadsheet_splits_it(cli, write):
    write(HEATS.replace("Eve", "Eve,=1+1"), "heats.csv")
    standings(cli, "-o", "table.csv", "--lang", "de")
    assert ";Eve,'=1+1;" in Path("table.csv").read_text("utf-8-sig")
