"""A hunted boat's whole course to its destination: short, hard to place, and clear of hunters."""

from functools import cache
from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.rules.model.geometry import Cells, indexes, spot_at

_KEPT = 10  # The courses that are followed further after each move.
_MOST_MOVES = 30  # A longer course is judged by its beginning.
_MOST_STARTS = 60
_TURN = 0.15  # The cost of a move, where 1 is that of being known exactly.
_FEAR = 4.0  # How much more it costs to be known within a hunter's range.
_IN_RANGE, _OUT_OF_RANGE = 5, 8  # Steps from a hunter.
_WHIM = 0.5  # Chance adds up to this to the danger of a cell, so the course cannot be foretold.


class _Course(NamedTuple):
    outlook: float  # Its cost, with a guess at that of the rest.
    cost: float
    first: Cells
    spot: Cells
    free: Cells
    known: Cells  # Where the others would think that the boat can be.


def start_cell(bridge: Bridge) -> Cells:
    """The start of the best course; none unless the boat is hunted and plans one."""
    water, known = bridge.sea.water, bridge.own.tracker.cells
    starts = map(spot_at, indexes(bridge.view.start_cells(), _MOST_STARTS))
    return _best(bridge, [_Course(0, 0, spot, spot, water & ~spot, known) for spot in starts])


def next_cell(bridge: Bridge, free: Cells) -> Cells:
    """The next cell of the best course through the `free` water; none as with `start_cell`."""
    return _best(bridge, [_Course(0, 0, 0, bridge.boat.spot, free, bridge.own.tracker.cells)])


def _best(bridge: Bridge, courses: list[_Course]) -> Cells:
    """The first cell of the best course that a beam search finds from these beginnings."""
    sea, goal, hunters = bridge.sea, bridge.own.destination, 0
    for enemy in bridge.enemies:
        if any(gear.power for gear in enemy.aboard):
            hunters |= enemy.tracker.cells
    if not (bridge.style.schemes and goal and hunters):
        return 0
    home, around_hunters = sea.discs_around(goal), sea.discs(hunters, sea.water, sea.water)

    @cache
    def steps_and_danger(spot: Cells) -> tuple[int, float]:
        away = min(max(steps_to(around_hunters, spot), _IN_RANGE), _OUT_OF_RANGE)
        nearness = (_OUT_OF_RANGE - away) / (_OUT_OF_RANGE - _IN_RANGE)
        return steps_to(home, spot), 1 + _FEAR * nearness + _WHIM * bridge.dice.roll()

    for _ in range(_MOST_MOVES):
        following: dict[tuple[Cells, Cells], _Course] = {}
        for course in courses:
            _, so_far, first, spot, free, known = course
            if spot & goal:
                following[spot, 0] = min(course, following.get((spot, 0), course))
                continue
            for _, clear, left, right in sea.headings.values():
                if to := (spot & clear) << left >> right & free:
                    cells = (known & clear) << left >> right
                    (steps, danger), exposed = steps_and_danger(to), bridge.exposure(cells)
                    cost = so_far + _TURN + exposed * danger
                    rest = steps * (_TURN + 1 + exposed)
                    new = _Course(cost + rest, cost, first or to, to, free ^ to, cells)
                    following[to, cells] = min(new, following.get((to, cells), new))
        courses = sorted(following.values())[:_KEPT]
        if not courses or courses[0].spot & goal:
            break
    return courses[0].first if courses and courses[0].outlook < CUT_OFF else 0
