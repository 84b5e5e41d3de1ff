"""Finding, filling and clearing away the blocks that a file has about one subject."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sublang.ide.edits import statements
from sublang.ide.edits.source import Declined, Source
from sublang.ide.subjects import Subject, named_blocks
from sublang.model.vocabulary import MODES
from sublang.resolve.rules import Merged, Rules
from sublang.syntax.tree import Statement
from sublang.syntax.writer import block_lines


class Found(NamedTuple):
    statement: Statement
    around: tuple[Statement, ...] = ()  # The blocks that it stands in, the outermost first.

    @property
    def qualifier(self) -> str | None:
        """Its mode or language, or the mode of a block around it."""
        return next(filter(None, map(qualifier_of, (self.statement, *self.around))), None)

    def inside(self) -> Iterator["Found"]:
        return (Found(each, (*self.around, self.statement)) for each in self.statement.body or ())


def qualifier_of(statement: Statement) -> str | None:
    first, second, *_ = (*statement.values, None, None)
    is_language = first and second and first.word and second.quoted
    return first.word if first and (first.word in MODES or is_language) else None


def rules_for(source: Source, mode: str | None, team: str = "") -> dict[str, Rules]:
    """By mode, for those meant that the scenario has."""
    modes = [str(each.id) for each in source.resolved.scenario.modes]
    if (modes[0], team or None) not in source.origins.rules:
        raise Declined("out-of-date")
    chosen = [mode] if mode and mode in modes else modes
    return {each: source.origins.rules[each, team or None] for each in chosen}


def common_rules(source: Source) -> Rules:
    """For what is the same in every mode: names and texts."""
    return next(iter(rules_for(source, None).values()))


def merged_block(subject: Subject, rules: Rules) -> Merged:
    block = subject.within(rules)
    if block is None or (subject.block == "system" and block.id != subject.name):
        raise Declined("out-of-date")
    return block


def blocks_of(source: Source, subject: Subject) -> list[Found]:
    """This file's blocks about the subject, for any mode."""
    if subject.block == "scenario":
        return blocks_of(source, Subject("team", subject.team)) if subject.team else []
    found = []
    for each in statements_in(source, Subject(team=subject.team)):
        keyword, values = each.statement.keyword.word, each.statement.values
        if subject.block == ("system" if keyword == "define" else keyword):
            name = next((value.word for value in values if value.word not in MODES), "")
            system = common_rules(source).system(name) if subject.block == "system" else None
            if not subject.name or subject.name == (system.id if system else name):
                found.append(each)
    return found


def statements_in(source: Source, subject: Subject) -> list[Found]:
    """All that this file says about the subject."""
    if subject == Subject():
        return [Found(each) for each in source.tree.statements]
    return [each for block in blocks_of(source, subject) for each in block.inside()]


def add_lines(
    source: Source, subject: Subject, lines: Sequence[str], after: Sequence[str] = ()
) -> Source:
    """Into the subject's block for both modes, which is made if need be.

    At the top level, they go below the last statement with one of the keywords `after`.
    """
    if subject == Subject():
        return source.edited([statements.add_to_file(source.tree, lines, after)])
    if subject.block == "scenario":
        subject = Subject("team", subject.team)
    plain = [block for block in blocks_of(source, subject) if not block.qualifier]
    if not plain:
        lines = block_lines(f"{subject.block} {subject.name}".strip(), lines)
        return add_lines(source, Subject(team=subject.team), lines, [subject.block])
    if (unfolded := with_own_line(source, plain[-1])) is not source:
        return add_lines(unfolded, subject, lines)
    return source.edited([statements.add_to_block(source.tree, plain[-1].statement, lines)])


def with_own_line(source: Source, found: Found) -> Source:
    """The same source if the statement starts its line; else one block nearer to that."""
    folded = next((block for block in found.around if block.line == block.end_line), None)
    return source.edited([statements.unfold(source.tree, folded)]) if folded else source


def without_empty_blocks(source: Source, subject: Subject) -> Source:
    """The subject's and its team's, unless they make something new."""
    for each in (subject, Subject(team=subject.team)):
        blocks = [block.statement for block in blocks_of(source, each)]
        spare = [block for block in blocks if not _defines(source, each, block)]
        source = source.edited(e for b in spare for e in statements.remove_if_empty(source.tree, b))
    return source


def _defines(source: Source, subject: Subject, block: Statement) -> bool:
    named = (named_blocks(common_rules(source), subject.block) or {}).get(subject.name)
    return bool(named and named.opener and named.opener.statement is block)
