"""What the boxes of each track are worth to a team, where a point of damage to an enemy is 1."""

from collections.abc import Mapping
from typing import NamedTuple

from sublang.host.crews.rulebook import Rulebook
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.event_rules import Cost
from sublang.rules.model.event_traits import GAINING
from sublang.rules.model.scenario import After, Have, Team

GAME = 9.0  # The worth of all the boxes that a goal needs.
_LEAST, _MOST = 1.5, 5.0  # The bounds on the worth of one gain towards a goal.
_USE = 0.3  # The worth of being able to pay for a system.
_LINKS = 3  # The most links that are followed in a chain such as key, flag, points.


class Stake(NamedTuple):
    track: str
    boxes: int  # Those beyond count for nothing.
    each: float


class TrackWorth:
    def __init__(self, rules: Rulebook, team: Team, *, heeds_goals: bool = True) -> None:
        self._rules, self._team = rules, team
        self._goals = self._stakes_in_goals() if heeds_goals else []
        self._towards_goals, self.has_goal = self._goals, bool(self._goals)
        for _ in range(_LINKS):
            self._towards_goals = self._goals + self._stakes_in_means()
        costs = [system.costs for system in team.systems if system.costs]
        prices = [Stake(track, amount, _USE / max(amount, 1)) for track, amount in costs]
        self._stakes = self._towards_goals + prices

    def of(self, tracks: Mapping[str, int]) -> float:
        return _sum(self._stakes, tracks)

    def progress(self, tracks: Mapping[str, int]) -> float:
        """The team's progress towards its goals on tracks: about 1 for a game that is won."""
        return _sum(self._towards_goals, tracks) / GAME

    def _stakes_in_goals(self) -> list[Stake]:
        rules, ends = self._rules, {track.id: track.max for track in self._team.tracks}
        needs = {line.track: line.amount for line in self._team.victory if isinstance(line, Have)}
        for line in (line for team in rules.mode.teams for line in team.victory):
            if isinstance(line, After) and line.track:  # Any team can win by having most.
                needs.setdefault(line.track, ends[line.track])
        stakes = []
        for track, needed in needs.items():
            gains = [e.amount or needed for _, e, _ in rules.doing(GAINING) if e.track == track]
            gain = max(min(gains, default=1), 1)
            worth = min(max(GAME * gain / max(needed, 1), _LEAST), _MOST)
            stakes.append(Stake(track, ends[track], worth / gain))
        return stakes

    def _stakes_in_means(self) -> list[Stake]:
        """The stakes in tracks that are a means to a goal.

        What an event asks for, or its system costs, is worth half of what the event then gives.
        """
        best: dict[str, Stake] = {}
        for event, effect, conditions in self._rules.doing(GAINING):
            if effect.attacker or not self._rules.may_hold(conditions, self._team.id):
                continue
            gains = [stake for stake in self._towards_goals if stake.track == effect.track]
            given = sum(
                stake.each * min(effect.amount or stake.boxes, stake.boxes) for stake in gains
            )
            needs = [Cost(c.track, c.amount) for c in conditions if c.track and not c.unless]
            for system in self._team.systems:
                if system.costs and sets_off(self._rules.mode, event, Cue(used=system.id)):
                    needs.append(system.costs)
            for need in needs if given else ():
                each = given / 2 / len(needs) / max(need.amount, 1)
                if need.track not in best or each > best[need.track].each:
                    best[need.track] = Stake(need.track, need.amount, each)
        goals = {stake.track for stake in self._goals}
        return [stake for track, stake in best.items() if track not in goals]


def _sum(stakes: list[Stake], tracks: Mapping[str, int]) -> float:
    return sum(min(tracks[track], boxes) * each for track, boxes, each in stakes)
