"""Every failure as an RFC 9457 problem document."""

from __future__ import annotations

from http import HTTPStatus

import orjson
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tablelog.domain.errors import TablelogError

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
    "store": 503,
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


def problem_of(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        mistakes = error.errors()
        too_long = any(mistake["type"] == "string_too_long" for mistake in mistakes)
        said = (f"{'.'.join(map(ascii, m['loc']))}: {m['msg']}" for m in mistakes[:5])
        return problem("too-large" if too_long else "usage", "; ".join(said).replace("'", ""))
    if isinstance(error, HTTPException):
        code = {404: "not-found", 405: "wrong-method"}.get(error.status_code, "usage")
        return problem(code, error.detail)
    assert isinstance(error, TablelogError)
    if error.code == "store":
        # The store's own message is for the log: a player need not learn where it is.
        return problem("store", "The store failed. Send the same request again, with the same key.")
    return problem(error.code, getattr(error, "message", str(error)), **error.details())
