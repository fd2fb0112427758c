"""Every failure as an RFC 9457 problem document."""

from __future__ import annotations

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tablelog.domain.errors import DamagedError, TablelogError, UnreadableError
from tablelog.domain.text.typed import printable

MEDIA_TYPE = "application/problem+json"
_STATUS = {
    "usage": 400,
    "unreadable": 400,
    "edition": 400,
    "unauthorised": 401,
    "forbidden": 403,
    "not-found": 404,
    "wrong-method": 405,
    "too-slow": 408,
    "conflict": 409,
    "stale": 409,
    "too-large": 413,
    "illegal-move": 422,
    "too-many": 429,
    "bug": 500,
    "damaged": 409,
    "store": 503,
}
_MISTAKES = {
    "missing": "is needed",
    "extra_forbidden": "is not known here",
    "json_invalid": "is not JSON",
    "too_short": "needs at least {min_length}",
    "too_long": "takes at most {max_length}",
    "string_too_short": "is empty",
    "string_too_long": "may have at most {max_length:,} characters",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "may be at most {le:,}",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


class RefusedError(TablelogError):
    """A refusal that only the service makes."""

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        super().__init__(message)


def problem(code: str, detail: str, **more: object) -> Response:
    status = _STATUS.get(code, 400)
    document = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    body = orjson.dumps({**document, "code": code, "detail": detail, **more})
    return Response(body, status, _HEADERS.get(status), MEDIA_TYPE)


def problem_of(error: Exception, *, is_private: bool = False) -> Response:
    """The one user of a server that `is_private` is told why a file or the store failed."""
    if isinstance(error, RequestValidationError):
        mistakes = error.errors()
        too_long = any(mistake["type"] == "string_too_long" for mistake in mistakes)
        said = " ".join(map(_in_words, mistakes[:5]))
        return problem("too-large" if too_long else "usage", said)
    if isinstance(error, HTTPException):
        code = {404: "not-found", 405: "wrong-method"}.get(error.status_code, "usage")
        return problem(code, error.detail)
    assert isinstance(error, TablelogError)
    if isinstance(error, DamagedError):
        return problem("damaged", "This game is damaged in the store, and is set aside.")
    if error.code == "store" and not is_private:
        # The store's own message is for the log: a player need not learn where it is.
        return problem("store", "The store failed. Send the same request again, with the same key.")
    return problem(error.code, detail_of(error), **error.details())


def detail_of(error: TablelogError) -> str:
    """The place of an unreadable line is in `errors`, where a page can show it."""
    if isinstance(error, UnreadableError):
        return "\n".join(each.message for each in error.problems)
    return getattr(error, "message", str(error))


def _in_words(mistake: Mapping[str, Any]) -> str:
    names = [part for part in mistake["loc"][1:2] if isinstance(part, str)]
    what = f"\u201c{printable(names[0][:80])}\u201d" if names else "The request"
    of_an_item = len(mistake["loc"]) > 2 and isinstance(mistake["loc"][-1], int)
    sentence = _MISTAKES.get(mistake["type"], "is not of the kind that is needed")
    return f"{'An entry of ' * of_an_item}{what} {sentence.format(**mistake.get('ctx') or {})}."
