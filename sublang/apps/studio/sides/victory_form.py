"""The form for the ways to win, each as a sentence and as a row of choices."""

from collections.abc import Iterator, Sequence

from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.apps.studio.story import text_field
from sublang.base import limits
from sublang.compiler.describe.rules import Description, either
from sublang.rules.model.scenario import Json, Mode
from sublang.tools.edits import victory
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.scopes import Scope, team_ids
from sublang.tools.queries.statement_menus import (
    Pattern,
    StatementMenus,
    Words,
    keywords_of,
    statement_patterns,
)

_USUAL_CLOCK = 30
_OF_MISSIONS = {"lose", "lose-at"}
_AMONG_ENEMIES = {"sink", "draw", "least-damage", "most"}
# A new clock takes the first outcome: the one which is fair to every team, or a mission's limit.
PATTERNS = sorted(
    statement_patterns("victory", victory.KEYWORDS),
    key=lambda each: (
        each[0].name == "after",
        {"least-damage", "lose"}.isdisjoint(keywords_of(each)),
    ),
)


def form(reader: ReaderWords, chosen: Scope) -> Json:
    source, rules = reader.source, reader.description(reader.modes(chosen)[0])
    parts = victory.parts(source, chosen)
    offered = {each["word"] for scope in parts for each in _goal_menus(reader, scope).starters()}
    return {
        "parts": [_part(reader, rules, chosen, scope) for scope in parts],
        "lacking": [keyword for keyword in ("reach", "have") if keyword not in offered],
        "is_mission": all(mode.is_mission for mode in reader.modes(chosen)),
        "own": bool(chosen.own(source, "victory")),
        "theirs": [] if chosen.team else list(_teams_own_goals(reader, rules, chosen)),
    }


def _teams_own_goals(reader: ReaderWords, rules: Description, chosen: Scope) -> Iterator[Json]:
    source = reader.source
    for team in team_ids(source):
        for scope in victory.parts(source, chosen._replace(team=team)):
            if victory.has_its_own(source, scope):
                ways = [rules.victory(goal.meaning) for goal in victory.goals(source, scope)]
                words = either([*ways, *map(reader.text, victory.notes(source, scope))])
                yield {"team": team, "mode": scope.mode, "words": reader.said(words)}


def _part(reader: ReaderWords, rules: Description, chosen: Scope, scope: Scope) -> Json:
    source, offer = reader.source, _goal_menus(reader, scope)
    goals, starters = victory.goals(source, scope), offer.starters()
    taken = {victory.topic(goal.words) for goal in goals}

    def slots(words: Words) -> list[Json]:
        """A goal's menus, but none for its keyword: another way to win is added, not converted."""
        found = offer.slots(words, "victory")[1:]
        return found if words != victory.SINK_ALL or found[0]["options"][1:] else []

    def unsaid(starter: Json) -> Json | None:
        """The starter or, if the list has that goal already, one that is a single choice away."""
        near = [starter, *(each for slot in slots(starter["words"]) for each in slot["options"])]
        free = (each["words"] for each in near if victory.topic(each["words"]) not in taken)
        return starter | {"words": words} if (words := next(free, None)) else None

    notes = victory.notes_in(source, victory.home(source, scope))
    return {
        "mode": scope.mode,
        "origin": reader.origin(chosen, victory.block_in_force(source, scope)),
        "lines": [
            {
                "words": goal.words,
                "sentence": {reader.language: reader.said(rules.victory(goal.meaning))},
                "slots": slots(goal.words),
                "only": None if scope.mode else victory.only_mode(goal.words),
            }
            for goal in goals
        ],
        "secret": victory.is_secret(source, scope),
        "starters": list(filter(None, map(unsaid, starters))),
        "notes": {
            "subject": notes.subject._asdict() | {"mode": notes.mode},
            "field": text_field(notes) | {"entries": victory.notes(source, scope)},
        },
    }


def _goal_menus(reader: ReaderWords, scope: Scope) -> StatementMenus:
    """The menus for goals: enemies, markers that lie on every map, and these modes' clocks.

    A new line takes the first name, so markers where boats start come last.
    """
    source, modes = reader.source, reader.modes(scope)
    tracks = [each.rules(source).tracks for each in scope.by_mode(source)]
    placed = (
        name
        for name in common_rules(source).markers
        if not source.origins.drafts  # A ruleset has no map.
        or all(mode.map.marked(name) or name in mode.placed_markers for mode in modes)
    )
    starts = {team.start_marker for mode in modes for team in mode.teams}
    own_side = victory.own_side(source, scope)
    teams = team_ids(source)
    # Of two teams, there is no enemy to choose.
    enemies = (name for name in teams if name not in own_side and len(teams) > 2)
    names = {
        "team": reader.titles("team", enemies),
        "marker": reader.titles("marker", sorted(placed, key=starts.__contains__)),
        "track": reader.titles("track", tracks[0]),
    }

    def numbers(before: Words) -> tuple[int, int]:
        if before[0] == "after" or before[1] not in tracks[0]:
            return _USUAL_CLOCK, limits.NUMBER
        most = max(each[before[1]]["max"] for each in tracks)
        return most, most

    return StatementMenus(_patterns_for(modes), lambda _, kind: names[kind], numbers)


def _patterns_for(modes: Sequence[Mode]) -> list[Pattern]:
    senseless = _AMONG_ENEMIES if all(mode.is_mission for mode in modes) else _OF_MISSIONS
    ways = victory.counted_in(modes, PATTERNS)
    return [way for way in ways if senseless.isdisjoint(keywords_of(way))]
