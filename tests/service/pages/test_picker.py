"""Properties of the move picker, with the real offers and drawings."""

from itertools import combinations_with_replacement

import pytest
from playwright.sync_api import expect

from tablelog.domain.divinare.moves import gives
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.board import board_of
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.workbench.offers import offers
from tests import browser as browsers
from tests.replays.pages.games import record_of
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import pasted
from tests.service.pages.phone import open_officials_page, open_workbench, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit

COLOURS = ("red", "blue", "green", "yellow")
# The hand's size and the cards that are given, for three players and for four.
EXCHANGES = [(8, 4), (6, 3), (4, 2), (2, 1)]

# A model says which cards must be marked. It goes through every order in which the colours can be
# picked, by the cards and by the buttons, and then through taps on any card, marked or not.
_GIVES_WHAT_IS_TAPPED = """async ([hands, count]) => {
  const { MovePicker, spotsAt } = await import("/assets/picker.js");
  let seed = 1, checked = 0;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (const { drawing, moves } of hands) {
    const [holder, board] = [document.createElement("div"), document.createElement("div")];
    board.innerHTML = drawing;
    const picker = new MovePicker(holder, board);
    picker.offer(moves);
    const cards = [...board.querySelector(".tl-hand").querySelectorAll(".tl-card")];
    const colours = (some) => some.map((card) => card.title).sort().join(" ");
    const check = (model) => {
      const marked = [...board.querySelectorAll(".tl-marked")];
      const given = picker.chosen?.text.split(" ").slice(2).sort().join(" ") ?? null;
      const isRight = marked.length === model.length && model.every((c) => marked.includes(c))
        && given === (model.length === count ? colours(model) : null);
      if (!isRight) throw new Error(`from ${colours(cards)}, ${colours(model)} gave ${given}`);
      checked += 1;
    };
    const tap = (card) => picker.tap(spotsAt(card));
    const press = (card) => holder.querySelector(`[data-word=${card.title}]`).click();
    const everyOrder = (model) => {
      if (model.length === count) return;
      const free = cards.filter((card) => !model.includes(card));
      for (const colour of new Set(free.map((card) => card.title))) {
        const card = free.find(({ title }) => title === colour);
        for (const pick of [press, tap]) {
          pick(card);
          check([...model, card]);
          if (pick === tap) everyOrder([...model, card]);
          tap(card);
          check(model);
        }
      }
    };
    check([]);
    everyOrder([]);
    let model = [];
    for (let taps = 0; taps < 40; taps += 1) {
      const card = cards[below(cards.length)];
      tap(card);
      model = model.includes(card)
        ? model.filter((other) => other !== card)
        : [...model.slice(0, count - 1), card];
      check(model);
    }
  }
  return checked;
}"""


def exchange(hand, count):
    """What Ada's page gets when she has to give from this hand."""
    text = f"game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: dealt {' '.join(hand)}\n"
    run = Judgement(record_of(text)).run
    run.table.cards.to_give = count
    gifts = gives(run.table, 0)
    return {"drawing": str(draw_board(board_of(run, EVERYTHING))), "moves": offers(run, gifts)}


@pytest.mark.parametrize(("size", "count"), EXCHANGES)
def test_the_cards_that_are_given_are_those_that_were_tapped(server, visit, size, count):
    hands = [exchange(hand, count) for hand in combinations_with_replacement(COLOURS, size)]
    page = open_officials_page(server, visit)
    assert page.evaluate(_GIVES_WHAT_IS_TAPPED, [hands, count]) > 40 * len(hands)


def test_in_a_try_a_tap_on_a_card_says_who_gives_it(server, visit):
    table = pasted(
        server,
        "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n"
        "Ada: dealt red red blue blue green green green green\n"
        "Ben: dealt red red yellow yellow yellow yellow yellow yellow\n"
        "Cleo: dealt blue blue blue green green green yellow yellow\n"
        "Ada: give red red blue blue\n",
    )
    page = open_workbench(server, visit, table.id, "&at=r1.4")
    tab(page, "Try")
    cards = page.locator("#board [data-spot=p2] .tl-hand .tl-card.possible")
    for index in (7, 5, 1, 3):
        cards.nth(index).tap()
    expect(page.locator("#board .tl-marked")).to_have_count(4)
    expect(page.locator("#board [data-spot=p2] .tl-marked")).to_have_count(4)
    press(page, "Try it")
    expect(page.locator("#caption")).to_contain_text("Ben gives red, yellow, yellow and yellow")
