"""A system with its damage, aim and blast worked out for the crews."""

from functools import lru_cache

from sublang.host.crews.hits import Hits
from sublang.host.crews.sea import Sea
from sublang.rules.model.cues import Cue
from sublang.rules.model.event_traits import LOSING
from sublang.rules.model.geometry import Cells, indexes
from sublang.rules.model.reach import Blast, aim_cells, blast_cells
from sublang.rules.model.scenario import System, Team
from sublang.rules.model.vocabulary import WEAPONS
from sublang.rules.referee.sheet import sheet_of

_CELLS_CACHED = 512
_MOST_BONUS = 3.0
_HARMLESS = 0.01  # The power of a weapon that is only good for shelling markers.
_FEW = 32  # More cells than these are not gone through one by one.


class Gear:
    def __init__(self, sea: Sea, hits: Hits, team: Team, system: System) -> None:
        sheet = sheet_of(team.engineer)
        self.system, self.id, self.action = system, system.id, system.action
        self.gauge, self.gauge_id = system.gauge, system.gauge_id
        self.blockers = sheet.kinds.get(system.blocked_by, 0)
        self.trigger_blockers = sheet.kinds.get(system.trigger_blocked_by, 0)
        self.provocation = Cue(enemy_used=frozenset({system.id}))  # Its use, as enemies meet it.
        cues = Cue(used=system.id), self.provocation
        self.has_use_events = any(map(sea.rules.set_off_by, cues))
        lines = hits.lines(system.id) if system.action in WEAPONS else []
        self.has_hit_events = bool(lines)
        goals = {
            t
            for enemy in sea.rules.mode.enemies(team)
            for t in hits.worths[enemy.id].towards_goals()
        }
        # Its hits can cost an enemy progress towards a goal.
        self.robs = any(
            e.kind in LOSING and e.track in goals and not e.attacker for _, e, _ in lines
        )
        # With events, these are what a hit may be worth at some time. `blows` has it for now.
        hit_bonus = min(hits.bonus(team, system.id), _MOST_BONUS) if lines else 0.0
        self.damage = (system.damage or 0) + hit_bonus
        self.splash = (system.splash or 0) + hit_bonus if system.radius else 0
        self.power = max(self.damage, self.splash)
        if sea.rules.blasted and system.action in WEAPONS:
            self.power = self.power or _HARMLESS
        self.detonates = "detonate" in (system.on_mine, system.splash_on_mine)
        # The other aims are mutual: if a boat on A can aim at B, one on B can aim at A.
        self.aims_from_afar = system.aim in ("anywhere", "marker")
        across = min(2 * (system.radius or 0) + 1, sea.longest)
        is_cross = system.blast == "cross"
        # About how many cells it hits, directly and indirectly.
        self.cells_hit = (
            ((sea.width + sea.board.height) * 3 // 4, 0) if is_cross else (1, across * across - 1)
        )
        # Its damage over all of them, with about 1 for an ordinary mine.
        self.coverage = min(
            (self.damage * self.cells_hit[0] + self.splash * self.cells_hit[1]) / 10, 2
        )
        self._sea = sea
        self.aim = lru_cache(_CELLS_CACHED)(self._aim)
        self.aim_from = lru_cache(_CELLS_CACHED)(self._aim_from)
        self.blast = lru_cache(_CELLS_CACHED)(self._blast)
        self.hitting = lru_cache(_CELLS_CACHED)(self._hitting)
        self.threatening = lru_cache(_CELLS_CACHED)(self._threatening)

    def _aim(self, index: int) -> Cells:
        if self.system.aim_marker in self._sea.rules.placed:
            return self._sea.water
        return aim_cells(self._sea.chart, self.system, self._sea.cells[index]) & self._sea.water

    def _blast(self, index: int) -> Blast:
        """The cells that a blast on this cell hits, which are also those whose blast hits it."""
        direct, indirect = blast_cells(self._sea.board, self.system, self._sea.cells[index])
        return Blast(direct & self._sea.water, indirect & self._sea.water)

    def _threatening(self, index: int) -> tuple[Cells, Cells]:
        """The cells from which a boat could, after a move, hit this one: directly, and at all.

        The second set is an estimate.
        """
        sea, aim = self._sea, self.aim(index)
        if self.aims_from_afar:
            direct, indirect = self.blast(index)
            return sea.water if aim & direct else 0, sea.water if aim & (direct | indirect) else 0
        near = aim if sea.is_move_or_use else sea.grown(aim)
        return near, sea.grown(sea.grown(near)) if self.splash else near

    def _aim_from(self, origins: Cells) -> Cells:
        """The cells that the weapon can be aimed at from any of these, and perhaps more."""
        if self.system.aim == "around":
            return self._sea.squares(origins, 1)
        if self.aims_from_afar:
            return self.aim(0)
        if origins.bit_count() > _FEW:
            return self._sea.squares(origins, self.system.range or self._sea.size)
        cells = 0
        for index in indexes(origins):
            cells |= self.aim(index)
        return cells

    def _hitting(self, cells: Cells) -> Cells:
        """The targets whose blast hits any of these cells, and perhaps more."""
        if self.system.blast == "area":
            return self._sea.squares(cells, self.system.radius or 0) if self.splash else cells
        if cells.bit_count() > _FEW:
            return self._sea.water
        found = 0
        for index in indexes(cells):
            found |= self.blast(index).direct
        return found
