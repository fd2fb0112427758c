"""Is this what was paid? The sum in the record is held against the sums that can be due."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.faults import Fault, WrongSum
from tablelog.domain.spyrium.actions import Activate, Cash
from tablelog.domain.spyrium.components.cards import MONEY
from tablelog.domain.spyrium.inference.possible import most_to_spend
from tablelog.domain.spyrium.plan import PurchasePlan
from tablelog.domain.spyrium.price.missing_facts import MissingFacts, plainest
from tablelog.domain.spyrium.price.possible_sums import PossibleSum


def check_payment(
    plan: PurchasePlan, step: Cash | Activate, sums: list[PossibleSum]
) -> list[PossibleSum]:
    """Put the money in the plan, with a fault if it is wrong. Gives the sums that still fit.

    A stated sum is right if it is the only one that can be due, and wrong if it is none of them.
    Otherwise nobody can tell. With no sum stated, the right one changed hands.
    """
    if isinstance(step, Cash):
        stated, money = step.got, plan.gain
    else:
        stated, money = step.paid, plan.pay
    if stated is not None:
        money[MONEY], plan.sum_stated = stated, True
    if len(sums) > 1:
        sums = _believable(plan, step, sums, stated)
        if len({each.due for each in sums}) > 1:
            return _check_among_several(plan, step, sums, stated)

    only = sums[0] if len(sums) == 1 else plainest(plan.table, step, sums)
    plan.terms = only.terms
    if stated is None:
        money[MONEY] = only.due
    elif stated != only.due:
        _wrong_sum(plan, "payment", stated, Bounds.of([only.due]), {"terms": only.terms})
    return sums


def _check_among_several(
    plan: PurchasePlan, step: Cash | Activate, sums: list[PossibleSum], stated: int | None
) -> list[PossibleSum]:
    amounts, missing = {each.due for each in sums}, MissingFacts(plan.table, step, sums)
    if stated is not None and stated not in amounts:
        bounds = Bounds.of(amounts)
        nearest = [(missing.plainest(n).terms, missing.right_if(n)) for n in bounds.nearest(stated)]
        _wrong_sum(plan, "payment-bound", stated, bounds, {"nearest": nearest})
        return sums
    _cannot_tell(plan, missing, stated, amounts)
    return [each for each in sums if stated in (None, each.due)]


def _wrong_sum(plan: PurchasePlan, case: str, stated: int, due: Bounds, facts: Json) -> None:
    facts = {**facts, "card": plan.card.id if plan.card else None, "amount": stated, "due": due}
    wrong = WrongSum(stated, due, received=plan.card is None)
    keys = tuple(plan.relied_on)
    plan.faults.append(Fault("spyrium/payment", case, facts, keys, firm=True, wrong_sum=wrong))


def _cannot_tell(
    plan: PurchasePlan, missing: MissingFacts, stated: int | None, amounts: set[int]
) -> None:
    plan.unknown.open_sum = {
        "for": plan.why,
        "amount": stated,
        "seen": stated is not None,
        "least": min(amounts),
        "most": max(amounts),
        "right_if": [] if stated is None else missing.right_if(stated),
        "supposes": stated is not None and missing.supposes_something(stated),
    }
    if stated is not None:
        plan.unknown.needs = (*missing.needs(), *plan.unknown.needs)
    elif plan.card:
        plan.unknown.money_changes = [-due for due in amounts]
        plan.costs_at_least(MONEY, min(amounts))
    else:
        plan.unknown.money_changes = amounts


def _believable(
    plan: PurchasePlan, step: Cash | Activate, sums: list[PossibleSum], stated: int | None
) -> list[PossibleSum]:
    if isinstance(step, Cash):
        return sums
    if stated is None:
        # The player is taken to have paid a sum that they could afford, if there is one.
        most = most_to_spend(plan.table, plan.player, MONEY)
        if most is None:
            return sums
        return [each for each in sums if each.due <= max(most, 0)] or sums
    # Nobody has to use a patent, so a sum that is right without one is not put in doubt by the
    # other sums that the patent would give.
    if any(each.due == stated and not _uses_unsaid_patent(step, each) for each in sums):
        return [each for each in sums if each.due == stated or not _uses_unsaid_patent(step, each)]
    return sums


def _uses_unsaid_patent(step: Activate, possible: PossibleSum) -> bool:
    return possible.token.by_commerce or possible.lobbying != step.lobbying
