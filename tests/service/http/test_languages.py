"""Each request is answered in its own language, whichever process works it out."""

import re

import pytest

from tests.service.http import serving
from tests.service.http.serving import bearer

server = serving.server


def fetch(server, path, language, token=serving.OFFICIAL, **headers):
    headers = {**bearer(token), "Accept-Language": language, **headers}
    return server.client.get(server.url + path, headers=headers)


def language_of(page):
    return re.search('<html lang="(.*?)"', page.text)[1]


@pytest.mark.parametrize(
    ("accepted", "chosen", "code"),
    [
        ("de-CH,de;q=0.9,en;q=0.8", "", "de"),
        ("fr-FR, en;q=0.5, de;q=0.7", "", "de"),
        ("en-GB,de;q=0.9", "", "en"),
        ("de;q=0,fr", "", "en"),
        ("*", "", "en"),
        (";q=x,,de;q=1.2.3", "", "en"),
        ("de", "en", "en"),
        ("en", "de", "de"),
        ("de", "xx", "de"),
    ],
)
def test_a_page_follows_the_switch_or_else_the_browser(server, accepted, chosen, code):
    assert language_of(fetch(server, "/", accepted, Cookie=f"tablelog-language={chosen}")) == code


def test_a_refusal_keeps_its_code_and_the_api_takes_no_notice_of_the_switch(server):
    table = server.table()
    ask = server, f"{table.path}/share"
    english = fetch(*ask, "en", Cookie="tablelog-language=de").json()
    assert english["detail"] == "A game can be shared once it is over."
    german = "Eine Partie lässt sich erst teilen, wenn sie zu Ende ist."
    assert fetch(*ask, "de").json() == {**english, "detail": german}


def test_what_is_kept_for_one_reader_is_not_given_to_one_of_another_language(server):
    table = server.table(players=["Ada", "Ben", "Cleo"])
    table.play()
    codes = ["de", "en", "de"]
    for page in ("replay", "report", "handout"):
        assert [language_of(fetch(server, f"{table.path}/{page}", code)) for code in codes] == codes
    path = f"{table.path}/stream?boards=true&once=true"
    german, english, again = (fetch(server, path, code).text for code in codes)
    assert german == again
    assert (" spielt " in german, " plays " in german) == (True, False)
    assert (" spielt " in english, " plays " in english) == (False, True)
