"""The shared standings, and what scorekeepers are answered, in each asker's language."""

import orjson

from tests import pseudo
from tests.service.http import serving
from tests.service.http.cups import Cup, once
from tests.service.http.serving import PLAYERS, bearer

server = serving.server


def ask(server, path, language, token=serving.OFFICIAL, tag="", **query):
    headers = {**bearer(token), "Accept-Language": language, "If-None-Match": tag}
    return server.client.get(server.url + path, headers=headers, params=query)


def test_two_phones_each_get_their_language_and_their_own_tag(server):
    cup = Cup(server, cut=2)
    cup.decide(kind="points", points="5,2.5,1.5,1")
    cup.result(PLAYERS)
    table = cup.host(PLAYERS)

    def poll(language, tag=""):
        return ask(server, f"{table.path}/standings", language, table.seats["Ben"], tag)

    once(lambda: poll("en"), lambda found: found["pending"]["running"])
    english, german = poll("en"), poll("de")
    assert [each.json()["rows"][1]["points"] for each in (english, german)] == ["2.5", "2,5"]
    assert german.json()["rows"][1]["cut"] == "in"
    assert german.json()["notices"] == ["Diese Plätze sind vorläufig.", "1 Partie läuft noch."]
    assert german.json()["you"]["sentences"][:2] == [
        "Du bist auf dem 2. Platz von 4 und hast 2,5 Punkte.",
        "Du bist in den Top\xa02 und hast 1 Punkt Vorsprung auf den ersten Platz außerhalb.",
    ]
    assert "Accept-Language" in german.headers["vary"]
    tags = {"en": english.headers["etag"], "de": german.headers["etag"]}
    for language in tags:
        for tagged, tag in tags.items():
            assert poll(language, tag).status_code == (304 if tagged == language else 200)

    cup.decide(kind="cut", size=1)
    once(lambda: poll("de"), lambda found: found["cut"]["words"] == "Qualifikation: 1 kommt weiter")
    assert poll("en", tags["en"]).json()["cut"]["words"] == "The cut: 1 goes on"


def test_a_seat_with_no_place_is_told_so_in_german(server):
    cup = Cup(server)
    table = cup.host(PLAYERS)
    found = once(
        lambda: ask(server, f"{table.path}/standings", "de", table.seats["Ada"]),
        lambda found: found["you"],
    )
    assert found["you"]["sentences"] == [
        "Noch ist keine deiner Partien gewertet, daher hast du keinen Platz."
    ]
    table = server.table()
    alone = ask(server, f"{table.path}/standings", "de", table.seats["Ada"]).json()
    assert alone["trouble"].startswith("Diese Partie gehört zu keinem Turnier")


def test_only_prose_differs_in_what_the_pages_fetch(server):
    cup = Cup(server, cut=2)
    cup.decide(kind="bye-points", points="2.5")
    cup.decide(kind="bye", name="Eve", stage="1")
    cup.result(PLAYERS)
    cup.host(PLAYERS)
    once(cup.hall, lambda found: found["pending"]["running"])
    prose = {"title", "totals", "why", "sentence", "remarks", "notices", "words", "tie_breaks"}

    def compare(english, greek, key=None):
        if isinstance(english, dict):
            assert list(english) == list(greek)
            for name, each in english.items():
                compare(each, greek[name], name)
        elif key in prose:
            assert pseudo.bypassing(orjson.dumps(greek).decode(), cup.name) == []
        elif isinstance(english, list):
            for pair in zip(english, greek, strict=True):
                compare(*pair, key)
        elif key not in ("made_at", "html", "points", "bye"):
            assert english == greek, key

    for path in ("/v1/grid", "/v1/hall", "/v1/standings"):
        query = {"tournament": cup.name, "format": "panel"}
        compare(*(ask(server, path, code, **query).json() for code in ("en", pseudo.CODE)))
