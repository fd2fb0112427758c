"""Says how two moves differ for one token. Each figure is counted in their runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from tablelog.domain.divinare.actions import Play
from tablelog.domain.divinare.bridge.endings import Endings
from tablelog.domain.divinare.engine.movements import NO_SPOT, cards_of, spot_of
from tablelog.domain.divinare.engine.piles import count_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.divinare.names import colour_name
from tablelog.domain.messages import Message, plural
from tablelog.domain.rules.bridge import Comparison

# Shares of the runs.
_USUALLY = 0.55
_OFTEN = 0.3
_TELLING = 0.18  # a difference between two shares; they then round to different tenths

_TELLING_POINTS = 0.3  # a difference between two means
_MOST_OF_IT = 0.5  # of a gain, which one spot must account for to be given as its reason


class BoardComparison:
    def __init__(self, comparison: Comparison, colour: int) -> None:
        self._comparison = comparison
        self._before = before = cast("DivinareState", comparison.before)
        self._boards = before.figures.boards
        self._seat = comparison.seat
        self._names = comparison.conditions.players
        self.colour = colour
        self.played = Endings(cast("Sequence[DivinareState]", comparison.after_played), colour)
        self.better = Endings(cast("Sequence[DivinareState]", comparison.after_better), colour)
        self._centre = self._boards.centre[colour]
        self._held = count_of(before.hands[self._seat], colour)
        # Where each move puts the token; NO_SPOT if it does not move it.
        self._played_spot = self._spot_of(comparison.played)
        self._better_spot = self._spot_of(comparison.better)
        self._facts = {"player": self._names[self._seat], "colour": colour_name(colour)}

    def reason(self, seat: int) -> Message:
        """Why the mover gains on this seat's token."""
        if seat != self._seat:
            return self._rivals_loss(seat)
        found = None
        if self._played_spot and self._better_spot:
            found = self._other_space()
        elif self._better_spot:
            found = self._taken_first()
        return found or self._by_spot() or self._by_timing() or self._by_points(seat)

    def deciding_ending(self, seat: int, run: int) -> Message:
        """Of a run that only the better move wins, thanks to this seat's token."""
        return Message(
            "It pays off above all when {colour} ends on {count}, with {holder} on {better} "
            "rather than {played}.",
            count=self.better.counts[run],
            holder=self._names[seat],
            better=self._space(self.better.spots[seat][run]),
            played=self._space(self.played.spots[seat][run]),
            **self._facts,
        )

    def _other_space(self) -> Message | None:
        """Both moves play this colour, and the token often stays where it is put."""
        better, played, runs = self._better_spot, self._played_spot, self.better
        stays = runs.share_on(self._seat, better), self.played.share_on(self._seat, played)
        if runs.worth(better) <= runs.worth(played) or (self._held > 1 and min(stays) < _OFTEN):
            return None
        spaces = {"better": self._space(better), "played": self._space(played)}
        known = count_of(self._before.known_to(self._seat), self.colour)
        if played != self._centre and known > self._boards.number[played] + 1:
            return Message(
                "{player} knew of {known} {colour} cards, so {played} was sure to lose points.",
                known=known,
                **spaces,
                **self._facts,
            )
        if better == self._centre:
            return Message(
                "A token on {played} loses points {often}, and one in the centre loses none.",
                often=_how_often(runs.share_losing(played)),
                **spaces,
            )
        if played == self._centre:
            return Message(
                "The centre earns nothing, and {space} was free.", space=self._judged(better)
            )
        hits = runs.share_hit(better), runs.share_hit(played)
        numbers = {"number": self._boards.number[better], "other": self._boards.number[played]}
        if hits[0] - hits[1] >= _TELLING:
            return Message(
                "The {colour} count ends on {number} {often}, and on {other} {seldom}.",
                often=_how_often(hits[0]),
                seldom=_how_often(hits[1]),
                **numbers,
                **self._facts,
            )
        losses = runs.share_losing(played), runs.share_losing(better)
        if losses[0] - losses[1] >= _TELLING:
            return Message(
                "A token on {played} loses points {often}, and one on {better} {seldom}.",
                often=_how_often(losses[0]),
                seldom=_how_often(losses[1]),
                **spaces,
            )
        pays = int(self._boards.exact[better]), int(self._boards.exact[played])
        if pays[0] > pays[1] and pays[0] * hits[0] - pays[1] * hits[1] >= _TELLING_POINTS:
            return Message(
                "The {colour} count ends on {number} {often} and on {other} {seldom}, but a hit "
                "on {number} pays {more} and one on {other} only {less}.",
                often=_how_often(hits[0]),
                seldom=_how_often(hits[1]),
                more=pays[0],
                less=pays[1],
                **numbers,
                **self._facts,
            )
        if runs.worth(better) - runs.worth(played) < _TELLING_POINTS:
            return None
        return Message(
            "A token that stays on {better} averages {more:z.1f} points, and one on {played} "
            "{less:z.1f}.",
            more=runs.worth(better),
            less=runs.worth(played),
            **spaces,
        )

    def _taken_first(self) -> Message | None:
        """The better move plays this colour now, to a space that others want."""
        spot = self._better_spot
        if spot == self._centre or self.better.worth(spot) <= 0:
            return None
        rivals = [seat for seat in range(self._before.seats) if seat != self._seat]
        taken = sum(self.played.share_on(seat, spot) for seat in rivals)
        if taken < _OFTEN or self.better.share_on(self._seat, spot) < _USUALLY:
            return None
        facts = {"space": self._judged(spot), "often": _how_often(taken), **self._facts}
        for rival in rivals:
            if Play(rival, self.colour, self._boards.number[spot]) in self._comparison.next_steps:
                return Message(
                    "{player} could take {space}; left for later, it goes to someone else "
                    "{often}, and {rival} did take it.",
                    rival=self._names[rival],
                    **facts,
                )
        return Message(
            "{player} could take {space}; left for later, it goes to someone else {often}.", **facts
        )

    def _by_spot(self) -> Message | None:
        """The mover's token ends on a good space more often, or on a bad one less often."""
        seat = self._seat
        spot = self._deciding_spot(seat, 1)
        if spot == NO_SPOT:
            return None
        shares = self.better.share_on(seat, spot), self.played.share_on(seat, spot)
        facts = {"space": self._judged(spot), **self._two_ways(seat, *shares)}
        is_there, is_good = spot == self._before.token(self.colour, seat), shares[0] > shares[1]
        if is_there and is_good and self._played_spot and not self._better_spot:
            return Message(
                "Playing {colour} takes {player} off {space}; with that card held back, the "
                "token ends there {better_often} rather than {played_often}.",
                **facts,
            )
        keeps = self._kept(self._comparison.better), self._kept(self._comparison.played)
        if is_there and is_good and self._before.givers and not keeps[0]:
            return Message(
                "Keeping {colour} would force {player} off {space}; with no such card kept, "
                "the token ends there {better_often}.",
                **facts,
            )
        if not is_good and spot == self._played_spot:
            return Message(
                "The move played puts {player} on {space}, and the token ends there "
                "{played_often}.",
                **facts,
            )
        if not is_good:
            return Message(
                "{player} risks ending on {space}: that happens {played_often} {played_way}, "
                "and {better_often} {better_way}.",
                **facts,
            )
        if self._played_spot == spot and keeps[1]:
            return Message(
                "{player} holds another {colour} card, which would force the token off "
                "{space}; {better_way}, it ends there {better_often}.",
                **facts,
            )
        if spot == self._better_spot:
            return Message(
                "{player} can take {space} now, and then ends there {better_often}; "
                "{played_way}, {played_often}.",
                **facts,
            )
        return Message(
            "{player} can aim for {space}, and ends there {better_often} {better_way}, "
            "but {played_often} {played_way}.",
            **facts,
        )

    def _by_timing(self) -> Message | None:
        """Only a card of its colour moves a token, and a later card is played on better odds."""
        seat, before = self._seat, self._before
        keeps = self._kept(self._comparison.better), self._kept(self._comparison.played)
        token = before.token(self.colour, seat)
        stuck = self.better.share_on(seat, token), self.played.share_on(seat, token)
        is_poor = self.better.worth(token) < self.better.mean(seat)
        if is_poor and before.givers and not keeps[1] and stuck[1] - stuck[0] >= _TELLING:
            place = Message("on {space}", space=self._space(token))
            return Message(
                "If {player} keeps no {colour} card, that token is stuck {place} {played_often}; "
                "{better_way}, {better_often}.",
                place=Message("in the centre") if token == self._centre else place,
                **self._two_ways(seat, *stuck),
            )
        if keeps[0] > keeps[1]:
            return Message(
                "Keeping {colour} lets {player} choose a space later, knowing more: {outcome}.",
                outcome=self._outcome(seat),
                **self._facts,
            )
        if keeps[0] < keeps[1] and before.givers:
            return Message(
                "Each {colour} card that is kept moves the token again: {outcome}.",
                outcome=self._outcome(seat),
                **self._facts,
            )
        return None

    def _rivals_loss(self, rival: int) -> Message:
        spot = self._deciding_spot(rival, -1)
        if spot == NO_SPOT:
            return self._by_points(rival)
        shares = self.better.share_on(rival, spot), self.played.share_on(rival, spot)
        facts: dict[str, str] = {"space": self._judged(spot), "rival": self._names[rival]}
        facts |= self._two_ways(rival, *shares)
        if shares[0] > shares[1]:
            return Message(
                "{rival} can be left with {space}, and ends there {better_often} {better_way}, "
                "but {played_often} {played_way}.",
                **facts,
            )
        if spot == self._better_spot:
            return Message(
                "Taking {space} denies it to {rival}, who ends there {played_often} {played_way}.",
                **{**facts, "space": self._space(spot)},
            )
        if spot == self._before.token(self.colour, rival) and self._passes_more_on():
            return Message(
                "{card} can force {rival} off {space}: {rival} ends there {played_often} "
                "{played_way}, but {better_often} {better_way}.",
                card=self._card_passed_on(),
                **facts,
            )
        if spot == self._before.token(self.colour, self._seat) and not self._better_spot:
            return Message(
                "If {player} leaves {space}, it is free for {rival}, who then ends there "
                "{played_often}.",
                **{**facts, "space": self._space(spot)},
            )
        return Message(
            "{rival} can be kept off {space}, and ends there {better_often} {better_way}, but "
            "{played_often} {played_way}.",
            **facts,
        )

    def _by_points(self, seat: int) -> Message:
        """No one space accounts for the gain."""
        before = self._before
        is_receiver = before.givers and (seat + 1) % before.seats == self._seat
        if is_receiver and not self._passes_more_on():
            return Message(
                "A {colour} card that is passed on lets {rival} choose a space: {outcome}.",
                rival=self._names[seat],
                outcome=self._outcome(seat),
                **self._facts,
            )
        return Message("{outcome}.", outcome=self._outcome(seat))

    def _outcome(self, seat: int) -> Message:
        hits = self.better.share_exact(seat), self.played.share_exact(seat)
        facts = {"owner": self._names[seat], **self._two_ways(seat, *hits)}
        more_hits = hits[0] - hits[1] if seat == self._seat else hits[1] - hits[0]
        if more_hits >= _TELLING:
            return Message(
                "{owner} hits the {colour} count {better_often} {better_way}, and {played_often} "
                "{played_way}",
                **facts,
            )
        return Message(
            "{owner}'s {colour} token averages {better:z.1f} points {better_way}, and "
            "{played:z.1f} {played_way}",
            better=self.better.mean(seat),
            played=self.played.mean(seat),
            **facts,
        )

    def _deciding_spot(self, seat: int, sign: int) -> int:
        """The space that accounts for most of the seat's gain, or with -1 its loss, if any does."""
        found = NO_SPOT
        most = _MOST_OF_IT * sign * (self.better.mean(seat) - self.played.mean(seat))
        for spot in sorted({*self.better.spots[seat], *self.played.spots[seat]}):
            shift = self.better.share_on(seat, spot) - self.played.share_on(seat, spot)
            gain = sign * shift * self.better.worth(spot)
            if abs(shift) >= _TELLING and gain > most:
                found, most = spot, gain
        return found

    def _two_ways(self, seat: int, better_share: float, played_share: float) -> dict[str, str]:
        """The facts of a sentence that compares the moves for this seat's token."""
        return self._facts | {
            "better_way": self._way(self._comparison.better, seat),
            "played_way": self._way(self._comparison.played, seat),
            "better_often": _how_often(better_share),
            "played_often": _how_often(played_share),
        }

    def _way(self, move: int, seat: int) -> Message:
        """What a move does about this board."""
        if spot := self._spot_of(move):
            if spot == self._centre and seat == self._seat and self._kept(move):
                return Message("after waiting in the centre with a card left to play")
            return Message("after the move to {space}", space=self._space(spot))
        if not self._before.givers:
            return Message("if {player} holds {colour} back", **self._facts)
        kept = self._kept(move)
        if seat != self._seat and kept == self._held:
            return Message("if {player} gives no {colour} card", **self._facts)
        if seat != self._seat:
            return plural(
                "if {player} gives {count} {colour} card",
                "if {player} gives {count} {colour} cards",
                count=self._held - kept,
                **self._facts,
            )
        if not kept:
            return Message("if {player} keeps no {colour} card", **self._facts)
        return plural(
            "if {player} keeps {count} {colour} card",
            "if {player} keeps {count} {colour} cards",
            count=kept,
            **self._facts,
        )

    def _judged(self, spot: int) -> Message:
        """A space, with what speaks for or against it."""
        runs, space = self.better, self._space(spot)
        if runs.worth(spot) < 0:
            often = _how_often(runs.share_losing(spot))
            return Message("{space} (which loses points {often})", space=space, often=often)
        if runs.share_hit(spot) >= _OFTEN:
            often = _how_often(runs.share_hit(spot))
            return Message("{space} (where the count ends {often})", space=space, often=often)
        often = _how_often(runs.share_scoring(spot))
        return Message("{space} (which scores {often})", space=space, often=often)

    def _space(self, spot: int) -> Message:
        if spot == self._centre:
            return Message("the {colour} centre", colour=colour_name(self.colour))
        number = self._boards.number[spot]
        return Message("{colour} {number}", colour=colour_name(self.colour), number=number)

    def _spot_of(self, move: int) -> int:
        return spot_of(move) if count_of(cards_of(move), self.colour) else NO_SPOT

    def _passes_more_on(self) -> bool:
        """Whether the better move gives more of this colour, or keeps it for an exchange."""
        more_kept = self._kept(self._comparison.better) - self._kept(self._comparison.played)
        if self._before.givers:
            return more_kept < 0
        return more_kept > 0

    def _card_passed_on(self) -> Message:
        if self._before.givers:
            return Message("A {colour} card that is passed on", **self._facts)
        return Message("A {colour} card that is saved for the next exchange", **self._facts)

    def _kept(self, move: int) -> int:
        return self._held - count_of(cards_of(move), self.colour)


def _how_often(share: float) -> Message:
    tenths = round(share * 10)
    if share >= 1:
        return Message("in every case")
    if tenths == 10:
        return Message("in nearly every case")
    if share == 0:
        return Message("in no case")
    if tenths == 0:
        return Message("in hardly any case")
    return plural("in {count} case of 10", "in {count} cases of 10", count=tenths)
