"""Cells and boards. A set of cells is an integer with a bit a cell, in reading order.

A spot is a set of one cell, and an index is the number of a cell's bit.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from sublang.base.text.labels import column_index, column_label

Cells = int

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
DIRECTIONS = tuple(STEPS)

_CELL_NAME = re.compile(r"([A-Za-z]{1,2})([0-9]{1,4})")
_TERRAIN = str.maketrans("01", ".#")


class Cell(NamedTuple):
    """A column and a row, counted from 0 at the north-west corner."""

    x: int
    y: int

    @property
    def name(self) -> str:
        return f"{column_label(self.x)}{self.y + 1}"

    def towards(self, direction: str, distance: int = 1) -> "Cell":
        dx, dy = STEPS[direction]
        return Cell(self.x + dx * distance, self.y + dy * distance)


def parse_cell(name: str) -> Cell | None:
    """'C2' as a cell, whether or not any map holds it."""
    match = _CELL_NAME.fullmatch(name)
    return Cell(column_index(match[1]), int(match[2]) - 1) if match else None


def lowest_cell(cells: Cells) -> Cells:
    """The first cell of a set in reading order, as a spot; empty for an empty set."""
    return cells & -cells


def index_of(spot: Cells) -> int:
    return spot.bit_length() - 1


_MANY_CELLS = 80


def spot_at(index: int) -> Cells:
    return 1 << index


def has_index(cells: Cells, index: int) -> bool:
    return cells >> index & 1 == 1


def indexes(cells: Cells, most: int | None = None) -> list[int]:
    """The indexes of a set's cells, last first; of a larger set, `most` that are evenly spread."""
    found = []
    if cells.bit_count() > _MANY_CELLS:  # Each turn of the loop below would copy the whole set.
        places = range(cells.bit_length() - 1, -1, -1)
        found, cells = list(compress(places, f"{cells:b}".encode().replace(b"0", b"\0"))), 0
    while cells:  # `index_of` and `spot_at`, spelled out: the crews run this loop on every turn.
        found.append(index := cells.bit_length() - 1)
        cells ^= 1 << index
    return found[:: -(-len(found) // most)] if most and len(found) > most else found


def cells_before(cells: Cells, others: Cells) -> Cells:
    """The cells that come before all of `others` in reading order."""
    return cells & (lowest_cell(others) - 1)


def cells_after(cells: Cells, others: Cells) -> Cells:
    """The cells that come after all of `others` in reading order."""
    return cells & -(1 << others.bit_length())


def next_cell(cells: Cells, spot: Cells) -> Cells:
    """The set's first cell after the spot in reading order, or else its very first."""
    return lowest_cell(cells_after(cells, spot) or cells)


@lru_cache(maxsize=256)
def _first_column(width: int, height: int) -> Cells:
    return ((1 << width * height) - 1) // ((1 << width) - 1)


class Board(NamedTuple):
    width: int
    height: int
    islands: Cells = 0

    @property
    def everything(self) -> Cells:
        return (1 << self.width * self.height) - 1

    @property
    def water(self) -> Cells:
        return self.everything ^ self.islands

    @property
    def border(self) -> Cells:
        if min(self.width, self.height) <= 2:
            return self.everything
        return self.everything ^ self.rectangle(Cell(1, 1), Cell(self.width - 2, self.height - 2))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def bit(self, cell: Cell) -> Cells:
        """The set of just this cell; empty if it is off the map."""
        return 1 << (cell.y * self.width + cell.x) if self.holds(cell) else 0

    def bits(self, cells: Iterable[Cell]) -> Cells:
        return sum({self.bit(cell) for cell in cells})

    def cells(self, cells: Cells) -> Iterator[Cell]:
        """The members of a set, in reading order."""
        digits = f"{cells:b}"[::-1]
        index = digits.find("1")
        while index >= 0:
            yield Cell(index % self.width, index // self.width)
            index = digits.find("1", index + 1)

    def first(self, cells: Cells) -> Cell:
        y, x = divmod(index_of(lowest_cell(cells)), self.width)
        return Cell(x, y)

    def is_water(self, cell: Cell) -> bool:
        return bool(self.bit(cell) & ~self.islands)

    def rows(self) -> list[str]:
        """The terrain, as `.` and `#`."""
        size = self.width * self.height
        glyphs = f"{self.islands:0{size}b}"[::-1].translate(_TERRAIN)
        return [glyphs[start : start + self.width] for start in range(0, size, self.width)]

    def rectangle(self, corner: Cell, opposite: Cell) -> Cells:
        """The part of a rectangle that lies on the map."""
        left = max(min(corner.x, opposite.x), 0)
        top = max(min(corner.y, opposite.y), 0)
        across = min(max(corner.x, opposite.x) + 1, self.width) - left
        down = min(max(corner.y, opposite.y) + 1, self.height) - top
        if across <= 0 or down <= 0:
            return 0
        return _first_column(self.width, down) * ((1 << across) - 1) << (top * self.width + left)

    def shift(self, cells: Cells, direction: str) -> Cells:
        """Every cell moved one step; those that leave the map are lost."""
        if direction == "north":
            return cells >> self.width
        if direction == "south":
            return (cells << self.width) & self.everything
        first_column = _first_column(self.width, self.height)
        if direction == "west":
            return (cells & ~first_column) >> 1
        return (cells << 1) & ~first_column & self.everything

    def neighbours(self, cells: Cells) -> Cells:
        """The cells one step north, east, south or west of any of these, islands included."""
        width = self.width
        inner = ~_first_column(width, self.height)
        sideways = (cells << 1) & inner | (cells & inner) >> 1
        return (sideways | cells << width | cells >> width) & self.everything

    def spread(self, start: Cells, through: Cells) -> Iterator[Cells]:
        """The cells first reached after 1, 2, 3... steps from `start`, staying in `through`."""
        unseen = through & ~start
        while start := self.neighbours(start) & unseen:
            unseen ^= start
            yield start

    def connected(self, start: Cells, through: Cells) -> Cells:
        """`start`, and all of `through` that can be reached from it."""
        # `neighbours`, spelled out: this loop runs for every map.
        width, inner = self.width, ~_first_column(self.width, self.height)
        while True:
            sideways = (start << 1) & inner | (start & inner) >> 1
            grown = start | (sideways | start << width | start >> width) & through
            if grown == start:
                return start
            start = grown

    def bodies(self, cells: Cells) -> list[Cells]:
        """The connected parts of a set, largest first."""
        parts = []
        while cells:
            parts.append(self.connected(lowest_cell(cells), cells))
            cells ^= parts[-1]
        return sorted(parts, key=int.bit_count, reverse=True)

    def dead_ends(self) -> Cells:
        """Water with exactly one way in."""
        once = twice = 0
        for direction in DIRECTIONS:
            reached = self.shift(self.water, direction)
            twice |= once & reached
            once |= reached
        return self.water & once & ~twice

    def chokepoints(self) -> Cells:
        """Water that every route between two other parts of the sea must pass."""
        water = set(self.cells(self.water))
        depth: dict[Cell, int] = {}
        highest: dict[Cell, int] = {}  # The shallowest depth that a cell's subtree touches.
        found = []
        for root in self.cells(self.water):
            if root in depth:
                continue
            depth[root] = highest[root] = branches = 0
            path = [(root, iter(DIRECTIONS))]
            while path:
                cell, untried = path[-1]
                direction = next(untried, None)
                if direction is None:
                    path.pop()
                    if len(path) == 1:
                        branches += 1
                    elif path:
                        parent = path[-1][0]
                        highest[parent] = min(highest[parent], highest[cell])
                        if highest[cell] >= depth[parent]:
                            found.append(parent)
                elif (beside := cell.towards(direction)) in depth:
                    highest[cell] = min(highest[cell], depth[beside])
                elif beside in water:
                    depth[beside] = highest[beside] = len(path)
                    path.append((beside, iter(DIRECTIONS)))
            if branches > 1:
                found.append(root)
        return self.bits(found)


@lru_cache(maxsize=64)
def sector_corners(
    width: int, height: int, sector_width: int, sector_height: int
) -> tuple[tuple[Cell, Cell], ...]:
    """The north-west and south-east cell of each sector, row by row."""
    return tuple(
        (Cell(x, y), Cell(min(x + sector_width, width) - 1, min(y + sector_height, height) - 1))
        for y in range(0, height, sector_height)
        for x in range(0, width, sector_width)
    )


@lru_cache(maxsize=64)
def rectangles(
    width: int, height: int, corners: tuple[tuple[Cell, Cell], ...]
) -> tuple[Cells, ...]:
    return tuple(Board(width, height).rectangle(*each) for each in corners)


def fitting_sector_sides(side: int, wanted: int) -> list[int]:
    """The sector lengths that divide one side of a map, nearest to `wanted` first."""
    divisors = [length for length in range(min(2, side), side + 1) if side % length == 0]
    return sorted(divisors, key=lambda length: abs(length - wanted))
