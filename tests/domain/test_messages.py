"""Messages are ready for gettext: Babel finds each template, and each has the facts it names."""

import ast
import pickle
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import tablelog
from tablelog.domain.messages import KEYWORDS, Language, Message, joined, plural

ROOT = Path(__file__).parents[2]
LAYERS = ("domain", "projections", "replays", "service", "cli")


class Marking(NullTranslations):
    """A language in which each template stands in brackets."""

    def gettext(self, message):
        return f"[{message}]"

    def ngettext(self, one, many, count):
        return f"[{one if count == 1 else many}]"


def calls():
    for path in (path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KEYWORDS:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_a_template_is_one_literal_and_is_given_every_fact_that_it_names():
    wrong = []
    for where, call in calls():
        given = {keyword.arg for keyword in call.keywords}
        for template in call.args:
            if isinstance(template, ast.Call) and getattr(template.func, "id", "") == "in_context":
                template = template.args[1]
            if isinstance(template, ast.JoinedStr | ast.BinOp):
                wrong.append(where)
            elif isinstance(template, ast.Constant) and call.func.id in ("Message", "plural"):
                named = {name for _, name, _, _ in Formatter().parse(template.value)} - {None}
                if "" in named or (None not in given and not named <= given):
                    wrong.append(where)
    assert wrong == []


def test_babel_finds_the_sentences_and_their_plurals():
    found = {message for _, _, message, *_ in extract_from_dir(ROOT / "domain", keywords=KEYWORDS)}
    assert "A hosted game accepts only legal moves." in found
    assert any(isinstance(message, tuple) for message in found)


def test_nested_messages_and_lists_are_translated_and_a_users_text_is_not():
    cards = plural("{count} card", "{count} cards", count=2)
    message = Message("{names:and} hold {cards}.", names=["{Ada}", "Ben"], cards=cards)
    assert message == "{Ada} and Ben hold 2 cards."
    assert message.translated(Language("xx", Marking())) == "[[{Ada} and Ben] hold [2 cards].]"
    assert pickle.loads(pickle.dumps(joined([message]))).facts["parts"][0].facts == message.facts


@pytest.mark.parametrize(
    ("place", "words"),
    [(1, "1st"), (2, "2nd"), (3, "3rd"), (11, "11th"), (22, "22nd"), (113, "113th")],
)
def test_ordinals(place, words):
    assert Message("{place:ordinal}", place=place) == words


def test_a_finding_and_a_refusal_keep_their_template_and_facts():
    game = tablelog.loads("game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 4\n")
    with pytest.raises(tablelog.IllegalMoveError) as refused:
        game.play("Ben: play red 4")
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (copy.rule, str(copy)) == ("divinare/space-taken", str(refused.value))
    (finding,) = tablelog.audit(tablelog.loads(game.text() + "Ben: play red 4\n")).findings
    for message in (copy.message, finding.message):
        assert "[red]" in message.translated(Language("xx", Marking()))
