import re

import pytest

from tests.games import CASES, sample_text

PALACE = re.compile(
    r'(\[buildings\.palace\].*?price = \{ value = )10, source = "published"', re.DOTALL
)
# With its claim open, the sums that it does not state would leave it unproven.
UNCLAIMED = sample_text("spyrium").replace("claim by", "note by")


def verdict(cli, *arguments, stdin=b""):
    return cli("audit", *arguments, "--json", stdin=stdin).json["verdict"]


@pytest.fixture
def box(cli, tmp_path):
    """An edition in which the palace costs 8, read off the box."""
    path = tmp_path / "box.toml"
    assert cli("edition", "init", "spyrium", "-o", path).status == 0
    path.write_text(PALACE.sub(r'\g<1>8, source = "box"', path.read_text()))
    return path


def test_show_says_which_values_are_assumed(cli, box):
    shipped, own = (cli("edition", "show", name, "--json").json for name in ("spyrium", box))
    assert shipped["values"]["buildings.palace.price"] == {"value": 10, "source": "published"}
    assert own["values"]["buildings.palace.price"] == {"value": 8, "source": "box"}
    symbols = {f"buildings.university-{n}.symbols" for n in (1, 2)}
    assert set(shipped["assumed"]) == {"board.residence", "board.refill", *symbols}
    assert re.search(r"red\.cards +sheet +6", cli("edition", "show", "divinare", "--values").out)
    assert "Board Game Arena" in cli("edition", "show", "published-1").out


def test_diff_lists_what_differs(cli, box):
    values = [{"value": 10, "source": "published"}, {"value": 8, "source": "box"}]
    for shipped in ("spyrium", "published-1"):
        found = cli("edition", "diff", shipped, box, "--json").json
        assert found == {"key": "buildings.palace.price", "values": values}


def test_check_compares_totals_and_names_each_mistake_by_its_key(cli, box):
    totals = cli("edition", "check", box, "--json").json["totals"]
    assert [(t["here"], t["published"]) for t in totals] == [
        (n, n) for n in (30, 20, 9, 7, 17, 35, 7)
    ]
    box.write_text(
        box.read_text()
        .replace('8, source = "box"', '-8, source = "box"')
        .replace("site =", "sight =")
    )
    ran = cli("edition", "check", box, "--json")
    assert ran.status == 2
    keys = {error["key"] for error in ran.json["error"]["errors"]}
    assert keys == {"buildings.palace.price", "board.site", "board.sight"}


def test_an_edition_as_people_save_and_type_it_has_the_same_values(cli, box, write):
    typed = (
        box.read_text()
        .replace('"box" }', "\u201cBox\u201d\u00a0}")
        .replace('"spyrium"\nn', '"Spyrium"\nn')
    )
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        path = write(typed.replace("\n", "\r\n").encode(encoding), "typed.toml")
        assert cli("edition", "diff", box, path, "--json") == (0, "", "")


def test_init_does_not_overwrite_someones_work(cli, box):
    assert cli("edition", "init", "spyrium", "-o", box).status == 2
    assert 'value = 8, source = "box"' in box.read_text()


def test_audit_under_another_edition_says_where_the_two_part(cli, box, write):
    # Ben paid £2 less than a palace of £10 would cost him.
    ran = cli("audit", write(UNCLAIMED), "--edition", box, "--json")
    editions = ran.json["editions"]
    assert (ran.json["verdict"], editions["verdict"]) == ("legal", "illegal")
    step = cli("audit", write(UNCLAIMED), "--json").json["findings"][0]["step"]
    assert editions["parting"]["step"] == step
    assert "buildings.palace.price" not in ran.json["assumed"]
    assert f"part at {step}" in cli("audit", write(UNCLAIMED), "--edition", box).out


def test_a_card_that_only_the_box_has_can_be_audited_under_it(cli, box, write):
    box.write_text(box.read_text().replace("buildings.palace", "buildings.castle"))
    path = write(UNCLAIMED.replace("palace", "castle"))
    assert "edition init" in cli("audit", path).out
    assert verdict(cli, path, "--edition", box) == "legal"


