"""Where the boat wants to be: at its goal, in an enemy's way, within range, or near open ice."""

from typing import NamedTuple

from sublang.crews.bridge import Bridge, accuracy
from sublang.crews.listening import Contact
from sublang.crews.sea import steps_to
from sublang.model.geometry import Cells

_GOAL = 0.45  # For each step nearer.
_GUARD = 0.2
_ESCORT = 0.05
_SHELTER = 0.22
_NEVER = 9_999


class Pull(NamedTuple):
    discs: list[Cells]  # Around what pulls.
    least: int  # It is content from so many steps away to so many.
    most: int
    weight: float  # For each step outside that.
    limit: int = _NEVER  # Of the steps that count.


class Bearings:
    def __init__(self, bridge: Bridge, free: Cells, wanted: Cells) -> None:
        """`wanted` is the cells that will be asked about."""
        self._bridge, self._free, self._wanted = bridge, free, wanted | bridge.boat.spot
        self._pulls: list[Pull] = []  # These stay after a surfacing.
        self._along_route: list[Pull] = []
        self._after_surfacing = 0.0
        own = bridge.own
        if not (own.goal | own.harbour and self._make_for(own.goal | own.harbour)):
            self._take_station()
        if own.safe and bridge.team.surfacing.damage:
            self._stay_near(own.safe)

    def cost(self, spot: Cells) -> float:
        return _cost(self._pulls, spot) + _cost(self._along_route, spot)

    def cost_of_surfacing(self) -> float:
        return _cost(self._pulls, self._bridge.boat.spot) + self._after_surfacing

    def _around(self, source: Cells) -> list[Cells]:
        sea = self._bridge.sea
        return sea.discs(source, sea.water, self._wanted)

    def _make_for(self, goal: Cells) -> bool:
        bridge, spot = self._bridge, self._bridge.boat.spot
        sea = bridge.sea
        for avoided in (sea.harmful, 0):
            afresh = sea.discs(goal, sea.water & ~avoided | spot, spot)
            if afresh[-1] & spot:
                steps = len(afresh) + bridge.turns_lost
                self._after_surfacing = _GOAL * steps
                discs = sea.discs(
                    goal & self._free, self._free & ~avoided, self._wanted & self._free
                )
                self._along_route.append(Pull(discs, 0, 0, _GOAL, steps + 8))
                return True
        return False

    def _take_station(self) -> None:
        bridge = self._bridge
        if not (quarry := bridge.quarry()):
            return
        count, urgency = quarry.tracker.count, bridge.urgency
        if goal := quarry.goal | quarry.harbour:
            self._guard(quarry, goal)
        for ally in bridge.allies:
            if ally.goal or ally.harbour:
                self._pulls.append(Pull(self._around(ally.tracker.cells), 0, 3, _ESCORT))
        if count * 3 > bridge.sea.size:
            return
        weight = bridge.style.hunt * (0.5 + accuracy(count)) * (1 + 2 * abs(urgency))
        marks, discs = bridge.boat.charges.get, self._around(quarry.tracker.cells)
        ranges = [
            gear.system.range or 3
            for gear in bridge.own.strikes
            if not gear.aims_from_afar and marks(gear.gauge_id, 0) + 2 >= gear.gauge
        ]
        if urgency < -0.4 or not any(gear.power for gear in bridge.own.aboard):
            self._pulls.append(Pull(discs, 8, _NEVER, weight))
        elif ranges:
            self._pulls.append(Pull(discs, 0, max(max(ranges) - 1, 1), weight))
        else:
            self._pulls.append(Pull(discs, 0, 2 if urgency > 0.4 else 6, weight))

    def _guard(self, runner: Contact, goal: Cells) -> None:
        """It keeps nearer to the goal than the runner can be."""
        sea, cells = self._bridge.sea, runner.tracker.cells
        discs = sea.discs(goal, sea.water, self._wanted | cells)
        lead = next((steps for steps, disc in enumerate(discs) if disc & cells), _NEVER)
        self._pulls.append(Pull(discs, 0, max(lead - 4, 3), _GUARD))

    def _stay_near(self, safe: Cells) -> None:
        """It must reach a safe place to surface before its sheet or its room runs out."""
        bridge = self._bridge
        left = bridge.engineer.moves_left(bridge.boat.breakdowns)
        discs = bridge.sea.discs(safe & self._free, self._free, self._wanted & self._free)
        weight = _SHELTER * min(bridge.team.surfacing.damage, 2)
        self._along_route.append(Pull(discs, 0, min(max(left - 2, 0), 30), weight, 4))


def _cost(pulls: list[Pull], spot: Cells) -> float:
    cost = 0.0
    for discs, least, most, weight, limit in pulls:
        steps = steps_to(discs, spot)
        cost += weight * min(max(steps - most, least - steps, 0), limit)
    return cost
