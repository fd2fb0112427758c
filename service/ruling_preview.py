"""What a ruling changes, for its preview and for the answer once it is made."""

from __future__ import annotations

from dataclasses import asdict
from functools import cached_property

from tablelog.domain.data import Json
from tablelog.domain.events.rulings import Rewind
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.opened_hands import hands_warning, opens_the_hands
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.referee.bot_seats import awaited
from tablelog.domain.referee.ruling_effect_in_words import leaves_the_result
from tablelog.projections.withheld_words import withholds_words
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.decisions import change_of_places, decision_in_words
from tablelog.replays.audit.disputes import ClaimSummary, withdrawn_in_words
from tablelog.replays.audit.plain_words import without_refs
from tablelog.replays.audit.revelations import Learned, learned_since
from tablelog.replays.audit.sentences import meaning, official_result
from tablelog.service.seen_game import SeenGame


class RulingPreview:
    def __init__(self, before: SeenGame, after: SeenGame) -> None:
        before, after = before.for_officials(), after.for_officials()
        self._before, self._after = before, after
        self.audit_without, self.audit_with = before.audit(), after.audit()
        index = len(before.whole.rulings)
        self._ruling = after.whole.rulings[index]
        self.summary = self.audit_with.rulings[index]
        self.opens_the_hands = opens_the_hands(before.whole, after.whole)
        self.hands = hands_warning(before.whole, after.whole)

    @property
    def open_claims(self) -> list[ClaimSummary]:
        return [claim for claim in self.audit_with.claims if claim["open"]]

    @property
    def consequences(self) -> list[Message]:
        """What it does that its kind does not say, or that it leaves the result as it is."""
        unchanged = leaves_the_result(self._before.judgement, self._after.judgement, self._ruling)
        return [sentence for sentence in (self.summary["effect"], unchanged) if sentence]

    @property
    def advice(self) -> list[Message]:
        return list(awaited(self._after.judgement))

    @cached_property
    def learned(self) -> Learned | None:
        """What the seats have seen since the point that a rewind goes back to."""
        if isinstance(self._ruling, Rewind):
            return learned_since(self._before.judgement, self._ruling.target)
        return None

    def as_json(self) -> Json:
        """For the workbench."""
        without, with_it, after = self.audit_without, self.audit_with, self._after.whole
        seen = seen_at_the_time(self._before.whole.setup, self._ruling, self._before.viewer)
        return {
            "words": decision_in_words(self._after.record, seen),
            "effect": without_refs(joined(self.consequences)),
            "without": _outcome(without),
            "with": _outcome(with_it),
            "places": change_of_places(with_it, without.places if without.rulings else None),
            "stays_open": _stays_open(with_it),
            "withdrawn": _withdrawn_only_in(with_it, without),
            "restored": _withdrawn_only_in(without, with_it),
            "answers": self.summary["answers"],
            "open_claims": [claim["number"] for claim in self.open_claims],
            "learned": asdict(self.learned) if self.learned else None,
            "advice": self.advice,
            "reason_waits": is_hosted(after.entries) and withholds_words(after),
            "opens_the_hands": self.opens_the_hands,
            "hands": self.hands,
            "version": self._before.version,
            "receipt": str(self._before.receipt()),
        }


def _stays_open(audit: Audit) -> Message | None:
    if audit.verdict != "illegal":
        return None
    return Message("Still open afterwards: {faults}", faults=meaning(audit))


def _outcome(audit: Audit) -> Json:
    has_result = audit.finished or None not in audit.official.values()
    return {
        "verdict": audit.verdict,
        "finished": audit.finished,
        "result": official_result(audit),
        "has_result": has_result,
    }


def _withdrawn_only_in(one: Audit, other: Audit) -> list[Json]:
    """Not by their text, which names the cards on one side of a ruling that opens the hands."""
    known = {(line["ref"], line["ruling"]) for line in other.withdrawn}
    lines = zip(one.withdrawn, withdrawn_in_words(one.judgement, one.viewer), strict=True)
    return [
        {**line, "words": words}
        for line, words in lines
        if (line["ref"], line["ruling"]) not in known
    ]
