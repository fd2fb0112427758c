"""The pages. They differ only in language: their scripts fetch what a token may see."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from tablelog.domain.errors import NotFoundError
from tablelog.domain.languages import for_scripts, language_codes, language_named, reader_language
from tablelog.domain.messages import Language, Message, in_context
from tablelog.domain.registry import GAMES
from tablelog.replays.drawings.boards import board_css
from tablelog.replays.drawings.templating import Templates, inside_script
from tablelog.replays.pages.environment import asset

_FOLDER = Path(__file__).parents[1] / "static"
_SCRIPTS = {
    path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in _FOLDER.rglob("*.js")
}
_SHARED_SCRIPTS = "address.js", "clipboard.js", "graph.js", "translation.js"
_SCRIPTS |= {name: asset(name).encode() for name in _SHARED_SCRIPTS}
_SHARED_STYLES = "notices.css", "graph.css", "standings.css"
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
# What is fetched takes the place of this page, and brings a narrower policy of its own.
_DOCUMENT_POLICY = _POLICY.replace("'self'", "'self' 'unsafe-inline'")

_templates = Templates(_FOLDER.parent)
router = APIRouter(include_in_schema=False)


def _page(name: str, policy: str = _POLICY) -> Response:
    html = _html(name, reader_language())
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


@cache
def _html(name: str, _: Language) -> str:
    own_name = Message(in_context("the name of this language, in itself", "English"))
    names = {code: own_name.translated(language_named(code)) for code in language_codes()}
    catalogue = inside_script(for_scripts())
    return _templates.render(name, games=GAMES, languages=names, catalogue=catalogue)


@router.get("/")
async def officials_page() -> Response:
    return _page("officials.html")


@router.get("/workbench")
async def workbench_page() -> Response:
    return _page("workbench.html")


@router.get("/check")
async def check_page() -> Response:
    return _page("check.html")


@router.get("/games/{id}")
async def table_page() -> Response:
    return _page("table.html")


@router.get("/games/{id}/review")
async def review_page() -> Response:
    return _page("review.html")


@router.get("/games/{id}/standings")
@router.get("/hall")
async def standings_page() -> Response:
    return _page("standings.html")


@router.get("/games/{id}/replay")
@router.get("/games/{id}/report")
@router.get("/games/{id}/handout")
@router.get("/standings")
async def document_page() -> Response:
    return _page("document.html", _DOCUMENT_POLICY)


@router.get("/saver")
async def saver_page() -> Response:
    """The one page that may be framed, and only by our own."""
    return _page("saver.html", f"{_POLICY}; frame-ancestors 'self'")


@router.get("/assets/style.css")
async def style() -> Response:
    shared = asset("page.css"), board_css(), *map(asset, _SHARED_STYLES)
    own = (path.read_text("utf-8") for path in sorted(_FOLDER.rglob("*.css")))
    return Response("".join(map(str, (*shared, *own))), media_type="text/css")


@router.get("/assets/{name:path}")
async def script(name: str) -> Response:
    if name not in _SCRIPTS:
        raise NotFoundError(Message("there is no such script"))
    return Response(_SCRIPTS[name], media_type="text/javascript")
