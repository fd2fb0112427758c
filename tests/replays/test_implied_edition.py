"""A record with no edition line keeps the edition under which it was sealed or stored."""

import re

import pytest

import tablelog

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
