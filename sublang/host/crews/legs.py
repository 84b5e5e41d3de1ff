"""The turns that the way to a cell takes, for a boat that may dash after a move."""

from functools import lru_cache
from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.contact import Contact
from sublang.host.crews.sea import Sea, steps_to
from sublang.rules.model.geometry import Cells
from sublang.rules.model.vocabulary import DASHES
from sublang.rules.referee.sheet import Symbols

_LONGEST_GAUGE = 8  # A slower dash saves little, and takes long to plan.
_FARTHEST = 40  # The steps beyond which a leg is counted without dashes.


class Pace(NamedTuple):
    """A dash whose gauge every move and dash marks. A boat that plans none has a gauge of 0."""

    gauge: int = 0
    least: int = 0
    most: int = 0
    blockers: Symbols = 0


class Leg(NamedTuple):
    turns: int
    marks: int  # On the dash's gauge, when the boat is there.


def pace_of(bridge: Bridge, contact: Contact) -> tuple[Pace, int]:
    """A boat's dash, with the marks on its gauge: for an enemy, the most that there can be."""
    sea, boat = bridge.sea, bridge.boat
    is_planned = not (sea.is_move_or_use or sea.gates or sea.rules.needs_pilot)
    for gear in contact.aboard if is_planned else ():
        system = gear.system
        is_unlimited = not (system.uses or system.costs or system.only_on)
        if gear.action in DASHES and is_unlimited and 0 < gear.gauge <= _LONGEST_GAUGE:
            most = min(system.range or sea.longest, sea.longest)
            pace = Pace(gear.gauge, system.min_range or 0, most, gear.blockers)
            if contact is bridge.own:
                return pace, min(boat.charge(system), gear.gauge)
            return pace, gear.gauge - min(max(contact.moves_until(gear), 0), gear.gauge)
    return Pace(), 0


def discs_by_marks(sea: Sea, pace: Pace, leg: Leg, stop: Cells, free: Cells) -> list[list[Cells]]:
    """For each count of marks, the cells from which a stop is reached in 0, 1, 2... turns.

    The boat must arrive with the marks of `leg`, and in no more than its turns. The last item is
    for a boat that has just moved, and may dash at once.
    """
    near = [stop * (marks >= leg.marks) for marks in range(pace.gauge + 1)]
    layers = []
    for _ in range(leg.turns + 1):
        ready = near[-1] | _dashing_to(sea, pace, near[1], free)
        layers.append([*near, ready])
        moved = [*near[1:-1], ready, ready]
        near = [cells | sea.beside(to & free) for cells, to in zip(near, moved, strict=True)]
    return [list(discs) for discs in zip(*layers, strict=True)]


def _dashing_to(sea: Sea, pace: Pace, cells: Cells, free: Cells) -> Cells:
    found = 0
    for _, clear, left, right in sea.headings.values():
        line = cells
        for distance in range(1, pace.most + 1):
            line = (line & free & clear) << left >> right
            found |= line if distance >= pace.least else 0
    return found


@lru_cache(20_000)
def quickest(sea: Sea, pace: Pace, start: Cells, marks: int, stop: Cells) -> Leg:
    """The fewest turns to a stop, with the most marks that can then be left."""
    steps = steps_to(sea.discs_around(stop), start)
    if not (pace.gauge and 0 < steps <= _FARTHEST):
        return Leg(steps, marks)
    turns = [steps_to(each[marks], start) for each in _in_open_water(sea, pace, stop)]
    return Leg(turns[0], turns.count(turns[0]) - 1)


@lru_cache(32)
def _in_open_water(sea: Sea, pace: Pace, stop: Cells) -> list[list[list[Cells]]]:
    """The `discs_by_marks` for each count of marks that is to be left."""
    most = min(len(sea.discs_around(stop)), _FARTHEST)
    return [discs_by_marks(sea, pace, Leg(most, n), stop, sea.water) for n in range(pace.gauge + 1)]
