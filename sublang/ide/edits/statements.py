"""Edits that add, change and remove statements, and leave every comment in the file."""

from collections.abc import Sequence

from sublang.diagnostics import Edit, Location, span
from sublang.ide.edits.source import Declined
from sublang.syntax.nesting import UNCLOSED_BLOCK
from sublang.syntax.slips import UNCLOSED_TEXT
from sublang.syntax.tree import Statement, Tree
from sublang.syntax.writer import INDENT


def indent_of(tree: Tree, line: int) -> str:
    text = tree.lines[line - 1]
    return text[: len(text) - len(text.lstrip())]


def comments_in(tree: Tree, first: int, last: int) -> list[str]:
    lines = (line for line in range(first, last + 1) if line in tree.comments)
    return [tree.lines[line - 1][tree.comments[line] - 1 :] for line in lines]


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


def remove(tree: Tree, statement: Statement) -> Edit:
    if not starts_its_line(tree, statement):
        extent = statement.extent
        rest = tree.lines[statement.line - 1][extent.end_column - 1 :]
        length = extent.end_column - extent.column + len(rest) - len(rest.lstrip())
        return Edit(span(tree.path, extent.line, extent.column, length), "")
    first, last = statement.line, statement.end_line
    kept = [indent_of(tree, first) + comment for comment in comments_in(tree, first, last)]
    around = [*tree.lines[first - 2 : first - 1], *tree.lines[last : last + 1]]
    is_set_apart = statement.body is not None and first > 1 and not "".join(around).strip()
    return replace_lines(tree, first - (is_set_apart and not kept), last, kept)


def remove_if_empty(tree: Tree, block: Statement) -> list[Edit]:
    is_empty = block.body == [] and not comments_in(tree, block.line, block.end_line)
    return [remove(tree, block)] if is_empty else []


def replace(tree: Tree, statement: Statement, lines: Sequence[str]) -> Edit:
    """Several lines can only replace a statement that starts its line."""
    if len(lines) == 1 and statement.line == statement.end_line:
        return Edit(statement.extent, lines[0])
    first, last = statement.line, statement.end_line
    opening = " ".join([lines[0], *comments_in(tree, first, last)])
    return replace_lines(tree, first, last, _under(indent_of(tree, first), [opening, *lines[1:]]))


def add_to_file(tree: Tree, lines: Sequence[str], after: Sequence[str] = ()) -> Edit:
    """Below the last statement with one of the keywords `after`, or else ahead of the examples."""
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
    """At the end of a top-level block, or below one of its statements."""
    if block.broken or (block.body is not None and block.closer is None):
        raise Declined("mend-first")
    if block.line == block.end_line:
        return unfold(tree, block, lines)
    inside = indent_of(tree, block.line) + _indent_step(tree)
    if block.body:
        inside = indent_of(tree, block.body[-1].line)
    line = after.end_line if after else block.end_line - 1
    return insert_below(tree, line, _under(inside, lines))


def unfold(tree: Tree, block: Statement, further: Sequence[str] = ()) -> Edit:
    """Spreads a block of one line, or a statement that has no block yet, over several."""
    line, extent = tree.lines[block.line - 1], block.extent
    opening = line[extent.column - 1 : extent.end_column - 1].partition("{")[0].rstrip()
    held = [line[each.extent.column - 1 : each.extent.end_column - 1] for each in block.body or ()]
    return replace(
        tree, block, [f"{opening} {{", *_under(_indent_step(tree), [*held, *further]), "}"]
    )


def _indent_step(tree: Tree) -> str:
    """The file's own, from its first block that has one."""
    for block in tree.statements:
        if block.body and block.body[0].line > block.line:
            step = indent_of(tree, block.body[0].line).removeprefix(indent_of(tree, block.line))
            if step:
                return step
    return INDENT


def _under(indent: str, lines: Sequence[str]) -> list[str]:
    return [indent + line if line else "" for line in lines]
