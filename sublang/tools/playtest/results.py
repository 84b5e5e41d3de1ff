"""What the games of one mode show, as figures."""

from collections.abc import Mapping
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from sublang.base.text.messages import Message, say
from sublang.host.crews.crew import Skill
from sublang.host.crews.gaps import not_modelled
from sublang.host.crews.plans import NO_UPGRADE
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.playtest.challenge.findings import Challenge
from sublang.tools.playtest.plays import Play, Range
from sublang.tools.playtest.series import Purpose, Series, offers
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.sides import are_alike, sides_of
from sublang.tools.playtest.tally import Tally

# Why there is no challenge: it was not wanted, the teams were given different skills, or it is due.
Unchallenged = Literal["quick", "handicap", "unfinished"]
_WIDEST_DUEL_MARGIN = 0.25
_WEAKEST_FIRST: tuple[Skill, ...] = ("random", "novice", "table", "veteran", "ace")


class Upgrade(NamedTuple):
    id: str
    share: Share
    expected: float | None  # What the sides that were dealt it win with any upgrade.
    leaning: int
    uses: float | None  # These two for each boat that carried it.
    damage: float | None


class Results:
    """The figures of a mode's series, of which the first is the main one."""

    def __init__(
        self,
        scenario: Scenario,
        mode: Mode,
        tallies: Mapping[Series, Tally],
        required: Range | None = None,
        challenge: Challenge | Unchallenged = "quick",
    ) -> None:
        self.scenario, self.mode, self.sides = scenario, mode, sides_of(mode)
        self.required = required
        plays = [Play(mode, series, tally, required) for series, tally in tallies.items()]
        self.others: dict[Purpose, Play] = {x.series.purpose: x for x in plays[1:] if x.games}
        self._plays = plays
        self.usual, self.main = plays[0], plays[0].tally
        self.dealt = self.others["upgrades"].tally if "upgrades" in self.others else Tally()
        self.is_alike = are_alike(mode) and len(set(self.usual.series.seats)) == 1
        self.challenge = challenge if isinstance(challenge, Challenge) else None
        self.unchallenged = challenge if isinstance(challenge, str) else None
        found = self.challenge
        self.best = Play(mode, found.series, found.tally, required) if found else None
        self.deciding = self.best or self.usual  # Verdict, length and turn order are its.

    @property
    def not_modelled(self) -> list[Message]:
        gaps = not_modelled(self.mode)
        if self.scenario.notes or _has_notes(self.mode):
            gaps.append(say("The crews cannot read: a rule that is only a note was not played."))
        return gaps

    @property
    def by_skill(self) -> list[Play]:
        """The series that tell how hard a mission is, from the weakest crews to the best."""
        plays = (x for x in self._plays if x.series.purpose != "upgrades" and x.games)
        return sorted(plays, key=lambda play: _WEAKEST_FIRST.index(play.series.skill))

    @property
    def second_opinion(self) -> Play | None:
        return self.others.get("second-opinion")

    @property
    def skills_disagree(self) -> bool:
        ours = set(self.usual.leaning(1))
        theirs = set(self.second_opinion.leaning(1) if self.second_opinion else ())
        return bool(ours and theirs and ours.isdisjoint(theirs))

    def _dealt_share(self, wins: int, games: int) -> Share:
        return self.others.get("upgrades", self.usual).share(wins, games)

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
            share = self._dealt_share(tally.dealt_wins[name], sum(dealt.values()))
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
        return self._dealt_share(wins, wins + self.dealt.duels[f"{other} {one}"])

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
        return self.duel(one, other).against(0.5, pairs) if self.is_alike else 0


def _has_notes(mode: Mode) -> bool:
    """Whether a team, marker, track or boat's event has a note.

    A system's notes do not count: they put its parameters into words. Nor do a deck's, or those
    that are read out when the sea acts.
    """
    return (
        any(team.notes or team.victory_notes for team in mode.teams)
        or any(marker.notes for marker in mode.map.markers)
        or any(event.notes and not (event.is_of_the_sea and event.effects) for event in mode.events)
        or any(track.notes for track in mode.teams[0].tracks)
    )


def most_first(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """The names with their counts, the highest first.

    Equals go by name, so that the order in which they were counted does not show.
    """
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))
