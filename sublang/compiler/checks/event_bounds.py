"""How far a mode's events can ever get, and what they can give: bounds that no game exceeds."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import NamedTuple, assert_never

from sublang.compiler.checks.marker_bounds import MarkerBounds
from sublang.rules.model.cues import time_of
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Trigger
from sublang.rules.model.event_traits import (
    BLASTS,
    BREAKING,
    DAMAGING,
    ENEMY_DEEDS,
    GAINING,
    HITS,
    JUMPING,
    LOSING,
    PLACING,
    REMOVING,
)
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import After, Mode, System, Team
from sublang.rules.model.vocabulary import WEAPONS

Jumps = tuple[tuple[Cells, Cells], ...]  # From any of these cells, to any of those.
_COUNTED = GAINING | DAMAGING | BREAKING  # The bounds depend on how often these run.


class Run:
    """One event, for one boat that it can be set off for. The sea's has the first team."""

    def __init__(self, event: EventRule, team: Team, when: list[Trigger]) -> None:
        self.event, self.team = event, team
        self.when = when  # Those that can be met.
        self.reached = 0  # The lines before this one can be passed.

    @property
    def is_a_hit(self) -> bool:
        return any(trigger.kind in HITS for trigger in self.when)

    @property
    def needs_an_enemy(self) -> bool:
        return all(each.kind in ENEMY_DEEDS for each in self.when)


class Source(NamedTuple):
    event: EventRule
    effect: Effect
    supply: float  # The cells of a marker that it uses up, which all boats share.


