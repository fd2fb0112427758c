"""Hosts games: check, then append, then deal whatever is due from the secret seed."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tablelog.domain.aggregate.safe_rulings import check_known
from tablelog.domain.errors import ConflictError, IllegalMoveError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import FinalRuling, Ruling
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.branch_edits import Extend, lines_in
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import (
    EARLIER_SEEDS,
    SEED_BYTES,
    SeededLuck,
    commitment_to,
    pledges,
    salt_for,
)
from tablelog.domain.referee.bot_seats import bot_seats
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import GREEDY, built_in
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.replays.additions import check_room, timestamp, with_line
from tablelog.replays.opened_hands import fresh_deal

if TYPE_CHECKING:  # The aggregate brings the event library, which a file's audit does without.
    from tablelog.domain.aggregate.game import StoredGame


class Addition(NamedTuple):
    """A line that has been judged, with what it brings: a new round, a deal, a new seed."""

    record: Record  # as it is afterwards
    entries: tuple[Entry, ...]
    ref: str | None = None
    branch: str = MAIN
    findings: tuple[Finding, ...] = ()  # of a line that was kept as played
    seed: bytes | None = None

    def add_to(self, game: StoredGame) -> None:
        if self.branch != MAIN:
            known = lines_in(game.record.branch(self.branch))
            game.edit_branches(Extend(self.branch, self.entries, known))
            return
        for entry in self.entries:
            game.add(entry)
        if self.seed:
            game.choose_seed(self.seed)


def is_hosted(record: Record) -> bool:
    return bool(pledges(record.entries))


class Host:
    """A hosted game in the middle of a request. After a refusal it is as it was.

    It can be kept for the next request, for as long as the stored game is the one it made.
    """

    def __init__(
        self, record: Record, seeds: Iterable[bytes] = (), retired: Iterable[bytes] = ()
    ) -> None:
        """Nothing more is drawn from a `retired` seed. It is only revealed at the end."""
        self.record = record
        self._retired = {commitment_to(seed): seed for seed in retired}
        open_pledges = [p.commitment for p in pledges(record.entries)[-1:] if p.revealed is None]
        usable = (seed for seed in seeds if commitment_to(seed) not in self._retired)
        self._seed = next((seed for seed in usable if commitment_to(seed) in open_pledges), None)
        self._new_seed: bytes | None = None
        self._replay()

    @classmethod
    def of(cls, game: StoredGame) -> Host:
        return cls(game.record, game.seeds, game.retired_seeds)

    def begin(self, picked_seed: str | None = None) -> Addition:
        """Open the first round of a record that has no lines yet, and deal."""
        self._take(Entry(Round(1)))
        self._pledge(picked_seed)
        self._deal()
        return self._added_since(0)

    def act(self, entry: Entry, viewer: int = PUBLIC) -> Addition:
        """Take any line that a person may add."""
        event, known = entry.event, len(self.record.entries)
        if isinstance(event, Round) or (isinstance(event, StepEvent) and event.CHANCE):
            raise IllegalMoveError("The host opens the rounds and deals.", "record/seed")
        check_known(self.record.setup, event)
        if isinstance(event, StepEvent):
            return self._added_since(known, self._step(entry, event, viewer))
        appended = with_line(self.record, entry, viewer=viewer)
        if isinstance(event, Ruling):
            self._rule(event, appended.record)
        else:
            self.record = appended.record
            self._replay()
        return self._added_since(known, appended.ref)

    def _rule(self, ruling: Ruling, ruled: Record) -> None:
        # A ruling that ended the game gave every seat the whole record, and nobody can unsee it.
        reopens = self._ended_by_ruling and not Judgement(ruled).finished
        redeal = fresh_deal(ruled, ruling.by) if reopens else None
        if redeal:
            ruled = with_line(ruled, redeal).record
        self.record = ruled
        self._salt(ruled.entries[-1].event)
        self._replay()
        self._deal()

    def _added_since(self, known: int, ref: str | None = None) -> Addition:
        seed, self._new_seed = self._new_seed, None
        return Addition(self.record, self.record.entries[known:], ref, seed=seed)

    def _replay(self) -> None:
        judgement = Judgement(self.record)
        self.run: Run = judgement.run
        self.run.strict = True
        self.finished = judgement.finished
        self._ended_by_ruling = any(isinstance(r, FinalRuling) for r in judgement.rulings)
        self._bots = bot_seats(self.record)
        self._numbers: Counter[int] = Counter()
        for ref in (moment.ref for moment in judgement.line_of_play.moments):
            if ref and ref.kind == STEP:
                self._numbers[ref.round] = max(self._numbers[ref.round], ref.number)

    def _next_ref(self) -> Ref:
        return Ref(self.run.table.round, self._numbers[self.run.table.round] + 1)

    def _annotate(self, **meta: object) -> None:
        """Add to the meta of the line that this request has just added."""
        *above, last = self.record.entries
        last = last._replace(meta={**(last.meta or {}), **meta})
        self.record = self.record._replace(entries=(*above, last))

    def _pledge(self, picked: str | None = None) -> None:
        self._seed = secrets.token_bytes(SEED_BYTES)
        if picked is not None:
            self._seed = sha256(picked.encode(errors="replace")).digest()
        self._new_seed = self._seed
        flag = {} if picked is None else {"picked": True}
        self._annotate(commitment=commitment_to(self._seed), **flag)

    def _salt(self, event: Event, ref: Ref | None = None) -> None:
        """A hand has so few values that a hash of it alone could be guessed."""
        if seen_at_the_time(self.record.setup, event, PUBLIC) != event:
            derived = salt_for(self._seed, ref) if self._seed and ref else None
            self._annotate(salt=derived or secrets.token_hex(16))

    def _take(self, entry: Entry) -> None:
        """Append a line that is known to be legal."""
        event, ref = entry.event, self._next_ref()
        self.record = self.record.extended([entry])
        self.run.take(event)
        self.finished = self.run.finished
        if isinstance(event, StepEvent):
            self._numbers[ref.round] = ref.number
            self._salt(event, ref)

    def _deal(self) -> None:
        """Go on to the next decision of a person, or reveal the seed if there is none."""
        run = self.run
        while not self.finished:
            if self._seed is None:
                # The game was reopened or restored, or came from a store that kept the seed.
                self._pledge()
            elif run.table.over:
                self._take(Entry(Round(run.table.round + 1)))
            elif step := run.rules.chance.draw(run.table, SeededLuck(self._seed, self._next_ref())):
                self._take(Entry(step))
            elif move := self._bot_move():
                self._take(Entry(move, meta={"at": timestamp(), "by": "a bot"}))
            else:
                return
        self._reveal_seeds()

    def _reveal_seeds(self) -> None:
        *earlier, last = pledges(self.record.entries)
        seed = self._seed or self._retired.get(last.commitment)
        if seed and last.revealed is None:
            self._annotate(seed=seed.hex())
        secret = [p.commitment for p in earlier if p.revealed is None]
        if retired := [self._retired[each].hex() for each in secret if each in self._retired]:
            self._annotate(**{EARLIER_SEEDS: retired})
        self._seed = None

    def _bot_move(self) -> StepEvent | None:
        """A bot weighs its moves by what its seat sees, and knows nothing of the seed."""
        if not self._bots:
            return None
        run = self.run
        due = (move.seat for move in run.rules.moves.legal(run.table, True))
        seat = next((seat for seat in due if seat in self._bots), None)
        return None if seat is None else built_in(run.setup, GREEDY)(run.table, seat, Random())

    def _step(self, entry: Entry, step: StepEvent, viewer: int) -> str:
        run, ref = self.run, self._next_ref()
        if self.finished and not run.finished:
            raise IllegalMoveError("A final ruling has ended this game.", "record/round")
        if faults := run.copy().take(step):
            raise refusal(run, step, faults, viewer)
        if entry.label not in (None, ref):
            raise ConflictError(f"the line is labelled {entry.label}, but the next step is {ref}")
        check_room(len(self.record.entries))
        self._take(entry)
        self._deal()
        return str(ref)
