"""The shares of one series, held against the range in which a fair game keeps them."""

from collections.abc import Mapping
from functools import cached_property
from math import comb
from typing import NamedTuple

from sublang.rules.model.scenario import Mode
from sublang.tools.playtest.figures import EVEN_WITHIN
from sublang.tools.playtest.series import Series
from sublang.tools.playtest.shares import Share, percentile
from sublang.tools.playtest.sides import sides_of
from sublang.tools.playtest.tally import IDLE, OPENER_WON, UNFINISHED, Tally

Range = tuple[float, float]

# A playtest has up to 11 chances to find a fair game unfair: seats and turn order in the main
# series and at four looks at the best play, and the seats of crews that mishear. Early looks at
# three of these make less than one more.
_CHANCES = 12
_MOST_UNFINISHED, _MOST_IDLE = 0.1, 0.5
_FEWEST_DIFFERENT_GAMES = 20


class Measure(NamedTuple):
    """A share, and the range in which it should lie."""

    share: Share
    fair: float
    least: float
    most: float
    peers: int = 1  # How many such shares are looked at together.

    @property
    def breach(self) -> int:
        """1 if the share is surely above its range, -1 if surely below, or else 0."""
        low, high = self.share.interval()
        way = (low > self.most) - (high < self.least)
        fairest = min(max(self.fair, self.least), self.most)
        return way if way and self.share.against(fairest, _CHANCES * self.peers) == way else 0

    def rules_out(self, breach: int) -> bool:
        low, high = self.share.interval()
        return high <= self.most if breach > 0 else low >= self.least

    @property
    def is_surely_inside(self) -> bool:
        return self.rules_out(1) and self.rules_out(-1)

    @property
    def excess(self) -> float:
        """How far the share as counted is outside its range; below 0 if it is inside."""
        value = self.fair if self.share.value is None else self.share.value
        return max(value - self.most, self.least - value)


class Game(NamedTuple):
    series: Series
    number: int  # Its index in the series.


class Play:
    """The figures of one series, which may still be under way."""

    def __init__(
        self, mode: Mode, series: Series, tally: Tally, required: Range | None = None
    ) -> None:
        self.mode, self.series, self.tally, self.games = mode, series, tally, tally.games
        self._sides = sides_of(mode)
        self.equal = 1 / len(self._sides)
        self.range = required or (self.equal * (1 - EVEN_WITHIN), self.equal * (1 + EVEN_WITHIN))
        peers = 1 if len(self._sides) == 2 else len(self._sides)  # Of two, one tells the other.
        self.seats = {
            side: Measure(self.share(tally.results[side]), self.equal, *self.range, peers)
            for side in self._sides
        }
        self.shares = {side: seat.share for side, seat in self.seats.items()}
        if mode.is_mission:  # Nobody contests it, and a game that does not end is not won.
            self.shares = {side: self.share(tally.results[side], self.games) for side in self.seats}
            self.seats = {}

    def share(self, count: int, games: int | None = None) -> Share:
        """A count as a share of `games`, by default of those that some side won."""
        games = self.tally.decided if games is None else games
        return Share(count, games, is_early=self.games < self.series.games)

    @cached_property
    def is_repetitive(self) -> bool:
        """Whether aces sail the same routes again as often as if they knew only a few games."""
        routes = self.tally.routes
        equal_pairs = sum(comb(games, 2) for games in routes.values())
        return equal_pairs * _FEWEST_DIFFERENT_GAMES > comb(routes.total(), 2)

    @cached_property
    def opening(self) -> Measure:
        """The wins of the side that moves first. Its fair share is what it would win by lot."""
        by_lot = self.equal
        if len({len(teams) for teams in self._sides.values()}) > 1 and self.tally.decided:
            wins = (len(teams) * self.tally.results[side] for side, teams in self._sides.items())
            by_lot = sum(wins) / self.tally.decided / len(self.mode.teams)
        least, most = (min(end * by_lot / self.equal, 1) for end in self.range)
        return Measure(self.share(self.tally.courses[OPENER_WON]), by_lot, least, most)

    @property
    def unfinished(self) -> Measure:
        share = self.share(self.tally.results[UNFINISHED], self.games)
        return Measure(share, _MOST_UNFINISHED, 0, _MOST_UNFINISHED)

    @property
    def idle(self) -> Measure:
        return Measure(self.share(self.tally.courses[IDLE], self.games), _MOST_IDLE, 0, _MOST_IDLE)

    @property
    def contests(self) -> list[Measure]:
        return [*self.seats.values(), self.opening] if self.seats else []

    @property
    def measures(self) -> list[Measure]:
        return [*self.contests, self.unfinished]

    @property
    def doubts(self) -> list[Measure]:
        """The shares that may yet be outside their ranges. A fair game leaves none."""
        measures = self.measures if self.unfinished.share.wins else self.contests
        return [each for each in measures if not each.is_surely_inside]

    def leaning(self, way: int) -> list[str]:
        """The sides that surely win more (1), or less (-1), than an equal share."""
        seats = self.seats.items()
        return [side for side, x in seats if x.share.against(self.equal, x.peers) == way]

    @cached_property
    def lengths(self) -> dict[int, int]:
        return _by_round(self.tally.rounds)

    def length(self, percent: int) -> int | None:
        return percentile(self.lengths, percent)

    @property
    def sinkings(self) -> tuple[Share, int | None]:
        """The games in which a boat sank, and the median round of a game's first sinking."""
        rounds = _by_round(self.tally.sinkings)
        return self.share(sum(rounds.values()), self.games), percentile(rounds, 50)

    def first_with(self, *outcomes: str) -> Game:
        """The first game with one of these results or courses; with none, the first of all."""
        known = self.tally.earliest | self.tally.instances
        return Game(self.series, min((known[x] for x in outcomes if x in known), default=0))


def _by_round(counts: Mapping[str, int]) -> dict[int, int]:
    return {int(round): games for round, games in counts.items()}
