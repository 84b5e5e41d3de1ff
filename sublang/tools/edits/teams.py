"""New teams, and who is allied with whom."""

from collections.abc import Callable, Sequence

from sublang.base.diagnostics import Edit, span
from sublang.base.text.messages import Message, say
from sublang.compiler.checks.game import NO_WAY_TO_WIN
from sublang.compiler.language.layer import Setting
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.vocabulary import MOST_TEAMS
from sublang.tools.edits import missions, statements, victory
from sublang.tools.edits.blocks import add_lines
from sublang.tools.edits.creating import new_name, title_lines
from sublang.tools.edits.lists import line_of, mode_of
from sublang.tools.edits.scopes import Scope, require_clarity, set_lines, team_ids
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.statement_menus import Words
from sublang.tools.queries.subjects import Subject


def with_fitting_goals(
    source: Source, change: Callable[[Source], Source], *, drop_settings: bool
) -> Source:
    """Applies a change of teams or allies. Where it begins or ends a mission, the goals follow."""
    changed = change(source)
    were, are = map(missions.mission_modes, (source, changed))
    if were == are:
        return changed
    source = missions.with_enemies(source, were - are, drop_settings=drop_settings)
    return change(missions.as_mission(source, are - were)[0])


def add_team(source: Source, title: str, language: str) -> Source:
    require_clarity(source)
    name = new_name(source, "team", title)
    if len(team_ids(source)) >= MOST_TEAMS:
        raise Declined("conflict", say("a game has at most {most} teams.", most=MOST_TEAMS))
    result, listed = with_own_teams(source)
    end = span(source.path, listed.line, listed.extent.end_column)
    result = result.edited([Edit(end, f" {name}")])
    result = add_lines(result, Subject("team", name), title_lines(source, title, language))
    # Where every team has ways to win of its own, those for all may be of no use.
    if any(found.check == NO_WAY_TO_WIN.name for found in result.errors_since(source)):
        return victory.rewritten(result, Scope(None, name), [victory.SINK_ALL])
    return result


def with_own_teams(source: Source) -> tuple[Source, Statement]:
    """The source with a `teams` line, and that line.

    A new one stands above all that is said of teams.
    """
    if listed := source.layer.setting("teams"):
        return source, listed.place.statement
    tree, line = source.tree, line_of(("teams", *team_ids(source)))
    first = next((s for s in tree.statements if s.keyword.word in ("allies", "team")), None)
    if first is None:
        return with_own_teams(add_lines(source, Subject(), [line]))
    lines = [line, *[""] * (first.body is not None)]
    return with_own_teams(source.edited([statements.add_above(tree, first, lines)]))


def without_redundant_teams(source: Source) -> Source:
    """Removes a `teams` line that only repeats the inherited one."""
    source, listed = with_own_teams(source)
    bare = source.edited([statements.remove(source.tree, listed)])
    return bare if team_ids(bare) == team_ids(source) else source


def move_team(source: Source, name: str, step: int) -> Source:
    require_clarity(source)
    order = team_ids(source)
    if name not in order or not 0 <= (to := order.index(name) + step) < len(order):
        raise Declined("out-of-date")
    order.insert(to, order.pop(to - step))
    source, listed = with_own_teams(source)
    line = line_of(("teams", *order))
    return without_redundant_teams(source.edited([statements.replace(source.tree, listed, [line])]))


def parts(source: Source, scope: Scope) -> list[Scope]:
    """The scope itself if the same `allies` lines serve all its modes, or else one for each."""

    def said(each: Scope) -> list[Setting]:
        setting = each.rules(source).block().settings.get("allies")
        return [setting] if setting else []

    return scope.parts(source, said)


def sides(source: Source, scope: Scope) -> list[Words]:
    """The teams of each side, of which some may be alone. Alliances come first, as written."""
    mode = source.resolved.scenario.mode(str(scope.by_mode(source)[0].mode))
    assert mode
    side_of = {team.id: (team.id, *team.allies) for team in mode.teams}
    written = (place.word for place in scope.rules(source).block().items("allies"))
    ids = dict.fromkeys(filter(side_of.get, (*written, *side_of)))
    return list(dict.fromkeys(tuple(id for id in ids if id in side_of[team]) for team in ids))


def with_ally(old: Sequence[Words], team: str, other: str, *, allied: bool) -> list[Words]:
    """The sides after `other` has left its own, to join that of `team` or to stand alone."""
    rest = [tuple(id for id in side if id != other) for side in old]
    if allied:
        return [(*side, other) if team in side else side for side in rest if side]
    return [*filter(None, rest), (other,)]


def set_ally(source: Source, scope: Scope, team: str, other: str, *, allied: bool) -> Source:
    require_clarity(source, "allies")
    if team == other or not {team, other} <= {*team_ids(source)} or parts(source, scope) != [scope]:
        raise Declined("out-of-date")
    wanted = with_ally(sides(source, scope), team, other, allied=allied)
    return _with_sides(source, scope, wanted)


def reset_allies(source: Source, scope: Scope) -> Source:
    return scope.without(source, scope.own(source, "allies"))


def _with_sides(source: Source, scope: Scope, wanted: Sequence[Words]) -> Source:
    def held(now: Source) -> list[Statement]:
        return [each for each in scope.own(now, "allies") if mode_of(each) == scope.mode]

    def add(now: Source, lines: Sequence[Words]) -> Source:
        written = [line_of(line, scope.mode) for line in lines]
        return add_lines(now, Subject(), written, ["teams", "allies"])

    def is_right(now: Source) -> bool:
        named = {p.word for m in scope.by_mode(now) for p in m.rules(now).block().items("allies")}
        found = ({*map(frozenset, sides(now, each))} for each in scope.by_mode(now))
        return named <= {*team_ids(now)} and all(
            each == {*map(frozenset, wanted)} for each in found
        )

    lines = [("allies", *side) for side in wanted if len(side) > 1] or [("allies", "none")]
    return set_lines(source, lines, held, add, is_right)


def released(source: Source, team: str) -> tuple[Source, list[Message]]:
    """Takes a team out of alliances and inherited ways to win, before it is deleted.

    Also returns the sentences that tell the user so.
    """
    require_clarity(source, "allies", "victory")
    by_mode = {mode.id: sides(source, Scope(mode.id)) for mode in source.resolved.scenario.modes}
    unopposed = {mode for mode, all in by_mode.items() if len(all) == 2 and (team,) in all}
    source, told = missions.as_mission(source, unopposed, without=team)
    for scope in parts(source, Scope()):
        old = sides(source, scope)
        if (team,) not in old:
            source = _with_sides(source, scope, with_ally(old, team, team, allied=False))
            told.append(say("It leaves its alliance."))
    for name in ("", *(each for each in team_ids(source) if each != team)):
        for scope in victory.parts(source, Scope(None, name)):
            block = scope.rules(source).block("victory")
            prey = [place for place in block.items("sink") if place.word == team]
            if (
                prey
                and prey[0].path != source.path
                and block.settings["sink"].team == (name or None)
            ):
                lines = [_spared(goal.words, team) for goal in victory.goals(source, scope)]
                left = list(dict.fromkeys(filter(None, lines))) or [victory.SINK_ALL]
                source = victory.rewritten(source, scope, left)
                told.append(say("It is taken out of a way to win."))
    return source, told


def _spared(words: Words, team: str) -> Words | None:
    if words[0] != "sink":
        return words
    prey = [name for name in words[1:] if name != team]
    return ("sink", *prey) if prey else None
