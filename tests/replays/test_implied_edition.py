"""A record with no edition line keeps the edition under which it was sealed or stored."""

import re

import pytest

import tablelog
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.older_edition import older_edition_hint
from tablelog.service.files.reading import parse_record

# A mine-2 scores 2 or, by the real cards, 0.
NO_MARKET = """game: spyrium
players: Ada, Ben
round 6
score Ada 10, Ben 11
holds Ada money 3, spyrium 0, workers 3, residence 2, bonus money, owns mine-2
holds Ben money 2, spyrium 0, workers 3, residence 2, bonus money, owns nothing
"""
PINNED = NO_MARKET.replace("round 6", 'meta {"read-as":"estimated-1"}\nround 6')


@pytest.mark.parametrize(("text", "winner"), [(NO_MARKET, "Ben"), (PINNED, "Ada")])
def test_the_edition_holds_through_the_store_an_export_and_a_seal(cli, write, text, winner):
    game = cli("import", write(text), "--json").json["id"]
    exported = write(cli("export", game).out, "exported.tlog")
    assert ("read-as" in exported.read_text()) == (text == PINNED)
    cli("seal", sealed := write(text), "--write")
    for source in (game, exported, sealed):
        assert cli("audit", source, "--json").json["winners"] == [winner]


def test_a_seal_vouches_for_the_edition(cli, write):
    cli("seal", path := write(NO_MARKET), "--write")
    sealed = path.read_text()
    assert tablelog.audit(tablelog.loads(sealed)).winners == ["Ben"]
    pinned = sealed.replace("round 6", 'meta {"read-as":"estimated-1"}\nround 6')
    assert tablelog.audit(tablelog.loads(pinned)).winners == ["Ben"]
    stripped = re.sub('"edition":"published-1",', "", sealed)
    assert tablelog.audit(tablelog.loads(stripped)).verdict == "altered"


STRAY_CARD = """game: spyrium
players: Ada, Ben, Cleo, Dev
round 2
...
market ? mine-2 ? / ? geologist ? / ? ? ?
workers a1-b1 Ada, b1-c1 none, b1-b2 none, ...
holds Ada owns nothing
Ada: activate b1 from a1-b1 paid 3
"""


def test_a_card_from_another_deck_changes_no_price():
    audit = tablelog.audit(tablelog.loads(STRAY_CARD))
    assert (audit.edition, audit.verdict) == ("published-1", "illegal")
    assert [finding.rule for finding in audit.findings] == ["spyrium/deck", "spyrium/payment"]


def test_an_old_loose_file_is_told_the_line_that_brings_its_cards_back(cli):
    played = cli("selfplay", "spyrium", "--edition", "estimated-1", "--seed", 1).out
    loose = played.replace("edition: estimated-1\n", "")
    line = older_edition_hint(Judgement(parse_record(loose))).rpartition("header: ")[2]
    assert line == 'meta {"read-as": "estimated-1"}'
    mended = loose.replace("round 1\n", f"{line}\nround 1\n")
    audit = tablelog.audit(tablelog.loads(mended))
    assert (audit.edition, audit.verdict) == ("estimated-1", "legal")
    assert audit.warnings[0].endswith("as its `read-as` line says.")


@pytest.mark.parametrize(
    "text",
    [
        STRAY_CARD.replace("geologist", "?"),
        STRAY_CARD.replace("round 2", "edition: published-1\nround 2"),
    ],
)
def test_no_older_edition_is_hinted_at_where_the_cards_fit_or_the_edition_is_named(text):
    assert older_edition_hint(Judgement(parse_record(text))) is None
