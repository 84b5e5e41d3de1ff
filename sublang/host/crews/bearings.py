"""Where the boat wants to be: at its goal, in an enemy's way, within range, or near open ice."""

from typing import NamedTuple

from sublang.host.crews import errands, passage
from sublang.host.crews.bridge import Bridge, accuracy
from sublang.host.crews.contact import Contact
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.legs import Leg, discs_by_marks, pace_of
from sublang.host.crews.lookahead import NO_WAY, Way
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.crews.tours import Tour
from sublang.host.crews.trials import DASH, MOVE
from sublang.host.crews.voyage import cost_at
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells

_GOAL = 0.45  # The worth of each step nearer to the goal.
_ERRAND = 2.0  # An errand pulls with this times its worth per turn.
_OFF_COURSE = 2.0  # The cost of leaving the course that a hunted boat has planned.
_CLOSING = 0.8  # The pull of a place where a shot can take an enemy's progress.
_DETOUR = 8  # A way that is more turns longer than the shortest is as bad as none.
_FOR_LATER = 0.4  # The share of a pull that is for reaching a stop with a dash well charged.
_GUARD = 0.3
_INTERCEPT = 0.3  # The pull of an enemy that is after an ally.
_ESCORT = 0.12
_SHELTER = 0.9
_SOUND = 0.2  # Up to this wear, a sheet needs no thought of surfacing.


class Pull(NamedTuple):
    """A wish to keep at some distance from a place, and the cost of not doing so."""

    discs: list[Cells]  # The `Sea.discs` around the place.
    least: int  # From `least` to `most` steps away costs nothing.
    most: int
    weight: float  # The cost of each step outside that range.
    limit: int = CUT_OFF  # The most steps that are charged for.


