"""The routes of the quick checks."""

from __future__ import annotations

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from pydantic import Field

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Claim
from tablelog.domain.limits import MOST_PLAYERS
from tablelog.domain.messages import Message, in_context, listed
from tablelog.domain.rules.quick_checks import DONT_KNOW, NONE, Option, Question
from tablelog.replays.drawings.boards import draw_picture
from tablelog.replays.quick_checks.checked import (
    PLAYERS,
    Checked,
    every_check,
    find_check,
    run_check,
)
from tablelog.replays.quick_checks.keeping import Keeping
from tablelog.service.headers import named_edition
from tablelog.service.http.access import AuthenticatedCaller, Service
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.officials import header_of
from tablelog.service.http.routes.shapes import Count, Key, Name, Text, answer, problems
from tablelog.service.kept_checks import record_of_check
from tablelog.service.new_games import id_for
from tablelog.service.scorebook.importing import import_results

router = APIRouter(prefix="/v1/checks", responses=problems(404))

CheckName = Annotated[str, Path(examples=["purchase"])]
_MOST_ANSWERS = 200


class Answers(shapes.Body):
    answers: dict[Name, Text] = Field({}, max_length=_MOST_ANSWERS, examples=[{"card": "mine-2"}])


class NewClaim(shapes.Body):
    by: Name
    text: Text


class KeptCheck(Answers):
    who: list[Name] = Field(max_length=MOST_PLAYERS, description="Each player who was checked.")
    round: Count | None = Field(None, description="Of the game.")
    signed: dict[Name, Count] = Field({}, description="The others' final totals.")
    claim: NewClaim | None = None
    game: Text | None = Field(None, description="The id of the table's game, if it has one.")
    by: Name | None = None
    earlier: Literal["replace", "keep"] | None = Field(None, description="For an earlier check.")
    overturn: bool = Field(False, description="A ruling that would cover the new fault.")
    players: list[Name] = Field([], max_length=MOST_PLAYERS, description="Of a new record.")
    tournament: Name | None = None
    stage: Name | None = None
    table: Name | None = None


@router.get("", response_model=dict[Literal["checks"], list[Json]])
def checks(caller: AuthenticatedCaller) -> Response:
    """The quick checks that there are."""
    caller.as_official()
    kinds = [
        {"name": name, "game": game, "title": check.title, "about": check.about}
        for name, (game, check) in every_check().items()
    ]
    return answer({"checks": kinds})


@router.post("/{name}", response_model=Json)
def check(caller: AuthenticatedCaller, name: CheckName, body: Answers) -> Response:
    """What `tablelog check --json` gives, and the next question. Nothing is stored."""
    caller.as_official()
    checked = _checked(caller.service, name, body)
    asked, answers = checked.interview.asked, checked.interview.answers
    question = checked.next_question
    return answer(
        {
            **checked.as_json(),
            "title": checked.check.title,
            "stated_label": checked.check.stated_label,
            "unit": checked.check.unit,
            "asks_round": checked.check.moment != "end of the game",
            "last_round": checked.last_round,
            "answers_stand_alone": checked.check.most_players > 1,
            "answered": [
                _answered(each, answers[each.key]) for each in asked if each.key in answers
            ],
            "question": _question(checked.game, question) if question else None,
        }
    )


@router.post("/{name}/records", status_code=201, response_model=Json, responses=problems(409))
def keep(
    caller: AuthenticatedCaller, name: CheckName, body: KeptCheck, key: Key = None
) -> Response:
    """Keep a check, with its claim. Gives the game's `id`, and the `ref` of the line to rule on."""
    caller.as_official()
    service = caller.service
    claim = Claim(body.claim.by, body.claim.text) if body.claim else None
    keeping = Keeping(
        _checked(service, name, body),
        body.who,
        body.round,
        body.signed,
        claim,
        body.earlier,
        body.overturn,
    )
    if body.game is not None:
        _, ref = caller.open_game(body.game).keep_check(keeping, body.by or "")
        return answer({"id": body.game, "ref": ref}, 201)

    if len(body.players) < 2:
        raise TablelogError(Message("Name all players of the table, so at least two."))
    labels = body.model_dump(include={"players", "tournament", "stage", "table"})
    header = header_of(service, shapes.NewGame(game=keeping.checked.game, recorded=True, **labels))
    game_id = id_for(key or secrets.token_hex())
    record, ref = record_of_check(header.with_id(game_id), keeping)
    if not service.store.find(game_id):  # Else this is a repeat, whose answer was lost.
        (kept,) = import_results(service.scorebook, [record]).games
        game_id = kept.id
    return answer({"id": game_id, "ref": ref}, 201)


def _checked(service: Service, name: str, body: Answers) -> Checked:
    game, _ = find_check(name)
    # Not anybody's boards: the table may have others, and a mark takes no further tap.
    served = [str(path) for path in service.settings.editions.get(game, {}).values()]
    edition, _ = named_edition(game, served[0] if served else None)
    return run_check(name, edition, body.answers)


def _question(game: str, question: Question) -> Json:
    def as_json(option: Option) -> Json:
        picture = str(draw_picture(game, option.picture)) if option.picture else None
        return {**option._asdict(), "picture": picture}

    numbers = question.numbers
    return {
        "key": question.key,
        "text": question.text,
        "options": [as_json(option) for option in question.options if option.most > 0],
        "numbers": [numbers[0], numbers[-1]] if numbers else None,
        "several": question.several,
        "can_be_unknown": question.key != PLAYERS,
    }


def _answered(question: Question, value: str) -> Json:
    labels = {DONT_KNOW: Message("Not known"), NONE: Message(in_context("no cards", "None"))}
    names = {**labels, **{option.value: option.label for option in question.options}}
    values = value.split(",") if question.several else [value]
    label = listed((names.get(each, each) for each in values), "commas")
    return {"key": question.key, "question": question.text, "label": label}
