"""Finding, filling and clearing away the blocks that a file has about one subject."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sublang.compiler.resolve.rules import NO_RULES, Merged, Rules
from sublang.compiler.syntax.tree import Statement, walk
from sublang.compiler.syntax.writer import block_lines
from sublang.rules.model.vocabulary import MODES, TEXTS
from sublang.tools.edits import statements
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.subjects import Subject, named_blocks


class Found(NamedTuple):
    """A statement of this file, with the blocks around it."""

    statement: Statement
    around: tuple[Statement, ...] = ()  # The blocks that it stands in, the outermost first.

    @property
    def qualifier(self) -> str | None:
        """The statement's mode or language, or the mode of a block around it."""
        return next(filter(None, map(qualifier_of, (self.statement, *self.around))), None)

    def inside(self) -> Iterator["Found"]:
        return (Found(each, (*self.around, self.statement)) for each in self.statement.body or ())


def qualifier_of(statement: Statement) -> str | None:
    first, second, *_ = (*statement.values, None, None)
    is_text = statement.keyword.word in TEXTS
    is_language = is_text and first and second and first.word
    return first.word if first and (first.word in MODES or is_language) else None


def rules_for(source: Source, mode: str | None, team: str = "") -> dict[str, Rules]:
    """The rules by mode: of this mode if the scenario has it, or else of all its modes."""
    modes = [str(each.id) for each in source.resolved.scenario.modes]
    if (modes[0], team or None) not in source.origins.rules:
        raise Declined("out-of-date")
    chosen = [mode] if mode and mode in modes else modes
    return {each: source.origins.rules[each, team or None] for each in chosen}


def common_rules(source: Source) -> Rules:
    """The first mode's rules, for what is the same in every mode: names and texts."""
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
    return _by_subject(source).get(subject, [])


@lru_cache(maxsize=4)  # The forms ask once for each field.
def _by_subject(source: Source) -> dict[Subject, list[Found]]:
    index: dict[Subject, list[Found]] = {}
    for found in everything_in(source):
        index.setdefault(subject_opened_by(source, found), []).append(found)
    return index


def statements_in(source: Source, subject: Subject) -> list[Found]:
    """The statements that this file has about the subject."""
    if subject == Subject():
        return [Found(each) for each in source.tree.statements]
    return [each for block in blocks_of(source, subject) for each in block.inside()]


def everything_in(source: Source) -> Iterator[Found]:
    """Every statement of the rules, at any depth."""
    waiting = [Found(each) for each in source.tree.statements][::-1]
    while waiting:
        yield (found := waiting.pop())
        if found.statement.keyword.word not in ("example", "data", "map"):
            waiting += list(found.inside())[::-1]


def subject_of(source: Source, found: Found) -> Subject:
    """What the block around a statement is about."""
    if not found.around:
        return Subject()
    return subject_opened_by(source, Found(found.around[-1], found.around[:-1]))


def subject_opened_by(source: Source, found: Found) -> Subject:
    keyword, name = found.statement.keyword.word, name_in(found.statement)
    if keyword in ("system", "define"):
        system = common_rules(source).system(name)
        keyword, name = "system", system.id if system else name
    elif keyword != "team" and named_blocks(NO_RULES, keyword) is None:
        name = ""
    if any(block.keyword.word != "team" for block in found.around):
        return Subject("")  # It is misplaced, or opens nothing.
    return Subject(keyword, name, name_in(found.around[0]) if found.around else "")


def name_in(block: Statement) -> str:
    return next((value.word for value in block.values if value.word not in MODES), "")


def refuse_broken(source: Source, said: Sequence[Found]) -> None:
    """Declines if the tree is partial, or one of these statements is broken or has a block.

    Where a broken statement ends is a guess, and replacing it could lose what follows.
    """
    if source.tree.partial or any(s.broken or s.body is not None for s, _ in said):
        raise Declined("mend-first")


def add_lines(
    source: Source,
    subject: Subject,
    lines: Sequence[str],
    after: Sequence[str] = (),
    *,
    undoably: bool = False,
) -> Source:
    """Adds lines to the subject's block for both modes, which is made if need be.

    They go below the last statement with one of the keywords `after`, or else at the end. But
    `undoably`, they go first in a block that could have had one line and has not: `remove` folds a
    block only when its last statement goes, and so gives the text back as it was.
    """
    block = _plain_block(source, subject)
    if undoably and block and block.line < block.end_line and _fits_one_line(block.body or ()):
        return source.edited([statements.add_above(source.tree, (block.body or [])[0], lines)])
    if block or subject == Subject():
        return source.edited([statements.add_within(source.tree, block, lines, after)])
    if subject.block == "scenario":
        subject = Subject("team", subject.team)
    lines = block_lines(f"{subject.block} {subject.name}".strip(), lines)
    return add_lines(source, Subject(team=subject.team), lines, [subject.block], undoably=undoably)


def remove(source: Source, found: Found) -> Source:
    """Removes a statement, with the blocks around it that then say nothing."""
    tree, (statement, around) = source.tree, found
    block = around[-1] if around else None
    if block and block.body and block.closer and statement is block.body[-1]:
        rest, opening = block.body[:-1], statements.code_of(tree, block).partition("{")[0].strip()
        if not statements.comments_in(tree, block.line + 1, block.end_line):
            if _fits_one_line(rest):
                line = f"{opening} {{ {statements.code_of(tree, rest[0])} }}"
                return source.edited([statements.replace(tree, block, [line])])
            if not rest and not defines(source, block):
                return remove(source, Found(block, around[:-1]))
            if not rest and (block.keyword.word in ("marker", "track") or block.values[1:]):
                return source.edited([statements.replace(tree, block, [opening])])
    return source.edited([statements.remove(tree, statement)])


def with_emptied(source: Source, unwanted: Iterable[Statement]) -> set[Statement]:
    """The unwanted statements or, in their place, the blocks that they would leave empty.

    A block that defines something stays.
    """
    doomed = set(unwanted)
    for block in reversed([each for each in walk(source.tree.statements) if each.body]):
        if doomed.issuperset(block.body or ()) and not defines(source, block):
            doomed.add(block)
    return doomed - {inner for block in doomed for inner in walk(block.body or [])}


def without_empty_blocks(source: Source, subject: Subject) -> Source:
    spare = (block.statement for block in blocks_of(source, subject))
    return source.edited(e for b in spare for e in statements.remove_if_empty(source.tree, b))


def _plain_block(source: Source, subject: Subject) -> Statement | None:
    plain = (each.statement for each in blocks_of(source, subject)[::-1] if not each.qualifier)
    return next(plain, None)


def _fits_one_line(body: Sequence[Statement]) -> bool:
    """Whether this body is one short statement, and no text: a title keeps a line of its own."""
    is_short = len(body) == 1 and body[0].line == body[0].end_line
    return is_short and body[0].keyword.word not in TEXTS


def defines(source: Source, block: Statement) -> bool:
    """Whether a block makes a new system, marker, track, event or deck, as an empty one does."""
    subject = subject_opened_by(source, Found(block))
    named = (named_blocks(common_rules(source), subject.block) or {}).get(subject.name)
    return bool(named and named.opener and named.opener.statement is block)
