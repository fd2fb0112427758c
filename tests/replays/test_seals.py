import hashlib
import re

import orjson
import pytest

import tablelog
from tablelog.domain.errors import UnreadableError
from tablelog.domain.notation.chain import Receipt
from tablelog.replays.audit.audit import unreadable
from tablelog.replays.audit.integrity import Checks
from tests.games import first_lines, random_text, sample_text

BY = ("--by", "Kim", "--reason", "As discussed")


@pytest.fixture
def seal(cli, write):
    def sealed(text):
        path = write(text)
        made = cli("seal", path, "--write", "--json").json
        return path, made["receipt"], made["signer"]

    return sealed


def verdict(text, receipt=None):
    try:
        return tablelog.audit(tablelog.loads(text), receipt=receipt).verdict
    except UnreadableError as error:
        return unreadable("-", error, Checks(receipt and Receipt.parse(receipt))).verdict


def edits(header, lines):
    for at, line in enumerate(lines):
        other = next(other for other in lines[at:] + lines if other != line and ": " in other)
        variants = [
            [*lines[:at], other, *lines[at + 1 :]],
            lines[:at] + lines[at + 1 :],
            lines[:at],
        ]
        if lines[at + 1 : at + 2] not in ([], [line]):
            variants.append([*lines[:at], lines[at + 1], line, *lines[at + 2 :]])
        yield from ("\n".join([header, *variant, ""]) for variant in variants)


@pytest.mark.parametrize(("game", "seats"), [("divinare", 3), ("spyrium", 2)])
def test_altering_dropping_swapping_and_cutting_is_caught_at_every_position(seal, game, seats):
    disputed = (
        random_text(game, seats)
        + "claim by Ada: Too slow\nruling warn Ben answers 1 by Kim: Slow\n"
    )
    path, receipt, _ = seal(disputed)
    header, _, body = path.read_text().partition("\n\n")
    lines = [line for line in body.split("\n") if line]
    assert verdict(path.read_text(), receipt) == "legal"
    assert {verdict(text) for text in edits(header, lines)} == {"altered"}
    unsealed = header.rpartition("\nmeta")[0]
    assert {verdict(text, receipt) for text in edits(unsealed, lines)} == {"altered"}


def test_the_chain_is_as_documented(seal):
    path, receipt, _ = seal("game: divinare\nplayers: A, B, C\nresult A 1, B 2, C 3\nnote Hello\n")
    header = b"tablelog chain 1\nformat: 1\ngame: divinare\nplayers: A, B, C\n"
    head = hashlib.sha256(hashlib.sha256(header).digest() + b"result A 1, B 2, C 3\n").digest()
    assert orjson.loads(re.search("meta (.*)", path.read_text())[1])["seal"]["head"] == head.hex()
    bits = f"{int.from_bytes(head):0256b}"
    letters = (
        "0123456789ABCDEFGHJKMNPQRSTVWXYZ"[int(bits[n : n + 5], 2)] for n in range(0, 125, 5)
    )
    assert receipt.replace("-", "") == "1" + "".join(letters)


def test_an_edit_is_located_and_a_file_only_saved_again_is_not_altered(cli, seal, write):
    path, receipt, _ = seal(sample_text("divinare").replace("Cleo", "Cléo"))
    text = path.read_text()
    for saved in (
        text.replace("\n", "\r\n").encode("cp1252"),
        text.replace(": play ", ":\tPLAY  ").replace("é", "e\u0301").encode("utf-16"),
        text.replace("\nround 2", "\nnote Added later\n# and a comment\nround 2").encode(),
    ):
        assert cli("audit", write(saved), "--receipt", receipt.lower()).status == 1
    at = text.rindex("Ben: play red 6", 0, text.index("round 4"))
    ran = cli("audit", write(text[:at] + text[at:].replace("red 6", "red 1", 1)), "--json")
    assert (ran.status, ran.json["verdict"]) == (3, "altered")
    assert ran.json["chain"]["first_changed"] == {"ref": "r3.40", "line": text[:at].count("\n") + 1}
    assert cli("audit", write(text.replace("table: 2", "table: 3"))).status == 3
    assert cli("import", path).status == cli("seal", path, "--write").status == 2