class EventBounds(MarkerBounds):
    """The most that a mode's events can do to each team.

    Each event is followed until a condition that cannot hold, and on when a gain lets it.
    """

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode)
        effects = [effect for event in mode.events for effect in event.effects]
        self._has_jumps = any(each.kind in JUMPING for each in effects)
        systems = [system for team in mode.teams for system in team.systems if mode.events]
        self._weapons = {system.id for system in systems if system.action in WEAPONS}
        self._drained = {each.track for each in effects if each.kind in LOSING}
        self._drained.update(system.costs.track for system in systems if system.costs)
        self._tracks = {(team.id, each.id): each for team in mode.teams for each in team.tracks}
        # By team and track: all that it can gain, and the part that needs no enemy afloat.
        self._gains: dict[tuple[str, str | None], float] = defaultdict(int)
        self._own_gains: dict[tuple[str, str | None], float] = defaultdict(int)
        self.damage: dict[str, float] = defaultdict(int)  # By team, as are the next two.
        self.charged: set[str] = set()
        # By team and track: each event that adds to it, how much, and how often.
        self.sources: dict[tuple[str, str | None], list[Source]] = defaultdict(list)
        self.end = _latest_end(mode)
        self._decks: dict[str | None, tuple[tuple[Trigger, ...], int]]
        self._decks = {deck.id: (deck.when, len(mode.cards(deck.id))) for deck in mode.decks}
        self._used_up: dict[object, float] = defaultdict(int)  # Of a supply that boats share.
        self._targets: dict[str, Cells] = {}
        self._jumps: dict[str, dict[Cells, Cells]] = defaultdict(lambda: defaultdict(int))
        self.runs = [run for team in mode.teams for run in self._runs_of(team)]
        self._waiting: dict[tuple[str, str | None, int], list[Run]] = defaultdict(list)
        self._ready = list(self.runs)
        while self._ready:
            self._advance(self._ready.pop())

    def most(self, team: Team, name: str | None, *, alone: bool = False) -> int:
        """The most that a boat can ever have on a track; `alone`, with no enemy afloat."""
        if (track := self._tracks.get((team.id, name or ""))) is None:
            return 0
        gained = (self._own_gains if alone else self._gains)[team.id, name]
        # A note may tell people to change it.
        return track.max if track.notes else int(min(track.start + gained, track.max))

    def affordable(self, team: Team, system: System) -> float:
        """How many uses all that a boat ever has on the track could pay for."""
        if not (system.costs and (track := team.track(system.costs.track))):
            return inf
        if self.most(team, track.id) < system.costs.amount:
            return 0
        income = inf if track.notes else track.start + self._gains[team.id, track.id]
        return income if income == inf else income // system.costs.amount

    def jumps(self, *teams: Team) -> Jumps:
        return tuple({(start, to) for t in teams for to, start in self._jumps[t.id].items() if to})

    def _runs_of(self, team: Team) -> Iterator[Run]:
        own = {system.id for system in team.systems if not self.mode.is_idle(system)}
        hostile = {system.id for enemy in self.mode.enemies(team) for system in enemy.systems}
        for event in self.mode.events:
            if event.is_of_the_sea and team is not self.mode.teams[0]:
                continue
            if when := [each for each in event.when if self._can_meet(each, team, own, hostile)]:
                yield Run(event, team, when)

    def _can_meet(self, trigger: Trigger, team: Team, own: set[str], hostile: set[str]) -> bool:
        """Whether some game could meet the trigger, given the team's systems and its enemies'."""
        match trigger.traits.met_by:
            case "own-step":
                return not trigger.marker_under or bool(self.under_boats(trigger.marker_under))
            case "own-use":
                return not own.isdisjoint(trigger.systems or ())
            case "explosion":
                return bool(self._weapons if trigger.systems is None else trigger.systems)
            case "own-blast":
                return bool(self.lies(trigger.marker) & self._targets_of(team))
            case "enemy-use":
                return not hostile.isdisjoint(trigger.systems or ())
            case "enemy-surfacing":
                return not self.mode.is_mission
            case "set-up" | "one-round" | "period" | "card":
                return True
            case _:
                assert_never(trigger.traits.met_by)

    def _targets_of(self, team: Team) -> Cells:
        if team.id not in self._targets:
            waters, start = self.fairway.water, self.mode.map.start_cells(team)
            if start and not self._has_jumps:
                waters = self.fairway.connected(start, waters)
            self._targets[team.id] = self.targets(team, waters)
        return self._targets[team.id]

    def _advance(self, run: Run) -> None:
        body = run.event.body
        while run.reached < len(body):
            if isinstance(line := body[run.reached], Effect):
                self._count(run, line)
            elif not self._can_pass(run, line) or self._is_ruled_out(run, line):
                self._waiting[run.team.id, line.track, line.amount].append(run)
                return
            run.reached += 1

    def _gain(self, run: Run, gainer: Team, effect: Effect, times: float) -> None:
        """Adds to the track of the gainer, and of all who share it."""
        if not (track := gainer.track(effect.track)):
            return
        sharers, supply = self.mode.sharers(gainer, track), self._supply(run)
        if supply < inf and not effect.attacker:
            key = frozenset(sharers), run.event.id, run.reached, supply
            times = min(times, supply - self._used_up[key])
            self._used_up[key] += times
        gained = (effect.amount or inf) * times if times else 0
        for team in (each for each in self.mode.teams if each.id in sharers):
            is_on_its_side = run.event.is_of_the_sea or run.team.id in (team.id, *team.allies)
            is_own = is_on_its_side and not (effect.attacker or run.needs_an_enemy)
            before = self.most(team, track.id)
            self._gains[team.id, track.id] += gained
            self._own_gains[team.id, track.id] += gained if is_own else 0
            self.sources[team.id, track.id].append(Source(run.event, effect, supply))
            for amount in range(before + 1, self.most(team, track.id) + 1):
                self._ready += self._waiting.pop((team.id, track.id, amount), ())

    def _can_pass(self, run: Run, line: Condition) -> bool:
        team = run.team
        match line.traits.reads:
            case "marker":
                return line.unless or bool(self.under_boats(line.marker))
            case "crew":
                return (team.id in line.teams) != line.unless
            case "track" if line.unless:
                track = team.track(line.track)
                is_fixed = track and not track.notes and track.id not in self._drained
                return line.amount > (track.start if track and is_fixed else 0)
            case "track":
                return line.amount <= self.most(team, line.track)
            case "hull" if line.unless:
                return line.amount > 0
            case "hull":
                earlier = run.event.body[: run.reached]
                may_be_sunk = any(each.kind in HITS | BLASTS for each in run.when)
                may_be_sunk |= any(isinstance(each, Effect) for each in earlier)
                return line.amount < team.hull + may_be_sunk
            case "time":
                due, spans = time_of(line), map(self._span, run.when)
                return any(first < due if line.unless else due <= last for first, last in spans)
            case "surroundings":
                return line.unless or bool(self.lies(line.marker))
            case "overlap" if line.unless:
                return not self.stays(line.marker) & self.stays(line.other_marker)
            case "overlap":
                return bool(self.lies(line.marker) & self.lies(line.other_marker))
            case "die":
                return line.amount > 1 or not line.unless
            case _:
                assert_never(line.traits.reads)

    def _span(self, trigger: Trigger) -> tuple[float, float]:
        """The fewest and the most turns or minutes that have ended when the trigger is met."""
        match trigger.traits.met_by:
            case "set-up" | "one-round":
                return time_of(trigger), time_of(trigger)
            case "period":
                return time_of(trigger), max(self.end or inf, time_of(trigger))
            case "card":
                firsts, lasts = zip(*map(self._span, self._decks[trigger.deck][0]), strict=True)
                return min(firsts), max(lasts)
            case (
                "own-step" | "own-use" | "explosion" | "own-blast" | "enemy-use" | "enemy-surfacing"
            ):
                return 0, (self.end or inf) - 1
            case _:
                assert_never(trigger.traits.met_by)

    def _is_ruled_out(self, run: Run, line: Condition) -> bool:
        """Whether the lines above a condition leave no way for it to hold."""
        for each in reversed(run.event.body[: run.reached]):
            if isinstance(each, Condition):
                if each.kind == line.kind and self._exclude(each, line):
                    return True
            elif _may_change(each, line):
                settling = PLACING if line.unless else REMOVING
                return line.traits.reads == "marker" and each.kind in settling and not each.attacker
        return False

    def _exclude(self, one: Condition, other: Condition) -> bool:
        """Whether two conditions of one kind can never hold together."""
        held, denied = sorted((one, other), key=lambda each: each.unless)
        if held.unless:
            return False
        match held.traits.reads:
            case "marker" if denied.unless:
                is_covered = not self.lies(held.marker) & ~self.stays(denied.marker)
                return held.marker == denied.marker or is_covered
            case "marker":
                return not self.lies(held.marker) & self.lies(denied.marker)
            case "crew" | "track" | "hull":
                is_same = (held.track, held.teams) == (denied.track, denied.teams)
                return denied.unless and is_same and denied.amount <= held.amount
            case "time":
                return denied.unless and time_of(denied) <= time_of(held)
            case "surroundings":
                is_wider = denied.marker == held.marker and denied.amount >= held.amount
                return denied.unless and is_wider
            case "overlap":
                return denied == held._replace(unless=True)
            case "die":  # Each line has a roll of its own.
                return False
            case _:
                assert_never(held.traits.reads)

    def _count(self, run: Run, effect: Effect) -> None:
        if effect.amount == 0 or (effect.attacker and not run.is_a_hit):
            return
        changes, sign = effect.traits.changes, effect.traits.sign
        times = self._times(run) if effect.kind in _COUNTED else inf
        for team in self.mode.enemies(run.team) if effect.attacker else [run.team]:
            match changes:
                case "track" if sign > 0:
                    self._gain(run, team, effect, times)
                case "hull" if sign < 0:
                    self.damage[team.id] += (effect.amount or inf) * times
                case "sheet" if sign < 0:  # Any symbol may be the one that fills a panel.
                    self.damage[team.id] += times if team.engineer else 0
                case "gauge" if sign > 0:
                    self.charged.add(team.id)
                case "cell":
                    start = self.mode.map.board.water if effect.attacker else self._where(run)
                    self._jumps[team.id][self.under_boats(effect.marker)] |= start
                case "track" | "hull" | "sheet" | "gauge" | "secrecy" | "map" | "marker":
                    pass
                case _:
                    assert_never(changes)

    def _markers_under(self, run: Run) -> set[str | None]:
        """The markers that the boat must have been on for its event to get so far."""
        earlier = run.event.body[: run.reached]
        under = {x.marker_under for x in earlier if isinstance(x, Condition)} - {None}
        entered = {trigger.marker_under for trigger in run.when}
        return under | entered - {None} if len(entered) == 1 else under

    def _where(self, run: Run) -> Cells:
        return min(
            map(self.lies, self._markers_under(run)),
            key=int.bit_count,
            default=self.mode.map.board.water,
        )

    def _times(self, run: Run) -> float:
        """How often the run's next line can be reached in a game."""
        return min(sum(map(self._occasions, run.when)), self._supply(run))

    def _occasions(self, trigger: Trigger) -> float:
        """How often a game can meet the trigger, for one boat."""
        match trigger.traits.met_by:
            case "set-up" | "one-round":
                return 1
            case "period" if self.end:
                return max(self.end // time_of(trigger), 1)
            case "card":  # It comes once between two shuffles.
                when, cards = self._decks[trigger.deck]
                draws = sum(map(self._occasions, when))
                return draws if draws == inf else -(-draws // cards)
            case "period" | "own-step" | "own-use" | "explosion":
                return inf
            case "own-blast" | "enemy-use" | "enemy-surfacing":
                return inf
            case _:
                assert_never(trigger.traits.met_by)

    def _supply(self, run: Run) -> float:
        """The number of cells of a marker that the run's next line uses up; `inf` for none."""
        times = inf
        if not self.removed or self._has_jumps:
            return times
        under = self._markers_under(run) - self.placed
        blasted = {each.marker if each.kind in BLASTS else None for each in run.when}
        blasted = blasted - self.placed - {None} if len(blasted) == 1 else set()
        for index, line in enumerate(run.event.body if under or blasted else ()):
            if isinstance(line, Condition):
                if index > run.reached:
                    break
            elif (line.traits.needs_blast and line.marker in blasted) or (
                line.kind in REMOVING and line.marker in under and not line.attacker
            ):
                times = min(times, self.lies(line.marker).bit_count())
        return times


def _latest_end(mode: Mode) -> int | None:
    """The last turn or minute of any game; None unless every side has a clock."""
    clocks = {
        team.id: min((time_of(x) for x in team.victory if isinstance(x, After)), default=inf)
        for team in mode.teams
    }
    end = max(min(clocks[each] for each in (team.id, *team.allies)) for team in mode.teams)
    return None if end == inf else int(end)


def _may_change(effect: Effect, line: Condition) -> bool:
    """Whether the effect can change what the condition reads, on the event's own boat."""
    changes = effect.traits.changes
    match line.traits.reads:
        case "marker" | "surroundings" | "overlap":
            is_read = effect.marker in (line.marker, line.other_marker)
            return changes == "cell" or (changes in ("map", "marker") and is_read)
        case "track":
            return changes == "track" and effect.track == line.track
        case "hull":
            return changes in ("hull", "sheet")
        case "crew" | "time" | "die":
            return False
        case _:
            assert_never(line.traits.reads)


_LATEST: dict[str, EventBounds] = {}  # Many checks ask about one mode, which has no hash.


def event_bounds(mode: Mode) -> EventBounds:
    known = _LATEST.get(mode.id)
    if known is None or known.mode is not mode:
        known = _LATEST[mode.id] = EventBounds(mode)
    return known
