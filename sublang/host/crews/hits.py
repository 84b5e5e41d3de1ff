"""What the events of a hit or a provocation bring both boats, found by the referee's tries."""

from functools import lru_cache
from typing import NamedTuple

from sublang.host.crews.almanac import Scene
from sublang.host.crews.fates import Fates
from sublang.host.crews.rulebook import Line, Rulebook
from sublang.host.crews.track_worth import MARK, SYMBOL, TrackWorth
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.scenario import Team
from sublang.rules.model.steps import RevealKind
from sublang.rules.referee.event_rules.occasions import Occasion
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.outcomes import Damaged, Jumped, Repaired, Revealed
from sublang.rules.referee.position import Boat, Position

_WIN = 20.0
_MENDING = 0.7


class Party(NamedTuple):
    """As much of a boat as the events of a hit can ask about."""

    team: str
    tracks: tuple[tuple[str, int], ...]
    damage: int
    carries: str | None


class Change(NamedTuple):
    """What the events of a hit do to one boat."""

    damage: int = 0
    gain: float = 0.0  # In tracks, gauges, breakdowns and repairs.
    reveals: tuple[RevealKind, ...] = ()
    jumps_to: str | None = None


class Hits:
    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._fates = Fates(rules.mode)
        self._position = Position(rules.mode, self._fates)
        self.worths = {team.id: TrackWorth(rules, team) for team in rules.mode.teams}
        self.changes = lru_cache(4096)(self._changes)
        self.pose = lru_cache(64)(self._pose)

    def lines(self, system: str) -> list[Line]:
        """The effects that a hit by this weapon may have."""
        hit, rules = Cue(struck_by=frozenset({system})), self._rules
        return [line for line in rules.lines if sets_off(rules.mode, line.event, hit)]

    def exile(self) -> Cells:
        """The cell to which hits make boats jump; none unless it is always the same."""
        rules, cells = self._rules, 0
        for event, effect, _ in rules.jumps:
            if not effect.attacker and sets_off(rules.mode, event, Cue(struck_by=None)):
                cells |= rules.ever_on(effect.marker)
        return cells if cells.bit_count() == 1 else 0

    def bonus(self, team: Team, system: str) -> float:
        """The rough worth, as damage, of what events may add to a hit by a team's weapon."""
        bonus, enemies = 0.0, self._rules.mode.enemies(team)
        for _, effect, conditions in self.lines(system):
            if effect.attacker:
                worths = [self.worths[team.id].of_effect(effect)]
            else:
                worths = [-self.worths[enemy.id].of_effect(effect) for enemy in enemies]
            bonus += max([0.0, *worths]) / (2 if conditions else 1)
        return bonus

    def _pose(self, under: tuple[str, ...]) -> tuple[Scene, Cells]:
        """A scene and a cell that stand for all on which a boat is on just these markers."""
        spot, rules = lowest_cell(self._rules.water), self._rules
        names = (marker.id for marker in rules.mode.map.markers)
        marks = ((name, rules.ever_on(name) & ~spot | spot * (name in under)) for name in names)
        return Scene(0, tuple(marks), (), ()), spot

    def _changes(
        self, cue: Cue, attacker: Party, victim: Party, scene: Scene, spot: Cells
    ) -> list[tuple[float, tuple[Change, Change]]]:
        """The changes to attacker and victim, which may be one boat, each pair after its odds.

        The cue is the victim's, and the spot its cell.
        """
        position, hit_by = self._position, attacker.team if cue.is_hit else None

        def trial() -> tuple[Change, Change]:
            one, other = self._set_up(attacker, spot), self._set_up(victim, spot)
            scene.stage(position, one)
            before, tracks = (self._standing(one), self._standing(other)), dict(other.tracks)
            events = self._rules.set_off_by(cue)
            run_events(position, [Occasion(event, other, hit_by) for event in events])
            recoil = self._change(one, before[0])
            for track in () if one is other else other.team.tracks:
                # What both share has been counted.
                if track.shared != "no" and one.id in position.mode.sharers(other.team, track):
                    other.tracks[track.id] = tracks[track.id]
            return recoil, self._change(other, before[1])

        return self._fates.weighed(trial)

    def _set_up(self, party: Party, spot: int) -> Boat:
        """The party's boat, with its gauges half full, since they are secret."""
        boat = self._position.boats[party.team]
        boat.tracks, boat.damage, boat.carries = dict(party.tracks), party.damage, party.carries
        boat.charges = {system.gauge_id: (system.gauge + 1) // 2 for system in boat.team.systems}
        boat.spot, boat.route, boat.breakdowns = spot, 0, 0
        return boat

    def _standing(self, boat: Boat) -> float:
        standing = self.worths[boat.id].in_the_long_run(boat.tracks)
        standing += MARK * sum(boat.charges.values()) - SYMBOL * boat.breakdowns.bit_count()
        return standing + _WIN * self.worths[boat.id].verdict(boat.tracks)

    def _change(self, boat: Boat, before: float) -> Change:
        change = Change(gain=self._standing(boat) - before)
        for each in self._position.outcomes:
            if isinstance(each, Damaged) and each.team == boat.id:
                change = change._replace(damage=change.damage + each.amount)
            elif isinstance(each, Repaired) and each.team == boat.id:
                change = change._replace(gain=change.gain + _MENDING * each.amount)
            elif isinstance(each, Revealed) and each.team == boat.id:
                change = change._replace(reveals=(*change.reveals, each.reveals))
            elif isinstance(each, Jumped) and each.team == boat.id:
                change = change._replace(jumps_to=each.marker)
        return change