def test_a_stored_or_exported_game_holds_its_edition_whole(cli, box, write):
    path = write(UNCLAIMED.replace("published-1", "box.toml"))
    game_id = cli("import", path, "--json").json["id"]
    hosted = cli("new", "spyrium", "--players", "A,B", "--edition", box, "--json").json["id"]
    exported = cli("export", path).out.encode()
    cli("fmt", path, "-o", moved := write("", "far/away.tlog"))
    assert verdict(cli, moved) == "legal"
    played = cli("selfplay", "spyrium", "--edition", box, "--policy", "random").out.encode()
    box.unlink()
    assert verdict(cli, path) == "unreadable"
    assert verdict(cli, game_id) == "legal"
    assert verdict(cli, hosted) == "unfinished"
    assert verdict(cli, "-", stdin=exported) == verdict(cli, "-", stdin=played) == "legal"


@pytest.mark.parametrize("name", ["../box.toml", "{box}", "link.toml", "..\\box.toml"])
def test_a_record_cannot_name_a_file_outside_its_folder(cli, box, write, name):
    path = write(UNCLAIMED.replace("published-1", name.format(box=box)), "in/a.tlog")
    (path.parent / "link.toml").symlink_to(box)
    ran = cli("audit", path)
    assert ran.status == 2
    assert "must lie in the record's own folder" in ran.out


def test_the_text_audit_says_what_is_assumed_and_an_estimate_convicts_nobody(cli, write):
    text = (CASES / "spyrium" / "payment-0.tlog").read_text("utf-8")
    ran = cli(
        "audit", write(text.replace("edition: estimated-1\n", 'meta {"read-as": "estimated-1"}\n'))
    )
    assert ran.status == 5
    assert re.search(r"Doubtful.*The price.* of laboratory-3 \(£7\)", ran.out)
    assert "buildings." not in ran.out


def test_ones_own_boards_are_a_short_file_that_is_checked_and_drawn(cli, tmp_path):
    path = tmp_path / "club.toml"
    cli("edition", "init", "divinare", "--short", "-o", path)
    assert len(path.read_text().splitlines()) < 30
    path.write_text(path.read_text().replace("ring = [2, 6], dot = [1]", "ring = [3], dot = [6]"))
    drawn = cli("edition", "show", path).out
    assert re.search(r"red: chiromancy, 6 cards\n.*\n\W+1\W+2\W+\(3\)\W+4\W+5\W+\*6\*", drawn)
    path.write_text(path.read_text().replace("dot = [6]", "dot = [7]"))
    assert "red.marks: the red board has no space 7" in cli("edition", "check", path).err


def test_an_overlay_needs_only_its_base_and_travels_with_an_exported_game(cli, write):
    overlay = write('base = "published-1"\nbuildings.palace.price = 8\n', "box.toml")
    values = [{"value": 10, "source": "published"}, {"value": 8, "source": "box"}]
    assert cli("edition", "diff", "spyrium", overlay, "--json").json["values"] == values
    path = write(UNCLAIMED.replace("published-1", "box.toml"))
    exported = cli("export", path).out.encode()
    overlay.unlink()
    assert verdict(cli, "-", stdin=exported) == "legal"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('base = "publishd-1"', "did you mean 'published-1'"),
        ('base = "estimated-1"', "divinare or spyrium"),
        ('base = "published-1"\nbuildings.palace.prize = 8', "did you mean 'buildings.palace.pri"),
        ('base = "published-1"\nbuildings.palast.price = 8', "did you mean 'palace'"),
        ('base = "estimated-1"\nred.marks = 3', "red.marks: must be a table"),
    ],
)
def test_a_mistake_in_an_overlay_is_named(cli, write, text, said):
    ran = cli("edition", "check", write(text, "box.toml"))
    assert (ran.status, said in ran.err) == (2, True), ran.err
