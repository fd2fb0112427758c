"""What the two moves come to in all, by the round's end."""

from __future__ import annotations

from tablelog.domain.messages import Message
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, SPYRIUM, WORKERS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.engine.cards import PATENT
from tablelog.domain.spyrium.engine.move import PASS
from tablelog.domain.spyrium.engine.terms import Terms
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.reasons.case import Case, Contrast, Reason
from tablelog.domain.spyrium.reasons.outcomes import ACTIVATED, KEPT, Deed, Outcomes, deeds_of

_MOSTLY = 0.5


def own_balance(case: Case) -> Reason | None:
    own = case.own
    if not case.rounds_left:
        better, played = _total(own.better), _total(own.played)
        if better <= played:
            return None
        sentence = Message(
            "With the better move {player} ends the game on about {better} points, not {played}.",
            player=case.name,
            better=better,
            played=played,
        )
        return Reason(sentence)
    ahead, behind = _more(case, own, 1), _more(case, own, -1)
    if not ahead or _is_only_the_moves_terms(case):
        return None
    if not behind:
        return Reason(
            Message(
                "With the better move {player} gains {ahead:and} over the round, on average.",
                player=case.name,
                ahead=ahead,
            )
        )
    return Reason(
        Message(
            "With the better move {player} gains {ahead:and} over the round and gives up "
            "{behind:and}, on average.",
            player=case.name,
            ahead=ahead,
            behind=behind,
        )
    )


def rivals_balance(case: Case, rival: Contrast) -> Reason | None:
    if not case.rounds_left:
        better, played = _total(rival.better), _total(rival.played)
        if better >= played:
            return None
        sentence = Message(
            "After the better move {rival} ends the game on about {better} points, not {played}.",
            rival=rival.name,
            better=better,
            played=played,
        )
        return Reason(sentence)
    lost, instead = _more(case, rival, -1), _more(case, rival, 1)
    if not lost:
        return None
    if not instead:
        return Reason(
            Message(
                "The better move costs {rival} {lost:and} over the round, on average.",
                rival=rival.name,
                lost=lost,
            )
        )
    return Reason(
        Message(
            "The better move costs {rival} {lost:and} over the round and leaves them "
            "{instead:and} instead, on average.",
            rival=rival.name,
            lost=lost,
            instead=instead,
        )
    )


def _is_only_the_moves_terms(case: Case) -> bool:
    """Then the balance would only repeat what is said of the trades themselves."""
    if case.better.card or case.played.card or case.better.places or case.played.places:
        return False
    more = case.own.more
    found = [round(amount) for amount in (more.points, more.money, more.spyrium, more.workers)]
    pairs = zip(_net(case.better.terms), _net(case.played.terms), strict=True)
    is_said = case.played.kind in (PASS, case.better.kind)
    return is_said and any(found) and found == [better - played for better, played in pairs]


def _net(terms: Terms) -> tuple[int, ...]:
    return (
        terms.points_gained - terms.points_paid,
        terms.money_gained - terms.money_paid,
        terms.spyrium_gained - terms.spyrium_paid,
        terms.workers_gained,
    )


def _total(outcomes: Outcomes) -> int:
    return round(outcomes.stock.points + outcomes.stock.end_points)


def _more(case: Case, contrast: Contrast, side: int) -> list[str]:
    """What the better move's runs have more of; with a `side` of -1, the other move's."""

    def is_kept(deed: Deed) -> bool:
        if side > 0 and deed.kind == KEPT and deed in deeds_of(contrast.player, case.table):
            return False  # It is not gained, only not built over.
        is_usual = side * contrast.lead(deed) >= _MOSTLY
        return is_usual and (
            deed.kind == KEPT or (deed.kind == ACTIVATED and case.card(deed).kind == PATENT)
        )

    deeds = contrast.won if side > 0 else contrast.lost
    found = [card_name(case.card(deed).name) for deed in deeds if is_kept(deed)]
    more = contrast.more
    amounts = {POINTS: more.points, MONEY: more.money, SPYRIUM: more.spyrium, WORKERS: more.workers}
    for resource, amount in amounts.items():
        if round(side * amount) > 0:
            found.append(amount_text(resource, round(side * amount)))
    if (income := round(side * more.income)) > 0:
        found.append(Message("a higher residence (£{income} more income)", income=income))
    return found
