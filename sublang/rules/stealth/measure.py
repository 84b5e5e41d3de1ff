"""The stealth of a map: the one figure that a pack, the generator and the studio ask for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Mode
from sublang.rules.stealth.counting import PROGRESS_STEPS, count_routes
from sublang.rules.stealth.figures import STEALTH_MOVES, Tally
from sublang.rules.stealth.sampling import BATCH, Sea, sample_routes

# Routes that may cross themselves have a million shapes of ten moves, too many to count.
_CROSSING_ROUTES = 30_000
_CROSSING_ZONE_ROUTES = 4_000

Heat = list[list[float | None]]  # By row, then column. None on an island, or if no route lasts.


class StealthMap(NamedTuple):
    stealth: float | None  # None if no route of ten moves exists.
    starts: Heat  # The stealth of the routes that start on each cell.


def sea_of(mode: Mode) -> Sea:
    """The sea as a boat that hides finds it: a wall is as good as an island."""
    return Sea(mode.fairway, "route" not in mode.movement.blocked_by)


def rounded(stealth: float) -> float:
    """Stealth to one decimal, as a report shows it and so as a pack judges it."""
    return round(stealth, 1)


def tally_steps(sea: Sea) -> int:
    """The number of times that `tally` calls `advance`, for a progress bar."""
    return _CROSSING_ROUTES // BATCH if sea.crossing else PROGRESS_STEPS


def tally(
    sea: Sea, zones: Sequence[Cells] = (), seed: int = 0, advance: Callable[[], None] = lambda: None
) -> Tally:
    """The figures of the first ten moves: exact, unless a boat may cross its route."""
    if not sea.crossing:
        return count_routes(sea.board, STEALTH_MOVES, zones, advance)
    whole = sample_routes(sea, sea.board.water, STEALTH_MOVES, _CROSSING_ROUTES, seed, advance)
    zoned = (sample_routes(sea, zone, STEALTH_MOVES, _CROSSING_ZONE_ROUTES, seed) for zone in zones)
    return whole._replace(zones=[each.curve[-1] for each in zoned])


@lru_cache(maxsize=64)
def stealth_map(board: Board, crossing: bool = False) -> StealthMap:
    """A board's stealth, overall and by start. The result is cached: do not change it."""
    counted = tally(Sea(board, crossing))
    point = counted.curve[STEALTH_MOVES]
    rows = (range(y * board.width, (y + 1) * board.width) for y in range(board.height))
    heat = [[counted.starts.mean([index]) for index in row] for row in rows]
    return StealthMap(point.mean if point else None, heat)
