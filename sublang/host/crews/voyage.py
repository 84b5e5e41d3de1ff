"""The cheapest way through the coming rounds, worked out backwards for all cells at once.

It heeds the route that the boat has, but not the one that it will make. `lookahead` does that.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sublang.host.crews.sea import Sea
from sublang.rules.model.geometry import Cells

_GRAIN = 20  # Costs are whole numbers of so many to the point, so that many cells have the same.
_MISSED = 30  # The turns that it counts for a goal to which no way is left.
_PENNED = 2.0  # The cost of ending up outside the largest body of open water.

Tolls = list[tuple[Cells, float]]  # Each cell of water stands once.
_Costs = list[tuple[int, Cells]]  # The cheapest first. No cell stands twice.


class Round(NamedTuple):
    """What a coming round holds for a boat."""

    closed: Cells
    entering: Tolls
    staying: Tolls  # At its end.


class Goal(NamedTuple):
    cells: list[Cells]  # For each round: where the boat wants to be after its move.
    later: list[Cells]  # The `Sea.ways` to it after the last of these rounds.
    needs_move: bool = False  # Or else a boat that waits there after a surfacing has it too.
    first: int = 0  # The first round in which the boat can be ready for it,
    first_afresh: int = 0  # and that if it surfaces now.


class Helm(NamedTuple):
    free: Cells  # The water that its route and mines leave it,
    afresh: Cells  # and that after a surfacing.
    halt: float  # The cost of a surfacing, apart from its turns.
    turns_lost: int


class Stage(NamedTuple):
    """The costs from one round on, by the cell on which the boat is."""

    before: _Costs  # Before its turn.
    entered: _Costs  # If it moves there.
    after: _Costs  # After its turn.
    surfaced: _Costs  # If it surfaces there, less the halt.
    met: Cells = 0  # Where it meets its goal in this round.


def added_up(water: Cells, amounts: dict[Cells, float], grain: float) -> Tolls:
    """The water in parts, each with the sum of the amounts on its cells, rounded to the grain."""
    parts = [(water, 0.0)]
    for area, amount in amounts.items():
        halves = (((cells & area, x + amount), (cells & ~area, x)) for cells, x in parts)
        parts = [half for pair in halves for half in pair if half[0]] if amount else parts
    by_sum = defaultdict[float, Cells](int)
    for cells, total in parts:
        by_sum[round(total / grain) * grain] |= cells
    return [(cells, total) for total, cells in by_sum.items()]


def cost_at(costs: _Costs, spot: Cells) -> float:
    """The cost of a cell; infinite if it is closed."""
    for cost, cells in costs:
        if cells & spot:
            return cost / _GRAIN
    return float("inf")


class Voyage:
    """Without a goal it only keeps out of harm's way, as it also does once it has met one."""

    def __init__(self, sea: Sea, rounds: list[Round], helm: Helm) -> None:
        self._sea, self._rounds, self._helm = sea, rounds, helm
        self.goal: Goal | None = None
        self.turn = 0.0  # The cost of each turn until it is at its goal.

    def bound_for(self, goal: Goal, turn: float) -> "Voyage":
        voyage = Voyage(self._sea, self._rounds, self._helm)
        voyage.goal, voyage.turn, voyage.safe = goal, turn, self.safe
        return voyage

    @cached_property
    def stages(self) -> list[Stage]:
        """For each round from this one on, if the boat keeps its route until it must surface."""
        goal, free = self.goal, self._helm.free
        if not goal:
            return self._plan(free, self.safe[-1].before, None, self.safe)
        # Beyond the last round, a way that crosses the route takes a surfacing.
        extra = _whole(self._helm.halt + self.turn * self._helm.turns_lost)
        ways = self._sea.ways(goal.later[0] & free, goal.later[-1] & free, free)
        crossing = ((cost + extra, cells) for cost, cells in self.afresh[-1].before)
        beyond = _cheapest([*(() if goal.first > _MISSED else self._by_steps(ways)), *crossing])
        return self._plan(free, beyond, goal.first, self.afresh)

    @cached_property
    def afresh(self) -> list[Stage]:
        """The same for a boat with no route."""
        if not (goal := self.goal):
            return self.safe
        missed = _whole(self.turn * (len(goal.later) + _MISSED)), self._sea.water
        beyond = _cheapest([*self._by_steps(goal.later), missed])
        return self._plan(self._helm.afresh, beyond, goal.first_afresh, None)

    @cached_property
    def safe(self) -> list[Stage]:
        sea = self._sea
        bodies = sea.board.bodies(sea.water & ~self._rounds[-1].closed)
        beyond = [(0, max(bodies, key=int.bit_count, default=0)), (_whole(_PENNED), sea.water)]
        return self._plan(self._helm.afresh, _cheapest(beyond), None, None)

    def _by_steps(self, discs: list[Cells]) -> _Costs:
        return [(steps * _whole(self.turn), disc) for steps, disc in enumerate(discs)]

    def _plan(
        self, free: Cells, beyond: _Costs, first: int | None, afresh: list[Stage] | None
    ) -> list[Stage]:
        """The stages for a boat that can meet its goal from the round `first` on; None for never.

        After a surfacing it goes by `afresh`, or else by these same stages.
        """
        sea, count, halt = self._sea, len(self._rounds), _whole(self._helm.halt)
        stages = [Stage(beyond, beyond, beyond, beyond)] * (count + 1)
        for ahead in reversed(range(count)):
            closed, entering, _ = self._rounds[ahead]
            after = self._settled(ahead, stages[ahead + 1].before, first, has_moved=True)
            entered = [(cost, open) for cost, cells in after if (open := cells & free & ~closed)]
            entered = _with_tolls(entered, entering)
            back = min(ahead + self._helm.turns_lost, count)
            surfaced = (afresh or stages)[back].before
            for waited in reversed(range(ahead, back)):
                surfaced = self._settled(waited, surfaced, first, has_moved=False)
            if first is not None and (unseen := ahead + self._helm.turns_lost - back):
                surfaced = [(c + unseen * _whole(self.turn), cells) for c, cells in surfaced]
            moving = [(cost, sea.beside(cells)) for cost, cells in entered]
            before = _cheapest([*moving, *((cost + halt, cells) for cost, cells in surfaced)])
            is_ready = first is not None and ahead >= first
            met = self.goal.cells[ahead] if self.goal and is_ready else 0
            stages[ahead] = Stage(before, entered, after, surfaced, met)
        return stages

    def _settled(self, ahead: int, then: _Costs, first: int | None, has_moved: bool) -> _Costs:
        """The costs before a round's end, from those after it."""
        if first is not None and (goal := self.goal):
            turn = _whole(self.turn)
            then = [(cost + turn, cells) for cost, cells in then]
            if ahead >= first and goal.cells[ahead] and (has_moved or not goal.needs_move):
                met = [(c, cells & goal.cells[ahead]) for c, cells in self.safe[ahead + 1].before]
                then = _cheapest([*met, *then])
        return _with_tolls(then, self._rounds[ahead].staying)


def _whole(cost: float) -> int:
    return round(cost * _GRAIN)


def _with_tolls(costs: _Costs, tolls: Tolls) -> _Costs:
    if len(tolls) < 2:  # What is the same on all cells decides nothing.
        return costs
    dues = [(_whole(toll), area) for area, toll in tolls]
    return _cheapest(
        [(c + due, both) for due, area in dues for c, x in costs if (both := x & area)]
    )


def _cheapest(offers: Iterable[tuple[int, Cells]]) -> _Costs:
    """Each cell at the lowest cost at which it is offered."""
    costs: dict[int, Cells] = {}
    left = -1
    for cost, cells in sorted(offers):
        if cells := cells & left:
            costs[cost], left = costs.get(cost, 0) | cells, left ^ cells
    return list(costs.items())
