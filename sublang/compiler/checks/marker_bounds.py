"""Where a mode's markers can ever lie, and where they stay: bounds that no game exceeds."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from sublang.rules.model.event_rules import Effect
from sublang.rules.model.event_traits import EXTENDING, PLACING, WITHDRAWING
from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Mode, System, Team
from sublang.rules.model.vocabulary import WEAPONS


class MarkerBounds:
    """The cells of each marker, if every effect of every event could run at any time."""

    def __init__(self, mode: Mode) -> None:
        self.mode, self.placed = mode, mode.placed_markers
        effects = {effect for event in mode.events for effect in event.effects}
        self._lies: dict[str | None, Cells] = defaultdict(int)
        self._lies.update((marker.id, marker.cells) for marker in mode.map.markers)
        self._extend([each for each in effects if each.kind in EXTENDING])
        # The markers that no boat is ever on: they block, and never come to one.
        self.solid = {x.id for x in mode.map.markers if x.blocks and x.id not in self.placed}
        self.removed = {each.marker for each in effects if each.kind in WITHDRAWING}
        self.fairway = mode.fairway

    def _extend(self, effects: list[Effect]) -> None:
        water, lies, before = self.mode.map.board.water, self._lies, None
        while lies != before:
            before = dict(lies)
            for effect in effects:
                if effect.other_marker and effect.traits.sign > 0:
                    lies[effect.marker] |= lies[effect.other_marker]
                elif effect.kind in PLACING or lies[effect.marker]:
                    lies[effect.marker] = water

    def lies(self, marker: str | None) -> Cells:
        """The cells on which a marker may ever lie."""
        return self._lies[marker]

    def stays(self, marker: str | None) -> Cells:
        """The cells on which a marker lies all through every game."""
        return 0 if marker in self.removed else self.mode.map.marked(marker)

    def under_boats(self, marker: str | None) -> Cells:
        """The cells on which a boat may ever be on a marker."""
        return 0 if marker in self.solid else self._lies[marker] & self.fairway.water

    def targets(self, team: Team, waters: Cells) -> Cells:
        """The cells that a boat's steps may ever hit directly, while it keeps to `waters`."""
        board, cells = self.mode.map.board, 0
        for weapon in (each for each in team.systems if each.action in WEAPONS):
            if weapon.blast == "cross" or "detonate" in (weapon.on_mine, weapon.splash_on_mine):
                return board.water
            cells |= self._aims(board, weapon, waters)
            if cells == board.water:
                break
        return cells

    def _aims(self, board: Board, weapon: System, waters: Cells) -> Cells:
        if weapon.aim_marker:
            return self.lies(weapon.aim_marker)
        rings: Iterable[Cells] = [board.water]
        if weapon.aim == "path":
            rings = islice(board.spread(waters, board.water), weapon.range)
        elif weapon.aim in ("distance", "line", "around"):
            steps = 2 if weapon.aim == "around" else weapon.range  # A diagonal is two steps.
            rings = islice(board.spread(waters, board.everything), steps)
        return (waters | sum(rings)) & board.water
