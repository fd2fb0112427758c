import re

import pytest

from tests.games import sample_text

PALACE = re.compile(
    r'(\[buildings\.palace\].*?price = \{ value = )9, source = "assumed"', re.DOTALL
)


@pytest.fixture
def box(cli, tmp_path):
    """An edition in which the palace costs 7, read off the box."""
    path = tmp_path / "box.toml"
    assert cli("edition", "init", "spyrium", "-o", path).status == 0
    path.write_text(PALACE.sub(r'\g<1>7, source = "box"', path.read_text()))
    return path


def test_show_says_which_values_are_assumed(cli, box):
    shipped, own = (cli("edition", "show", name, "--json").json for name in ("spyrium", box))
    assert shipped["values"]["buildings.palace.price"] == {"value": 9, "source": "assumed"}
    assert set(shipped["assumed"]) - set(own["assumed"]) == {"buildings.palace.price"}
    assert re.search(r"red\.cards +sheet +6", cli("edition", "show", "divinare").out)


def test_diff_lists_what_differs(cli, box):
    values = [{"value": 9, "source": "assumed"}, {"value": 7, "source": "box"}]
    for shipped in ("spyrium", "estimated-1"):
        found = cli("edition", "diff", shipped, box, "--json").json
        assert found == {"key": "buildings.palace.price", "values": values}


def test_check_compares_totals_and_names_each_mistake_by_its_key(cli, box):
    totals = cli("edition", "check", box, "--json").json["totals"]
    assert [(t["here"], t["published"]) for t in totals] == [
        (n, n) for n in (30, 20, 9, 7, 17, 35, 7)
    ]
    box.write_text(
        box.read_text()
        .replace('7, source = "box"', '-7, source = "box"')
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
    assert 'value = 7, source = "box"' in box.read_text()


def test_audit_under_another_edition_says_where_the_two_part(cli, box, write):
    # Ben paid 13: 7 for the palace, 3 for the crowd and 3 for the site.
    ran = cli("audit", write(sample_text("spyrium")), "--edition", box, "--json")
    editions = ran.json["editions"]
    assert (ran.json["verdict"], editions["verdict"]) == ("legal", "illegal")
    assert editions["parting"]["step"] == "r6.16"
    assert "buildings.palace.price" not in ran.json["assumed"]
    assert "part at r6.16" in cli("audit", write(sample_text("spyrium")), "--edition", box).out


def test_a_card_that_only_the_box_has_can_be_audited_under_it(cli, box, write):
    box.write_text(box.read_text().replace("buildings.palace", "buildings.castle"))
    path = write(sample_text("spyrium").replace("palace", "castle"))
    assert "edition init" in cli("audit", path).out
    assert cli("audit", path, "--edition", box).status == 0


def test_a_stored_or_exported_game_holds_its_edition_whole(cli, box, write):
    path = write(sample_text("spyrium").replace("estimated-1", "box.toml"))
    game_id = cli("import", path, "--json").json["id"]
    hosted = cli("new", "spyrium", "--players", "A,B", "--edition", box, "--json").json["id"]
    exported = cli("export", path).out.encode()
    cli("fmt", path, "-o", moved := write("", "far/away.tlog"))
    assert cli("audit", moved).status == 0
    played = cli("selfplay", "spyrium", "--edition", box, "--policy", "random").out.encode()
    box.unlink()
    assert cli("audit", path).status == 2
    assert cli("audit", game_id).status == 0
    assert cli("audit", hosted).status == 4
    assert cli("audit", "-", stdin=exported).status == cli("audit", "-", stdin=played).status == 0


@pytest.mark.parametrize("name", ["../box.toml", "{box}", "link.toml", "..\\box.toml"])
def test_a_record_cannot_name_a_file_outside_its_folder(cli, box, write, name):
    path = write(sample_text("spyrium").replace("estimated-1", name.format(box=box)), "in/a.tlog")
    (path.parent / "link.toml").symlink_to(box)
    ran = cli("audit", path)
    assert ran.status == 2
    assert "must lie in the record's own folder" in ran.out


def test_the_text_audit_names_the_assumed_values_and_an_estimate_convicts_nobody(cli, write):
    ran = cli("audit", write(sample_text("spyrium").replace("edition: estimated-1\n", "")))
    assert ran.status == 5
    assert re.search("Doubtful.*buildings.palace.price", ran.out)
