"""Which games the playtest of one mode plays."""

from collections.abc import Mapping
from typing import NamedTuple

from sublang.host.crews.crew import SKILLS, Skill
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.playtest.challenge.contest import challenge, expected_games
from sublang.tools.playtest.challenge.findings import Challenge
from sublang.tools.playtest.flaws import Judgement
from sublang.tools.playtest.plays import Range
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.series import Schedule, Series, offers, seated
from sublang.tools.playtest.sides import are_alike
from sublang.tools.playtest.tally import Tally

_OTHER_SKILL: dict[Skill, Skill] = {"veteran": "novice", "novice": "veteran"}
# Each is a part of the main series' games.
_SECOND_OPINION_PART, _HEARING_PART, _DIFFICULTY_PART = 4, 2, 10
_BEST_PLAY_LOOKS = (4, 2, 1)


class Playtest(NamedTuple):
    scenario: Scenario
    mode: Mode
    main: Series
    required: Range | None = None
    is_quick: bool = False

    @property
    def _is_handicap(self) -> bool:
        return len(set(self.main.seats)) > 1

    @property
    def has_challenge(self) -> bool:
        return not (self.is_quick or self._is_handicap or self.mode.is_mission)

    @property
    def first_series(self) -> list[Series]:
        """The main series, and those others that can tell something about this mode."""
        mode, main = self.mode, self.main
        planned = [main]
        if offers(mode):
            planned.append(main._replace(purpose="upgrades"))
        if mode.is_mission:
            games = -(-main.games // _DIFFICULTY_PART)
            others = (seats for skill in SKILLS if (seats := seated(mode, skill)) != main.seats)
            return planned + [Series("difficulty", seats, main.seed, games) for seats in others]
        if self._is_handicap or are_alike(mode):
            return planned
        if other := _OTHER_SKILL.get(main.skill):
            games = -(-main.games // _SECOND_OPINION_PART)
            planned.append(Series("second-opinion", seated(mode, other), main.seed, games))
        if main.skill in ("veteran", "ace"):
            games = -(-main.games // _HEARING_PART)
            planned.append(Series("hearing", seated(mode, "table"), main.seed, games))
        return planned

    @property
    def expected_games(self) -> int:
        """About how many games it plays in all, for a progress bar."""
        searched = expected_games(self.main.games) if self.has_challenge else 0
        return searched + sum(series.games for series in self.first_series)

    def before_challenge(self, tallies: Mapping[Series, Tally]) -> Results:
        """The results of the first series, which may be under way."""
        results = Results(self.scenario, self.mode, tallies, self.required)
        if not self.is_quick:
            results.unchallenged = "handicap" if self._is_handicap else "unfinished"
        return results

    def schedule(self) -> Schedule[Results]:
        planned = self.first_series
        tallies = dict(zip(planned, (yield planned), strict=True))
        return (yield from self.challenged(tallies))

    def challenged(self, tallies: Mapping[Series, Tally]) -> Schedule[Results]:
        """The results after the challenge, if there is one."""
        if not self.has_challenge:
            return self.before_challenge(tallies)
        dealt = tallies.get(self.main._replace(purpose="upgrades"))
        found = yield from challenge(self.mode, self.main, tallies[self.main], dealt)
        return (yield from self.settled(tallies, found))

    def settled(self, tallies: Mapping[Series, Tally], found: Challenge) -> Schedule[Results]:
        """Further games of the best play, for as long as they could change the verdict."""
        results = Results(self.scenario, self.mode, tallies, self.required, found)
        for part in _BEST_PLAY_LOOKS:
            series, games = found.series, self.main.games // part
            if games <= series.games or not Judgement(results).needs_more_best_play:
                continue
            further = series._replace(
                games=games - series.games, skipped=series.skipped + series.games
            )
            (more,), total = (yield [further]), Tally()
            total.add(found.tally)
            total.add(more, after=series.games)
            found = found._replace(series=series._replace(games=games), tally=total)
            results = Results(self.scenario, self.mode, tallies, self.required, found)
        return results
