"""Edits that add, change and remove statements, and leave every comment in the file."""

import re
from collections.abc import Iterable, Sequence

from sublang.base.diagnostics import Edit, Location, span
from sublang.base.text.messages import say
from sublang.compiler.checks.texts import STAND_IN
from sublang.compiler.syntax.nesting import UNCLOSED_BLOCK
from sublang.compiler.syntax.slips import UNCLOSED_TEXT
from sublang.compiler.syntax.tree import Statement, Tree, comment_on, walk
from sublang.compiler.syntax.writer import INDENT, text_lines
from sublang.tools.edits.source import Declined

SET_ASIDE = "// when switched on: "  # Opens a comment that keeps a line of what is switched off.


def typed_lines(opening: str, words: str) -> list[str]:
    """A statement that ends in a designer's words, none of which may be read as source."""
    if re.search(r'"""\s*($|//|})', words, re.MULTILINE):
        raise Declined("conflict", say("these three quotation marks in a row would end the text."))
    return text_lines(opening, words)


def indent_of(tree: Tree, line: int) -> str:
    text = tree.lines[line - 1]
    return text[: len(text) - len(text.lstrip())]


def comments_in(tree: Tree, first: int, last: int) -> list[str]:
    """The designer's comments on these lines.

    The studio's own are left out: they mean nothing without their lines.
    """
    comments = (comment_on(tree, line) for line in range(first, last + 1))
    return [c for c in comments if c not in ("", STAND_IN) and not c.startswith(SET_ASIDE)]


def replace_lines(tree: Tree, first: int, last: int, lines: Sequence[str]) -> Edit:
    # The tree may lack a part of a line that has a syntax error, and that part would be lost.
    if any(first <= found.line <= last for found in tree.diagnostics):
        raise Declined("mend-first")
    end = len(tree.lines[last - 1]) + 1
    if lines or (first == 1 and last == len(tree.lines)):
        return Edit(Location(tree.path, first, 1, last, end), "\n".join(lines))
    if last < len(tree.lines):
        return Edit(Location(tree.path, first, 1, last + 1, 1), "")
    return Edit(Location(tree.path, first - 1, len(tree.lines[first - 2]) + 1, last, end), "")


def insert_below(tree: Tree, line: int, lines: Sequence[str]) -> Edit:
    end = span(tree.path, line, len(tree.lines[line - 1]) + 1)
    return Edit(end, "".join(f"\n{each}" for each in lines))


def starts_its_line(tree: Tree, statement: Statement) -> bool:
    return "{" not in tree.lines[statement.line - 1][: statement.keyword.column - 1]


def parent_of(tree: Tree, statement: Statement) -> Statement | None:
    return next((each for each in walk(tree.statements) if statement in (each.body or ())), None)


def remove(tree: Tree, statement: Statement, *, among_others: bool = False) -> Edit:
    """The edit that removes one statement.

    `among_others` that go at the same time, it leaves a blank line below to the next one.
    """
    (edit,) = remove_all(tree, [statement])
    if among_others and edit.location.end_line > statement.end_line + 1:
        return replace_lines(tree, statement.line, statement.end_line, [])
    return edit


def remove_all(tree: Tree, unwanted: Iterable[Statement]) -> list[Edit]:
    """The edits that remove statements, and the blank lines that would be left over.

    None of the statements may hold another.
    """
    edits, runs = [], list[tuple[int, int, list[str]]]()
    for statement in sorted(unwanted, key=lambda each: each.line):
        first, last, extent = statement.line, statement.end_line, statement.extent
        if not starts_its_line(tree, statement):
            rest = tree.lines[first - 1][extent.end_column - 1 :]
            length = extent.end_column - extent.column + len(rest) - len(rest.lstrip())
            edits.append(Edit(span(tree.path, first, extent.column, length), ""))
            continue
        kept = [indent_of(tree, first) + comment for comment in comments_in(tree, first, last)]
        if runs and not "".join(tree.lines[runs[-1][1] : first - 1]).strip():
            first, _, earlier = runs.pop()
            kept = earlier + kept
        runs.append((first, last, kept))
    for first, last, kept in runs:
        first, last = (first, last) if kept else _with_spare_gap(tree, first, last)
        edits.append(replace_lines(tree, first, last, kept))
    return edits


def _with_spare_gap(tree: Tree, first: int, last: int) -> tuple[int, int]:
    """The range of lines to remove, with a blank line that would be left over.

    No two blank lines stand together, and none at either end of a block.
    """
    above = tree.lines[first - 2].strip() if first > 1 else "{"
    below = "".join(tree.lines[last : last + 1]).strip()
    if not above and below[:1] in ("", "}"):
        return first - 1, last
    openers = (each for each in walk(tree.statements) if each.line == first - 1)
    return first, last + (not below and any(last < each.end_line for each in openers))


def remove_if_empty(tree: Tree, block: Statement) -> list[Edit]:
    is_empty = block.body == [] and not comments_in(tree, block.line, block.end_line)
    return [remove(tree, block)] if is_empty else []


