"""Whom a rule is for: one mode or both, one team or all. And the lines that a file has for them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sublang.compiler.language.layer import Setting
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.syntax.tree import Statement, Tree
from sublang.tools.edits import statements
from sublang.tools.edits.blocks import (
    Found,
    blocks_of,
    rules_for,
    statements_in,
    without_empty_blocks,
)
from sublang.tools.edits.lists import line_of, mode_of
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.statement_menus import Words
from sublang.tools.queries.subjects import Subject


class Scope(NamedTuple):
    mode: str | None = None
    team: str = ""

    def rules(self, source: Source) -> Rules:
        """The rules in force in this scope; for both modes, those of the first."""
        return next(iter(rules_for(source, *self).values()))

    def by_mode(self, source: Source) -> list["Scope"]:
        return [Scope(mode, self.team) for mode in rules_for(source, *self)]

    def covers(self, other: "Scope") -> bool:
        return self.mode in (None, other.mode) and self.team in ("", other.team)

    def parts(self, source: Source, said: Callable[["Scope"], Iterable[Setting]]) -> list["Scope"]:
        """The scope itself if the same lines serve all its modes, or else a scope for each mode."""
        modes = self.by_mode(source)
        settings = [list(said(each)) for each in modes]
        lines = {tuple(setting.place.statement for setting in each) for each in settings}
        return modes if len(lines) > 1 or any(each.qualifier for each in settings[0]) else [self]

    def blocks(self, source: Source, keyword: str) -> list[Found]:
        """This file's blocks with a keyword, for just this mode, or just for both."""
        found = blocks_of(source, Subject(keyword, team=self.team))
        return [each for each in found if each.qualifier == self.mode]

    def own(self, source: Source, keyword: str) -> list[Statement]:
        """This file's statements here with a keyword; for both modes, also those for either."""
        blocks = [
            each
            for each in statements_in(source, Subject(team=self.team))
            if each.statement.keyword.word == keyword
        ]
        found = [
            each
            for block in blocks
            for each in ([block] if self.mode in (None, block.qualifier) else block.inside())
        ]
        return [each.statement for each in found if self.mode in (None, each.qualifier)]

    def without(self, source: Source, unwanted: Iterable[Statement]) -> Source:
        result = source.edited(statements.remove_all(source.tree, unwanted))
        return without_empty_blocks(result, Subject(team=self.team))


def all_scopes(source: Source) -> list[Scope]:
    """A scope for each mode with each team, and with none."""
    return [Scope(mode, team or "") for mode, team in source.origins.rules]


def team_ids(source: Source) -> list[str]:
    return [team.id for team in source.resolved.scenario.modes[0].teams]


def require_clarity(source: Source, *keywords: str) -> None:
    """Declines if an error leaves the teams, or what these keywords say, in doubt.

    A line with an error is missing from the rules, and would be lost if they were rewritten.
    """
    doubts = {doubt for layer in source.origins.layers for doubt in layer.doubts}
    if source.origins.doubted() or not doubts.isdisjoint(("team", "teams", *keywords)):
        raise Declined("mend-first")


def has_comments(tree: Tree, found: Iterable[Statement]) -> bool:
    return any(statements.comments_in(tree, each.line, each.end_line) for each in found)


def set_lines(
    source: Source,
    lines: Sequence[Words],
    held: Callable[[Source], list[Statement]],
    add: Callable[[Source, Sequence[Words]], Source],
    is_right: Callable[[Source], bool],
) -> Source:
    """Makes the `held` statements say `lines`, or removes them if all `is_right` without."""
    old = held(source)
    if not has_comments(source.tree, old):
        bare = source.edited(statements.remove_all(source.tree, old))
        if is_right(bare):
            return bare
    if len(lines) > len(old):
        source = add(source, lines[len(old) :])
        old = held(source)

    def likeness(statement: Statement) -> int:
        return max(len({*_values(statement)} & {w.lower() for w in line}) for line in lines)

    # Those that stay are the most like the new ones, so that comments keep their lines.
    spare = sorted(old, key=likeness)[: len(old) - len(lines)]
    edits = statements.remove_all(source.tree, spare)
    for statement, line in zip((each for each in old if each not in spare), lines, strict=True):
        if _values(statement) != [word.lower() for word in line[1:]]:
            written = line_of(line, mode_of(statement))
            edits.append(statements.replace(source.tree, statement, [written]))
    return source.edited(edits)


def _values(statement: Statement) -> list[str]:
    return [value.word for value in statement.values[bool(mode_of(statement)) :]]
