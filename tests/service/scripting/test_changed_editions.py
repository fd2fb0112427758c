import pytest

import tablelog
from tests.games import NAMES, random_text

# Each begins with £8, and has £2 of income. Nobody else stands by the card that they take.
MINES = """game: spyrium
edition: published-1
players: Ada, Ben
round 1
current estate
future recruit
market mine-1 mine-1 mine-2 mine-2 mine-2 workshop-2 neighbourhood lobbying automation
Ada: place a1-a2
Ben: place b1-c1
Ada: activate a1 mine-1 from a1-a2 paid 2
Ben: activate b1 mine-1 from b1-c1 paid 2
"""
BENS_PURCHASE = "r1.7"


@pytest.fixture
def overlay(write):
    def save(*lines, game="spyrium"):
        base = "published-1" if game == "spyrium" else "estimated-1"
        return write("\n".join([f'game = "{game}"', f'base = "{base}"', *lines]), "other.toml")

    return save


def first_view(position, edition, *moves):
    views = []

    def spy(view, legal):
        views.append(view)
        return legal[0]

    tablelog.whatif(position, *moves, runs=1, seed=1, policy=spy, edition=edition)
    return views


def money(view):
    return [player["money"] for player in view["players"].values()]


def test_a_loaded_game_is_judged_by_the_edition_from_its_first_step(overlay, write):
    dear = overlay("buildings.mine-1.price = 5")
    assert tablelog.audit(tablelog.loads(MINES)).findings == []
    for game in (tablelog.loads(MINES, edition=dear), tablelog.load(write(MINES), edition=dear)):
        assert [finding.step for finding in tablelog.audit(game).findings] == ["r1.6", "r1.7"]
        assert len(tablelog.audit(tablelog.loads(game.text())).findings) == 2


def test_a_stored_game_under_another_edition_is_not_taken_for_tampered(overlay):
    with tablelog.Store() as store:
        (game_id,) = store.save(tablelog.loads(random_text("spyrium")))
    game = tablelog.load(game_id, edition=overlay("buildings.palace.copies = { C = 2 }"))
    assert tablelog.audit(game).verdict == "legal"


def test_past_payments_stand_and_the_real_move_is_made_at_the_new_price(overlay):
    position = tablelog.loads(MINES).before(BENS_PURCHASE)
    dear = overlay("buildings.mine-1.price = 5")
    assert money(first_view(position, dear)[0]) == [8, 10]
    assert money(first_view(position, dear, "Ben: activate b1 mine-1 from b1-c1")[0]) == [8, 5]
    found = tablelog.whatif(position, "Ben: activate b1 mine-1 from b1-c1", runs=5, edition=dear)
    assert found.real.outcome.players == found.given.outcome.players
    said = " ".join(found.assumptions)
    assert "buildings.mine-1.price" in said
    assert "breaks a rule; it is taken as it was played" not in said


def test_a_real_move_that_the_new_price_puts_out_of_reach_is_not_compared(overlay):
    position = tablelog.loads(MINES).before(BENS_PURCHASE)
    dear = overlay("buildings.mine-1.price = 11")
    assert tablelog.whatif(position, "Ben: cash b1 from b1-c1", runs=1, edition=dear).real is None
    with pytest.raises(tablelog.IllegalMoveError):
        tablelog.whatif(position, "Ben: activate b1 mine-1 from b1-c1", edition=dear)


def test_starting_money_holds_only_before_the_first_decision(overlay):
    game, rich = tablelog.loads(MINES), overlay("start.money = 20")
    assert money(first_view(game.before("start"), rich)[0]) == [22, 22]
    assert money(first_view(game.before("r1.4"), rich)[0]) == [22, 22]
    assert money(first_view(game.before("r1.5"), rich)[0]) == [10, 10]


@pytest.mark.parametrize("seat", [None, "Ben"])
@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_an_edition_that_changes_nothing_gives_the_same_figures(overlay, game, seat):
    played = tablelog.loads(random_text(game))
    position, move = played.before("r3.12"), played.before("r3.12").moves()[0]
    own, other = (
        tablelog.whatif(position, move, runs=5, seed=1, seat=seat, edition=edition).as_json()
        for edition in (None, overlay(game=game))
    )
    assert own | {"assumptions": None} == other | {"assumptions": None}


def test_divinare_ends_with_the_other_editions_last_round(overlay):
    position = tablelog.loads(random_text("divinare")).before("r2.12")
    for rounds in (2, 5):
        edition = overlay(f"players.4.rounds = {rounds}", game="divinare")
        assert first_view(position, edition)[-1]["round"] == rounds


@pytest.mark.parametrize(
    ("game", "ref", "change", "said"),
    [
        ("divinare", "r3.12", "players.4.rounds = 2", "end with round 2"),
        ("divinare", "r3.12", "players.4.hand = 7", "other hands"),
        ("divinare", "r3.12", "yellow.cards = 1", "more yellow cards"),
        ("divinare", "end", "red.cards = 7", "the game is over"),
        ("spyrium", "r3.12", 'board.decks = ["A", "B", "C"]', "other decks"),
        ("spyrium", "r6.5", "bonus.points = [1, 200]", "moves a bonus"),
    ],
)
def test_an_edition_that_the_position_cannot_stand_in_is_refused(overlay, game, ref, change, said):
    position = tablelog.loads(random_text(game)).before(ref)
    with pytest.raises(tablelog.TablelogError, match=f"played on under other.toml: .*{said}"):
        tablelog.simulate(position, runs=1, edition=overlay(change, game=game))


def test_a_card_in_play_must_be_in_the_edition():
    with pytest.raises(tablelog.TablelogError, match=r"mine-\d is in play"):
        tablelog.simulate(tablelog.loads(MINES).after("end"), edition="estimated-1")


def test_the_command_gives_the_functions_comparison(cli, write, overlay):
    dear, move = overlay("buildings.mine-1.price = 5"), "Ben: cash b1 from b1-c1"
    flags = ["--before", BENS_PURCHASE, "--do", move, "--runs", 5, "--seed", 1, "--edition", dear]
    position = tablelog.loads(MINES).before(BENS_PURCHASE)
    found = tablelog.whatif(position, move, runs=5, seed=1, edition=dear, cores=2)
    assert found.as_json().items() <= cli("whatif", write(MINES), *flags, "--json").json.items()


def test_positions_differ_by_their_editions_values_and_not_by_its_file(overlay):
    def start(price):
        edition = overlay(f"buildings.palace.price = {price}")
        return tablelog.new("spyrium", NAMES[:2], seed=1, edition=edition).after("end")

    assert len({start(8), start(8), start(9)}) == 2
