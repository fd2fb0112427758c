"""The language in which a request is answered."""

from __future__ import annotations

import re
from functools import lru_cache

from starlette.datastructures import Headers
from starlette.requests import cookie_parser

from tablelog.domain.languages import first_known
from tablelog.domain.messages import Language

_COOKIE = "tablelog-language"  # set by static/language-switch.js
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?")


def language_of(path: str, headers: Headers) -> Language:
    """The switch counts for a page. Its script then asks the API in the page's own language."""
    chosen = ""
    if not path.startswith("/v1/"):
        chosen = cookie_parser(headers.get("cookie", "")).get(_COOKIE, "")
    return _preferred(f"{chosen},{headers.get('accept-language', '')}"[:500])


@lru_cache(maxsize=256)
def _preferred(accept_language: str) -> Language:
    wishes = filter(None, map(_WISH.fullmatch, accept_language.split(",")))
    weighed = [(wish[1], float(wish[2] or 1)) for wish in wishes]
    weighed.sort(key=lambda wish: -wish[1])
    return first_known(name for name, weight in weighed if weight)
