"""Series of games, and playing them."""

import json
import random
from collections.abc import Callable, Generator, Iterator
from typing import Literal, NamedTuple, TypeVar, get_args

from sublang.host.crews.crew import Crew, Skill
from sublang.host.crews.plans import Plan, PlannedCrew
from sublang.host.game import choices
from sublang.host.game.as_example import record
from sublang.host.game.match import Match
from sublang.rules.model.scenario import Mode
from sublang.rules.model.steps import Choice
from sublang.tools.playtest.figures import LAST_ROUND, MOST_GAMES
from sublang.tools.playtest.tally import Tally

Purpose = Literal[
    "main",
    "upgrades",
    "second-opinion",
    "search",
    "confirmation",
    "hearing",
    "plan-search",
    "plan-confirmation",
    "best-play",
    "difficulty",
]
Tick = Callable[[], None]  # Called after each turn, since one game may take long.

_SEEDS_A_PLAYTEST = 10 * MOST_GAMES


class Seat(NamedTuple):
    """Who plays a team."""

    skill: Skill
    plan: Plan | None = None


class Series(NamedTuple):
    """Games between the same crews. Each purpose has a million seeds of its own."""

    purpose: Purpose
    seats: tuple[Seat, ...]  # In the order of the mode's teams.
    seed: int  # The playtest's.
    games: int
    skipped: int = 0  # So many of the purpose's seeds come before its first.

    @property
    def skill(self) -> Skill:
        return self.seats[0].skill

    def seed_of(self, index: int) -> int:
        """The seed of one game, which no other purpose or playtest shares."""
        offset = get_args(Purpose).index(self.purpose) * MOST_GAMES
        return self.seed * _SEEDS_A_PLAYTEST + offset + (self.skipped + index) % MOST_GAMES


_Result = TypeVar("_Result")
# Yields lists of series, and is sent their tallies in the same order. It depends on nothing else,
# and does little between two lists: the studio runs it afresh for each batch of games.
Schedule = Generator[list[Series], list[Tally], _Result]


def seated(mode: Mode, skill: Skill) -> tuple[Seat, ...]:
    return (Seat(skill),) * len(mode.teams)


def offers(mode: Mode) -> dict[str, list[str | None]]:
    """The upgrades of each team that has a choice."""
    return {team.id: each for team in mode.teams if len(each := choices.upgrades(team)) > 1}


class Table:
    """One game of a series, with its crews."""

    def __init__(self, mode: Mode, series: Series, index: int) -> None:
        seed, is_dealt = series.seed_of(index), series.purpose == "upgrades"
        self.match = Match(mode, seed)
        self.crews = {
            team.id: PlannedCrew(mode, team.id, seat.skill, seed, seat.plan)
            if seat.plan
            else Crew(mode, team.id, seat.skill, seed, upgrade_kept=is_dealt)
            for team, seat in zip(mode.teams, series.seats, strict=True)
        }
        self.dealt: dict[str, str | None] = {}
        if is_dealt:
            dealer = random.Random(f"deal {seed}")
            self.dealt = {team: dealer.choice(each) for team, each in offers(mode).items()}

    def decisions(self, tick: Tick) -> Iterator[None]:
        """Plays the game, and pauses after each choice."""
        match, crews = self.match, self.crews
        while (view := match.waiting) and match.round <= LAST_ROUND:
            if view.asked == "move":
                tick()
            if view.asked == "equip" and self.dealt:
                match.choose(Choice("equip", system=self.dealt[view.team]))
            else:
                match.choose(crews[view.team].decide(view))
            yield


class Batch(NamedTuple):
    tally: Tally
    records: bytes  # A line of JSON for each game.


def play(
    mode: Mode, series: Series, indices: range, tick: Tick, recorded_as: str | None = None
) -> Batch:
    """Plays these games of a series, and tallies them.

    `recorded_as` is the scenario's id, where game records are wanted.
    """
    tally, lines = Tally(), []
    for index in indices:
        table = Table(mode, series, index)
        for _ in table.decisions(tick):
            pass
        tally.count(table.match, index, table.dealt)
        if all(seat.skill == "ace" for seat in series.seats):
            tally.count_routes(table.match, index)
        if recorded_as:
            entry = record(table.match, f"{recorded_as}, seed {series.seed_of(index)}")
            lines.append(json.dumps(entry, separators=(",", ":")) + "\n")
    return Batch(tally, "".join(lines).encode())
