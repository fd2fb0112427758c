"""What Spyrium says is a message, and the phrases inside it are translated with it."""

from gettext import NullTranslations

from tablelog.domain.messages import Language
from tablelog.domain.rules.effects import Effect
from tablelog.domain.spyrium import messages, rulebook
from tablelog.domain.spyrium.actions import Activate, Use
from tablelog.domain.spyrium.legality import check
from tests.domain.building import header, judge, market


class Shouting(NullTranslations):
    """Capitalises each template's words, and leaves its facts alone."""

    def gettext(self, message):
        pieces = message.replace("}", "{").split("{")
        return "".join(f"{{{p}}}" if n % 2 else p.upper() for n, p in enumerate(pieces))

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def opened():
    lines = ("round 1 | current sell", market("mine-2"), "Ada: place a1-b1 | Ben: place a1-a2")
    return judge(header("spyrium", 2, *lines, edition="published-1")).run


SHOUTING = Language("xx", Shouting())


def test_a_wrong_sum_is_translated_with_its_card_and_its_arithmetic():
    run = opened()
    (gap,) = run.table.gaps_of(0)
    (fault,) = check(run.table, Activate(seat=0, gap=gap, slot=0, paid=5), False)
    assert messages.explain(run.setup, fault, "Ada").translated(SHOUTING) == (
        "FOR MINE-2 (£5; 1 SPYRIUM, OR 1 WORKER → 2 SPYRIUM): "
        "PRICE 5, PLUS 1 FOR THE CROWD, MAKES 6; Ada PAID 5."
    )


def test_a_step_is_translated_with_its_details():
    said = messages.narrate(opened().setup, Use(seat=0, building="mine-1", taylorism=True))
    assert said.translated(SHOUTING) == "Ada USES MINE-1 (£2; 1 WORKER → 1 SPYRIUM), BY TAYLORISM."


def test_an_effect_is_translated_with_its_reason():
    effect = Effect("change", "Ada", {"resource": "money", "amount": 2, "why": "income"})
    assert (
        messages.describe(opened().setup, effect).translated(SHOUTING) == "Ada GAINS £2 (INCOME)."
    )


def test_every_rule_can_be_translated():
    for rule in rulebook.RULES.values():
        for text in rule:
            assert text.translated(SHOUTING) == text.upper()
