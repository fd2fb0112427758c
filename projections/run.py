"""The one fold that every other uses: it plays a line's moments onto a table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Self

from tablelog.domain.events.lines import Event, Result, Round, Score, Sighting, Step
from tablelog.domain.events.rulings import Close, FinalRuling
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup

# Left by a fault after which whole steps are missing from the totals, or count twice.
_LOST = "lost"


class Run:
    """The game's table, and the rules of rounds and totals that hold for every game."""

    def __init__(self, setup: Setup, *, strict: bool = False) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.table: Any = self.rules.start(setup)
        self.strict = strict
        self.last_round: int = self.table.last_round
        self.ended = False  # by a ruling, or by a result with no round above it
        self.closed = False  # by a final ruling of any kind, after which nothing is played
        self.stepped_in: int | None = None  # the round of the latest step
        self.round_lines = self.first_round = self.strays = 0
        self.gaps: tuple[str, ...] = ()
        self.signed: dict[int, int] = {}  # final totals known only from the result line
        self.differences: dict[int, int] = {}  # by seat: the latest declared total's error
        self.lost_at: dict[int, int] = {}  # by seat: the round of an upset not yet seen in a total
        self.stated_faults: tuple[list[Fault], ...] = ()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other.table = self.table.copy()
        return other

    @property
    def finished(self) -> bool:
        return self.ended or (self.table.over and self.table.round == self.last_round)

    def scores_by_name(self) -> dict[str, int | None]:
        return dict(zip(self.setup.players, self.scores(), strict=True))

    def scores(self) -> list[int | None]:
        totals = self.rules.scoring.totals(self.table, self.finished)
        return [self.signed.get(seat) if n is None else n for seat, n in enumerate(totals)]

    def unknowns(self) -> list[str]:
        return [*self.gaps, *self.rules.partial.unknowns(self.table)]

    def play(self, moments: Iterable[Moment]) -> Self:
        for moment in moments:
            self.take(moment.event, moment.stated)
        return self

    def take(
        self, event: Event, stated: Sequence[Sighting] | None = None, effects: Effects = None
    ) -> Sequence[Fault]:
        """Judge one line, then carry it out as written."""
        table = self.table
        if isinstance(event, Step):
            if table.over or self.ended or self.closed:
                return [self._stray()]
            faults = self.rules.effects.take(table, event, self.strict, effects)
            self.stepped_in = table.round
            return faults
        if isinstance(event, Round):
            return self._open(event.number, stated, effects)
        if isinstance(event, Score):
            return self._compare_totals(event)
        if isinstance(event, Sighting):
            if not self.stated_faults:
                return self.rules.partial.compare(table, event)
            faults, self.stated_faults = self.stated_faults[0], self.stated_faults[1:]
            return faults
        if isinstance(event, FinalRuling):
            self.closed = True
            self.ended |= isinstance(event, Close)
        return ()

    def _round_fault(self, case: str, named: int = 0, *follows: Hashable) -> Fault:
        number = self.table.round
        facts = {"named": named, "open": number, "due": number + 1, "last": self.last_round}
        case = "after-close" if self.closed else case
        return Fault("record/round", case, facts, follows=follows)

    def _lose(self, fault: Fault, *traces: Hashable) -> Fault:
        self.lost_at = dict.fromkeys(range(len(self.setup.players)), self.table.round)
        return fault._replace(leaves=(*traces, (_LOST, self.table.round)))

    def _stray(self) -> Fault:
        strays = ("stray", self.table.round)
        case = "stray-at-end" if self.finished else "stray"
        # An upset turn order can end a round early, but it cannot explain play after a ruling.
        upset = () if self.closed else self.rules.legality.unsettled(self.table)
        fault = self._round_fault(case, 0, strays, *upset)
        self.strays += 1
        # One stray step is ignored and does no harm. Several are a round without its line.
        return self._lose(fault, strays) if self.strays > 1 else fault._replace(leaves=(strays,))

    def _open(
        self, number: int, stated: Sequence[Sighting] | None, effects: Effects
    ) -> list[Fault]:
        table, rules = self.table, self.rules
        if self.ended or self.closed or number > self.last_round:
            return [
                self._round_fault("past-last", number)._replace(leaves=(("stray", table.round),))
            ]
        if not table.over and self.stepped_in != table.round == number:
            return [self._round_fault("sequence", number)]
        faults = []
        if not table.over:
            fault = self._round_fault("part-played", number, *rules.legality.unsettled(table))
            faults.append(self._lose(fault))
            rules.effects.close_round(table, effects)
        elif table.round and number != table.round + 1:
            # Back on the count of round lines: the one above was misnumbered.
            resumed = ["misnumbered"] * (number == self.first_round + self.round_lines)
            fault = self._round_fault("sequence", number, ("stray", table.round), *resumed)
            faults.append(self._lose(fault, "misnumbered"))
        elif not table.round and number > 1:
            rules.partial.forget(table)
            unseen = f"The record begins at round {number}; what came before is not known."
            remedy = (
                " Its first totals are taken on trust, whatever is corrected above them. To check "
                f"them, or to try other moves, begin with `round {number - 1}` and its score line."
            )
            self.gaps += (unseen + remedy * (stated is None),)
        self.first_round = self.first_round or number
        self.round_lines += 1
        self.strays, self.stated_faults = 0, ()
        rules.effects.open_round(table, number, effects if stated is None else None)
        if stated is not None:
            self.stated_faults = tuple(rules.partial.take_as_stated(table, stated, effects))
            self.gaps += (f"Round {number} has no steps, so its play could not be checked.",)
        return faults

    def _compare_totals(self, declared: Score) -> list[Fault]:
        table, final = self.table, isinstance(declared, Result)
        if final and not table.round and not self.finished:
            self.rules.partial.forget(table)
            self.ended = True
            self.gaps += ("The result is taken on trust: the record holds no play to check.",)
        elif final and table.over and not self.finished:
            self.gaps += (
                f"The record stops after round {table.round}, so its result could not be checked. "
                "A later round can be taken on trust with a round line and a score line.",
            )
            return []
        totals = (
            self.scores() if final and self.finished else self.rules.scoring.totals(table, final)
        )
        if not (self.differences or self.lost_at) and tuple(enumerate(totals)) == declared.totals:
            return []
        faults = []
        for seat, stated in declared.totals:
            computed = totals[seat]
            if computed is not None:
                faults += self._compare_total(seat, stated, computed, final)
            elif not final:
                self.rules.partial.trust_total(table, seat, stated)
                self.differences = {**self.differences, seat: 0}
            elif self.finished:
                self.signed = {**self.signed, seat: stated}
        return faults

    def _compare_total(self, seat: int, stated: int, computed: int, final: bool) -> list[Fault]:
        table, difference = self.table, stated - computed
        carried = self.differences.get(seat) == difference
        lost_at = self.lost_at.get(seat)
        self.differences = {**self.differences, seat: difference}
        self.lost_at = {other: at for other, at in self.lost_at.items() if other != seat}
        if not difference:
            return []
        follows: list[Hashable] = [("total", seat)] * carried + [(_LOST, lost_at)]
        upset = () if table.over else self.rules.legality.unsettled(table)
        facts = {"line": "result" if final else "score", "open": table.round}
        case = "score" if table.over or self.ended else "score-mid-round"
        return [
            Fault(
                "record/score",
                "score-trusted" if self.stepped_in is None and self.gaps else case,
                {**facts, "stated": stated, "computed": computed},
                tuple(self.rules.scoring.rests_on(table, seat)),
                (("total", seat),),
                (*follows, *upset),
                seat=seat,
            )
        ]
