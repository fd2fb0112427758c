"""Decides whether linear equations have a solution in bounded whole numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


class Equations:
    """Bounds propagation with search. It is exact, and meant for a hundred or so variables."""

    def __init__(self) -> None:
        self._low: list[int] = []
        self._high: list[int] = []
        self._equations: list[tuple[Sequence[int], Sequence[int], int]] = []
        self._watchers: list[list[int]] = []
        self._failures: list[int] = []

    def variable(self, low: int, high: int) -> int:
        self._low.append(low)
        self._high.append(high)
        self._watchers.append([])
        self._failures.append(1)
        return len(self._low) - 1

    def require(self, plus: Sequence[int], minus: Sequence[int], total: int) -> None:
        """sum(plus) - sum(minus) == total"""
        for variable in (*plus, *minus):
            self._watchers[variable].append(len(self._equations))
        self._equations.append((plus, minus, total))

    def solvable(self) -> bool:
        if any(low > high for low, high in zip(self._low, self._high, strict=True)):
            return False
        # Each restart begins with the variables that have failed most, where the conflict is.
        budget = 30
        while (answer := self._search(budget)) is None:
            budget *= 2
        return answer

    def _search(self, budget: int) -> bool | None:
        failures = self._failures
        stack: list[tuple[list[int], list[int], Iterable[int]]] = [
            (self._low[:], self._high[:], range(len(self._equations)))
        ]
        while stack:
            low, high, stale = stack.pop()
            if not self._narrow(low, high, set(stale)):
                budget -= 1
                if budget == 0 and stack:
                    return None
                continue
            undecided = [v for v, least in enumerate(low) if least < high[v]]
            if not undecided:
                return True
            chosen = max(undecided, key=lambda v: failures[v] / (high[v] - low[v]))
            middle = (low[chosen] + high[chosen]) // 2
            upper_low, lower_high = low[:], high[:]
            upper_low[chosen], lower_high[chosen] = middle + 1, middle
            stack.append((upper_low, high, self._watchers[chosen]))
            stack.append((low, lower_high, self._watchers[chosen]))
        return False

    def _narrow(self, low: list[int], high: list[int], stale: set[int]) -> bool:
        watchers = self._watchers
        while stale:
            plus, minus, total = self._equations[stale.pop()]
            room_up, room_down = total, -total
            for v in plus:
                room_up -= low[v]
                room_down += high[v]
            for v in minus:
                room_up += high[v]
                room_down -= low[v]
            if room_up < 0 or room_down < 0:
                for v in (*plus, *minus):
                    self._failures[v] += 1
                return False
            for side, up, down in ((plus, room_up, room_down), (minus, room_down, room_up)):
                for v in side:
                    least, most = low[v], high[v]
                    if most - least > up:
                        high[v] = least + up
                        stale.update(watchers[v])
                    if most - least > down:
                        low[v] = most - down
                        stale.update(watchers[v])
        return True
