"""The start of the hiding curve without sampling: every route from every cell, with its chance.

There are only 44,100 shapes of ten moves that do not cross themselves. Each is tried on all
starts at once: one long integer holds, in a lane for each cell, the chance that a boat which
starts there takes that shape.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from sublang.rules.model.geometry import Board, Cells
from sublang.rules.stealth.figures import FOUND, Point, Starts, Tally
from sublang.rules.stealth.tracking import HEADINGS, Offset, Tracker

_PROGRESS_DEPTH = 3
PROGRESS_STEPS = 36  # The shapes of that many moves.

# Chances are whole numbers. The first move shares 12 among up to four ways, and each later one 6
# among up to three; certainty after ten moves is 12 * 6**9, which a lane must hold.
_LANE_DIGITS = 7
_LANE = 4 * _LANE_DIGITS
_MOST_HELD_CELLS = 12_000_000  # Lanes kept in buckets before they are added up: about 45 MB.
_STEPS = tuple(HEADINGS.values())


def _lanes(cells: Cells) -> int:
    """A full lane for each of these cells."""
    digits = f"{cells:b}".replace("0", "0" * _LANE_DIGITS).replace("1", "f" * _LANE_DIGITS)
    return int(digits, 16)


def _added(double_lanes: int) -> int:
    """The sum of the double lanes, as in casting out nines. It fits in one on any map."""
    return double_lanes % ((1 << 2 * _LANE) - 1)


class _Way(NamedTuple):
    """A move, by the offset that it leads to."""

    to: Offset
    mark: int
    beside: int  # The marks of the four offsets around it.
    starts: Cells  # The starts for which that offset is water.
    lanes: int  # The lanes of those starts.


class _Sums:
    """Chances, and chances times candidates, by start: for one zone and one number of moves."""

    def __init__(self, board: Board, zone: Cells) -> None:
        self.size = board.width * board.height
        self.zone, self.zone_lanes = zone, _lanes(zone)
        self.buckets: defaultdict[int, int] = defaultdict(int)  # By number of candidates.
        self.chance = self.found = 0
        # A product outgrows its lane, so even and odd cells are kept apart, in double lanes.
        self.even = self.odd = 0
        self.even_lanes = _lanes(int("01" * -(-self.size // 2), 2))

    def settle(self) -> None:
        """Adds the buckets to the totals, and empties them."""
        for count, chances in self.buckets.items():
            self.chance += chances
            self.found += chances if count <= FOUND else 0
            self.even += (chances & self.even_lanes) * count
            self.odd += (chances >> _LANE & self.even_lanes) * count
        self.buckets.clear()

    def _unpack(self, lanes: int, digits: int) -> list[int]:
        text = f"{lanes:x}".zfill(digits * self.size)
        return [int(text[end - digits : end], 16) for end in range(len(text), 0, -digits)]

    def by_start(self) -> tuple[list[int], list[int]]:
        """The chances and their products by start, in reading order; 0 outside the zone."""
        self.settle()
        halves = [self._unpack(half, 2 * _LANE_DIGITS) for half in (self.even, self.odd)]
        chances = self._unpack(self.chance & self.zone_lanes, _LANE_DIGITS)
        return chances, [halves[i % 2][i // 2] if p else 0 for i, p in enumerate(chances)]

    def _sum(self, lanes: int) -> int:
        """The sum of the lanes that belong to the zone."""
        lanes &= self.zone_lanes
        return _added(lanes & self.even_lanes) + _added(lanes >> _LANE & self.even_lanes)

    def point(self) -> Point | None:
        self.settle()
        if not (total := self._sum(self.chance)):
            return None
        products = 0
        for half, lanes in ((self.even, self.zone_lanes), (self.odd, self.zone_lanes >> _LANE)):
            lanes &= self.even_lanes
            products += _added(half & (lanes | lanes << _LANE))
        return Point(products / total, 0.0, self._sum(self.found) / total)


def count_routes(
    board: Board,
    moves: int,
    zones: Sequence[Cells] = (),
    advance: Callable[[], None] = lambda: None,
) -> Tally:
    """Exact figures for up to ten moves of a boat that may not cross its own route."""
    assert 1 <= moves <= 10
    tracker = Tracker(board)
    curve = [_Sums(board, board.water) for _ in range(moves)]
    zoned = [_Sums(board, zone) for zone in zones]
    most_buckets = _MOST_HELD_CELLS // (board.width * board.height)
    marks: dict[Offset, int] = {}  # A route is a set of offsets, with one of these bits for each.

    def mark(offset: Offset) -> int:
        return marks.setdefault(offset, 1 << len(marks))

    @cache
    def way(to: Offset) -> _Way:
        beside = sum(mark(to + step) for step in _STEPS)
        return _Way(to, mark(to), beside, tracker[to], _lanes(tracker[to]))

    @cache
    def fork(here: Offset, crossed: int) -> tuple[list[_Way], int, int]:
        """The ways on, and the starts for which at most two and just one of them are water."""
        ways = [way(here + step) for step in _STEPS if not mark(here + step) & crossed]
        once = twice = thrice = 0
        for each in ways:
            thrice |= twice & each.lanes
            twice |= once & each.lanes
            once |= each.lanes
        return ways, once ^ thrice, once ^ twice

    def branch(ways: list[_Way], route: int, starts: Cells, shares: int, made: int) -> None:
        buckets = curve[made].buckets
        made += 1
        for to, own, beside, fitting, lanes in ways:
            if not (left := starts & fitting):
                continue
            chances = shares & lanes
            buckets[left.bit_count()] += chances
            if made == moves:
                for sums in zoned:
                    if inside := left & sums.zone:
                        sums.buckets[inside.bit_count()] += chances
                continue
            onward, few, single = fork(to, route & beside)
            # Sixths: 2 for each of three ways, 3 for each of two, 6 for the only one.
            chances += chances + (chances & few) + 3 * (chances & single)
            branch(onward, route | own, left, chances, made)
            if made == _PROGRESS_DEPTH:
                pause()

    def pause() -> None:
        advance()
        if sum(len(sums.buckets) for sums in (*curve, *zoned)) > most_buckets:
            for sums in (*curve, *zoned):
                sums.settle()

    ways = fork(0, 0)[0]
    ones = _lanes(board.water) // ((1 << _LANE) - 1)
    choices = sum(each.lanes & ones for each in ways)
    one, two, four = (choices >> bit & ones for bit in range(3))
    shares = 12 * (one & ~two) + 6 * (two & ~one) + 4 * (one & two) + 3 * four
    branch(ways, mark(0), board.water, shares, 0)
    # `branch` refers to itself, so these would wait for the collector: 20 MB on a large map.
    way.cache_clear()
    fork.cache_clear()

    water = board.water.bit_count()
    certainty = 12 * 6 ** (moves - 1)
    chances, products = curve[-1].by_start()
    return Tally(
        [Point(water, 0.0, float(water <= FOUND)), *(sums.point() for sums in curve)],
        Starts([p / certainty for p in chances], [p / certainty for p in products]),
        [sums.point() for sums in zoned],
    )
