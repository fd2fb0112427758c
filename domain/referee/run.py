"""The one fold that every other uses: it plays a line's moments onto a table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from tablelog.domain.events.lines import (
    Event,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Close, FinalRuling, Repay
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.repayments import Obstacle, Repayment, repay
from tablelog.domain.referee.score_sheet import LOST, Comparison, ScoreSheet
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault, WrongSum
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.unchecked import Unknown, in_rounds

UNWRITTEN = "the play that is not written down"
_RIVALS = 50  # three exchanges allow a dozen readings


class _Reading(NamedTuple):
    run: Run
    faults: Sequence[Fault]
    effects: list[Effect]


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
        self.left_out: tuple[str, ...] = ()  # sentences about whole rounds
        self.begins_unstated = False  # with play, in a round after the first
        self.holed: frozenset[int] = frozenset()  # rounds with steps that are not written down
        self.skipped_to_end = False  # the round is over only because a skip is its last line
        # Other ways in which the round's unknown steps can be read. Nobody changes them.
        self.rivals: tuple[Run, ...] = ()
        self.sheet = ScoreSheet()
        self.ended_unwritten = False  # by a result, with play missing above it
        self.stopped_in = 0  # the last written round, if the result leaves out later ones
        self.stepped_since_skip = False  # so what was seen above may not be the final position
        self.wrong_sums: Mapping[Ref | None, tuple[int, WrongSum]] = {}  # with the seat; unsettled
        self.repayments: Mapping[int, Repayment] = {}  # by ruling
        self.stated_faults: tuple[Sequence[Fault], ...] = ()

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
        """Recomputed; None where a total rests on something unknown."""
        return list(self.rules.scoring.totals(self.table, self.finished))

    def counting_totals(self) -> list[int | None]:
        """With the signed total for each that is unknown."""
        signed = self.sheet.signed
        return [signed.get(seat) if n is None else n for seat, n in enumerate(self.scores())]

    @property
    def gaps(self) -> tuple[str, ...]:
        """What the record leaves out, in sentences that show no card."""
        first, said = self.first_round, list(self.left_out)
        if first > 1:
            advice = (
                " Its first totals are taken on trust, whatever is corrected above them. To check "
                f"them, or to try other moves, begin with round {first - 1} and its score line."
            )
            unseen = f"The record begins at round {first}; what came before is not known."
            said.insert(0, unseen + advice * (self.begins_unstated and first not in self.holed))
        if self.holed:
            said.append(f"In {in_rounds(self.holed)} some steps are not written down.")
        return tuple(said)

    def unknowns(self) -> list[Unknown]:
        gaps = [Unknown(UNWRITTEN, sentence) for sentence in self.gaps]
        return [*gaps, *self.rules.partial.unknowns(self.table)]

    def play(self, moments: Iterable[Moment]) -> Self:
        for moment in moments:
            self.follow(moment)
        return self

    def follow(self, moment: Moment, effects: Effects = None) -> Sequence[Fault]:
        """Take a line of the record, with all that the lines around it mean for it."""
        event = moment.event
        if isinstance(event, Repay):
            self.repayments = {**self.repayments, moment.ruling: self._repay(event, effects)}
        faults = self.take(event, moment.stated, effects, moment.hindsight)
        if moment.recounted:
            self.rivals = tuple(rival.copy() for rival in self.rivals)
            for run in (self, *self.rivals):
                run.sheet = run.sheet.with_recount(moment.recounted)
        for fault in faults:
            if fault.wrong_sum and isinstance(event, PlayerStep):
                self.wrong_sums = {**self.wrong_sums, moment.ref: (event.seat, fault.wrong_sum)}
        return faults

    def _repay(self, ruling: Repay, effects: Effects) -> Repayment:
        if ruling.target not in self.wrong_sums:
            return Repayment(obstacle=Obstacle.NO_WRONG_SUM)
        seat, wrong = self.wrong_sums[ruling.target]
        if self.finished or self.closed:
            return Repayment(seat, wrong, obstacle=Obstacle.GAME_OVER)
        done = repay(self.rules, self.table, ruling, seat, wrong, effects)
        if done.obstacle is None:
            self.wrong_sums = {r: own for r, own in self.wrong_sums.items() if r != ruling.target}
        return done

    def take(
        self,
        event: Event,
        stated: Sequence[Sighting] | None = None,
        effects: Effects = None,
        hindsight: Hindsight | None = None,
    ) -> Sequence[Fault]:
        """Judge one line, then carry it out as written."""
        table = self.table
        if self.rivals or type(event) is UnknownStep:
            return self._take_in_each_reading(event, stated, effects, hindsight)
        if isinstance(event, StepEvent):
            if table.over or self.ended or self.closed:
                return [self._stray()]
            self.stepped_in, self.stepped_since_skip = table.round, True
            if hindsight:
                partial = self.rules.partial
                return partial.take_in_hindsight(table, event, hindsight, self.strict, effects)
            return self.rules.effects.take(table, event, self.strict, effects)
        if isinstance(event, Round):
            return self._open(event.number, stated, effects)
        if isinstance(event, Score):
            if stated is not None and isinstance(event, Result) and table.round:
                self._end_the_game(stated, hindsight.below if hindsight else (), effects)
            elif stated is not None or (isinstance(event, Result) and not table.over):
                self._end_in_holes(event, stated or (), effects)
            return self._compare_totals(event)
        if isinstance(event, Sighting):
            if not self.stated_faults:
                return self.rules.partial.compare(table, event, effects)
            faults, self.stated_faults = self.stated_faults[0], self.stated_faults[1:]
            return faults
        if isinstance(event, Skip) and not (table.over or self.ended or self.closed):
            self._skip()
            if stated is not None:
                self.skipped_to_end = True
                self.rules.effects.close_round(table, effects)
        if isinstance(event, FinalRuling):
            self.closed = True
            self.ended |= isinstance(event, Close)
        return ()

    def _skip(self) -> None:
        number = self.table.round
        self.rules.partial.skip(self.table)
        self.holed, self.stepped_in, self.stepped_since_skip = self.holed | {number}, number, False

    def _take_in_each_reading(
        self,
        event: Event,
        stated: Sequence[Sighting] | None,
        effects: Effects,
        hindsight: Hindsight | None,
    ) -> Sequence[Fault]:
        """A line is at fault only if it is in every reading. Those that it rules out go."""
        runs, self.rivals = (self, *self.rivals), ()
        tried = [reading for run in runs for reading in run._readings(event, stated, hindsight)]
        fewest = min(len(reading.faults) for reading in tried)
        first, *others = (reading for reading in tried if len(reading.faults) == fewest)
        vars(self).update(vars(first.run))
        self.rivals = () if isinstance(event, Round) else tuple(r.run for r in others[:_RIVALS])
        if effects is not None:
            effects += first.effects
        return first.faults

    def _readings(
        self, event: Event, stated: Sequence[Sighting] | None, hindsight: Hindsight | None
    ) -> Iterator[_Reading]:
        run, effects = self.copy(), list[Effect]()
        if not isinstance(event, UnknownStep):
            yield _Reading(run, run.take(event, stated, effects, hindsight), effects)
        elif self.table.over or self.ended or self.closed:
            yield _Reading(run, [run._stray()], [])
        else:
            run.holed, run.stepped_in = run.holed | {self.table.round}, self.table.round
            for table, faults in self.rules.partial.readings(self.table, event.seat):
                run = run.copy()
                run.table = table
                yield _Reading(run, faults, [])

    def _end_in_holes(self, declared: Score, below: Sequence[Sighting], effects: Effects) -> None:
        """Totals after a round's last step close it, if its holes can have played it out."""
        table, partial = self.table, self.rules.partial
        so_far = self.rules.scoring.totals(table, False)
        unmoved = all(so_far[seat] == total for seat, total in declared.totals)
        is_open = None in so_far if table.over else type(declared) is Result or not unmoved
        if is_open and (table.over or partial.may_be_over(table)):
            if not self.stated_faults:
                self.stated_faults = tuple(partial.compare(table, seen, effects) for seen in below)
            if not table.over and partial.may_be_over(table):
                self.rules.effects.close_round(table, effects)

    def _end_the_game(
        self, seen: Sequence[Sighting], below: Sequence[Event], effects: Effects
    ) -> None:
        """A signed result finishes a game. What is declared below it shows the end."""
        table, partial = self.table, self.rules.partial
        if self.ended or self.closed:
            return
        if not table.over and (self.stepped_since_skip or not partial.may_be_over(table)):
            self._skip()
            self.ended_unwritten = True
        if table.round < self.last_round:
            self._leave_out_the_last_rounds(seen, effects)
        elif not self.stated_faults and None in self.rules.scoring.totals(table, True):
            self.stated_faults = tuple(partial.compare(table, each, effects) for each in seen)
        if not table.over:
            self.rules.effects.close_round(table, effects)
        for line in () if self.stopped_in else below:
            for seat, total in line.totals if type(line) is Score else ():
                if self.rules.scoring.totals(table, False)[seat] is None:
                    partial.trust_total(table, seat, total)

    def _leave_out_the_last_rounds(self, seen: Sequence[Sighting], effects: Effects) -> None:
        table, rules = self.table, self.rules
        self.stopped_in = table.round
        self.left_out += (f"The record stops in round {table.round}; the rest is not known.",)
        if not table.over:
            rules.effects.close_round(table, effects)
        rules.partial.forget(table)
        rules.effects.open_round(table, self.last_round, None)
        self.stated_faults = tuple(rules.partial.take_as_stated(table, seen, effects))
        self.ended_unwritten = True

    def _round_fault(self, case: str, named: int = 0, *follows: Hashable) -> Fault:
        number = self.table.round
        facts = {"named": named, "open": number, "due": number + 1, "last": self.last_round}
        case = "after-close" if self.closed else case
        return Fault("record/round", case, facts, follows=follows)

    def _lose(self, fault: Fault, *traces: Hashable) -> Fault:
        lost_at = dict.fromkeys(range(len(self.setup.players)), self.table.round)
        self.sheet = self.sheet._replace(lost_at=lost_at)
        return fault._replace(leaves=(*traces, (LOST, self.table.round)))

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
        if not table.over and rules.partial.may_be_over(table):
            rules.effects.close_round(table, effects)
        if not table.over:
            fault = self._round_fault("part-played", number, *rules.legality.unsettled(table))
            faults.append(self._lose(fault))
            rules.effects.close_round(table, effects)
        elif table.round and number > table.round + 1:
            left_out = self._round_fault("left-out", number, ("stray", table.round))
            faults.append(left_out._replace(leaves=("misnumbered",), clerical=True))
            rules.partial.forget(table)
        elif table.round and number != table.round + 1:
            # Back on the count of round lines: the one above was misnumbered.
            resumed = ["misnumbered"] * (number == self.first_round + self.round_lines)
            fault = self._round_fault("sequence", number, ("stray", table.round), *resumed)
            faults.append(self._lose(fault, "misnumbered"))
        elif not table.round and number > 1:
            rules.partial.forget(table)
            self.begins_unstated = stated is None
        self.first_round = self.first_round or number
        self.round_lines += 1
        self.strays, self.stated_faults, self.skipped_to_end = 0, (), False
        rules.effects.open_round(table, number, effects if stated is None else None)
        if stated is not None:
            self.stated_faults = tuple(rules.partial.take_as_stated(table, stated, effects))
            self.left_out += (f"Round {number} has no steps, so its play could not be checked.",)
        return faults

    def _compare_totals(self, declared: Score) -> list[Fault]:
        table, final = self.table, isinstance(declared, Result)
        if final and not table.round and not self.finished:
            self.rules.partial.forget(table)
            self.ended = True
            self.left_out += ("The result is taken on trust: the record holds no play to check.",)
        elif final and table.over and not self.finished:
            self.left_out += (
                f"The result line below round {table.round} could not be checked, since the game "
                "had not reached its end there.",
            )
            self.sheet = self.sheet.with_a_line_left_out()
            return []
        elif self.stopped_in and not final:
            self.sheet = self.sheet.with_a_line_left_out()
            facts = {"open": self.stopped_in, "last": self.last_round}
            return [Fault("record/round", "score-below-result", facts, clerical=True)]
        case = "score" if table.over or self.ended else "score-mid-round"
        if self.stepped_in is None and self.gaps:
            case = "score-trusted"
        compared = Comparison(self.setup, table, self.sheet, declared, case, self.finished)
        self.sheet = compared.sheet
        return compared.faults


def round_due(run: Run) -> Round | None:
    """The line that opens the next round, if one round is over and the game is not."""
    return Round(run.table.round + 1) if run.table.over and not run.finished else None
