"""Every failure as an RFC 9457 problem document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tablelog.domain.errors import DamagedError, TablelogError, UnreadableError
from tablelog.domain.languages import shown_json
from tablelog.domain.messages import Message, joined, listed, template
from tablelog.domain.text.normalising import printable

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
    "too-soon": 429,
    "bug": 500,
    "damaged": 409,
    "store": 503,
    "interrupted": 503,
}
_MISTAKES = {
    "missing": template("{what} is needed."),
    "extra_forbidden": template("{what} is not known here."),
    "json_invalid": template("{what} is not JSON."),
    "too_short": template("{what} needs at least {min_length}."),
    "too_long": template("{what} takes at most {max_length}."),
    "string_too_short": template("{what} is empty."),
    "string_too_long": template("{what} may have at most {max_length:,} characters."),
    "literal_error": template("{what} must be {expected}."),
    "greater_than_equal": template("{what} must be at least {ge}."),
    "less_than_equal": template("{what} may be at most {le:,}."),
    "int_type": template("{what} must be a whole number."),
    "int_parsing": template("{what} must be a whole number."),
}
_OTHER_MISTAKE = template("{what} is not of the kind that is needed.")
_OF_THE_ROUTER = {
    404: ("not-found", Message("Not Found")),
    405: ("wrong-method", Message("Method Not Allowed")),
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


class RefusedError(TablelogError):
    """A refusal that only the service makes."""

    def __init__(self, code: str, message: Message) -> None:
        self.code = code
        super().__init__(message)


def problem(code: str, detail: str, **more: object) -> Response:
    status = _STATUS.get(code, 400)
    document = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    body = shown_json({**document, "code": code, "detail": detail, **more})
    wait = more.get("retry_after")
    headers = {"Retry-After": str(wait)} if wait else _HEADERS.get(status)
    return Response(body, status, headers, MEDIA_TYPE)


def problem_of(error: Exception, *, is_private: bool = False) -> Response:
    """The one user of a server that `is_private` is told why a file or the store failed."""
    if isinstance(error, RequestValidationError):
        mistakes = error.errors()
        too_long = any(mistake["type"] == "string_too_long" for mistake in mistakes)
        said = joined(map(_in_words, mistakes[:5]))
        return problem("too-large" if too_long else "usage", said)
    if isinstance(error, HTTPException):
        return problem(*_OF_THE_ROUTER.get(error.status_code, ("usage", error.detail)))
    assert isinstance(error, TablelogError)
    if isinstance(error, DamagedError):
        return problem("damaged", Message("This game is damaged in the store, and is set aside."))
    if error.code == "unauthorised" and is_private:
        new_link = Message("This link no longer works. Use the one that tablelog has last shown.")
        return problem(error.code, new_link)
    if error.code == "store" and not is_private:
        # The store's own message is for the log: a player need not learn where it is.
        return problem("store", Message("The store cannot be used just now. Try again."))
    return problem(error.code, detail_of(error), **error.details())


def detail_of(error: TablelogError) -> str:
    """The place of an unreadable line is in `errors`, where a page can show it."""
    if isinstance(error, UnreadableError):
        return listed((each.message for each in error.problems), "lines")
    return error.message


def _in_words(mistake: Mapping[str, Any]) -> Message:
    sentence = _MISTAKES.get(mistake["type"], _OTHER_MISTAKE)
    return Message(sentence, what=_field_at(mistake["loc"]), **mistake.get("ctx") or {})


def _field_at(location: Sequence[str | int]) -> Message:
    """The location begins with the request's part, such as its body."""
    if len(location) < 2 or not isinstance(location[1], str):
        return Message("The request")
    name = printable(location[1][:80])
    if len(location) > 2 and isinstance(location[-1], int):
        return Message("An entry of \u201c{name}\u201d", name=name)
    return Message("\u201c{name}\u201d", name=name)
