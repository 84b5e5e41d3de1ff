"""What the boxes of each track are worth to a team, where a point of damage to an enemy is 1."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from sublang.host.crews.rulebook import Rulebook
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.event_rules import Cost, Effect
from sublang.rules.model.event_traits import DAMAGING, GAINING
from sublang.rules.model.scenario import After, Have, LoseAt, Team

GAME = 9.0  # The worth of all the boxes that a goal needs.
_LEAST, _MOST = 1.5, 5.0  # The bounds on the worth of one gain towards a goal.
_USE = 0.3  # The worth of being able to pay for a system.
MARK = 0.12  # The worth of a mark on a gauge.
SYMBOL = 0.3  # The harm of a breakdown that the Engineer did not choose.
_UPSET = 0.4  # The harm of being revealed or made to jump.


class Stake(NamedTuple):
    track: str
    boxes: int  # Those beyond count for nothing.
    each: float


class TrackWorth:
    def __init__(self, rules: Rulebook, team: Team, *, heeds_goals: bool = True) -> None:
        self._rules, self._team = rules, team
        self._goals = self._stakes_in_goals() if heeds_goals else []
        self._towards_goals, self.has_goal = self._goals, bool(self._goals)
        for _ in team.tracks:  # Each time follows one more link of a chain: key, flag, points.
            before, self._towards_goals = self._towards_goals, self._goals + self._stakes_in_means()
            if before == self._towards_goals:
                break
        costs = [system.costs for system in team.systems if system.costs]
        prices = [Stake(track, amount, _USE / max(amount, 1)) for track, amount in costs]
        self._wins = _wins(rules, team, team.id, *team.allies) if heeds_goals else []
        self._losses = _losses(rules, team) if heeds_goals else []
        self._perils = self._stakes_in_losses()
        prices += self._perils
        self._stakes = self._towards_goals + prices
        self._timed: list[Stake] = []  # In tracks that do harm, or keep it off, as time passes.
        for _ in team.tracks:
            others, timed = self._stakes_in_side_effects()
            if (stakes := self._towards_goals + prices + others, timed) == (
                self._stakes,
                self._timed,
            ):
                break
            self._stakes, self._timed = stakes, timed
        self.most_progress = self.progress({track.id: track.max for track in team.tracks})

    def of(self, tracks: Mapping[str, int]) -> float:
        return _sum(self._stakes, tracks)

    def in_the_long_run(self, tracks: Mapping[str, int]) -> float:
        """`of`, with the harm that these tracks bring as time passes."""
        return _sum(self._stakes + self._timed, tracks)

    def verdict(self, tracks: Mapping[str, int]) -> int:
        """1 if these tracks win the game, -1 if they lose it, or else 0."""
        is_won = is_lost = False
        for track, amount in self._wins:
            is_won |= tracks[track] >= amount
        for track, amount in self._losses:
            is_lost |= tracks[track] >= amount
        return is_won - is_lost if self._rules.has_enemies or not is_won else 1

    def towards_goals(self) -> set[str]:
        """The tracks that are a goal or a means to one."""
        return {stake.track for stake in self._towards_goals}

    def decisive(self) -> set[str]:
        """Those tracks, and the ones that lose the game."""
        return self.towards_goals() | {stake.track for stake in self._perils}

    def of_effect(self, effect: Effect) -> float:
        """About what an effect is worth to the boat that it changes."""
        changes, sign = effect.traits.changes, effect.traits.sign
        match changes:
            case "hull":
                return sign * min(effect.amount or 0, self._team.hull)
            case "track":
                stakes = [s for s in self._stakes + self._timed if s.track == effect.track]
                return sign * sum(s.each * min(effect.amount or s.boxes, s.boxes) for s in stakes)
            case "gauge":
                return sign * MARK * min(effect.amount or 3, 3)
            case "sheet":
                return sign * SYMBOL
            case "secrecy" | "cell":
                return -_UPSET
            case "map" | "marker":
                return 0.0
            case _:
                assert_never(changes)

    def progress(self, tracks: Mapping[str, int]) -> float:
        """The team's progress towards its goals on tracks: about 1 for a game that is won."""
        return _sum(self._towards_goals, tracks) / GAME

    def peril(self, tracks: Mapping[str, int]) -> float:
        """The same as `progress`, towards losing the game on tracks."""
        return -_sum(self._perils, tracks) / GAME

    def _stakes_in_goals(self) -> list[Stake]:
        rules, ends = self._rules, {track.id: track.max for track in self._team.tracks}
        needs = dict(_wins(rules, self._team, *self._team.allies, self._team.id))
        for line in (line for team in rules.mode.teams for line in team.victory):
            track = self._team.track(line.track) if isinstance(line, After) else None
            if track and track.shared != "all":  # Any team can win by having most.
                needs.setdefault(track.id, track.max)
        return [
            Stake(track, ends[track], self._box(track, n, _LEAST)) for track, n in needs.items()
        ]

    def _stakes_in_losses(self) -> list[Stake]:
        """The stakes in tracks that lose the game, but for one that the team also races on."""
        ends = {track.id: track.max for track in self._team.tracks}
        least = dict(sorted(self._losses, reverse=True))
        return [
            Stake(track, ends[track], -self._box(track, needed, 0.0))
            for track, needed in least.items()
            if not any(track == won and amount < needed for won, amount in self._wins)
        ]

    def _box(self, track: str, needed: int, least: float) -> float:
        """The worth of each box of a track on which so many decide the game."""
        lines = self._rules.doing(GAINING)
        gain = max(min([e.amount or needed for _, e, _ in lines if e.track == track], default=1), 1)
        return min(max(GAME * gain / max(needed, 1), least), _MOST) / gain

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

    def _stakes_in_side_effects(self) -> tuple[list[Stake], list[Stake]]:
        """The stakes in the other tracks that events ask for; apart, those in timed harm."""
        rules, ends = self._rules, {track.id: track.max for track in self._team.tracks}
        known = self.towards_goals()
        found: dict[tuple[bool, str, int], float] = {}
        for event, effect, conditions in rules.lines:
            asked = [c for c in conditions if c.track in ends and c.track not in known]
            if not asked or effect.attacker or not rules.may_hold(conditions, self._team.id):
                continue
            is_timed = effect.kind in DAMAGING and any(
                when.traits.met_by in ("period", "one-round") or when.traits.steps == ("move",)
                for when in event.when
            )
            worth = self.of_effect(effect) / len(asked) / (1 if is_timed else 2)
            for each in asked:
                if each.track and each.track != effect.track:
                    # A supply that keeps harm off is worth having beyond its last box.
                    boxes = ends[each.track] if each.unless and is_timed else each.amount
                    key = is_timed, each.track, max(boxes, 1)
                    found[key] = found.get(key, 0.0) + (-worth if each.unless else worth)
        stakes: tuple[list[Stake], list[Stake]] = [], []
        for (is_timed, track, boxes), worth in found.items():
            stakes[is_timed].append(Stake(track, boxes, min(max(worth, -_MOST), _MOST) / boxes))
        return stakes


def _wins(rules: Rulebook, team: Team, *winners: str) -> list[Cost]:
    """The amounts on a team's own tracks with which one of these teams wins."""
    return [
        Cost(line.track, line.amount)
        for winner in filter(None, map(rules.mode.team, winners))
        for line in winner.victory
        if isinstance(line, Have) and _shares(rules, team, line.track, winner)
    ]


def _losses(rules: Rulebook, team: Team) -> list[Cost]:
    """The amounts on a team's own tracks with which its mission is lost, or an enemy wins."""
    lost = [
        Cost(line.track, line.amount)
        for loser in rules.mode.teams
        for line in loser.victory
        if isinstance(line, LoseAt) and _shares(rules, team, line.track, loser)
    ]
    return lost + _wins(rules, team, *(enemy.id for enemy in rules.mode.enemies(team)))


def _shares(rules: Rulebook, team: Team, name: str, other: Team) -> bool:
    track = team.track(name)
    return bool(track and other.id in rules.mode.sharers(team, track))


def _sum(stakes: list[Stake], tracks: Mapping[str, int]) -> float:
    total = 0.0
    for track, boxes, each in stakes:
        total += min(tracks[track], boxes) * each
    return total
