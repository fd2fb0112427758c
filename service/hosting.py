"""Hosts games: check, then append, then deal whatever is due from the secret seed."""

from __future__ import annotations

import secrets
from collections import Counter
from hashlib import sha256

from tablelog.domain.aggregate import SEED_CHOSEN, Change, Private, StoredGame
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Event, Round, Step
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.record.seeds import SEED_BYTES, SeededLuck, commitment_to, pledges, salt_for
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.projections.judgement import Judgement
from tablelog.projections.run import Run
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.additions import check_room, with_line
from tablelog.replays.refusals import refusal

# No letter that is mistaken for another. Ten of them are never an id derived from a chain.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_LENGTH = 10


def _with_new_id(header: Header) -> Header:
    drawn = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
    return header.with_id(header.get("id") or drawn)


def recorded_game(header: Header) -> Change:
    """A game on a real table: nothing is dealt."""
    return Change(Record(_with_new_id(header), (Entry(Round(1)),)))


def hosted_game(header: Header, picked_seed: str | None = None) -> Change:
    host = Host(recorded_game(header).record)
    host.pledge(picked_seed)
    host.deal()
    return host.change


def is_hosted(record: Record) -> bool:
    return bool(pledges(record.entries))


class Host:
    """A hosted game in the middle of a request. After a refusal it is as it was.

    It can be kept for the next request, for as long as the stored game is the one it made.
    """

    def __init__(self, record: Record, seeds: list[Json] | None = None) -> None:
        self.record = record
        self.private: list[Private] = []
        open_pledges = [p.commitment for p in pledges(record.entries)[-1:] if p.revealed is None]
        kept = (bytes.fromhex(data["seed"]) for data in seeds or ())
        self.seed = next((seed for seed in kept if commitment_to(seed) in open_pledges), None)
        self._replay()

    @classmethod
    def of(cls, game: StoredGame) -> Host:
        return cls(game.record, game.kept(SEED_CHOSEN))

    @property
    def change(self) -> Change:
        return Change(self.record, self.private)

    def _replay(self) -> None:
        judgement = Judgement(self.record)
        self.run: Run = judgement.run
        self.run.strict = True
        self.finished = judgement.finished
        self._numbers: Counter[int] = Counter()
        for ref in (moment.ref for moment in judgement.line.moments):
            if ref and ref.kind == STEP:
                self._numbers[ref.round] = max(self._numbers[ref.round], ref.number)

    def _next_ref(self) -> Ref:
        return Ref(self.run.table.round, self._numbers[self.run.table.round] + 1)

    def _annotate(self, **meta: object) -> None:
        """Add to the meta of the line that this request has just added."""
        *above, last = self.record.entries
        last = last._replace(meta={**(last.meta or {}), **meta})
        self.record = self.record._replace(entries=(*above, last))

    def pledge(self, picked: str | None = None) -> None:
        self.seed = secrets.token_bytes(SEED_BYTES)
        if picked is not None:
            self.seed = sha256(picked.encode(errors="replace")).digest()
        self.private.append((SEED_CHOSEN, {"seed": self.seed.hex()}))
        flag = {} if picked is None else {"picked": True}
        self._annotate(commitment=commitment_to(self.seed), **flag)

    def _salt(self, event: Event, ref: Ref | None = None) -> None:
        """A hand has so few values that a hash of it alone could be guessed."""
        if seen_at_the_time(self.record.setup, event, PUBLIC) != event:
            derived = salt_for(self.seed, ref) if self.seed and ref else None
            self._annotate(salt=derived or secrets.token_hex(16))

    def _take(self, entry: Entry) -> None:
        """Append a line that is known to be legal."""
        event, ref = entry.event, self._next_ref()
        self.record = self.record.extended([entry._replace(comment="")])
        self.run.take(event)
        self.finished = self.run.finished
        if isinstance(event, Step):
            self._numbers[ref.round] = ref.number
            self._salt(event, ref)

    def deal(self) -> None:
        """Go on to the next decision, or reveal the seed if there is none."""
        run = self.run
        while not self.finished:
            if self.seed is None:
                # The game was reopened after its end, or came from a store that kept the seed.
                self.pledge()
            elif run.table.over:
                self._take(Entry(Round(run.table.round + 1)))
            elif step := run.rules.chance.draw(run.table, SeededLuck(self.seed, self._next_ref())):
                self._take(Entry(step))
            else:
                return
        if self.seed:
            self._annotate(seed=self.seed.hex())
            self.seed = None

    def act(self, entry: Entry, viewer: int = PUBLIC) -> str | None:
        """Take any line that a person may add, and give its reference."""
        event = entry.event
        if isinstance(event, Round) or (isinstance(event, Step) and event.CHANCE):
            raise IllegalMoveError("The host opens the rounds and deals.", "record/seed")
        if isinstance(event, Step):
            return self._step(entry, event, viewer)
        appended = with_line(self.record, entry, viewer=viewer)
        self.record = appended.record
        if isinstance(event, Ruling):
            self._salt(event)
        self._replay()
        if isinstance(event, Ruling):
            self.deal()
        return appended.ref

    def _step(self, entry: Entry, step: Step, viewer: int) -> str:
        run, ref = self.run, self._next_ref()
        if self.finished and not run.finished:
            raise IllegalMoveError("A final ruling has ended this game.", "record/round")
        trial = run.copy()
        if faults := trial.take(step):
            raise refusal(run, step, faults, viewer)
        if trial.unknowns() != run.unknowns():
            raise TablelogError("a hosted game knows every card, so name each one in place of ?")
        if entry.label not in (None, ref):
            raise ConflictError(f"the line is labelled {entry.label}, but the next step is {ref}")
        check_room(len(self.record.entries))
        self._take(entry)
        self.deal()
        return str(ref)
