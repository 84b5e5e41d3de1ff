"""The order in which to fetch things that are gone once a boat has fetched them."""

from functools import lru_cache

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.sea import CUT_OFF, Sea, steps_to
from sublang.rules.model.geometry import Cells, indexes, spot_at

MOST_STOPS = 5
_MOST_WEIGHED = 9  # Of more stops, only the nearest are.
_BRANCHES = 3  # From each stop, a tour goes on to one of the nearest so many.
_KNOWN = 12  # An enemy that may be on more cells has no tour to reckon with.
_TOO_LATE, _STOLEN = 7, 2  # In steps: for a stop that an enemy takes first, and for one it misses.

Tour = tuple[int, tuple[Cells, ...]]  # Its steps, and its stops.


def best_tour(bridge: Bridge, stops: Cells, needed: int, start: Cells, halt: int) -> Tour:
    """The best tour from `start`, given where enemies get first. Each stop takes `halt` turns."""
    sea = bridge.sea
    if stops.bit_count() > _MOST_WEIGHED:
        discs = sea.discs(start, sea.water, stops)
        near = next((d for d in discs if (d & stops).bit_count() >= _MOST_WEIGHED), stops)
        stops = sum(map(spot_at, indexes(near & stops, _MOST_WEIGHED)))
    taken = _taken_by_enemies(bridge, stops, needed, halt)
    lost = sum(stop for stop, turns in taken.items() if turns < _steps(sea, stop, start))

    def judged(tour: Tour) -> Tour:
        (cost, order), at, turns = tour, start, 0
        for stop in order:
            turns += _steps(sea, stop, at)
            if stop in taken:
                cost += _TOO_LATE if taken[stop] < turns else -_STOLEN
            at, turns = stop, turns + halt
        return cost, order

    return min(map(judged, _tours(sea, stops & ~lost or stops, needed, start)))


def _taken_by_enemies(bridge: Bridge, stops: Cells, needed: int, halt: int) -> dict[Cells, int]:
    """By stop, the turns within which the crew must be there to beat an enemy's shortest tour."""
    taken: dict[Cells, int] = {}
    for enemy in bridge.enemies if bridge.view.round else ():
        if enemy.tracker.count <= _KNOWN and bridge.hits.worths[enemy.id].has_goal:
            at, turns = enemy.tracker.cells, bridge.turns_in_hand(enemy) + 1
            for stop in min(_tours(bridge.sea, stops, needed, at))[1]:
                turns += _steps(bridge.sea, stop, at)
                taken[stop] = min(turns, taken.get(stop, CUT_OFF))
                at, turns = stop, turns + halt
    return taken


def _tours(sea: Sea, stops: Cells, needed: int, start: Cells) -> list[Tour]:
    """The shortest tour that begins with each of the stops."""
    return [
        (_steps(sea, stop, start) + steps, (stop, *order))
        for stop in map(spot_at, indexes(stops))
        for steps, order in [
            _shortest(sea.original, stop, stops ^ stop, min(needed, MOST_STOPS) - 1)
        ]
    ]


@lru_cache(20_000)
def _shortest(sea: Sea, start: Cells, stops: Cells, needed: int) -> Tour:
    if not (stops and needed):
        return 0, ()
    nearest = sorted((_steps(sea, stop, start), stop) for stop in map(spot_at, indexes(stops)))
    return min(
        (steps + further, (stop, *order))
        for steps, stop in nearest[:_BRANCHES]
        for further, order in [_shortest(sea, stop, stops ^ stop, needed - 1)]
    )


def _steps(sea: Sea, stop: Cells, start: Cells) -> int:
    return steps_to(sea.discs_around(stop), start)
