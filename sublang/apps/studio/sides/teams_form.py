"""The form for teams: their sides, and what differs for each."""

from collections.abc import Iterator
from operator import attrgetter

from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.base.text.messages import say
from sublang.compiler.describe.changes import team_changes
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.teams import TeamBuilder
from sublang.rules.model.scenario import Json, Mode, Team
from sublang.rules.model.vocabulary import MOST_TEAMS
from sublang.tools.edits import teams
from sublang.tools.edits.scopes import Scope, team_ids

_goals_of = attrgetter("victory", "victory_notes", "victory_is_secret")


def form(reader: ReaderWords, chosen: Scope) -> Json:
    source = reader.source
    return {
        "parts": [_part(reader, chosen, scope) for scope in teams.parts(source, chosen)],
        "own": bool(chosen.own(source, "allies")),
        "can_add": len(team_ids(source)) < MOST_TEAMS,
        "differences": _differences(reader, reader.modes(chosen)),
    }


def _part(reader: ReaderWords, chosen: Scope, scope: Scope) -> Json:
    setting = scope.rules(reader.source).block().settings.get("allies")
    return {
        "mode": scope.mode,
        "origin": reader.origin(chosen, setting.place.statement) if setting else None,
        "sides": teams.sides(reader.source, scope),
    }


def _differences(reader: ReaderWords, modes: list[Mode]) -> dict[str, list[Json]]:
    """Each team's departures from the common rules. A row names its mode unless it holds in all."""
    found: dict[str, dict[tuple[str, str], list[str]]] = {t: {} for t in team_ids(reader.source)}
    for mode in modes:
        for team, about, value in _differences_in(reader, mode):
            found[team].setdefault((reader.said(about), reader.said(value)), []).append(mode.id)
    return {
        team: [
            {"about": about, "value": value, "mode": where[0] if len(where) < len(modes) else None}
            for (about, value), where in rows.items()
        ]
        for team, rows in found.items()
    }


def _differences_in(reader: ReaderWords, mode: Mode) -> Iterator[tuple[str, str, str]]:
    """Team, subject and value of each way in which a team departs from the common rules."""
    origins, ids = reader.source.origins, tuple(team_ids(reader.source))
    everyone = origins.rules[mode.id, None]
    if all(origins.rules[mode.id, team] is everyone for team in ids):
        return
    alike = Origins(origins.layers, complete=True)
    alike.rules = dict.fromkeys(origins.rules, everyone)
    plain = mode._replace(teams=TeamBuilder(mode.id, ids, alike).build_all())

    def with_departures(usual: Team, team: Team) -> Team:
        """The team with its departures listed, except in victory, which is worded apart."""
        rest = team._replace(victory=usual.victory, victory_is_secret=usual.victory_is_secret)
        return team._replace(departures=tuple(team_changes(plain, usual, mode, rest, {})))

    changed = tuple(map(with_departures, plain.teams, mode.teams))
    rules = reader.description(mode._replace(teams=changed))
    for usual, team in zip(plain.teams, changed, strict=True):
        for about, value, _ in rules.departures(team):
            yield team.id, about, value
        if _goals_of(team) != _goals_of(usual):
            yield team.id, say("To win"), rules.goal(team)
        for track in (each for each in team.tracks if each not in usual.tracks):
            value = say("starts at {start} of {most}")
            if track.secret:
                value = say("starts at {start} of {most}, in secret")
            yield team.id, rules.track(track.id), value.fill(start=track.start, most=track.max)
