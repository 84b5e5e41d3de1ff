"""The cells on which a boat can be, from its headings alone.

Headings fix the shape of a route, so the boat can have started wherever that shape fits. A route
is kept as the offsets of its cells from its start, and tracking it is one AND of bitboards a move.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import and_

from sublang.rules.model.geometry import STEPS, Board, Cell, Cells

Offset = int

_ROW = 512  # More than twice as far as any route goes, so that offsets add up like numbers.


def offset_of(cell: Cell) -> Offset:
    return cell.y * _ROW + cell.x


def displacement(offset: Offset) -> Cell:
    y, x = divmod(offset + _ROW // 2, _ROW)
    return Cell(x - _ROW // 2, y)


HEADINGS = {direction: offset_of(Cell(*step)) for direction, step in STEPS.items()}


class Tracker(dict[Offset, Cells]):
    """The starts that have water at an offset from them, by that offset."""

    def __init__(self, board: Board) -> None:
        super().__init__({0: board.water})
        self.board = board

    def __missing__(self, offset: Offset) -> Cells:
        x, y = displacement(offset)
        back = "west" if x > 0 else "east" if x < 0 else "north" if y > 0 else "south"
        self[offset] = starts = self.board.shift(self[offset + HEADINGS[back]], back)
        return starts

    def follow(self, route: Iterable[Offset], starts: Cells) -> Iterator[Cells]:
        """The starts that are still possible after 0, 1, 2... moves."""
        return accumulate(map(self.__getitem__, route), and_, initial=starts)

    def counts(self, route: Iterable[Offset], starts: Cells) -> list[int]:
        """The number of cells where the boat could be after 0, 1, 2... moves."""
        return list(map(int.bit_count, self.follow(route, starts)))
