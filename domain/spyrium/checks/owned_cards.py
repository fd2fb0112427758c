"""Whether a player has the building or the patent that their action names."""

from __future__ import annotations

from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.plan import Plan
from tablelog.domain.spyrium.state.unknowns import USED

_WORD_FOR_POWER = {
    cards.NO_CROWD: "lobbying",
    cards.USE_AGAIN: "taylorism",
    cards.KEEP_TOKENS: "commerce",
}


def may_own(plan: Plan, building: str, *, unused: bool = False) -> bool:
    """If it is only possible, the plan notes that it could not be checked."""
    player = plan.player
    used = player.used.count(building) if unused else 0
    if player.buildings.count(building) > used:
        return True
    most = ownership.most_copies(player, building)
    if most is None or most > used:
        plan.leave_unchecked(rulebook.OWNED)
        return True
    return False


def not_owned_fault(plan: Plan, building: str) -> None:
    owned = plan.player.buildings
    if building in owned:
        case = "no-unused"
    elif owned:
        case = "no-building"
    else:
        case = "no-building-at-all"
    trace = (("building", plan.player.seat, building),)
    plan.fault("building", case, {"building": building, "owned": owned}, trace=trace)


def invoke_patent(plan: Plan, power: str) -> None:
    """The line says `lobbying`, `taylorism` or `as`."""
    player = plan.player
    patents = player.with_power(power)
    plan.powers += (power,)
    plan.rely_on_patents(power)
    if patents and USED in player.unknown.parts:
        plan.leave_unchecked(rulebook.USED)
    if ownership.may_have_use_left(plan.table, player, power):
        if not patents:
            plan.leave_unchecked(rulebook.OWNED)
        return
    if patents:
        keys = tuple(patent.key("uses") for patent in patents)
    else:
        keys = tuple(patent.key("effect") for patent in player.patents)
    case = "patent-again" if patents or power in player.powers_used else "no-patent"
    plan.fault("patent", case, {"word": _WORD_FOR_POWER[power]}, keys)
