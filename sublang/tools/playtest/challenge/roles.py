"""The groups of teams that only their names tell apart, and that so share their plans."""

from typing import NamedTuple

from sublang.rules.model.event_rules import Condition
from sublang.rules.model.scenario import Mode, Sink, Team
from sublang.tools.playtest.sides import side_names


class Role(NamedTuple):
    teams: tuple[str, ...]
    side: str  # That of its first team.
    testers: tuple[str, ...]  # Its teams on that side, which try out its plans.


def roles_of(mode: Mode) -> list[Role]:
    rules = {team.id: _rules(mode, team) for team in mode.teams}
    groups: dict[tuple[str, ...], list[str]] = {}
    for team in mode.teams:
        allies = sorted(rules[ally] for ally in team.allies)
        groups.setdefault((rules[team.id], *allies), []).append(team.id)
    sides = side_names(mode)
    return [
        Role(tuple(teams), side, tuple(team for team in teams if sides[team] == side))
        for teams in groups.values()
        for side in [sides[teams[0]]]
    ]


def _rules(mode: Mode, team: Team) -> str:
    """All that the rules say of a team, without its name."""

    def sinks_all(owner: Team, line: object) -> bool:
        return isinstance(line, Sink) and set(line.teams) == {t.id for t in mode.enemies(owner)}

    lines = (line for event in mode.events for line in event.body if isinstance(line, Condition))
    mentions = [team.id in line.teams for line in lines]
    mentions += [
        team.id in line.teams
        for owner in mode.teams
        for line in owner.victory
        if isinstance(line, Sink) and not sinks_all(owner, line)
    ]
    victory = [None if sinks_all(team, line) else line for line in team.victory]
    return repr((boat_of(team), mode.map.start_cells(team), victory, mentions))


def boat_of(team: Team) -> object:
    """What a team's boat is and has, wherever it starts and whatever its goal."""
    return team.hull, team.surfacing, team.engineer, team.equipment, team.systems, team.tracks
