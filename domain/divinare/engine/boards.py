"""The four boards. A spot is a place for a token: a board's centre, or one of its spaces."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

CENTRE: Final[i64] = -1  # as a number


class PrintedSpace(NamedTuple):
    number: int
    exact: int  # the points of a token on it
    one_off: int
    missed: int


class PrintedBoard(NamedTuple):
    spaces: tuple[PrintedSpace, ...]
    unlisted: tuple[PrintedSpace, ...]  # seen, but not in the edition, so no bot goes there
    minimum: int


_CENTRE_SPACE: Final = PrintedSpace(CENTRE, 0, 0, 0)


@final
class Boards:
    """A board's spots are numbered in a row: its centre, its spaces, then the unlisted ones."""

    def __init__(self, boards: list[PrintedBoard], minimum_is_lowest_token: bool) -> None:
        spaces = [_CENTRE_SPACE]  # NO_SPOT
        colours = [0]
        centres: list[int] = []
        stops: list[int] = []
        for colour, board in enumerate(boards):
            centres.append(len(spaces))
            stops.append(len(spaces) + 1 + len(board.spaces))
            spaces += [_CENTRE_SPACE, *board.spaces, *board.unlisted]
            colours += [colour] * (len(spaces) - len(colours))
        self.spots: i64 = len(spaces)
        self.minimum_is_lowest_token = minimum_is_lowest_token

        # By colour.
        self.centre = vec[i64](centres)
        self.stop = vec[i64](stops)  # the spot after the last listed one
        self.minimum = vec[i64]([board.minimum for board in boards])

        # By spot.
        self.colour = vec[i64](colours)
        self.number = vec[i64]([space.number for space in spaces])
        self.exact = vec[i64]([space.exact for space in spaces])
        self.one_off = vec[i64]([space.one_off for space in spaces])
        self.missed = vec[i64]([space.missed for space in spaces])

    def points(self, spot: i64, count: i64) -> i64:
        """On a board that has reached its minimum."""
        distance = self.number[spot] - count
        if distance == 0:
            return self.exact[spot]
        if distance == 1 or distance == -1:
            return self.one_off[spot]
        return self.missed[spot]
