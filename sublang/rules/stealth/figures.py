"""The figures that are measured on the routes of a map, whether counted or sampled."""

from collections.abc import Iterable
from typing import NamedTuple

STEALTH_MOVES = 10
CURVE_MOVES = 30
LONGEST_HUNT = 100  # Moves for which a route is followed to see when its boat is found.
DEFAULT_ROUTES = 4_000
MOST_ROUTES = 1_000_000
FOUND = 3  # With this few candidates left, a boat counts as found.


class Point(NamedTuple):
    """A point of the hiding curve: the figures of the routes that last some number of moves."""

    mean: float  # The mean number of cells where the boat could be.
    margin: float  # Half of the 95% confidence interval; 0 where every route was counted.
    found: float  # The share of the routes on which the boat is found.

    @property
    def interval(self) -> tuple[float, float]:
        return max(self.mean - self.margin, 1), self.mean + self.margin


class Starts(NamedTuple):
    """The figures of the routes that start on each cell, in reading order."""

    lasting: list[float]  # The chance of not being boxed in.
    weighted: list[float]  # That chance, times the mean number of candidates.

    def mean(self, indices: Iterable[int]) -> float | None:
        cells = list(indices)
        lasting = sum(self.lasting[index] for index in cells)
        return sum(self.weighted[index] for index in cells) / lasting if lasting else None


class Tally(NamedTuple):
    """The figures of a map's routes. A point is None where no route lasts that long."""

    curve: list[Point | None]  # After 0, 1, 2... moves.
    starts: Starts  # After the last of those moves, as are the zones.
    zones: list[Point | None]
