"""The order in which to fetch things that are gone once a boat has fetched them."""

from functools import lru_cache
from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.contact import Contact
from sublang.host.crews.legs import Leg, Pace, pace_of, quickest
from sublang.host.crews.sea import Sea
from sublang.rules.model.geometry import Cells, indexes, spot_at

_MOST_STOPS = 5
_MOST_WEIGHED = 9  # Of more stops, only the nearest are.
_BRANCHES = 3  # A tour goes on to one of the nearest so many stops.
_KNOWN = 12  # An enemy that may be on more cells is not raced.
_MISSED = 30  # What a stop that is needed, and cannot be had, counts for in turns.
_CACHED = 30_000


class Tour(NamedTuple):
    turns: int
    leg: Leg  # To its first stop.
    first: Cells


class Racer(NamedTuple):
    at: Cells
    needed: int
    pace: Pace
    marks: int

    def after(self, leg: Leg, stop: Cells) -> "Racer":
        return Racer(stop, self.needed - 1, self.pace, leg.marks)

    def leg(self, sea: Sea, stop: Cells) -> Leg:
        return quickest(sea, self.pace, self.at, self.marks, stop)


def best_tour(bridge: Bridge, stops: Cells, progress: float, start: Cells, halt: int) -> Tour:
    """The shortest tour from `start`, or the one that does best in a race with a known enemy.

    Each stop brings so much `progress` towards the goal, and takes `halt` turns.
    """
    sea = bridge.sea.original

    def racer(contact: Contact, at: Cells) -> Racer:
        worth = bridge.hits.worths[contact.id]
        tracks = bridge.boat.tracks if contact is bridge.own else contact.tracks
        missing = (worth.most_progress - worth.progress(tracks)) / progress
        return Racer(at, min(max(round(missing), 1), _MOST_STOPS), *pace_of(bridge, contact))

    own = racer(bridge.own, start)
    nearest = _nearest(sea, own, stops)[:_MOST_WEIGHED]
    stops = sum(stop for _, stop in nearest)
    tours = sorted(
        Tour(leg.turns + halt + _shortest(sea, own.after(leg, stop), stops ^ stop, halt), leg, stop)
        for leg, stop in nearest[: _BRANCHES + 1]
    )
    rivals = [e for e in bridge.enemies if bridge.hits.worths[e.id].has_goal]
    if not (rivals := [each for each in rivals if each.tracker.count <= _KNOWN]):
        return tours[0]
    enemy = min(rivals, key=lambda each: racer(each, 0).needed)
    rival, wait = racer(enemy, enemy.tracker.cells), bridge.turns_in_hand(enemy)

    def lead(tour: Tour) -> float:
        _, leg, stop = tour
        if leg.turns > wait + rival.leg(sea, stop).turns + 1:
            return -_MISSED * _MOST_STOPS
        start = wait + 0.5 - leg.turns - halt  # Half a turn, since it plays next.
        return _lead(sea, own.after(leg, stop), rival, start, stops ^ stop, halt)

    return max(tours, key=lead)


@lru_cache(_CACHED)
def _lead(sea: Sea, one: Racer, other: Racer, start: float, stops: Cells, halt: int) -> float:
    """The turns by which one boat finishes before another, if it is free `start` turns sooner.

    Whichever is free first takes its best stop among those where it cannot be forestalled.
    """
    if not (one.needed and other.needed and stops):
        return start + _shortest(sea, other, stops, halt) - _shortest(sea, one, stops, halt)
    if start < 0:
        return -_lead(sea, other, one, -start, stops, halt)
    nearest = _nearest(sea, one, stops)
    safe = [(leg, stop) for leg, stop in nearest if leg.turns < start + other.leg(sea, stop).turns]
    if not safe:
        leg, stop = _nearest(sea, other, stops)[0]
        return _lead(sea, one, other.after(leg, stop), start + leg.turns + halt, stops ^ stop, halt)
    return max(
        _lead(sea, one.after(leg, stop), other, start - leg.turns - halt, stops ^ stop, halt)
        for leg, stop in safe[: _BRANCHES - 1]
    )


@lru_cache(_CACHED)
def _shortest(sea: Sea, racer: Racer, stops: Cells, halt: int) -> int:
    """The turns that a boat takes for the stops that it needs, if it has the sea to itself."""
    if not (stops and racer.needed):
        return _MISSED * racer.needed
    return halt + min(
        leg.turns + _shortest(sea, racer.after(leg, stop), stops ^ stop, halt)
        for leg, stop in _nearest(sea, racer, stops)[:_BRANCHES]
    )


@lru_cache(_CACHED // 10)
def _nearest(sea: Sea, racer: Racer, stops: Cells) -> list[tuple[Leg, Cells]]:
    """The leg to each stop, with the stop, nearest first. Of many, the far are left out."""
    if stops.bit_count() > _MOST_WEIGHED:
        discs = sea.discs(racer.at, sea.water, stops)
        stops &= next((d for d in discs if (d & stops).bit_count() >= _MOST_WEIGHED), stops)
    spots = map(spot_at, indexes(stops, 2 * _MOST_WEIGHED))
    legs = [(racer.leg(sea, stop), stop) for stop in spots]
    return sorted(legs, key=lambda each: (each[0].turns, -each[0].marks))
