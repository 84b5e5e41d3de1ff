"""The order in which to fetch things that are gone once a boat has fetched them."""

from functools import lru_cache
from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.contact import Contact
from sublang.host.crews.sea import Sea, steps_to
from sublang.rules.model.geometry import Cells, indexes, spot_at

_MOST_STOPS = 5
_MOST_WEIGHED = 9  # Of more stops, only the nearest are.
_BRANCHES = 3  # A tour goes on to one of the nearest so many stops.
_KNOWN = 12  # An enemy that may be on more cells is not raced.
_MISSED = 30  # What a stop that is needed, and cannot be had, counts for in turns.
_CACHED = 30_000


class Tour(NamedTuple):
    turns: int
    first: Cells  # Its first stop.


class Racer(NamedTuple):
    at: Cells
    needed: int


def best_tour(bridge: Bridge, stops: Cells, progress: float, start: Cells, halt: int) -> Tour:
    """The shortest tour from `start`, or the one that does best in a race with a known enemy.

    Each stop brings so much `progress` towards the goal, and takes `halt` turns.
    """
    sea = bridge.sea.original
    if stops.bit_count() > _MOST_WEIGHED:
        stops = sum(stop for _, stop in _nearest(sea, start, stops)[:_MOST_WEIGHED])

    def needed(contact: Contact) -> int:
        worth = bridge.hits.worths[contact.id]
        tracks = bridge.boat.tracks if contact is bridge.own else contact.tracks
        missing = (worth.most_progress - worth.progress(tracks)) / progress
        return min(max(round(missing), 1), _MOST_STOPS)

    own = Racer(start, needed(bridge.own))
    tours = sorted(
        Tour(steps + halt + _shortest(sea, Racer(stop, own.needed - 1), stops ^ stop, halt), stop)
        for steps, stop in _nearest(sea, start, stops)[: _BRANCHES + 1]
    )
    rivals = [e for e in bridge.enemies if bridge.hits.worths[e.id].has_goal]
    if not (rivals := [each for each in rivals if each.tracker.count <= _KNOWN]):
        return tours[0]
    enemy = min(rivals, key=needed)
    rival, wait = Racer(enemy.tracker.cells, needed(enemy)), bridge.turns_in_hand(enemy)
    wait = wait * max(halt, bridge.turns_lost) // bridge.turns_lost  # On the scale of `halt`.

    def lead(tour: Tour) -> int:
        steps, stop = _steps(sea, tour.first, start), tour.first
        if steps > wait + _steps(sea, stop, rival.at) + 1:
            return -_MISSED * _MOST_STOPS
        after = Racer(stop, own.needed - 1)
        return _lead(sea, after, rival, wait - steps - halt, stops ^ stop, halt)

    return max(tours, key=lead)


@lru_cache(_CACHED)
def _lead(sea: Sea, one: Racer, other: Racer, start: int, stops: Cells, halt: int) -> int:
    """The turns by which one boat finishes before another, if it is free `start` turns sooner.

    Whichever is free first takes its best stop among those where it cannot be forestalled.
    """
    if not (one.needed and other.needed and stops):
        return start + _shortest(sea, other, stops, halt) - _shortest(sea, one, stops, halt)
    if start < 0:
        return -_lead(sea, other, one, -start, stops, halt)
    nearest = _nearest(sea, one.at, stops)
    safe = [(n, stop) for n, stop in nearest if n <= start + _steps(sea, stop, other.at)]
    if not safe:
        steps, stop = _nearest(sea, other.at, stops)[0]
        rival = Racer(stop, other.needed - 1)
        return _lead(sea, one, rival, start + steps + halt, stops ^ stop, halt)
    return max(
        _lead(sea, Racer(stop, one.needed - 1), other, start - steps - halt, stops ^ stop, halt)
        for steps, stop in safe[: _BRANCHES - 1]
    )


@lru_cache(_CACHED)
def _shortest(sea: Sea, racer: Racer, stops: Cells, halt: int) -> int:
    """The turns that a boat takes for the stops that it needs, if it has the sea to itself."""
    if not (stops and racer.needed):
        return _MISSED * racer.needed
    return halt + min(
        steps + _shortest(sea, Racer(stop, racer.needed - 1), stops ^ stop, halt)
        for steps, stop in _nearest(sea, racer.at, stops)[:_BRANCHES]
    )


@lru_cache(_CACHED // 10)
def _nearest(sea: Sea, start: Cells, stops: Cells) -> list[tuple[int, Cells]]:
    """The steps to each stop, with the stop, nearest first. Of many, the far are left out."""
    if stops.bit_count() > _MOST_WEIGHED:
        discs = sea.discs(start, sea.water, stops)
        stops &= next((d for d in discs if (d & stops).bit_count() >= _MOST_WEIGHED), stops)
    spots = map(spot_at, indexes(stops, 2 * _MOST_WEIGHED))
    return sorted((_steps(sea, stop, start), stop) for stop in spots)


@lru_cache(_CACHED // 10)
def _steps(sea: Sea, stop: Cells, start: Cells) -> int:
    return steps_to(sea.discs_around(stop), start)
