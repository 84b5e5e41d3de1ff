"""What the games of one mode show, as figures."""

from collections.abc import Mapping
from functools import cached_property
from itertools import combinations
from math import hypot
from typing import Literal, NamedTuple

from sublang.base.text.messages import Message, say
from sublang.host.crews.gaps import not_modelled
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.playtest.figures import EVEN_WITHIN
from sublang.tools.playtest.series import Purpose, Series, offers
from sublang.tools.playtest.shares import Share, percentile
from sublang.tools.playtest.sides import are_alike, sides_of
from sublang.tools.playtest.tally import NO_UPGRADE, Tally

Verdict = Literal["alike", "even", "uneven", "unclear", "undecided"]
_WIDEST_DUEL_MARGIN = 0.25


class Balance:
    """How the sides share the games that one of them won."""

    def __init__(self, mode: Mode, tally: Tally) -> None:
        self.mode, self.games = mode, tally.games
        self.shares = {side: Share(tally.results[side], tally.decided) for side in sides_of(mode)}
        self.equal = 1 / len(self.shares)
        # With two sides, one share tells the other.
        self._comparisons = 1 if len(self.shares) == 2 else len(self.shares)

    def leaning(self, way: int) -> list[str]:
        """The sides that surely win more (1), or less (-1), than an equal share."""
        if are_alike(self.mode):
            return []
        shares = self.shares.items()
        return [side for side, each in shares if each.against(self.equal, self._comparisons) == way]

    @property
    def gap(self) -> float:
        """The largest distance of any side's share from an equal one."""
        if self.verdict == "alike":
            return 0
        return max(abs((share.value or 0) - self.equal) for share in self.shares.values())

    @property
    def gap_interval(self) -> tuple[float, float]:
        ends = [share.interval(self._comparisons) for share in self.shares.values()]
        least = max(max(low - self.equal, self.equal - high, 0) for low, high in ends)
        return least, max(max(self.equal - low, high - self.equal) for low, high in ends)

    def is_nearer_even_than(self, other: "Balance") -> bool:
        """Whether the gap is smaller by more than the margin of a difference (Newcombe)."""
        own_margin = 0 if self.verdict == "alike" else self.gap_interval[1] - self.gap
        margin = hypot(own_margin, other.gap - other.gap_interval[0])
        return self.verdict != "undecided" and other.gap - self.gap > margin

    @property
    def verdict(self) -> Verdict:
        if not any(share.games for share in self.shares.values()):
            return "undecided"
        if are_alike(self.mode):
            return "alike"
        if self.gap_interval[1] <= self.equal * EVEN_WITHIN:
            return "even"
        return "uneven" if self.leaning(1) or self.leaning(-1) else "unclear"

    def outside(self, least: int, most: int) -> list[str]:
        """The sides whose whole 95% interval lies outside these percentages."""
        return [
            side
            for side, share in self.shares.items()
            if share.against(least / 100) < 0 or share.against(most / 100) > 0
        ]


class Upgrade(NamedTuple):
    id: str
    share: Share
    expected: float | None  # What the sides that were dealt it win with any upgrade.
    leaning: int
    uses: float | None  # These two for each boat that carried it.
    damage: float | None


class Results:
    def __init__(self, scenario: Scenario, mode: Mode, tallies: Mapping[Series, Tally]) -> None:
        self.scenario, self.mode, self.sides = scenario, mode, sides_of(mode)
        self.series: dict[Purpose, Series] = {series.purpose: series for series in tallies}
        self._tallies = {series.purpose: tally for series, tally in tallies.items()}
        self.main = self._tallies["main"]
        self.dealt = self._tallies.get("upgrades", Tally())
        self.balance = Balance(mode, self.main)

    @property
    def not_modelled(self) -> list[Message]:
        gaps = not_modelled(self.mode)
        if self.scenario.notes or _has_notes(self.mode):
            gaps.append(say("The crews cannot read: a rule that is only a note was not played."))
        return gaps

    @cached_property
    def second_opinion(self) -> Balance | None:
        tally = self._tallies.get("second-opinion")
        return Balance(self.mode, tally) if tally and tally.games else None

    @property
    def skills_disagree(self) -> bool:
        ours = set(self.balance.leaning(1))
        theirs = set(self.second_opinion.leaning(1) if self.second_opinion else ())
        return bool(ours and theirs and ours.isdisjoint(theirs))

    @property
    def opening(self) -> tuple[Share, float]:
        """The wins of the side that moves first, and its share if that made no difference."""
        shares = self.balance.shares
        by_lot = sum(len(teams) * (shares[side].value or 0) for side, teams in self.sides.items())
        return Share(self.main.openers["won"], self.main.decided), by_lot / len(self.mode.teams)

    @cached_property
    def lengths(self) -> dict[int, int]:
        return {int(rounds): games for rounds, games in self.main.rounds.items()}

    def length(self, percent: int) -> int | None:
        return percentile(self.lengths, percent)

    def a_game(self, count: int) -> float:
        """A count over the main series, as a mean for one game."""
        return count / max(self.main.games, 1)

    @cached_property
    def upgrades(self) -> list[Upgrade]:
        """The figures of each upgrade on offer, the one with the best share of wins first."""
        tally, found = self.dealt, []
        names = {name or NO_UPGRADE: 0 for each in offers(self.mode).values() for name in each}
        for name in names:
            dealt = {side: tally.dealt[f"{name} {side}"] for side in self.sides}
            share = Share(tally.dealt_wins[name], sum(dealt.values()))
            expected, leaning, uses, damage = None, 0, None, None
            if share.games and tally.decided:
                usual = sum(games * tally.results[side] for side, games in dealt.items())
                expected = usual / tally.decided / share.games
                leaning = share.against(expected, len(names))
            if boats := tally.carried[name]:
                uses, damage = tally.uses[name] / boats, tally.damage[f"system {name}"] / boats
            found.append(Upgrade(name, share, expected, leaning, uses, damage))
        return sorted(found, key=lambda each: -(each.share.value or 0))

    def duel(self, one: str, other: str) -> Share:
        wins = self.dealt.duels[f"{one} {other}"]
        return Share(wins, wins + self.dealt.duels[f"{other} {one}"])

    @property
    def duel_margin(self) -> float | None:
        """The widest margin of error of any two upgrades that met.

        None while it is too wide for a table to mean much.
        """
        duels = (self.duel(one.id, other.id) for one, other in combinations(self.upgrades, 2))
        ends = [each.interval() for each in duels if each.games]
        widest = max(((high - low) / 2 for low, high in ends), default=1)
        return widest if widest <= _WIDEST_DUEL_MARGIN else None

    def duel_leaning(self, one: str, other: str) -> int:
        """1 if the one upgrade surely beats the other, -1 if it surely loses, or else 0.

        Always 0 where the sides differ, since a duel of upgrades is then one of sides too.
        """
        pairs = len(self.upgrades) * (len(self.upgrades) - 1) // 2
        return self.duel(one, other).against(0.5, pairs) if are_alike(self.mode) else 0


def _has_notes(mode: Mode) -> bool:
    """Whether a team, marker, event or track has a note.

    A system's notes do not count: they put its parameters into words.
    """
    return (
        any(team.notes or team.victory_notes for team in mode.teams)
        or any(marker.notes for marker in mode.map.markers)
        or any(event.notes for event in mode.events)
        or any(track.notes for track in mode.teams[0].tracks)
    )


def most_first(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """The names with their counts, the highest first.

    Equals go by name, so that the order in which they were counted does not show.
    """
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))
