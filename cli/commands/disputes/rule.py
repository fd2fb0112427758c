from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped, warn
from tablelog.cli.saving import NOT_SAVED, save_line
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.rulings import Rewind
from tablelog.domain.referee.bot_seats import awaited
from tablelog.domain.referee.consequences import leaves_the_result
from tablelog.replays.additions import above_in, ruling_entry
from tablelog.replays.audit.revelations import Learned, Revelation, learned_since
from tablelog.replays.audit.sentences import answering, official_result
from tablelog.replays.opened_hands import hands_warning, opens_the_hands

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
        raise TablelogError("a ruling needs --by and --reason; only --preview goes without")
    source = options.open_game(game, reveal=reveal).on_main()
    above, setup = above_in(source.record), source.whole.setup
    entry = ruling_entry(
        setup, decision, by or "preview", reason or "preview", above, claims or None
    )
    if preview:
        after, saved = source.previewing(entry), None
    else:
        after, saved = save_line(source, entry, output, write)
    audits = {"without": source.audit(), "with": after.for_officials().audit()}
    ruling, made = entry.event, audits["with"].rulings[len(source.whole.rulings)]
    learned = None
    if isinstance(ruling, Rewind):
        learned = learned_since(source.judgement, ruling.target)
    waiting = [claim for claim in audits["with"].claims if claim["open"]]
    unchanged = leaves_the_result(source.judgement, after.judgement, ruling)
    advice = [*filter(None, (made["effect"], unchanged)), *awaited(after.judgement)]
    hands = hands_warning(source.whole, after.whole)
    if as_json:
        results = {side: {key: getattr(a, key) for key in _RESULT} for side, a in audits.items()}
        said = {
            "ruling": made["number"],
            "decision": made["decision"],
            "answers": made["answers"],
            "open_claims": [claim["number"] for claim in waiting],
            "advice": advice,
            "opens_the_hands": opens_the_hands(source.whole, after.whole),
            "hands": hands,
        }
        emit({**said, **results, "learned": learned and asdict(learned), "saved": saved})
    else:
        say(f"Ruling {made['number']}: {made['decision']}" + " (preview)" * preview, bold=True)
        for side, audit in audits.items():
            say_wrapped(f"{audit.verdict}; {official_result(audit)}", f"{side.title():8}")
        if audits["with"].claims:
            say(f"It answers {answering(made['answers'])}." + " None stays open." * (not waiting))
        for claim in waiting:
            say_wrapped(
                f"by {claim['by']}: {claim['text']}",
                f"Claim {claim['number']} stays open, ",
                indent=2,
            )
        if hands:
            say_wrapped(hands, fg="yellow")
        for sentence in advice:
            say_wrapped(sentence, fg="yellow")
        if learned:
            _say_learned(learned)
        if saved:
            say(f"Saved to {saved}.")
    if not saved and not preview:
        warn(NOT_SAVED)


def _say_learned(learned: Learned) -> None:
    decisions = learned.decisions
    more = [Revelation("", f"and {len(decisions) - _DECISIONS_SHOWN} more decisions.")]
    shown = decisions[:_DECISIONS_SHOWN] + more * (len(decisions) > _DECISIONS_SHOWN)
    for who, items in (("Everyone", learned.draws + shown), *learned.seats.items()):
        say(f"{who} has since learned{':' if items else ' nothing more.'}", bold=bool(items))
        for item in items:
            say_wrapped(item.words, f"  {item.step:7}")
