from __future__ import annotations

from collections import Counter

import click

from tablelog.cli.options import REF, Command, games_argument, json_option, sources, viewer_options
from tablelog.cli.render.audit import say_assumed, say_audit
from tablelog.cli.render.output import emit, say, with_progress
from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, plural
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.referee.judgement import EXIT_STATUSES
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.sentences import VERDICTS
from tablelog.service.audits import AuditRequest, audit_all
from tablelog.service.sources import expanded


@click.command("audit", cls=Command)
@games_argument
@click.option("--all", "whole_store", is_flag=True, help="Every game in the store.")
@click.option("--to", type=REF, help="Stop after this step or round.")
@click.option("--damage", is_flag=True, help="Say whether each fault could have changed places.")
@click.option("--repair", is_flag=True, help="Propose corrections for slips of the pen.")
@click.option("--unchecked", is_flag=True, help="List all that could not be checked.")
@click.option("--edition", metavar="FILE", help="Judge under this edition, and compare.")
@click.option("--receipt", metavar="TEXT", help="Check the record against a player's receipt.")
@click.option("--signer", metavar="FINGERPRINT", help="Expect a seal by this key.")
@viewer_options
@json_option
def command(
    games: tuple[str, ...],
    whole_store: bool,
    to: Ref | None,
    damage: bool,
    repair: bool,
    unchecked: bool,
    edition: str | None,
    receipt: str | None,
    signer: str | None,
    seat: str | None,
    reveal: bool,
    as_json: bool,
) -> int:
    """Check every step and declaration, and name each broken rule.

    Exits 0 for legal or ruled, 1 illegal, 2 unreadable, 3 altered, 4 unfinished, 5 unproven.

    \b
    Examples:
      tablelog audit final.tlog
      tablelog audit final.tlog --damage --repair
      tablelog audit round-3/ --json
    """
    if whole_store and games:
        raise TablelogError(Message("name games, or give --all, not both"))
    sources().only_stored = whole_store
    names = sources().stored_ids() if whole_store else list(expanded(games))
    if not names and whole_store:
        raise TablelogError(Message("the store holds no games"))
    if not names:
        raise TablelogError(Message("name a GAME to audit"))
    parsed = None if receipt is None else Receipt.parse(receipt)
    request = AuditRequest(to, parsed, signer, edition, damage, repair, seat, reveal)
    if signer is not None:
        from tablelog.replays.audit.seals import parse_fingerprint

        parse_fingerprint(signer)
    verdicts: Counter[str] = Counter()
    assumed: dict[str, None] = {}
    damaged = False
    for audited in with_progress(
        audit_all(sources(), names, request), len(names), Message("Auditing")
    ):
        verdicts[audited.audit.verdict] += 1
        damaged |= audited.damaged
        if as_json:
            emit(audited.as_json())
        else:
            say_audit(audited, brief=len(names) > 1, all_unchecked=unchecked)
        if isinstance(audited.audit, Audit):
            assumed |= dict.fromkeys(audited.audit.assumptions)
    if len(names) > 1 and not as_json:
        say()
        counts = [f"{verdicts[v]} {shown(VERDICTS[v])}" for v in EXIT_STATUSES if verdicts[v]]
        say(
            plural(
                "{count} game: {verdicts:commas}",
                "{count} games: {verdicts:commas}",
                count=len(names),
                verdicts=counts,
            )
        )
        say_assumed(list(assumed))
    if damaged:
        return StoreError.exit_status
    return next(status for verdict, status in EXIT_STATUSES.items() if verdicts[verdict])
