"""The record that a game has after a correction.

Either the old lines stay and the new result is added below them, or the new lines take their
place. Both ways, the claims and rulings of both versions are kept, and an `amended` ruling ends it.
"""

from __future__ import annotations

from dataclasses import replace

from tablelog.domain.corrections.branches import branches_that_fit
from tablelog.domain.corrections.carrying import (
    Carrying,
    cannot_carry,
    is_of_the_result,
    table_lines,
)
from tablelog.domain.corrections.headers import (
    corrected_header,
    says_the_same,
    under_the_conditions_of,
    what_it_was,
)
from tablelog.domain.corrections.seating import Person, Seating
from tablelog.domain.errors import ConflictError, UnreadableError
from tablelog.domain.events.lines import Event, Places, Result
from tablelog.domain.events.refs import PLACE, RESULT
from tablelog.domain.events.rulings import (
    Adjust,
    Amended,
    Assign,
    Close,
    Correct,
    OnLine,
    Overturn,
    Ruling,
    Signed,
    Strike,
    Void,
)
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt, links
from tablelog.domain.notation.earlier_versions import text_to_keep
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import RECEIPT, SEALED_RECEIPT, Entry, Record
from tablelog.domain.record.seeds import PLAYED_ELSEWHERE, is_hosted, is_running
from tablelog.domain.referee import declared_places
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.penalties import penalties_among
from tablelog.domain.registry import GAMES

# A meta key of a new result: its totals are surely the signed ones, and none is a recounted one.
AS_SIGNED = "as-signed"


def corrected(
    old: Record, new: Record, by: str, reason: str, at: str, person: Person
) -> Record | None:
    """None if it would change nothing. Raises `ConflictError` if something would be lost."""
    # A new record that was made from the old one has its seals, which are not for the new lines.
    seals = tuple(seal for seal in new.header.seals if seal not in old.header.seals)
    new = new._replace(header=new.header._replace(seals=seals))
    try:
        return _Correction(old, new, by, reason, at, person).record()
    except UnreadableError as error:
        raise _refusal(Message("{problem}.", problem=error.problems[0].message)) from None


def amended(old: Record, new: Record, by: str, reason: str, at: str) -> Record:
    """`new` was made from `old`, and has all of its claims and rulings where they stood."""
    new = new._replace(header=new.header._replace(seals=()))
    try:
        record = _Correction(old, new, by, reason, at, str).with_the_past(Judgement(new))
        read_record(write_record(record), GAMES)
    except UnreadableError as error:
        raise _refusal(Message("{problem}.", problem=error.problems[0].message)) from None
    return record


def _refusal(why: Message) -> ConflictError:
    return ConflictError(Message("The game was not corrected: {why}", why=why))


