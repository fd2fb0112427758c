"""The host of a game that is played here: it checks a move, and deals from the secret seed."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from random import Random

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.what_may_be_added import check_room, with_ruling
from tablelog.domain.errors import ConflictError, IllegalMoveError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.events.own_phrases import A_BOT
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import FinalRuling, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.opened_hands import fresh_deal
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.record.seeds import (
    EARLIER_SEEDS,
    SEED_BYTES,
    SeededLuck,
    commitment_to,
    salt_for,
    seed_commitments,
)
from tablelog.domain.referee.bot_seats import bot_seats
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import GREEDY, built_in
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC


class Host:
    """It adds lines to its own `record`, from which the aggregate takes them.

    It keeps the table between moves, so that a move does not replay the game. After a refusal it
    is as it was.
    """

    def __init__(
        self, record: Record, seeds: Iterable[bytes] = (), retired: Iterable[bytes] = ()
    ) -> None:
        """Nothing more is drawn from a `retired` seed. It is only revealed at the end."""
        self.record = record
        self._retired = {commitment_to(seed): seed for seed in retired}
        self._seed = _seed_in_use(record, (s for s in seeds if s not in self._retired.values()))
        self.new_seeds: list[bytes] = []  # those that it has committed to
        self._replay()

    def begin(self, picked_seed: str | None = None) -> None:
        """Open the first round of a record that has no lines yet, and deal."""
        self._take(Entry(Round(1)))
        self._commit_to_a_seed(picked_seed)
        self._deal()

    def play(self, entry: Entry, viewer: int) -> Ref:
        """Take a player's legal move, and deal whatever is then due."""
        run, ref, step = self.run, self._next_ref(), entry.event
        if not isinstance(step, StepEvent) or step.CHANCE:
            raise IllegalMoveError(Message("The host opens the rounds and deals."), "record/seed")
        if self.finished and not run.finished:
            raise IllegalMoveError(Message("A final ruling has ended this game."), "record/round")
        if faults := run.copy().take(step):
            raise refusal(run, step, faults, viewer)
        if entry.label not in (None, ref):
            raise ConflictError(
                Message(
                    "the line is labelled {label}, but the next step is {step}",
                    label=entry.label,
                    step=ref,
                )
            )
        check_room(len(self.record.entries))
        self._take(entry)
        self._deal()
        return ref

    def go_on_after(self, ruling: Ruling, ruled: Judgement) -> None:
        """`ruled` has the ruling as its last line. Deal whatever it makes due."""
        self.record = ruled.record
        # A ruling that ended the game gave every seat the whole record, and nobody can unsee it.
        reopened = self._ended_by_ruling and not ruled.finished
        if reopened and (redeal := fresh_deal(self.record, ruling.by)):
            redeal = redeal._replace(meta={"at": timestamp()})
            self.record = with_ruling(self.record, redeal, EVERYTHING).record
        self._salt(self.record.entries[-1].event)
        self._replay()
        self._deal()

    def end(self) -> None:
        """The last line of its record has finished the game."""
        self._reveal_seeds()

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

    def _commit_to_a_seed(self, picked: str | None = None) -> None:
        self._seed = secrets.token_bytes(SEED_BYTES)
        if picked is not None:
            self._seed = sha256(picked.encode(errors="replace")).digest()
        self.new_seeds.append(self._seed)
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
                self._commit_to_a_seed()
            elif run.table.over:
                self._take(Entry(Round(run.table.round + 1)))
            elif step := run.rules.chance.draw(run.table, SeededLuck(self._seed, self._next_ref())):
                self._take(Entry(step))
            elif move := self._bot_move():
                self._take(Entry(move, meta={"at": timestamp(), "by": A_BOT}))
            else:
                return
        self._reveal_seeds()

    def _reveal_seeds(self) -> None:
        *earlier, last = seed_commitments(self.record.entries)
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


def _seed_in_use(record: Record, seeds: Iterable[bytes]) -> bytes | None:
    """The one of the last commitment, unless that is revealed."""
    made = seed_commitments(record.entries)
    if not made or made[-1].revealed is not None:
        return None
    return next((seed for seed in seeds if commitment_to(seed) == made[-1].commitment), None)
