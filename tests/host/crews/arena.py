"""Series of games between crews, for the tests of their strength and for the benchmark."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from host.crews.rivals import STYLES, Rival
from host.game.dealing import dealt
from support import model, scenario

from sublang.compiler.project.pipeline import Project
from sublang.host.crews.crew import Crew
from sublang.host.crews.style import VETERAN
from sublang.host.game.match import Match
from sublang.rules.model.scenario import Sink

SCENARIOS = Path(__file__).parents[3] / "scenarios"
SHIPPED = sorted(path.stem for path in SCENARIOS.glob("*.sonar") if path.stem != "pack")
MODES = "turn-by-turn", "real-time"
ISLANDS = "map {\n size 10x10\n island C2 G2 H4 C5 E6 F6 B8 H8 I8\n}"
UPGRADES = "kraken", "kaos", "asgard", "trident", "minos", "ulysses"
GOALS = "sunken-cargo", "admirals-flag", "lighthouse"
ADVANTAGES = {
    "hull 6 for 4": "team yellow { hull 6 }",
    "torpedo gauge 1 for 3": "team yellow { system torpedo { gauge 1 } }",
    "torpedo range 7 for 4": "team yellow { system torpedo { range 7 } }",
}


@cache
def mode_of(*lines, rules="classic"):
    """Turn-by-turn; on a 10x10 map with nine islands, unless the lines bring their own."""
    chart = () if any(line.startswith("map") for line in lines) else (ISLANDS,)
    return model(scenario(f"rules {rules}", *chart, *lines)).mode("turn-by-turn")


def wide_duel():
    """The classic rules in real time, on a 15x15 map with twenty islands."""
    islands = "B3 C3 F2 K2 N4 H5 I5 E6 L7 B9 F9 G9 J10 N10 D12 H13 L13 M13 B14 O8"
    return model(scenario("rules classic", f"map {{\n size 15x15\n island {islands}\n}}")).mode(
        MODES[1]
    )


def with_upgrade(name):
    """The first team has it, and the other none."""
    return dealt(mode_of(rules="upgrade-one"), {"yellow": name, "blue": None})


@cache
def shipped(name, mode="turn-by-turn"):
    return _shipped_scenario(name).mode(mode)


@cache
def _shipped_scenario(name):
    return Project().examine(str(SCENARIOS / f"{name}.sonar")).playable().scenario


def fighter(mode, team, seed):
    """A veteran that ignores the goals on tracks."""
    return Crew(mode, team, "veteran", seed, style=VETERAN._replace(heeds_goals=False))


def crew_of(mode, team, skill, seed):
    """`skill` may also be a rival's style, or a function like this one."""
    if callable(skill):
        return skill(mode, team, seed)
    return (Rival if skill in STYLES else Crew)(mode, team, skill, seed)


def play(mode, skills, seed, rounds=300):
    """`skills` are in the order of the teams; the last serves for the rest."""
    match, skills = Match(mode, seed), [*skills, *skills[-1:] * len(mode.teams)]
    crews = {t.id: crew_of(mode, t.id, s, seed) for t, s in zip(mode.teams, skills, strict=False)}
    while (view := match.waiting) and match.round <= rounds:
        match.choose(crews[view.team].decide(view))
    return match


class Series(NamedTuple):
    """As the first team saw it."""

    games: int
    won: int
    decided: int
    rounds: int
    uses: Counter
    by_goal: int  # Games that either side won other than by sinking.

    @property
    def share(self):
        return self.won / self.decided


def series(mode, skills, games, first_seed=0):
    team, won, decided, rounds, uses = mode.teams[0].id, 0, 0, 0, Counter()
    by_goal = 0
    for seed in range(first_seed, first_seed + games):
        match = play(mode, skills, seed)
        won += team in (match.winners or ())
        decided += bool(match.winners)
        by_goal += bool(match.winners) and not isinstance(match.decided_by()[1], Sink)
        rounds += match.round
        uses.update(match.position.boats[team].uses)
    return Series(games, won, decided, rounds, uses, by_goal)