def replace(tree: Tree, statement: Statement, lines: Sequence[str]) -> Edit:
    if len(lines) == 1 and statement.line == statement.end_line:
        return Edit(statement.extent, lines[0])
    if not starts_its_line(tree, statement) and (parent := parent_of(tree, statement)):
        return _refill(tree, parent, lines)
    first, last = statement.line, statement.end_line
    opening = " ".join([lines[0], *comments_in(tree, first, last)])
    return replace_lines(
        tree, first, last, _indented(indent_of(tree, first), [opening, *lines[1:]])
    )


def add_to_file(tree: Tree, lines: Sequence[str], after: Sequence[str] = ()) -> Edit:
    """The edit that adds lines at the file's top level.

    They go below the last statement with one of the keywords `after`, or else ahead of the
    examples.
    """
    rules = [each for each in tree.statements if each.keyword.word != "example"]
    akin = [each for each in rules if each.keyword.word in after]
    # Below an unclosed block or text, the new lines would become a part of it.
    unclosed = (UNCLOSED_BLOCK.name, UNCLOSED_TEXT.name)
    if not rules or any(found.check in unclosed for found in tree.diagnostics):
        raise Declined("mend-first")
    above = (akin or rules)[-1]
    joins = akin and above.body is None and "{" not in lines[0]
    return insert_below(tree, above.end_line, lines if joins else ["", *lines])


def add_to_block(
    tree: Tree, block: Statement, lines: Sequence[str], after: Statement | None = None
) -> Edit:
    """The edit that adds lines at the end of a block, or below one of its statements."""
    if block.broken or (block.body is not None and block.closer is None):
        raise Declined("mend-first")
    if block.line == block.end_line:
        return unfold(tree, block, lines)
    inside = indent_of(tree, block.line) + _indent_step(tree)
    if block.body:
        inside = indent_of(tree, block.body[-1].line)
    line = after.end_line if after else block.end_line - 1
    return insert_below(tree, line, _indented(inside, lines))


def add_within(
    tree: Tree, block: Statement | None, lines: Sequence[str], after: Sequence[str] = ()
) -> Edit:
    """The edit that adds lines to a block, or with None to the file.

    They go below the last statement with one of the keywords `after`.
    """
    if block is None:
        return add_to_file(tree, lines, after)
    akin = [each for each in block.body or () if each.keyword.word in after]
    return add_to_block(tree, block, lines, akin[-1] if akin else None)


def add_above(tree: Tree, statement: Statement, lines: Sequence[str]) -> Edit:
    """The edit that adds lines above a statement and the comments that lead up to it."""
    if not starts_its_line(tree, statement):
        return replace(tree, statement, [*lines, code_of(tree, statement)])
    indent = indent_of(tree, statement.line)
    return insert_below(tree, _top_line(tree, statement) - 1, _indented(indent, lines))


def swap(tree: Tree, one: Statement, other: Statement) -> list[Edit]:
    """The edits that swap two statements of one block, each with its comments."""
    spans = [(_top_line(tree, each), each.end_line) for each in (one, other)]
    return [
        replace_lines(tree, *here, tree.lines[first - 1 : last])
        for here, (first, last) in zip(spans, reversed(spans), strict=True)
    ]


def unfold(tree: Tree, block: Statement, further: Sequence[str] = ()) -> Edit:
    """Spreads a block of one line, or a statement that has no block yet, over several."""
    return _refill(tree, block, [*(code_of(tree, each) for each in block.body or ()), *further])


def _refill(tree: Tree, block: Statement, body: Sequence[str]) -> Edit:
    opening = code_of(tree, block).partition("{")[0].rstrip()
    return replace(tree, block, [f"{opening} {{", *_indented(_indent_step(tree), body), "}"])


def code_of(tree: Tree, statement: Statement) -> str:
    """A statement's source text, as far as it stands on its first line."""
    extent = statement.extent
    end = extent.end_column - 1 if extent.end_line == extent.line else None
    return tree.lines[statement.line - 1][extent.column - 1 : end]


def set_aside_above(tree: Tree, statement: Statement) -> dict[int, str]:
    """The lines that the comments above a statement keep, by the number of each comment."""
    comments = {n: comment_on(tree, n) for n in range(_top_line(tree, statement), statement.line)}
    return {n: c.removeprefix(SET_ASIDE) for n, c in comments.items() if c.startswith(SET_ASIDE)}


def _top_line(tree: Tree, statement: Statement) -> int:
    line = statement.line
    while tree.comments.get(line - 1) and not tree.lines[line - 2].partition("//")[0].strip():
        line -= 1
    return line


def _indent_step(tree: Tree) -> str:
    """The file's own step of indentation, from its first block that has one."""
    for block in tree.statements:
        if block.body and block.body[0].line > block.line:
            step = indent_of(tree, block.body[0].line).removeprefix(indent_of(tree, block.line))
            if step:
                return step
    return INDENT


def _indented(indent: str, lines: Sequence[str]) -> list[str]:
    return [indent + line if line else "" for line in lines]
