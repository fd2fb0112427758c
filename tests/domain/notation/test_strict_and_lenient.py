"""The strict reader takes all that the writer writes, and the lenient pass changes none of it."""

import subprocess
import sys
from random import Random

import pytest

from tablelog.domain.errors import UnreadableError
from tablelog.domain.events.lines import Comment
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.lenient.header import translate_header
from tablelog.domain.notation.lenient.line import read_typed_line, translate
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.strict.body import read_body
from tablelog.domain.notation.strict.header import read_header
from tablelog.domain.notation.strict.line import read_entry
from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.words import MalformedError
from tablelog.service.files.reading import parse_record, read_file
from tests.games import CASES, HOSTILE, NAMES, TABLES, random_text

NAMES_THAT_ARE_WORDS = ("Stand", "Runde", "rot", "Ben 2", "Lee, Jr.")
DIVINARE = "game: divinare\nplayers: Ada, Tom Green, Cleo\nround 1\n"
SPYRIUM = "game: spyrium\nplayers: Ada, Ben\nround 1\n"


@pytest.fixture(scope="module")
def written():
    """Generated games, and the cases for their rulings, holes, declarations and branches."""
    luck = Random(21)
    texts = [
        random_text(game, seats, luck.randrange(1000), names)
        for game, seats in TABLES
        for names in (NAMES, HOSTILE, NAMES_THAT_ARE_WORDS)
    ]
    for path in sorted(CASES.glob("**/*.tlog")):
        try:
            texts.append(portable_text(read_file(path)))
        except UnreadableError:
            continue  # Some cases are about just that.
    assert len(texts) > 150
    return texts


def read_strictly(text):
    lines = text.split("\n")
    top = read_header(lines, GAMES)
    assert top.problems == []
    return read_body(lines, top)


def test_the_strict_reader_alone_reads_whatever_the_writer_writes(written):
    for text in written:
        assert write_record(read_strictly(text)) == text


def test_the_lenient_pass_leaves_canonical_text_as_it_is(written):
    for text in written:
        record = read_strictly(text)
        lines = text.split("\n")
        header = [line.text for line in translate_header(lines, record.setup.players)]
        assert header == lines[: len(header)]
        for entry in record.entries:
            typed = lines[entry.line - 1]
            assert [line.text for line in translate(record.setup, typed)] == [typed]


def test_a_canonical_line_that_must_be_translated_says_the_same(written):
    """A bullet keeps the line from passing untouched."""
    luck = Random(21)
    for text in written:
        record = read_strictly(text)
        events = [entry.event for entry in record.entries if not isinstance(entry.event, Comment)]
        for event in luck.sample(events, min(len(events), 15)):
            typed = f"- {write_event(record.setup, event)}"
            assert [entry.event for entry in read_typed_line(record.setup, typed)] == [event], typed


@pytest.mark.parametrize(
    "line",
    [
        "Ada: play rot 3",
        "Ada: play red Mitte",
        "Ada: plays red 3",
        "Ada play red 3",
        "Tom: play red 3",
        "1. Ada: play red 3",
        "Runde 2",
        "score: Ada 1",
    ],
)
def test_the_strict_reader_knows_no_spelling(line):
    setup = parse_record(DIVINARE).setup
    assert len(read_typed_line(setup, line)) == 1
    with pytest.raises(MalformedError):
        read_entry(setup, line)


def test_a_canonical_record_is_read_without_importing_the_lenient_pass():
    script = (
        "import sys; from tablelog.service.files.reading import parse_record;"
        "parse_record(sys.stdin.read());"
        "print('tablelog.domain.notation.lenient' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], input=random_text("spyrium"), capture_output=True, text=True
    )
    assert ran.stdout == "False\n"


@pytest.mark.parametrize(
    ("top", "typed", "at", "says"),
    [
        (SPYRIUM, "3. Ada nutzt das Ereignis Effekt 1 Möglichkeit 2", "Möglichkeit", "twice"),
        (SPYRIUM, "Ada passt; Ben hat 5 Pfund, Geld 6", "Geld", "'money' stands twice"),
        (DIVINARE, "• Runde: 0", "0", "count from 1"),
        (DIVINARE, "Ada gibt 2 blau und 99 rot", "99", "at most 40 cards"),
        (DIVINARE, "Variante: main vor r1.1", "main", "cannot name a branch"),
        (DIVINARE, 'Urteil ersetze 1.1 durch "Runde: 0" von Kim: a', "0", "count from 1"),
        ("Spiel: Spyrium\n", "Spieler  Ada, A#1\nround 1", "#", "in quotes"),
    ],
)
def test_what_the_strict_reader_refuses_has_the_column_that_was_typed(top, typed, at, says):
    with pytest.raises(UnreadableError) as refusal:
        parse_record(top + typed)
    (problem,) = refusal.value.problems
    assert (problem.line, problem.column) == (top.count("\n") + 1, typed.index(at) + 1)
    assert says in problem.message


@pytest.mark.parametrize(
    ("top", "typed", "clean"),
    [
        (DIVINARE, "Ada gives red, green yellow", ["Ada: give red green yellow"]),
        (DIVINARE, "Ada gives red, Green gives red", ["Ada: give red", "Tom Green: give red"]),
        (
            SPYRIUM,
            "Ada kauft b1 von a1-b1 ohne Handel, Lobbyismus",
            ["Ada: activate b1 from a1-b1 lobbying without commerce"],
        ),
        (
            SPYRIUM,
            "Ada passt; Arbeiter a1-b1 Ben; ...",
            ["Ada: pass", "workers a1-b1 Ben, ..."],
        ),
    ],
)
def test_an_item_of_a_list_is_not_taken_for_what_it_resembles(top, typed, clean):
    record = parse_record(top + typed)
    assert [write_event(record.setup, entry.event) for entry in record.entries[1:]] == clean


def test_a_record_in_the_first_releases_german_words_keeps_its_chain():
    canonical = f"Tisch: 3\n{DIVINARE}Ada: play red centre\nclaim by Tom: too slow\n"
    typed = canonical.replace("red centre", "rot Mitte")
    assert links(parse_record(typed)) == links(parse_record(canonical))
    assert parse_record(typed).header.fields == (("Tisch", "3"),)


def test_a_name_with_an_invisible_mark_in_a_kept_record_can_still_be_typed():
    name = "A\u200cda"
    text = f"id: x\n{SPYRIUM.replace('Ada', name)}{name} passt\n\u200eNotiz: zu\u00adviel"
    assert write_record(parse_record(text)).endswith(f'"{name}": pass\nnote zu\u00adviel\n')
