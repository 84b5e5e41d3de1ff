"""Who wins together. A side goes by the id of its first team."""

from sublang.compiler.describe.changes import victory_line
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.scenario import Mode, Sink, Team


def side_names(mode: Mode) -> dict[str, str]:
    """The name of each team's side, by the team's id."""
    return {
        team.id: next(each.id for each in mode.teams if each.id in (team.id, *team.allies))
        for team in mode.teams
    }


def sides_of(mode: Mode) -> dict[str, list[str]]:
    """The ids of each side's teams, by the side's name."""
    sides: dict[str, list[str]] = {}
    for team, side in side_names(mode).items():
        sides.setdefault(side, []).append(team)
    return sides


def are_alike(mode: Mode) -> bool:
    """Whether there are enemies, and only their names tell the teams apart."""

    def rules(team: Team) -> object:
        lines = [victory_line(mode, team, line) for line in team.victory]
        return team._replace(id="", title={}, victory=(), departures=()), lines

    def names_a_team(team: Team) -> bool:
        sinks = (line for line in team.victory if isinstance(line, Sink))
        return any(victory_line(mode, team, line) != "sink all" for line in sinks)

    if mode.is_mission:
        return False
    everyone = {team.id for team in mode.teams}
    lines = (line for event in mode.events for line in event.body if isinstance(line, Condition))
    if any(line.traits.reads == "crew" and not everyone.issubset(line.teams) for line in lines):
        return False
    first = rules(mode.teams[0])
    return all(rules(team) == first and not names_a_team(team) for team in mode.teams)
