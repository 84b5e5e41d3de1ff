"""What is kept of many games: counts, whose size does not grow with their number."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import permutations

from sublang.compiler.describe.changes import victory_line
from sublang.host.crews.plans import NO_UPGRADE
from sublang.host.game.match import Match
from sublang.rules.model.event_rules import EventRule
from sublang.rules.model.geometry import index_of
from sublang.rules.model.scenario import Marker, Surfacing
from sublang.rules.model.steps import Step
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Countered, Damaged, EventRan
from sublang.tools.playtest.sides import side_names
from sublang.tools.playtest.stalls import why_stalled

# No team, system or marker can have one of these names.
DRAW, UNFINISHED, LOST = "draw", "none", "(lost)"
OPENER_WON, OPENER_LOST = "opener won", "opener lost"
IDLE = "idle ending"  # The game went on for a round or more with only one side afloat.
_ROUTES_KEPT = 100  # Those of the first so many games.


@dataclass
class Tally:
    """The counts of results, uses, damage and more over many games.

    Keys are text, so that it is JSON as it stands. A result is a side, DRAW or UNFINISHED; a
    mission is LOST rather than drawn.
    """

    results: Counter[str] = field(default_factory=Counter)
    rounds: Counter[str] = field(default_factory=Counter)  # Of the games that ended.
    endings: Counter[str] = field(default_factory=Counter)  # "RESULT LINE OF VICTORY"
    courses: Counter[str] = field(default_factory=Counter)  # OPENER_WON, OPENER_LOST or IDLE
    sinkings: Counter[str] = field(default_factory=Counter)  # By the round of a game's first.
    stalls: Counter[str] = field(default_factory=Counter)  # Why games did not end.
    uses: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)  # Once for each boat.
    damage: Counter[str] = field(default_factory=Counter)  # By cause: see `_causes`.
    hits: Counter[str] = field(default_factory=Counter)  # By the index of the cell.
    carried: Counter[str] = field(default_factory=Counter)  # Boats that set out with an upgrade.
    routes: Counter[str] = field(default_factory=Counter)  # Digests of where aces started and went.
    # Of games that some side won, and of upgrades that one side alone was dealt:
    dealt: Counter[str] = field(default_factory=Counter)  # "UPGRADE SIDE"
    dealt_wins: Counter[str] = field(default_factory=Counter)
    duels: Counter[str] = field(default_factory=Counter)  # "WINNER'S LOSER'S"
    earliest: dict[str, int] = field(default_factory=dict)  # The first game with each result.
    instances: dict[str, int] = field(default_factory=dict)  # The first with each course.

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def decided(self) -> int:
        return self.games - self.results[DRAW] - self.results[UNFINISHED]

    def add(self, later: "Tally", after: int = 0) -> None:
        """Adds later games, whose indexes lack `after`."""
        for name, counts in vars(later).items():
            if isinstance(counts, Counter):
                vars(self)[name].update(counts)
        for own, theirs in ((self.earliest, later.earliest), (self.instances, later.instances)):
            for name, index in theirs.items():
                own.setdefault(name, after + index)

    def count(self, match: Match, index: int, upgrades: dict[str, str | None]) -> None:
        """Adds one game to the counts. `upgrades` are those that were dealt, by team."""
        mode, sides = match.mode, side_names(match.mode)
        result = result_of(match)
        self.results[result] += 1
        self.earliest.setdefault(result, index)
        self.carried.update(start.system or NO_UPGRADE for start in match.starts.values())
        sunk = self._count_steps(match, sides)
        if sunk:
            self.sinkings[str(min(sunk.values()))] += 1
        in_last_round = {sides[t] for t in sides if sunk.get(t, match.round) == match.round}
        is_idle = bool(sunk) and len(in_last_round) == 1 and not mode.is_mission
        if is_idle:
            self._count_course(IDLE, index)
        if result == UNFINISHED:
            self.stalls[why_stalled(match, is_idle)] += 1
            return
        self.rounds[str(match.round)] += 1
        line = ""
        if ending := match.decided_by():
            line = victory_line(mode, match.position.boats[ending[0]].team, ending[1])
        self.endings[f"{result} {line}"] += 1
        if result != DRAW:
            self._count_course(OPENER_WON if sides[match.first] == result else OPENER_LOST, index)
            self._count_upgrades(upgrades, sides, result)

    def count_routes(self, match: Match, index: int) -> None:
        if index < _ROUTES_KEPT:
            starts = [match.starts[team.id].cell for team in match.mode.teams]
            steps = (each.step for each in match.log if isinstance(each.step, Step))
            moves = [(step.team, step.direction, step.distance) for step in steps if step.direction]
            self.routes[blake2b(repr((starts, moves)).encode(), digest_size=4).hexdigest()] += 1

    def _count_course(self, course: str, index: int) -> None:
        self.courses[course] += 1
        self.instances.setdefault(course, index)

    def _count_steps(self, match: Match, sides: dict[str, str]) -> dict[str, int]:
        """Counts uses, events and damage, and returns the round in which each sunk boat sank."""
        sunk = {}
        for step, outcomes, round, *_ in match.log:
            if isinstance(step, Step) and step.system and step.kind not in ("trigger", "surface"):
                self.uses[step.system] += 1
            for outcome in outcomes:
                if isinstance(outcome, Countered):
                    self.uses[outcome.system] += 1
                elif isinstance(outcome, EventRan):
                    self.events[outcome.event.id] += 1
                elif isinstance(outcome, Damaged):
                    left = match.position.boats[outcome.team].team.hull - outcome.before
                    for cause, amount in _causes(outcome, sides):
                        if taken := min(amount, left):
                            self.damage[cause] += taken
                            left -= taken
                    if isinstance(outcome.cause, Chain):
                        self.hits[str(index_of(outcome.spot))] += 1
                    if outcome.sunk:
                        sunk[outcome.team] = round
        return sunk

    def _count_upgrades(
        self, upgrades: dict[str, str | None], sides: dict[str, str], winner: str
    ) -> None:
        holders: dict[str, set[str]] = {}
        for team, upgrade in upgrades.items():
            holders.setdefault(upgrade or NO_UPGRADE, set()).add(sides[team])
        # So a game counts once for an upgrade, and games are independent as an interval needs.
        alone = {upgrade: min(held) for upgrade, held in holders.items() if len(held) == 1}
        for upgrade, side in alone.items():
            self.dealt[f"{upgrade} {side}"] += 1
            if side == winner:
                self.dealt_wins[upgrade] += 1
        for one, other in permutations(alone, 2):
            if alone[one] == winner != alone[other]:
                self.duels[f"{one} {other}"] += 1


def result_of(match: Match) -> str:
    if match.winners is None:
        return UNFINISHED
    if not match.winners:
        return LOST if match.mode.is_mission else DRAW
    return side_names(match.mode)[match.winners[0]]


def _causes(outcome: Damaged, sides: dict[str, str]) -> Iterator[tuple[str, int]]:
    cause = outcome.cause
    if isinstance(cause, Chain):
        for explosion in cause.explosions:
            is_own = sides[explosion.team] == sides[outcome.team]
            name = "own-side" if is_own else f"system {explosion.system.id}"
            yield name, explosion.damage_at(outcome.spot)
    elif isinstance(cause, EventRule):
        yield f"event {cause.id}", outcome.amount
    elif isinstance(cause, Marker):
        yield f"marker {cause.id}", outcome.amount
    else:
        yield "surfacing" if isinstance(cause, Surfacing) else "breakdowns", outcome.amount
