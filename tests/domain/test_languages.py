import pickle
from collections import Counter
from datetime import date, datetime, timedelta, timezone

import orjson
import pytest

from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import (
    language_named,
    language_of_the_locale,
    reading,
    shown,
    shown_json,
)
from tablelog.domain.messages import ENGLISH, Message, in_context, listed, number, plural

WINTER = timezone(timedelta(hours=1), "CET")


@pytest.mark.parametrize(
    ("message", "english", "german"),
    [
        (number(25 / 3, ".2f"), "8.33", "8,33"),
        (number(12345.5, ",.1f"), "12,345.5", "12.345,5"),
        (number(-2.5), "-2.5", "-2,5"),
        (number(0.5, ".0%"), "50%", "50\u00a0%"),
        (number(date(2027, 1, 12), "date"), "2027-01-12", "12.01.2027"),
        (
            number(datetime(2027, 1, 2, 9, 5, tzinfo=WINTER), "time"),
            "2 Jan 2027, 09:05 CET",
            "02.01.2027, 09:05 CET",
        ),
        (number(2, "ordinal"), "2nd", "2."),
        (listed(["Ada", "red", "1.5"]), "Ada, red and 1.5", "Ada, red und 1.5"),
        (listed(["Ada", "Ben"], "or"), "Ada or Ben", "Ada oder Ben"),
        (plural("{count} card", "{count} cards", count=-1), "-1 card", "-1 Karte"),
        (plural("{count} card", "{count} cards", count=0), "0 cards", "0 Karten"),
        (plural("{count} card", "{count} cards", count=1.5), "1.5 cards", "1,5 Karten"),
        (Message(in_context("in no catalogue", "Words")), "Words", "Words"),
    ],
)
def test_figures_dates_lists_and_plurals_follow_the_language(message, english, german):
    assert shown(message) == english
    with reading(language_named("de")):
        assert (shown(message), message) == (german, english)


def test_json_has_only_its_messages_translated():
    data = {"id": "nothing", "words": [Message("nothing")], "sum": 1.5, "count": Counter(a=1)}
    with reading(language_named("de")):
        assert orjson.loads(shown_json(data)) == {**data, "words": ["nichts"]}
    assert orjson.loads(shown_json(data)) == data


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LANG": "fr_FR", "LANGUAGE": "fr:de:en"}, "de"),
        ({"LANG": "de_DE", "LANGUAGE": "de", "LC_ALL": "C"}, "en"),
        ({"LANG": "fr_FR"}, "en"),
    ],
)
def test_the_locale_names_the_language(monkeypatch, variables, code):
    for name in ("LANG", "LANGUAGE", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language_of_the_locale().code == code


def test_an_unknown_language_is_refused_with_those_that_are_known():
    with pytest.raises(TablelogError, match=r"no language “\.\./de”\. Choose en, de"):
        language_named("../de")


def test_a_language_reaches_a_worker_as_that_workers_own():
    for language in (ENGLISH, language_named("de")):
        assert pickle.loads(pickle.dumps(language)) is language
