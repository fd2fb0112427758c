from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import (
    NOT_SAVED,
    check_destination_of_a_line,
    say_saved,
    write_output,
)
from tablelog.cli.render.output import emit, say, say_wrapped, showable, warn, width_of
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.record.record import MAIN
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.revelations import Learned, Revelation
from tablelog.replays.audit.sentences import VERDICTS, official_result
from tablelog.service.ruling_preview import RulingPreview

_RESULT = ("verdict", "finished", "scores", "official", "places", "winners", "outcomes")
_DECISIONS_SHOWN = 8


@click.command("rule", cls=options.Command)
@options.game_argument
@click.argument("decision", metavar='"KIND ARGS"')
@click.option("--by", metavar="NAME", help="The official.")
@click.option("--reason", metavar="TEXT", help="Why.")
@click.option(
    "--claim",
    "claims",
    type=click.IntRange(1, 999_999),
    multiple=True,
    metavar="N",
    help="A claim that it answers; may repeat.",
)
@click.option("--preview", is_flag=True, help="Show what it would do, and keep nothing.")
@options.reveal_option
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str,
    decision: str,
    by: str | None,
    reason: str | None,
    claims: tuple[int, ...],
    preview: bool,
    reveal: bool,
    output: Path | None,
    write: bool,
    as_json: bool,
) -> None:
    """Record an official's decision. A file is changed only with -o or --write.

    \b
    Kinds; each may end with `for REF`, the findings that it deals with:
      rejected, warn NAME                 the result stays
      stands REF                          the game counts as it was played
      correct REF [NAME N, ...]           the right totals count
      repay REF [due N]                   a wrong sum is made good now
      rewind REF                          play goes on from before REF
      replace REF with "STEP", strike REF, insert "STEP" before REF
      adjust NAME -2, forfeit NAME
      close, signed, void                 these end the game, and so does
      assign BRANCH, assign 40% A, 60% B
      bot NAME                            a bot plays on in a hosted game
      overturn N

    It answers the claims of --claim, else the only open one, unless it is a penalty. End the
    ruling with `answers none` to leave that one open.

    \b
    Examples:
      tablelog rule final.tlog "rewind r2.15" --preview
      tablelog rule final.tlog "stands r2.15" --by Kim --reason "Seen too late" --write
    """
    if not preview and not (by and reason):
        raise TablelogError(
            Message("a ruling needs --by and --reason; only --preview goes without")
        )
    opened = options.open_game(game, reveal=reveal).on(MAIN)
    by, reason, saved = by or "preview", reason or "preview", None
    if preview:
        effect = opened.preview(decision, by, reason, claims or None)
    else:
        check_destination_of_a_line(opened, output, write)
        after, _ = opened.rule(decision, by, reason, claims or None)
        saved = write_output(after, output)
        effect = RulingPreview(opened, after)
    if as_json:
        emit({**_as_json(effect), "saved": saved})
    else:
        _say_effect(effect, preview)
        if saved:
            say_saved(after, output)
    if not saved and not preview:
        warn(NOT_SAVED)


def _as_json(effect: RulingPreview) -> Json:
    return {
        "ruling": effect.summary["number"],
        "decision": effect.summary["decision"],
        "answers": effect.summary["answers"],
        "open_claims": [claim["number"] for claim in effect.open_claims],
        "advice": [*effect.consequences, *effect.advice],
        "opens_the_hands": effect.opens_the_hands,
        "hands": effect.hands,
        "without": _result(effect.audit_without),
        "with": _result(effect.audit_with),
        "learned": asdict(effect.learned) if effect.learned else None,
    }


def _result(audit: Audit) -> Json:
    whole = audit.as_json()
    return {key: whole[key] for key in _RESULT}


def _say_effect(effect: RulingPreview, is_preview: bool) -> None:
    facts = {"number": effect.summary["number"], "decision": effect.summary["decision"]}
    if is_preview:
        say(Message("Ruling {number}: {decision} (preview)", **facts), bold=True)
    else:
        say(Message("Ruling {number}: {decision}", **facts), bold=True)
    labels = Message("Without it:"), Message("With it:")
    for label, audit in zip(labels, (effect.audit_without, effect.audit_with), strict=True):
        result = f"{shown(VERDICTS[audit.verdict])}; {shown(official_result(audit))}"
        say_wrapped(result, showable(label).ljust(width_of(*labels) + 1))
    if effect.open_claims:
        say(_answers(effect.summary["answers"]))
    elif effect.audit_with.claims:
        say(joined([_answers(effect.summary["answers"]), Message("None stays open.")]))
    for claim in effect.open_claims:
        still_open = Message(
            "Claim {number} stays open, by {player}: {text}",
            number=claim["number"],
            player=claim["by"],
            text=claim["text"],
        )
        say_wrapped(still_open, indent=2)
    if effect.hands:
        say_wrapped(effect.hands, fg="yellow")
    for sentence in (*effect.consequences, *effect.advice):
        say_wrapped(sentence, fg="yellow")
    if effect.learned:
        _say_learned(effect.learned)


def _answers(claims: Sequence[int]) -> Message:
    if not claims:
        return Message("It answers no claim.")
    return plural(
        "It answers claim {numbers:and}.",
        "It answers claims {numbers:and}.",
        count=len(claims),
        numbers=claims,
    )


def _say_learned(learned: Learned) -> None:
    public = learned.draws + learned.decisions[:_DECISIONS_SHOWN]
    more = len(learned.decisions) - _DECISIONS_SHOWN
    if more > 0:
        rest = plural("and {count} more decision.", "and {count} more decisions.", count=more)
        public.append(Revelation("", rest))
    if learned.unwritten:
        say_wrapped(learned.unwritten, fg="yellow")
    for player, items in ((None, public + learned.seen), *learned.seats.items()):
        if items:
            say(_has_learned(player, at_least=bool(learned.unwritten)), bold=True)
        elif not learned.unwritten:
            say(_has_learned_nothing(player))
        for item in items:
            say_wrapped(item.words, f"  {item.step:6} ")


def _has_learned(player: str | None, *, at_least: bool) -> Message:
    if player is None and at_least:
        return Message("Everyone has since learned at least:")
    if player is None:
        return Message("Everyone has since learned:")
    if at_least:
        return Message("{player} has since learned at least:", player=player)
    return Message("{player} has since learned:", player=player)


def _has_learned_nothing(player: str | None) -> Message:
    if player is None:
        return Message("Everyone has since learned nothing more.")
    return Message("{player} has since learned nothing more.", player=player)
