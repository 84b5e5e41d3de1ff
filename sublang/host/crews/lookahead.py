"""The cost of the moves that would follow a course: their marks, detours and what they betray."""

from math import inf
from operator import itemgetter
from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.engineer import Needs
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.crews.tracking import Prospect
from sublang.host.crews.voyage import Stage, cost_at
from sublang.rules.model.geometry import Cells
from sublang.rules.model.vocabulary import DASHES
from sublang.rules.referee.sheet import Symbols

_COST = itemgetter(0)
_SPRINT = 0.45  # The share of what a dash saves now that it would not save later.
_JAMMED = 2.0  # The cost of being at the goal with the system that it takes blocked.
_FADING = 0.85  # Each move counts for this much of the one before.


class Way(NamedTuple):
    """The way to what the boat makes for."""

    discs: list[Cells]  # The `Sea.discs` around it, through the water that is free now.
    afresh: list[Cells]  # Those after a surfacing.
    turn: float  # The cost of each turn that is lost on the way.
    is_lasting: bool  # It gains for as long as it is there, and not just once.
    gains_at_rest: bool  # It also gains there while it waits after a surfacing.


NO_WAY = Way([0], [0], 0.0, is_lasting=False, gains_at_rest=False)

# A line of moves: its cost, which opening it has, and then the boat's cell, the free water, the
# breakdowns, what others know of its cell, and its steps along the way.
_Line = tuple[float, int, Cells, Cells, Symbols, Prospect, int]


