"""Statements into blocks. Where the braces do not add up, indentation says which one is missing."""

from typing import NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, declare, span
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.slips import INVALID_SYNTAX
from sublang.compiler.syntax.tree import Statement

UNCLOSED_BLOCK = declare(
    "unclosed-block",
    "error",
    say("A block has no closing }."),
    why=say("Without it, the lines that follow would count as part of the block."),
    bad="map {\n  size 10x10\nhull 3",
    good="map {\n  size 10x10\n}\nhull 3",
)


class Item(NamedTuple):
    """A statement that may open a block, or with no statement a closing brace."""

    line: int
    column: int
    statement: Statement | None
    opens: bool = False


def too_deep(statement: Statement) -> SublangError:
    message = say("blocks are nested more than {limit} deep", limit=limits.BLOCK_DEPTH)
    help = say("look for missing } above")
    return SublangError([LIMIT_EXCEEDED.at(statement.locate(), message, help)])


def unclosed(statement: Statement, help: Message) -> Diagnostic:
    message = say("this {keyword} block is never closed", keyword=quote(statement.keyword.text))
    return UNCLOSED_BLOCK.at(statement.locate(), message, help)


def nest(path: str, items: list[Item], found: list[Diagnostic]) -> tuple[list[Statement], bool]:
    """The top-level statements, and whether some ended up in a block where they may not belong."""
    missing = sum(item.opens - (item.statement is None) for item in items)
    top: list[Statement] = []
    open_blocks: list[Statement] = []
    for item in items:
        while missing > 0 and open_blocks and _has_left(open_blocks[-1], item):
            help = say("add a line with } before line {line}", line=item.line)
            found.append(unclosed(open_blocks.pop(), help))
            missing -= 1
        siblings = open_blocks[-1].body if open_blocks else top
        assert siblings is not None
        if statement := item.statement:
            siblings.append(statement)
            if len(open_blocks) + _height(statement) > limits.BLOCK_DEPTH:
                raise too_deep(statement)
            if item.opens:
                open_blocks.append(statement)
        elif missing < 0 and _adopt_indented(siblings, item, open_blocks, found):
            missing += 1
        elif open_blocks:
            open_blocks.pop().closer = (item.line, item.column + 1)
        else:
            location = span(path, item.line, item.column, 1)
            help = say("remove it, or end the line that starts the block with {")
            found.append(INVALID_SYNTAX.at(location, say("this } closes no block"), help))
            missing += 1
    uncertain = False
    for statement in open_blocks:
        found.append(unclosed(statement, say("add a line with } where it ends")))
        if not _is_indented(statement):
            statement.broken = uncertain = True
    return top, uncertain


def _is_indented(block: Statement) -> bool:
    if block.grid and block.grid.rows:
        return True
    return bool(block.body and block.body[0].keyword.column > block.keyword.column)


def _has_left(block: Statement, item: Item) -> bool:
    if item.statement is None:
        return item.column < block.keyword.column
    return item.column <= block.keyword.column and _is_indented(block)


def _adopt_indented(
    siblings: list[Statement], closer: Item, open_blocks: list[Statement], found: list[Diagnostic]
) -> bool:
    """Takes a surplus } as the end of a block whose { was forgotten, if the indents agree."""
    if open_blocks and closer.column <= open_blocks[-1].keyword.column:
        return False
    start = len(siblings)
    while start and siblings[start - 1].keyword.column > closer.column:
        start -= 1
        if len(siblings) - start > limits.DIAGNOSTICS_PER_FILE:
            return False
    if not 0 < start < len(siblings) or siblings[start - 1].closer:
        return False
    opener = siblings[start - 1]
    opener.body, opener.closer = siblings[start:], (closer.line, closer.column + 1)
    del siblings[start:]
    if _height(opener) + len(open_blocks) > limits.BLOCK_DEPTH:
        raise too_deep(opener)
    if not opener.broken:
        found.append(missing_opening(opener))
    return True


def _height(statement: Statement) -> int:
    return 0 if statement.body is None else 1 + max(map(_height, statement.body), default=0)


def missing_opening(statement: Statement) -> Diagnostic:
    location = statement.locate(None, (statement.keyword, *statement.values)[-1])
    message = say("this {keyword} block has no opening {", keyword=quote(statement.keyword.text))
    return INVALID_SYNTAX.at(location, message, say("end this line with {"))
