"""The tree of a file: statements with their values, blocks and drawings."""

from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Location


class Value(NamedTuple):
    """A word or a text. It holds no line, so that equal lines share their values."""

    text: str  # A word as typed, or what stands between the quotes.
    word: str  # In lower case; empty for a text.
    column: int
    end_column: int

    @property
    def quoted(self) -> bool:
        return not self.word


class Row(NamedTuple):
    """A line of a grid, without its indent and comment."""

    line: int
    column: int
    text: str


class Grid(NamedTuple):
    header: Row | None
    rows: tuple[Row, ...]
    glyphs: tuple[str, ...]  # For each row: a character a cell, with no number and no spaces.
    width: int
    sound: bool  # False if some row could not be read, or is not `width` long.
    strangers: str = ""  # The characters already reported as no possible glyph.


class Statement:
    __slots__ = ("body", "broken", "closer", "grid", "keyword", "line", "path", "values")

    def __init__(self, path: str, line: int, keyword: Value, values: tuple[Value, ...]) -> None:
        self.path = path
        self.line = line
        self.keyword = keyword
        self.values = values
        self.body: list[Statement] | None = None
        self.grid: Grid | None = None
        self.closer: tuple[int, int] | None = None  # The line of its } or """, and the end column.
        self.broken = False  # Already reported; its values may be cut short.

    @property
    def end_line(self) -> int:
        if self.closer:
            return self.closer[0]
        return self.body[-1].end_line if self.body else self.line

    @property
    def extent(self) -> Location:
        """The place of the whole statement, from its keyword to its last value or closing mark."""
        end = self.closer or (self.line, (self.keyword, *self.values)[-1].end_column)
        return Location(self.path, self.line, self.keyword.column, *end)

    def locate(self, first: Value | None = None, last: Value | None = None) -> Location:
        """The place of one value, of a run of values, or by default of the keyword."""
        first = first or self.keyword
        return Location(self.path, self.line, first.column, self.line, (last or first).end_column)


class Tree(NamedTuple):
    path: str
    lines: list[str]
    statements: list[Statement]
    comments: dict[int, int]  # The column of the // on each line that has one.
    diagnostics: list[Diagnostic]
    partial: bool  # Some of the file could not be read at all, so nothing is known to be missing.


def comment_on(tree: Tree, number: int) -> str:
    column = tree.comments.get(number)
    return tree.lines[number - 1][column - 1 :].rstrip() if column else ""


def walk(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from walk(statement.body or [])
