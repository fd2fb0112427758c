"""The JSON that routes take and give, from which the OpenAPI document is made."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import unquote

from fastapi import Header, Path, Query, Response
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import shown_json
from tablelog.domain.limits import MOST_PLAYERS, NAME_CHARACTERS, RULINGS
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.service.http import limits
from tablelog.service.http.problems import MEDIA_TYPE
from tablelog.service.scorebook.correcting import Official

Name = Annotated[str, Field(min_length=1, max_length=NAME_CHARACTERS)]
Text = Annotated[str, Field(min_length=1, max_length=limits.TEXT_CHARACTERS)]
# To JSON, 3.0 is an integer.
Count = Annotated[
    int,
    Field(ge=0, le=999_999),
    BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n),
]
Totals = Annotated[
    list[Annotated[int, Field(ge=-999_999, le=999_999)]], Field(max_length=MOST_PLAYERS)
]
Places = Annotated[list[Count | None], Field(max_length=MOST_PLAYERS)]
GameId = Annotated[str, Path(alias="id"), AfterValidator(unquote)]  # see `guard`
AsSeat = Annotated[str | None, Query(description="For officials: as this player sees it.")]
Reveal = Annotated[bool, Query(description="For officials: with a running game's hidden cards.")]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=limits.KEY_CHARACTERS,
        description="A repeated key gets its first answer, and acts once.",
    ),
]


class Body(BaseModel):
    # A misspelt `version` must not pass for none.
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGame(Body):
    game: Name = Field(examples=list(GAMES))
    players: list[Name] = Field(
        min_length=2, max_length=MOST_PLAYERS, examples=[["Ada", "Ben", "Cleo", "Dev"]]
    )
    edition: Name | None = Field(None, description="A shipped one, or one given to `serve`.")
    options: dict[Name, Name] = {}
    tournament: Name | None = None
    stage: Name | None = None
    table: Name | Count | None = None
    date: Name | None = None
    recorded: bool = Field(False, description="A game on a real table: nothing is dealt.")
    round: Count = Field(1, description="The round at which a recorded game begins.")
    result: Totals | None = Field(
        None, description="Each player's total, for a recorded game that is a result alone."
    )
    places: Places | None = Field(
        None, description="Each player's place: to break a tie, or alone."
    )
    replace: bool = Field(False, description="The result corrects the one that is stored.")
    by: Name | None = None
    reason: Text | None = None

    @property
    def is_result(self) -> bool:
        return self.result is not None or self.places is not None


def replacing(replace: bool, by: str | None, reason: str | None) -> Official | None:
    if not replace:
        return None
    if not (by and reason):
        raise TablelogError(Message("A correction needs your name and a reason."))
    return Official(by, reason)


class _Versioned(Body):
    version: Count | None = Field(None, description="Refuse it if the game has gone on since.")
    receipt: Name | None = Field(None, description="Refuse it if those lines were edited since.")


class NewStep(_Versioned):
    step: Text = Field(examples=["Ada: play red 4"])
    by: Name | None = Field(None, description="The name of an official who acts for the player.")


class NewLines(_Versioned):
    lines: list[Text] = Field(min_length=1, max_length=limits.LINES)


class NewClaim(_Versioned):
    text: Text
    by: Name


class NewRuling(_Versioned):
    ruling: Text = Field(examples=["rewind r2.14"])
    by: Name
    reason: Text
    claims: list[Count] | None = Field(
        None,
        max_length=RULINGS,
        description="The numbers of the claims that it answers. If this is left out: the only "
        "open one, unless the ruling is a penalty.",
    )


class NewToken(Body):
    seat: Name


class Links(Body):
    seats: dict[Name, Text] = Field(max_length=MOST_PLAYERS, description="Each player's token.")
    address: Annotated[Text, Field(pattern="^https?://[!-~]{1,200}$")]


class Seats(BaseModel):
    id: str
    seats: dict[str, str] = Field(description="Each player's token. It is shown only this once.")


class MoveDetails(BaseModel):
    text: str
    player: str
    verb: str
    fields: dict[str, str | int | bool | list[str]]
    cost: dict[str, int] | None
    gain: dict[str, int] | None


class View(BaseModel):
    id: str
    game: str
    seat: str | None
    state: Json
    scores: dict[str, int | None]
    moves: list[str]
    details: list[MoveDetails] = Field(description="Each of `moves` as data, in the same order.")
    version: int = Field(description="How many chained lines the record has.")
    finished: bool
    result: Json | None = Field(
        description="Once it is over: `official`, `places` and `outcomes`, as in the audit."
    )
    receipt: str


class AddedLine(BaseModel):
    step: str | None = Field(description="The line's reference, if it has one.")
    text: str
    version: int
    finished: bool
    receipt: str


class ErrorDocument(BaseModel):
    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = Field(None, description="The rule that a refused move breaks.")
    nearest: list[str] = Field([], description="The legal moves that are most like it.")
    errors: list[Json] = Field([], description="Where a line cannot be read.")


_MEANINGS = {
    400: "The request, or the line in it, is not well formed.",
    401: "No token, or an unknown one.",
    403: "This token may not do that.",
    404: "No such game or player.",
    408: "The body came too slowly.",
    409: "It does not fit the game as it now is, or the key was used for another line.",
    413: "The body, a name or a text is too long.",
    422: "The rules refuse the move.",
    429: "Too many requests, streams or jobs.",
    503: "The store failed, or the work was cut off.",
}


def problems(*statuses: int) -> dict[int | str, Json]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ErrorDocument"}}}
    return {status: {"description": _MEANINGS[status], "content": content} for status in statuses}


def answer(data: object, status: int = 200) -> Response:
    """Bytes are JSON already."""
    body = data if isinstance(data, bytes) else shown_json(data)
    return Response(body, status, media_type="application/json")
