"""A board of a given stealth: islands are drawn until it is near, then single cells retouched."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sublang.base.text.messages import say
from sublang.rules.model.geometry import Board
from sublang.rules.stealth.counting import count_routes
from sublang.rules.stealth.figures import STEALTH_MOVES
from sublang.rules.stealth.measure import rounded, stealth_map
from sublang.rules.stealth.sampling import Sea, sample_routes
from sublang.tools.generate.drawing import Pen
from sublang.tools.generate.orders import Share

_AIM = 0.015  # The search stops this close to the order,
_TOLERANCE = 0.04  # and fails if it cannot come this close.
_DRAWINGS = 3
_CORRECTIONS = 4
_RETOUCHES = 24
_GLANCE_MOVES = 6  # Counting these is 15 times as quick as counting ten, and ranks maps alike.
_OPENNESS = 0.14  # The share of a map that its basins cover.
_LARGE = 400  # Cells. On more, one island changes stealth so little that no retouching is needed,
_SAMPLED_ROUTES = 1000  # and these many routes tell it to about a hundredth.
PROGRESS_STEPS = 1 + _CORRECTIONS


class Generated(NamedTuple):
    board: Board
    stealth: float


class Unreachable(Exception):
    """No map was found for the order. Its argument is the message for the user."""


def _stealth(board: Board) -> float:
    return stealth_map(board).stealth or 0.0


def _relative_miss(stealth: float, wanted: float) -> float:
    return abs(stealth / wanted - 1)


class _Search:
    def __init__(self, empty: Board, symmetry: str | None, seed: str) -> None:
        self.pen = Pen(empty, symmetry, random.Random(seed))
        self.stages = list(self.pen.stages(_OPENNESS))
        self.glance = cache(self._glance)
        # Each move keeps a share of the candidates, so stealth is about a power of the glance.
        self.power = 1.6

    @staticmethod
    def _glance(board: Board) -> float:
        """The share of the water that is still possible after a few moves."""
        point = count_routes(board, _GLANCE_MOVES).curve[-1]
        return (point.mean if point else 1) / board.water.bit_count()

    def guess(self, board: Board) -> float:
        return board.water.bit_count() * math.pow(self.glance(board), self.power)

    def nearest_stage(self, wanted: float, measure: Callable[[Board], float]) -> Board:
        index = bisect_left(self.stages, -wanted, key=lambda board: -measure(board))
        near = self.stages[max(index - 1, 0) : index + 1]
        return min(near, key=lambda board: _relative_miss(measure(board), wanted))

    def retouch(self, board: Board, wanted: float) -> Board:
        for _ in range(_RETOUCHES):
            miss = _relative_miss(self.guess(board), wanted)
            if miss < _AIM / 2:
                break
            changed = self.pen.retouched(board, more_land=self.guess(board) > wanted)
            if changed and _relative_miss(self.guess(changed), wanted) < miss:
                board = changed
        return board

    def run(self, wanted: float, advance: Callable[[], None]) -> Generated:
        tried: list[Generated] = []
        board = self.nearest_stage(wanted, self.guess)
        for _ in range(_CORRECTIONS):
            stealth = _stealth(board)
            tried.append(Generated(board, stealth))
            advance()
            if _relative_miss(stealth, wanted) <= _AIM:
                break
            if stealth and self.glance(board) < 1:
                self.power = math.log(stealth / board.water.bit_count(), self.glance(board))
            starts = (board, self.nearest_stage(wanted, self.guess))
            board = min(starts, key=lambda start: _relative_miss(self.guess(start), wanted))
            board = self.retouch(board, wanted)
            if _relative_miss(self.guess(board), wanted) > 2 * _TOLERANCE:
                break  # This drawing has no room for more islands.
        return min(tried, key=lambda found: _relative_miss(found.stealth, wanted))


def open_stealth(width: int, height: int) -> float:
    """The stealth of a map with no island, the most that its size can give. Raises Unreachable."""
    if not (stealth := _stealth(Board(width, height))):
        message = say(
            "a {width}x{height} map has no room for the ten moves that stealth is measured "
            "on; choose a larger size"
        )
        raise Unreachable(message.fill(width=width, height=height))
    return stealth


def generate_board(
    width: int,
    height: int,
    stealth: float | Share,
    seed: int | str,
    symmetry: str | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Generated:
    """A board whose stealth is near the one ordered, with that stealth. Raises Unreachable."""
    empty, most = Board(width, height), open_stealth(width, height)
    advance()
    wanted = max(most * stealth.of_open_water, 1) if isinstance(stealth, Share) else stealth

    @cache
    def last_resort() -> tuple[_Search, float]:
        """A search that is the same for every seed, and the stealth of its fullest usable map.

        So the range that a refusal names can be had with any seed.
        """
        search = _Search(empty, symmetry, "range")
        return search, next(filter(None, map(_stealth, reversed(search.stages))))

    found: list[Generated] = []
    if 1 <= wanted <= max(most, rounded(most)):
        for drawing in range(_DRAWINGS + 1):
            own = drawing < _DRAWINGS
            search = _Search(empty, symmetry, f"{seed} {drawing}") if own else last_resort()[0]
            found.append(search.run(wanted, advance))
            if _relative_miss(found[-1].stealth, wanted) <= _TOLERANCE:
                return found[-1]
            if wanted < rounded(last_resort()[1]):
                break
    best = min(found, key=lambda each: _relative_miss(each.stealth, wanted), default=None)
    if best and isinstance(stealth, Share):
        return best
    least = rounded(min(last_resort()[1], most))
    limit = say("a generated {width}x{height} map can have a stealth from {least} to {most}")
    if symmetry:
        limit = say(
            "a generated symmetric {width}x{height} map can have a stealth from {least} to {most}"
        )
    limit = limit.fill(width=width, height=height, least=f"{least:g}", most=f"{rounded(most):g}")
    message = say("{limit}, not {wanted}")
    if best and wanted >= least:
        message = say("{limit}, but none came nearer to {wanted} than {best:.1f}")
    raise Unreachable(message.fill(limit=limit, wanted=f"{wanted:g}", best=best and best.stealth))


def quick_board(width: int, height: int, share: Share, seed: int, symmetry: str | None) -> Board:
    """A board for when no exact stealth is needed: a large one is measured by samples.

    Raises Unreachable.
    """

    @cache
    def sampled(board: Board) -> float:
        tally = sample_routes(Sea(board), board.water, STEALTH_MOVES, _SAMPLED_ROUTES, seed)
        return point.mean if (point := tally.curve[-1]) else 0.0

    if width * height > _LARGE:
        empty = Board(width, height)
        wanted = sampled(empty) * share.of_open_water
        board = _Search(empty, symmetry, f"{seed} 0").nearest_stage(wanted, sampled)
        if _relative_miss(sampled(board), wanted) <= _TOLERANCE - _AIM:
            return board
    return generate_board(width, height, share, seed, symmetry).board