class _Correction:
    def __init__(
        self, old: Record, new: Record, by: str, reason: str, at: str, person: Person
    ) -> None:
        self.old, self.new = old, new
        self.before, self.given = Judgement(old), Judgement(new)
        self.by, self.reason, self.at = by, reason, at
        self.old_lines, self.new_lines = table_lines(old.entries), table_lines(new.entries)
        same_lines = self.new_lines in ([], self.old_lines)
        players = old.setup.players, new.setup.players
        self.seating = Seating.between(*players, person, same_lines=same_lines)
        self.header = corrected_header(old.header, new.header)
        self.is_same_game = old.setup.rules.name == new.setup.rules.name
        self.has_same_play = (
            self.is_same_game and self.seating.is_unchanged and self.new_lines == self.old_lines
        )
        # The new number of each of the old claims.
        self.claim_numbers = {claim.number: claim.number for claim in self.before.claims}

    def record(self) -> Record | None:
        self._check_hosting()
        self._check_corrected_totals_stay()
        record = self._below_old_lines() if self._keeps_old_lines() else self._with_new_lines()
        if record is None:
            return None
        after = Judgement(record)
        self._check_result(after)
        record = self.with_the_past(after)
        read_record(write_record(record), GAMES)  # It must stay within every limit.
        return record

    def _check_hosting(self) -> None:
        if is_running(self.new.entries):
            raise _refusal(Message("the new record is of a hosted game that has not ended."))
        if is_running(self.old.entries) and not self.new_lines:
            raise _refusal(Message("it is still being played. Give its result, or let it end."))

    def _check_corrected_totals_stay(self) -> None:
        """A slip or a sheet still has the total that was signed, and knows of no ruling."""
        before = self.before
        corrections = [m for m in before.in_force if isinstance(m.event, Correct)]
        if not (corrections and self.new.is_result_alone and self.given.declared):
            return
        if self.new.rulings or before.recounted_result or self._has_the_totals_of_before():
            return
        for name, signed in (before.declared or {}).items():
            right = (before.before_penalties or {}).get(name)
            if (
                right not in (None, signed)
                and self.given.declared.get(self.seating.name(name)) == signed
            ):
                raise _refusal(
                    Message(
                        "a ruling has corrected the total of {player} from {signed} to {right}, "
                        "and this would undo it. Give {right}, or overturn that ruling first.",
                        player=name,
                        signed=signed,
                        right=right,
                    )
                )

    def _keeps_old_lines(self) -> bool:
        old, seating = self.old, self.seating
        if not self.new_lines:
            if not seating.is_complete:
                raise _refusal(Message("for other players, give their result too."))
            if not (self.is_same_game or old.is_result_alone):
                raise _refusal(Message("its moves are not those of that game. Give a result too."))
            return True
        if not self.new.is_result_alone:
            return self.has_same_play
        if old.is_result_alone:
            # The rulings on its result need the line that they are about.
            has_such = any(isinstance(ruling, OnLine) for ruling in self.before.rulings)
            return has_such and seating.is_complete and self._has_the_totals_of_before()
        if self.is_same_game and seating.is_complete:
            return True
        if is_hosted(old.entries):
            raise _refusal(
                Message(
                    "it was played here, as {game} between {players:and}. Give the result for "
                    "that game and those players; one name at a time may be corrected.",
                    game=old.setup.rules.name.title(),
                    players=old.setup.players,
                )
            )
        if self.is_same_game and seating.seats and len(seating.names) == len(seating.new_names):
            raise _refusal(
                Message(
                    "it is not clear whose moves are whose. Give the players in the order "
                    "{players:commas}, or correct one name at a time.",
                    players=old.setup.players,
                )
            )
        return False

    def _has_the_totals_of_before(self) -> bool:
        """Those that counted; or those of its result line, if it is the header that changes."""
        if self.given.declared is None:
            return self.before.declared is None
        totals = {self.seating.reversed().name(n): t for n, t in self._given_totals().items()}
        if totals == self.before.before_penalties:
            return True
        header = self.header
        if not self.old.is_result_alone:
            header = under_the_conditions_of(
                self.old.header, header, self.seating.in_the_old_order().new_names
            )
        is_relabelled = not says_the_same(self.old.header, header, has_play=False)
        return (is_relabelled or self.before.void) and totals == self.before.declared

    def _given_totals(self) -> dict[str, int]:
        """Those of a new result alone, with what its own rulings have corrected."""
        of_result = filter(_is_about_the_result, self.given.in_force)
        has_old_rulings = any(_is_in(self.old, moment.event) for moment in of_result)
        written = [line for line in self.new_lines if isinstance(line, Result)]
        if (
            written
            and has_old_rulings
            and written[-1] not in map(self.seating.moved, self.old_lines)
        ):
            # An export whose result line was mended: those rulings were about the old line.
            return {self.new.setup.players[seat]: total for seat, total in written[-1].totals}
        totals = self.given.before_penalties or self.given.declared or {}
        return {name: total for name, total in totals.items() if total is not None}

    # The old lines stay.

    def _below_old_lines(self) -> Record | None:
        old, header, seating = self.old, self.header, self.seating
        from_new = Seating.between(seating.new_names, seating.new_names, str, same_lines=True)
        if not old.is_result_alone and not self.has_same_play:
            seating = seating.in_the_old_order()
            header = under_the_conditions_of(old.header, header, seating.new_names)
            from_new = Seating.between(from_new.names, seating.new_names, str, same_lines=True)
        entries = (e._replace(event=seating.moved(e.event) or e.event) for e in old.entries)
        record = Record(header, tuple(entries), self.new.branches)
        record = record._replace(branches=branches_that_fit(old, record, seating))
        if self.new_lines and self.new.is_result_alone:
            record = self._with_new_result(record, from_new)
        # What the new version has ruled of its result is in that result already.
        own = (moment for moment in self.given.in_force if not _is_in(old, moment.event))
        of_result = {moment.ruling for moment in own if _is_about_the_result(moment)}
        carrying = Carrying(self.given, record, from_new, () if self.has_same_play else of_result)
        record = self._overturning(carrying)
        is_unchanged = (
            len(record.entries) == len(old.entries)
            and table_lines(record.entries) == list(map(seating.moved, self.old_lines))
            and record.branches.keys() == old.branches.keys()
            and says_the_same(old.header, header, has_play=not old.is_result_alone)
        )
        return None if is_unchanged else record

    def _with_new_result(self, record: Record, from_new: Seating) -> Record:
        totals = tuple(enumerate(self._given_totals().values()))
        result = from_new.moved(Result(totals)) if totals else None
        line = declared_places.place_line(self.given.line_of_play)
        places = from_new.moved(line.event) if line else None
        has_new_totals = result is not None and not self._has_the_totals_of_before()
        is_as_signed = any(AS_SIGNED in (entry.meta or {}) for entry in self.new.entries)
        if (
            isinstance(result, Result)
            and (has_new_totals or is_as_signed)
            and (mended := self._mended(record, result, is_as_signed))
        ):
            return self._with_places(mended, places)
        if result and has_new_totals:
            entry = self._entry(result)
            if is_hosted(record.entries) and not self.before.run.finished:
                entry = entry._replace(meta={"at": self.at, PLAYED_ELSEWHERE: True})
            record = record.extended([entry])
        record = self._with_places(record, places)
        if is_running(record.entries) or (has_new_totals and self._needs_signing(record)):
            record = self._signed(record)
        return record

    def _mended(self, record: Record, given: Result, is_as_signed: bool) -> Record | None:
        """With the given totals as the signed ones. A sheet may have taken over a recounted one."""
        before, names = self.before, self.old.setup.players
        line, signed, counted = before.recounted_result, before.declared, before.before_penalties
        if not (line and signed and counted) or self.new.rulings:
            return None
        totals = []
        for seat, total in given.totals:
            was = signed[names[seat]]
            is_recounted = total == counted[names[seat]] and not is_as_signed
            totals.append((seat, was if was is not None and is_recounted else total))
        entries = list(record.entries)
        entries[line.order] = entries[line.order]._replace(event=Result(tuple(totals)))
        return record._replace(entries=tuple(entries))

    def _with_places(self, record: Record, places: Event | None) -> Record:
        moments = line_of_play(record).moments
        lines = [moment for moment in moments if moment.ref == PLACE]
        live = [(number, line) for number, line in enumerate(lines, 1) if line.live]
        if places is None:
            strikes = (Strike(PLACE._replace(number=number)) for number, _ in live)
            return record.extended(map(self._ruling, strikes))
        if live and live[-1][1].event == places:
            return record
        return record.extended([self._entry(places)])

    def _needs_signing(self, record: Record) -> bool:
        """Not for a result that only ends the game, since `signed` deals with every finding."""
        if self.before.upholds_the_signed_result:
            return True
        now = Judgement(record)
        has_new_faults = len(now.findings) > len(self.before.findings)
        return has_new_faults or now.before_penalties != now.declared

    def _signed(self, record: Record) -> Record:
        self._check_adjustments()
        signed, final = self._ruling(Signed()), self.before.final_ruling
        if final is None or not isinstance(final.event, Void):
            return record.extended([signed])
        # The last final ruling holds, so the game is made void once more.
        void = Entry(replace(final.event, answers=()), meta={"at": self.at})
        return record.extended([self._ruling(Overturn(final.ruling)), signed, void])

    # The new lines take their place.

    def _with_new_lines(self) -> Record | None:
        old, new = self.old, self.new
        record = Record(self.header, new.entries, new.branches)
        if not new.is_result_alone:
            record = self._with_the_old_ending(record)
        record = record._replace(branches=branches_that_fit(old, record, self.seating))
        superseded = {m.ruling for m in self.before.in_force if self._is_superseded(m, record)}
        if self._line_changes(Result, record):
            self._check_adjustments()
        carrying = Carrying(self.before, record, self.seating, superseded)
        self.claim_numbers = carrying.claim_numbers
        is_unchanged = (
            self.seating.is_unchanged
            and table_lines(record.entries) == self.old_lines
            and carrying.has_all_of_the_other
            and not carrying.to_overturn
            and record.branches.keys() == old.branches.keys()
            and says_the_same(old.header, self.header, has_play=not old.is_result_alone)
        )
        if is_unchanged:
            return None
        record = self._overturning(carrying)
        self._check_totals_hold(record)
        return record

    def _with_the_old_ending(self, record: Record) -> Record:
        """Play keeps the old result if it has no end, and the old places if it has that result."""
        before, given = self.before, self.given
        totals = before.before_penalties or {}
        if not given.finished and before.finished:
            ending = [event for event in self.old_lines if isinstance(event, Result | Places)]
            known = [total for total in totals.values() if total is not None]
            if before.declared is None and known and len(known) == len(totals):
                ending.insert(0, Result(tuple(enumerate(known))))
            if ending and not self.seating.is_complete:
                raise _refusal(
                    Message("the new record has other players and no result. Add its result.")
                )
        elif given.declared_places is None and self._renamed(totals) == given.before_penalties:
            ending = [event for event in self.old_lines if isinstance(event, Places)]
        else:
            return record
        return record.extended(Entry(line) for line in map(self.seating.moved, ending) if line)

    def _renamed(self, totals: dict[str, int | None]) -> dict[str, int | None]:
        return {self.seating.name(name): total for name, total in totals.items()}

    def _line_changes(self, kind: type[Event], record: Record) -> bool:
        was = [self.seating.moved(line) for line in self.old_lines if isinstance(line, kind)]
        return was != [line for line in table_lines(record.entries) if isinstance(line, kind)]

    def _is_superseded(self, moment: Moment, record: Record) -> bool:
        """Whether an old ruling would put another result in the place of the new one."""
        ruling = moment.event
        if isinstance(ruling, OnLine) and is_of_the_result(ruling.target):
            kind = Result if ruling.target.kind == RESULT.kind else Places
            is_left_out = self.new.is_result_alone and not _is_in(self.new, ruling)
            return is_left_out or self._line_changes(kind, record)
        has_a_result_line = any(isinstance(entry.event, Result) for entry in record.entries)
        if isinstance(ruling, Signed):
            final = self.given.final_ruling
            return not has_a_result_line or bool(final and not isinstance(final.event, Signed))
        if isinstance(ruling, Close | Assign):
            has_it_too = any(type(other) is type(ruling) for other in self.given.rulings)
            return not has_it_too and (has_a_result_line or self.given.finished)
        return False

    def _check_totals_hold(self, record: Record) -> None:
        """A ruling on a score line can move a total that has been corrected for it already."""
        if self.given.declared is None or not self._line_changes(Result, self.new):
            return
        totals = Judgement(record).before_penalties
        if totals not in (None, self.given.declared, self.given.before_penalties):
            for moment in self.before.in_force:
                if isinstance(moment.event, Correct) and not _is_about_the_result(moment):
                    raise cannot_carry(moment, Message("it would change the corrected totals"))

    # Both ways.

    def _entry(self, event: Event) -> Entry:
        return Entry(event, meta={"at": self.at})

    def _ruling(self, ruling: Ruling) -> Entry:
        return self._entry(replace(ruling, by=self.by, reason=self.reason, answers=()))

    def _overturning(self, carrying: Carrying) -> Record:
        return carrying.record.extended(self._ruling(Overturn(n)) for n in carrying.to_overturn)

    def _check_adjustments(self) -> None:
        """One that made up a wrong total would count as a penalty on the right one."""
        before = self.before
        if before.upholds_the_signed_result:
            return
        penalties = penalties_among(before.in_force, before.examination.accounts)
        for moment in before.in_force:
            if isinstance(moment.event, Adjust) and moment.event not in penalties:
                why = Message("it makes up for a wrong total, and would now count as a penalty")
                raise cannot_carry(moment, why)

    def _check_result(self, after: Judgement) -> None:
        if after.is_placed_without_totals and not self.before.is_placed_without_totals:
            for moment in self.before.in_force:
                if isinstance(moment.event, Adjust):
                    raise cannot_carry(moment, Message("places alone have no total to adjust"))
        problem = _wrong_places(after)
        if problem and not (_wrong_places(self.before) or _wrong_places(self.given)):
            raise ConflictError(Message("The game was not corrected. {problem}", problem=problem))

    def with_the_past(self, after: Judgement) -> Record:
        """With the `amended` ruling, and the texts that seals and receipts were given for."""
        old, new, record = self.old, self.new, after.record
        meta = {"at": self.at, RECEIPT: str(Receipt.of(links(old)))}
        texts = [*old.header.earlier, *new.header.earlier, text_to_keep(old)]
        if new.header.seals:
            meta[SEALED_RECEIPT] = str(Receipt.of(links(new)))
            texts.append(text_to_keep(new))
        # A claim stays answered, though the ruling that answered it may have given way.
        answered = {self.claim_numbers[c.number] for c in self.before.claims if c.answered_by}
        answers = (c.number for c in after.claims if c.number in answered and not c.answered_by)
        was = what_it_was(self.before, record.header)
        ruling = Amended(was, by=self.by, reason=self.reason, answers=tuple(answers))
        header = record.header._replace(earlier=tuple(dict.fromkeys(texts)))
        return record._replace(header=header).extended([Entry(ruling, meta=meta)])


def _is_in(record: Record, ruling: Event) -> bool:
    """Whatever the seats and the claims' numbers are there."""
    return isinstance(ruling, Ruling) and any(
        (other.KIND, other.by, other.reason) == (ruling.KIND, ruling.by, ruling.reason)
        for other in record.rulings
    )


def _is_about_the_result(moment: Moment) -> bool:
    return isinstance(moment.event, OnLine) and is_of_the_result(moment.event.target)


def _wrong_places(judgement: Judgement) -> Message | None:
    return next((f.message for f in judgement.findings if f.rule == declared_places.RULE), None)