class Lookahead:
    """A beam search over courses and marks, for one decision."""

    def __init__(self, bridge: Bridge, needs: Needs, way: Way) -> None:
        style = bridge.style
        self._bridge, self._way = bridge, way
        self._weights = [style.foresight * each for each in (bridge.wear, *needs)]
        self._needed = bridge.errand_gear.blockers if bridge.errand_gear else 0
        self._overload = style.thrift * bridge.loss(1)
        self._exposure = style.vagueness * bridge.frailty
        self._halt = style.halt + style.tempo * bridge.turns_lost
        self._ice = style.thrift * bridge.loss(bridge.team.surfacing.damage)

    def after_move(
        self, openings: list[tuple[float, Symbols]], spot: Cells, free: Cells, known: Prospect
    ) -> tuple[float, int]:
        """The cost of the best line from a cell, and the index of the opening that it takes.

        An opening is a cost so far, with the breakdowns that the boat then has.
        """
        steps = steps_to(self._way.discs, spot)
        free |= self._bridge.sea.blocked & self._bridge.clear_water()  # The stages know when.
        lines = [
            (cost, n, spot, free & ~spot, sheet, known, steps)
            for n, (cost, sheet) in enumerate(openings)
        ]
        voyage = self._bridge.voyage
        return self._search(lines, self._way.discs, voyage.stages[1:-1] if voyage else [])

    def after_surfacing(self, known: Prospect) -> float:
        bridge, discs = self._bridge, self._way.afresh
        spot, mined = bridge.boat.spot, bridge.boat.mined if bridge.sea.mines_block else 0
        line = 0.0, 0, spot, bridge.sea.water & ~(spot | mined), 0, known, steps_to(discs, spot)
        stages = bridge.voyage.afresh[bridge.turns_lost : -1] if bridge.voyage else []
        return self._search([line], discs, stages)[0]

    def sprints(self, spot: Cells, free: Cells) -> list[tuple[float, Gear]]:
        """Each dash that needs at most this move's mark, with the worth of the steps it saves."""
        bridge, discs, found = self._bridge, self._way.discs, []
        if (steps := steps_to(discs, spot)) == CUT_OFF:
            return []
        for gear in bridge.own.aboard:
            if gear.action in DASHES and bridge.is_loaded(gear):
                saved = 0
                for _, clear, left, right in bridge.sea.headings.values():
                    at, run = spot, 0
                    while run < min(steps, gear.system.range or steps) and (
                        at := (at & clear) << left >> right & free & discs[steps - run - 1]
                    ):
                        run += 1
                    saved = max(saved, run)
                found.append((_SPRINT * self._way.turn * saved, gear))
        return found

    def _search(
        self, lines: list[_Line], discs: list[Cells], stages: list[Stage]
    ) -> tuple[float, int]:
        """`stages` are those of the voyage, if there is one, from the first of these moves on."""
        bridge, way = self._bridge, self._way
        ends: list[tuple[float, int]] = []
        weights = [_FADING]
        for _ in range(bridge.style.moves_ahead - 2):
            weights.append(weights[-1] * _FADING)
        for ahead, weight in enumerate(weights):
            later = 0.0
            for each in weights[ahead:]:
                later += each
            lines.sort(key=_COST)
            stage = stages[ahead] if ahead < len(stages) else None
            following: list[_Line] = []
            for line in lines[: bridge.style.lines_kept]:
                cost, opening, spot, _, _, known, steps = line
                if not (steps or way.is_lasting):
                    ends.append((cost, opening))
                    continue
                halt = self._halt + (0 if spot & bridge.own.safe else self._ice)
                if steps or not way.gains_at_rest:
                    halt += way.turn * bridge.turns_lost
                if stage:
                    halt += cost_at(stage.surfaced, spot) - cost_at(stage.before, spot)
                exposure = self._exposure * bridge.exposure(known.cells)
                ends.append((cost + weight * halt + later * exposure, opening))
                self._extend(line, weight, exposure, discs, stage, following)
            lines = following
        return min([*ends, min(lines, key=_COST)[:2]] if lines else ends)

    def _extend(
        self,
        line: _Line,
        weight: float,
        exposure: float,
        discs: list[Cells],
        stage: Stage | None,
        best: list[_Line],
    ) -> None:
        """Adds each move and mark that can follow a line, if it is among the `best`.

        `exposure` is the cost of what is known of the boat now, which a move seldom lessens.
        """
        so_far, opening, spot, free, sheet, known, steps = line
        bridge, turn = self._bridge, self._way.turn
        sea, kept = bridge.sea, bridge.style.lines_kept
        nearer = discs[min(steps, len(discs)) - 1 if steps else 0]
        for heading in sea.headings.values():
            direction, clear, left, right = heading
            if not (to := (spot & clear) << left >> right & free):
                continue
            cost = 0.0
            if stage:  # What the move loses against the voyage's best.
                cost += cost_at(stage.entered, to) - cost_at(stage.before, spot)
            elif to & sea.harmful:
                cost += bridge.style.thrift * bridge.loss(sea.harm_at(to))
            rest = free ^ to if sea.route_blocks else free | spot
            if to & sea.flowing:
                to = sea.carried(to, free)
                rest &= ~to
            if to & nearer:
                to_go = steps and steps - 1
            elif steps < CUT_OFF:
                to_go = steps + 1
                cost += 2 * turn if steps else turn
            else:
                to_go = steps
            limit = (best[-1][0] - so_far) / weight if len(best) == kept else inf
            if cost + exposure >= limit:
                continue
            marks = self._marks(sheet, direction)
            if cost + exposure + marks[0][0] >= limit:
                continue
            moved = known.after(heading)
            cost += self._exposure * bridge.exposure(moved.cells)
            for strain, breakdowns in marks[:kept]:
                if stage and to & stage.met and breakdowns & self._needed:
                    strain += _JAMMED
                if cost + strain < limit:
                    total = so_far + weight * (cost + strain)
                    best.append((total, opening, to, rest, breakdowns, moved, to_go))
            best.sort(key=_COST)
            del best[kept:]

    def _marks(self, sheet: Symbols, direction: str) -> list[tuple[float, Symbols]]:
        """The cost of each mark open to a move, with the sheet after it; the cheapest first."""
        for_wear, for_red, for_green, for_yellow = self._weights
        found = []
        for _, breakdowns, damage, strain in self._bridge.engineer.marks(sheet, direction):
            wear, red, green, yellow, _ = strain
            cost = wear * for_wear + red * for_red + green * for_green + yellow * for_yellow
            found.append((cost + damage * self._overload, breakdowns))
        found.sort()
        return found