def test_a_receipt_catches_an_edit_that_was_sealed_anew(cli, seal):
    _, receipt, _ = seal(sample_text("divinare"))
    path, _, _ = seal(sample_text("divinare").replace("result Ada 15", "result Ada 25"))
    assert cli("audit", path, "--json").json["chain"]["problems"] == []
    for game in (path, cli("import", path, "--json").json["id"]):
        ran = cli("audit", game, "--receipt", receipt, "--json")
        assert (ran.status, ran.json["verdict"]) == (3, "altered")
        assert not ran.json["chain"]["receipt_holds"]


def test_a_miscopied_receipt_is_told_from_a_changed_record(cli, seal):
    path, receipt, _ = seal(random_text("divinare"))
    slipped = receipt[:-1] + ("7" if receipt[-1] != "7" else "8")
    assert "probably miscopied" in cli("audit", path, "--receipt", slipped).out
    assert "is not a receipt" in cli("audit", path, "--receipt", receipt[:-3]).err


@pytest.mark.parametrize("stored", [False, True])
def test_later_lines_leave_a_receipt_good_and_need_a_new_seal(cli, seal, stored):
    game, receipt, _ = seal(random_text("divinare"))
    keep = [] if stored else ["--write"]
    game = cli("import", game, "--json").json["id"] if stored else game
    cli("claim", game, "Too slow", "--by", "Ada", *keep)
    assert cli("audit", game, "--receipt", receipt).status == 0
    cli("rule", game, "adjust Ben -1", *BY, *keep)
    audit = cli("audit", game, "--receipt", receipt, "--json").json
    assert (audit["verdict"], audit["chain"]["receipt_holds"]) == ("unproven", True)
    assert [line["ref"] for line in audit["chain"]["added_later"]] == ["a claim", "ruling 1"]
    cli("seal", game, *keep)
    assert cli("audit", game, "--receipt", receipt).status == 0


def test_a_receipt_from_the_middle_holds_for_the_whole_game(cli, seal, write):
    _, receipt, _ = seal(first_lines(random_text("spyrium"), 50))
    ran = cli("audit", write(random_text("spyrium")), "--receipt", receipt, "--json")
    assert (ran.status, ran.json["chain"]["receipt_holds"]) == (0, True)
    assert ran.json["chain"]["added_later"][-1]["ref"] == "result"


def test_a_ruling_binds_the_branch_that_it_assigns_and_no_other(cli, write):
    path = write(sample_text("divinare"))
    for name, space in (("a", 1), ("b", 3)):
        move = f"Ben: play red {space}"
        cli("branch", path, name, "--before", "r3.40", "--do", move, "--carry", "--write")
    cli("rule", path, "assign a", *BY, "--write")
    cli("seal", path, "--write")
    game, _, branches = path.read_text().partition("branch a")
    assert verdict(game + "branch a" + branches.partition("branch b")[0]) == "ruled"
    assert verdict(game + "branch a" + branches.replace("red 1", "red centre", 1)) == "altered"


def test_the_signer_is_shown_and_can_be_expected(cli, seal, write, tmp_path):
    path, _, signer = seal(random_text("divinare"))
    assert (tmp_path / "data/tablelog/organiser.pem").stat().st_mode & 0o777 == 0o600
    assert signer in cli("audit", path).out
    assert cli("audit", path, "--signer", signer.upper()).status == 0
    forged = re.sub('"length":1', '"length":', path.read_text())
    assert cli("audit", write(forged)).status == 3
    unsealed = write(random_text("divinare"))
    assert cli("audit", unsealed, "--signer", signer).status == 3
    cli("seal", unsealed, "--write", "--key", tmp_path / "other.pem")
    assert cli("audit", unsealed, "--signer", signer).status == 3
