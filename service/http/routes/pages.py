"""The pages. They are the same for everyone: their scripts fetch what a token may see."""

from __future__ import annotations

from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from tablelog.domain.errors import NotFoundError
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.replays.drawings.boards import board_css
from tablelog.replays.pages.environment import asset

_FOLDER = Path(__file__).parents[1] / "static"
_SCRIPTS = {
    path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in _FOLDER.rglob("*.js")
}
_SCRIPTS |= {name: asset(name).encode() for name in ("address.js", "clipboard.js", "graph.js")}
_SHARED_STYLES = "notices.css", "graph.css", "standings.css"
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
# What is fetched takes the place of this page, and brings a narrower policy of its own.
_DOCUMENT_POLICY = _POLICY.replace("'self'", "'self' 'unsafe-inline'")

router = APIRouter(include_in_schema=False)


def _page(name: str, policy: str = _POLICY) -> Response:
    games = "".join(f'<option value="{game}">{game.capitalize()}</option>' for game in GAMES)
    html = (_FOLDER / name).read_text("utf-8").replace("<!-- games -->", games)
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


@router.get("/")
async def officials_page() -> Response:
    return _page("officials/officials.html")


@router.get("/workbench")
async def workbench_page() -> Response:
    return _page("workbench/workbench.html")


@router.get("/check")
async def check_page() -> Response:
    return _page("checks/check.html")


@router.get("/games/{id}")
async def table_page() -> Response:
    return _page("table/table.html")


@router.get("/games/{id}/review")
async def review_page() -> Response:
    return _page("review/review.html")


@router.get("/games/{id}/standings")
@router.get("/hall")
async def standings_page() -> Response:
    return _page("standings/standings.html")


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