class Bearings:
    """The cost of being on a cell, summed over all that pulls the boat."""

    def __init__(self, bridge: Bridge, free: Cells, wanted: Cells) -> None:
        """`wanted` is the cells whose cost will be asked for."""
        self._bridge, self._free, self._wanted = bridge, free, wanted | bridge.boat.spot
        self._pulls: list[Pull] = []  # These stay after a surfacing.
        self._along_route: list[Pull] = []
        self._after_surfacing = 0.0
        self._by_step: dict[Cue | None, list[Pull]] = {}  # After a move, a dash or neither.
        self.way = NO_WAY
        own = bridge.own
        self._shunned = bridge.sea.harmful
        if voyage := bridge.voyage:
            is_bound = bridge.is_bound
            self._after_surfacing += cost_at(voyage.stages[0].surfaced, bridge.boat.spot)
            if bridge.is_to_surface:
                self._after_surfacing = cost_at(voyage.safe[0].surfaced, bridge.boat.spot) - 1
        else:
            is_bound = bool(bridge.foresight and self._heed_events(bridge.foresight))
            if own.destination:
                is_bound = self._run_for_it() or is_bound
        if not is_bound:
            self._take_station()
        if own.safe and bridge.team.surfacing.damage:
            self._stay_near(own.safe)

    def cost(self, spot: Cells, step: Cue | None) -> float:
        """The cost of being on a cell after a move, a dash or neither."""
        cost = _cost(self._pulls, spot) + _cost(self._along_route, spot)
        if voyage := self._bridge.voyage:
            cost += cost_at(voyage.stages[0].after, spot)
        return cost + _cost(self._by_step[step], spot) if self._by_step else cost

    def cost_of_surfacing(self) -> float:
        return _cost(self._pulls, self._bridge.boat.spot) + self._after_surfacing

    def _around(self, source: Cells) -> list[Cells]:
        sea = self._bridge.sea
        return sea.discs(source, sea.water, self._wanted)

    def _heed_events(self, foresight: Foresight) -> bool:
        """Adds the pulls of perils and errands; True if an errand matters more than the enemy."""
        bridge = self._bridge
        self._shunned |= errands.shunned(foresight)
        if peril := errands.next_peril(bridge, foresight):
            ahead, safe, harm = peril
            discs = bridge.sea.discs(safe & self._free, self._free, self._wanted & self._free)
            self._along_route.append(Pull(discs, 0, ahead, min(harm, 4) / 2, 2))
            self._along_route.append(Pull(discs, 0, ahead - 1, 0.15, 1))
        if not (errand := errands.best_errand(bridge, foresight, bridge.boat.spot)):
            return False
        weight = min(_ERRAND * errand.rate, _GOAL / 2 if bridge.own.destination else _GOAL)
        if errand.forecast.progress > 0 and not bridge.own.destination:
            weight = max(weight, bridge.style.drive)
        cells = errand.cells
        if bridge.anchorage:
            self._pulls.append(Pull([cells | bridge.exile], 1, CUT_OFF, 2 * errand.forecast.gain))
            self._shunned |= cells | bridge.exile
            return self._make_for(bridge.anchorage, weight)
        if errands.is_forestalled(bridge, errand):
            return self._close_in(cells)
        if tour := errands.tour_of(bridge, errand, bridge.boat.spot):
            cells = tour.first
            self._count_dashes(tour, weight)
        if errand.is_to_surface and cells & bridge.boat.spot:
            # It has come for this.
            self._after_surfacing -= weight * (bridge.turns_lost if bridge.style.schemes else 1)
            return True
        return self._make_for(cells, weight, errand) and weight > _GOAL / 2

    def _count_dashes(self, tour: Tour, weight: float) -> None:
        """Adds pulls that count the turns to a tour's first stop, if a dash can save any."""
        bridge, (turns, marks_left) = self._bridge, tour.leg
        pace, marks = pace_of(bridge, bridge.own)
        if not pace.gauge or turns == CUT_OFF:
            return
        steps = steps_to(bridge.sea.discs_around(tour.first), bridge.boat.spot)
        self._after_surfacing -= weight * (steps - turns)
        if pace.blockers & bridge.boat.breakdowns:
            return
        free, most = self._free & ~self._shunned, turns + _DETOUR
        for left, share in ((0, 1 - _FOR_LATER), (marks_left, _FOR_LATER)):
            discs = discs_by_marks(bridge.sea, pace, Leg(most, left), tour.first, free)
            moved = marks + 1 if marks + 1 < pace.gauge else -1
            for step, index in ((MOVE, moved), (DASH, 1), (None, marks)):
                pull = Pull(discs[index], 0, 0, weight * share, most)
                self._by_step.setdefault(step, []).append(pull)

    def _run_for_it(self) -> bool:
        """Adds the pulls on a boat that has a destination; False if no way leads there."""
        bridge, style, goal = self._bridge, self._bridge.style, self._bridge.own.destination
        steps, round = steps_to(bridge.sea.discs_around(goal), bridge.boat.spot), bridge.view.round
        if not bridge.mission.has_time(round, 2 * steps + 4):
            return self._make_for(goal, max(style.drive, _GOAL))
        if first := passage.next_cell(bridge, self._free & ~self._shunned):
            self._along_route.append(Pull([first], 0, 0, _OFF_COURSE, 1))
            self._after_surfacing += _OFF_COURSE
        return self._make_for(goal, _GOAL)

    def _make_for(self, goal: Cells, weight: float, errand: errands.Errand | None = None) -> bool:
        """Adds a pull towards the goal; False if no way leads there."""
        bridge, spot = self._bridge, self._bridge.boat.spot
        sea = bridge.sea
        for avoided in (self._shunned, 0):
            afresh = sea.ways(goal, sea.water & ~avoided | spot, spot)
            if afresh[-1] & spot:
                steps = len(afresh) + bridge.turns_lost
                discs = sea.ways(
                    goal & self._free, self._free & ~avoided, self._wanted & self._free
                )
                is_lasting = False
                if bridge.style.moves_ahead > 1:
                    is_timed = bool(errand and errand.cue.round)
                    is_lasting = is_timed or bool(errand and errand.forecast.repeats)
                    self.way = Way(discs, afresh, weight, is_lasting, is_timed)
                    # The turns that a surfacing loses against a move along the way.
                    steps = max(len(afresh) - 1 - is_lasting, 0) - 1 + bridge.turns_lost
                    steps *= not (is_timed and goal & spot)
                self._after_surfacing += weight * steps
                if not self._by_step:
                    self._along_route.append(Pull(discs, 0, is_lasting, weight, steps + _DETOUR))
                return True
        return False

    def _close_in(self, cells: Cells) -> bool:
        """Adds a pull to within two steps of these cells; False if no way leads there."""
        sea = self._bridge.sea
        return self._make_for(sea.grown(sea.grown(cells)), _CLOSING)

    def _take_station(self) -> None:
        """Adds the pulls that keep the boat at the right distance from its quarry."""
        bridge = self._bridge
        if not (quarry := bridge.quarry()):
            return
        count, urgency = quarry.tracker.count, bridge.urgency
        if quarry.destination:
            self._guard(quarry)
        if count * 3 > bridge.sea.size:
            for ward in bridge.mission.wards:  # The enemy will come to it.
                if ward.hull_left:
                    self._pulls.append(Pull(self._around(ward.tracker.cells), 0, 3, _ESCORT))
            return
        has_loot = bridge.hits.worths[quarry.id].progress(quarry.tracks) > 0
        if has_loot and errands.can_rob(bridge) and self._close_in(quarry.tracker.cells):
            return
        weight = bridge.style.hunt * (0.5 + accuracy(count)) * (1 + 5 * abs(urgency))
        if bridge.mission.wards and urgency > -0.4:
            weight, urgency = _INTERCEPT, 1.0
        elif quarry.destination:
            weight = bridge.style.chase
        spare = bridge.turns_in_hand(quarry)
        if spare:
            weight += bridge.style.pounce
        marks, discs = bridge.boat.charges.get, self._around(quarry.tracker.likely)
        ranges = [
            gear.system.range or 3
            for gear in bridge.own.strikes
            if not gear.aims_from_afar and marks(gear.gauge_id, 0) + 2 + spare >= gear.gauge
        ]
        if urgency < -0.4 or not any(gear.power for gear in bridge.own.aboard):
            self._pulls.append(Pull(discs, 8, CUT_OFF, weight))
        elif ranges:
            edge = bridge.exposure(quarry.tracker.likely)
            edge -= bridge.exposure(bridge.own.tracker.cells)
            weight += bridge.style.edge * max(edge, 0)
            self._pulls.append(Pull(discs, 0, max(max(ranges) - 1, 1), weight))
        else:
            self._pulls.append(Pull(discs, 0, 2 if urgency > 0.4 else 6, weight))

    def _guard(self, runner: Contact) -> None:
        """Adds a pull that keeps the boat nearer to the runner's goal than the runner can be."""
        bridge, goal = self._bridge, runner.destination
        most = max(runner.steps_to_go() - bridge.style.lead, 3)
        if (steps := steps_to(bridge.sea.discs_around(goal), bridge.boat.spot)) == CUT_OFF:
            return
        discs = bridge.sea.discs(goal, self._free, self._wanted & self._free)
        self._along_route.append(Pull(discs, 0, most, _GUARD, max(steps - most, 0) + 6))
        self._after_surfacing += _GUARD * max(steps - most, 0)

    def _stay_near(self, safe: Cells) -> None:
        """Adds a pull towards safe places to surface, which grows as the sheet fills."""
        bridge = self._bridge
        discs = bridge.sea.discs(safe & self._free, self._free, self._wanted & self._free)
        wear = bridge.engineer.strain(bridge.boat.breakdowns).wear
        # Only the difference between courses counts: distance is no reason to break the ice.
        nearest = steps_to(discs, self._wanted & self._free)
        weight = min(_SHELTER * max(wear - _SOUND, 0.05), 0.5) * min(
            bridge.team.surfacing.damage, 2
        )
        self._along_route.append(Pull(discs, 0, nearest, weight, 4))
        if nearest < CUT_OFF or bridge.boat.spot & safe:
            stranded = bridge.loss(bridge.team.surfacing.damage)
            self._along_route.append(Pull(discs, 0, CUT_OFF - 1, min(stranded, 3)))
            if bridge.boat.spot & safe:  # It may not get this chance again.
                self._after_surfacing -= min(stranded, 2) * min(max(wear - _SOUND, 0) * 4, 1.5)


def _cost(pulls: list[Pull], spot: Cells) -> float:
    cost = 0.0
    for discs, least, most, weight, limit in pulls:
        steps = steps_to(discs, spot)
        cost += weight * min(max(steps - most, least - steps, 0), limit)
    return cost
