"""Random routes, for the part of the hiding curve where there are too many to count."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice, permutations, zip_longest
from typing import NamedTuple

from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.stealth.figures import FOUND, STEALTH_MOVES, Point, Starts, Tally
from sublang.rules.stealth.tracking import HEADINGS, Offset, Tracker, offset_of

BATCH = 1000  # Routes between two calls of `advance`.

_Z_95 = 1.96
# The first legal heading of a random order is a uniformly random legal heading.
_ORDERS = tuple(permutations(HEADINGS.values()))


class Sea(NamedTuple):
    """The board and the one rule that decide where a boat can go."""

    board: Board
    crossing: bool = False  # Whether it may cross its own route.


class Route(NamedTuple):
    start: Cell
    offsets: list[Offset]  # Shorter than asked for if the boat was boxed in.


def random_routes(sea: Sea, zone: Cells, moves: int, seed: int) -> Iterator[Route]:
    """Endless random routes. The zone's cells take turns as the start, in a random order."""
    board, crossing = sea
    chance = random.Random(seed)
    water = {offset_of(cell) for cell in board.cells(board.water)}
    starts = [(cell, offset_of(cell)) for cell in board.cells(zone)]
    chance.shuffle(starts)
    for start, origin in cycle(starts):
        here, offsets, crossed = 0, [], set()
        for order in chance.choices(_ORDERS, k=moves):
            for step in order:
                there = here + step
                if there not in crossed and origin + there in water:
                    break
            else:
                break
            if not crossing:
                crossed.add(here)
            offsets.append(here := there)
        yield Route(start, offsets)


def _point(counts: Counter[int], most: int) -> Point | None:
    del counts[0]  # The routes that were boxed in sooner.
    if not (routes := counts.total()):
        return None
    mean = sum(count * times for count, times in counts.items()) / routes
    squares = sum((count - mean) ** 2 * times for count, times in counts.items())
    # One route tells nothing of the spread.
    margin = _Z_95 * math.sqrt(squares / (routes - 1) / routes) if routes > 1 else most
    return Point(mean, margin, sum(counts[count] for count in range(FOUND + 1)) / routes)


def sample_routes(
    sea: Sea,
    zone: Cells,
    moves: int,
    routes: int,
    seed: int,
    advance: Callable[[], None] = lambda: None,
) -> Tally:
    """Sampled figures for a boat known to start in the zone; those by start are for ten moves."""
    board = sea.board
    tracker = Tracker(board)
    drawn = islice(random_routes(sea, zone, moves, seed), routes)
    by_move: list[Counter[int]] = [Counter() for _ in range(moves + 1)]
    tried, lasting, total = ([0] * (board.width * board.height) for _ in range(3))
    while batch := list(islice(drawn, BATCH)):
        tracks = [tracker.counts(route.offsets, zone) for route in batch]
        for counts, column in zip(by_move, zip_longest(*tracks, fillvalue=0), strict=False):
            counts.update(column)
        for ((x, y), _), track in zip(batch, tracks, strict=True):
            index = y * board.width + x
            tried[index] += 1
            if len(track) > STEALTH_MOVES:
                lasting[index] += 1
                total[index] += track[STEALTH_MOVES]
        advance()

    def each_try(sums: list[int]) -> list[float]:
        return [value / tries if tries else 0.0 for value, tries in zip(sums, tried, strict=True)]

    curve = [_point(counts, zone.bit_count()) for counts in by_move]
    if curve[0]:
        curve[0] = curve[0]._replace(margin=0.0)
    return Tally(curve, Starts(each_try(lasting), each_try(total)), [])
