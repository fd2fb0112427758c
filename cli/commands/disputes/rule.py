from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import NOT_SAVED, check_destination_of_a_line, write_output
from tablelog.cli.render.output import emit, say, say_wrapped, warn
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.revelations import Learned, Revelation
from tablelog.replays.audit.sentences import answering, official_result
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
            say(f"Saved to {saved}.")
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
    number, decision = effect.summary["number"], effect.summary["decision"]
    if is_preview:
        say(f"Ruling {number}: {decision} (preview)", bold=True)
    else:
        say(f"Ruling {number}: {decision}", bold=True)
    for label, audit in (("Without it:", effect.audit_without), ("With it:", effect.audit_with)):
        say_wrapped(f"{audit.verdict}; {official_result(audit)}", f"{label:12}")
    if effect.open_claims:
        say(f"It answers {answering(effect.summary['answers'])}.")
    elif effect.audit_with.claims:
        say(f"It answers {answering(effect.summary['answers'])}. None stays open.")
    for claim in effect.open_claims:
        label = f"Claim {claim['number']} stays open, "
        say_wrapped(f"by {claim['by']}: {claim['text']}", label, indent=2)
    if effect.hands:
        say_wrapped(effect.hands, fg="yellow")
    for sentence in (*effect.consequences, *effect.advice):
        say_wrapped(sentence, fg="yellow")
    if effect.learned:
        _say_learned(effect.learned)


def _say_learned(learned: Learned) -> None:
    shown = learned.draws + learned.decisions[:_DECISIONS_SHOWN]
    more = len(learned.decisions) - _DECISIONS_SHOWN
    if more > 0:
        shown.append(Revelation("", f"and {more} more decisions."))
    if learned.unwritten:
        say_wrapped(learned.unwritten, fg="yellow")
    for who, items in (("Everyone", shown + learned.seen), *learned.seats.items()):
        if items and learned.unwritten:
            say(f"{who} has since learned at least:", bold=True)
        elif items:
            say(f"{who} has since learned:", bold=True)
        elif not learned.unwritten:
            say(f"{who} has since learned nothing more.")
        for item in items:
            say_wrapped(item.words, f"  {item.step:6} ")
