"""The games of a challenge: who sits where, on which seeds, and what they cost."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from sublang.host.crews.crew import Skill
from sublang.host.crews.plans import Plan
from sublang.rules.model.scenario import Mode
from sublang.tools.playtest.challenge.roles import Role
from sublang.tools.playtest.figures import LAST_ROUND
from sublang.tools.playtest.series import Purpose, Seat, Series
from sublang.tools.playtest.sides import sides_of
from sublang.tools.playtest.tally import UNFINISHED, Tally

# Costs are counted in a veteran's turns on a small map, since no result may depend on a clock.
ACE_COST = 2.2
_EVENTS_COST = 1.7  # Crews that try out events are so much slower.
_SET_UP = 3  # What a crew's set-up costs.
_CELLS_THAT_DOUBLE = 1_500  # On a map of so many cells, a turn costs twice as much.

Standing = Mapping[Role, Plan]  # The plan of each role.
Seats = tuple[Seat, ...]


class Score(NamedTuple):
    """A side's points: one for a win, and its equal part of one for a game that nobody won."""

    points: float = 0.0
    games: int = 0

    def plus(self, other: "Score") -> "Score":
        return Score(self.points + other.points, self.games + other.games)

    @property
    def share(self) -> float:
        return self.points / max(self.games, 1)

    @property
    def variance(self) -> float:
        """The variance of `share`, which is never taken for nought."""
        share = (self.points + 1) / (self.games + 2)
        return share * (1 - share) / max(self.games, 1)


class Trials:
    def __init__(self, mode: Mode, seed: int) -> None:
        self.mode, self._seed, self._sides = mode, seed, len(sides_of(mode))
        self._seeds_used: Counter[Purpose] = Counter()
        self.spent = 0.0

    def seats(
        self, skill: Skill, standing: Standing, role: Role | None = None, plan: Plan | None = None
    ) -> Seats:
        """Each team with its role's standing plan, except that this role's testers try `plan`."""
        plans = {team: each for owner, each in standing.items() for team in owner.teams}
        if role and plan is not None:
            plans |= dict.fromkeys(role.testers, plan)
        chosen = (plans.get(team.id, Plan()) for team in self.mode.teams)
        return tuple(Seat(skill, None if each == Plan() else each) for each in chosen)

    def series(self, purpose: Purpose, seatings: list[Seats], games: float) -> list[Series]:
        """A series for each seating, all on the same fresh seeds, so that luck counts for less."""
        count, skipped = max(int(games), 1), self._seeds_used[purpose]
        self._seeds_used[purpose] += count
        return [Series(purpose, seats, self._seed, count, skipped) for seats in seatings]

    def score(self, tally: Tally, role: Role) -> Score:
        undecided = tally.games - tally.decided
        return Score(tally.results[role.side] + undecided / self._sides, tally.games)

    def par(self, games: int) -> Score:
        return Score(games / self._sides, games)

    def cost_of_a_game(self, tally: Tally) -> float:
        """The mean cost of these games, if veterans played them."""
        rounds = sum(int(length) * games for length, games in tally.rounds.items())
        rounds += LAST_ROUND * tally.results[UNFINISHED]
        board = self.mode.map.board
        turn = 1 + board.width * board.height / _CELLS_THAT_DOUBLE
        turn *= _EVENTS_COST if self.mode.events else 1
        return (_SET_UP + rounds / max(tally.games, 1)) * len(self.mode.teams) * turn

    def pay(self, tallies: list[Tally], factor: float = 1.0) -> None:
        self.spent += factor * sum(self.cost_of_a_game(each) * each.games for each in tallies)
