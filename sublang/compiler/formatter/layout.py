"""A tree without syntax errors, laid out in the canonical style with all its comments."""

from collections.abc import Mapping, Sequence

from sublang.compiler.syntax.tree import Grid, Statement, Tree, comment_on
from sublang.compiler.syntax.writer import INDENT, grid_lines, indented

LONG_QUOTES = '"""'


def lay_out(tree: Tree, headings: Mapping[Statement, str]) -> list[str]:
    """The lines of the file. `headings` spells each statement's keyword and one-line values.

    A statement without a heading keeps its words as typed, and a grid without one its rows.
    """
    page = _Page(tree, headings)
    page.add_statements(tree.statements, 0)
    page.catch_up(len(tree.lines) + 1, 0, closing=True)
    return page.lines


def has_long_text(statement: Statement) -> bool:
    return statement.closer is not None and statement.body is None and statement.grid is None


class _Page:
    def __init__(self, tree: Tree, headings: Mapping[Statement, str]) -> None:
        self.tree, self.headings = tree, headings
        self.lines: list[str] = []
        self.done = 0  # The last line of the source that is on the page.
        self.at_start = True  # Of the file or of a block, where no blank line stands.

    def put(self, number: int, depth: int, code: str) -> None:
        """Adds one line of the source to the page, with the comment that it ends in."""
        words = filter(None, [code, comment_on(self.tree, number)])
        self.lines.append(INDENT * depth + " ".join(words))
        self.done, self.at_start = number, False

    def catch_up(self, number: int, depth: int, *, closing: bool = False) -> None:
        """Adds the comments and blank lines that stand above a line of the source."""
        for above in range(self.done + 1, number):
            if above in self.tree.comments:
                self.keep_gap(above)
                self.put(above, depth, "")
        if not closing:
            self.keep_gap(number)

    def keep_gap(self, number: int) -> None:
        if number > self.done + 1 and not self.at_start:
            self.lines.append("")

    def add_statements(self, statements: Sequence[Statement], depth: int) -> None:
        for statement in statements:
            self.catch_up(statement.line, depth)
            if statement.end_line == statement.line:
                self.put(statement.line, depth, self.one_line(statement))
            elif has_long_text(statement):
                self.add_long_text(statement, depth)
            else:
                self.add_block(statement, depth)

    def heading(self, statement: Statement) -> str:
        if statement in self.headings:
            return self.headings[statement]
        words = (statement.keyword, *statement.values)
        last = words[-1 - has_long_text(statement)]
        return self.tree.lines[statement.line - 1][words[0].column - 1 : last.end_column - 1]

    def one_line(self, statement: Statement) -> str:
        if statement.closer is None:
            return self.heading(statement)
        if statement.grid:
            inside = grid_lines(statement.grid.glyphs)[1:]
        else:
            inside = [self.one_line(inner) for inner in statement.body or ()]
        return " ".join([self.heading(statement), "{", *inside, "}"])

    def add_long_text(self, statement: Statement, depth: int) -> None:
        self.put(statement.line, depth, f"{self.heading(statement)} {LONG_QUOTES}")
        if text := statement.values[-1].text:
            self.lines += indented(text.split("\n"), depth + 1)
        self.put(statement.end_line, depth + 1, LONG_QUOTES)

    def add_block(self, statement: Statement, depth: int) -> None:
        self.put(statement.line, depth, f"{self.heading(statement)} {{")
        self.at_start = True
        if statement.grid:
            self.add_rows(statement.grid, depth + 1, redraw=statement in self.headings)
        self.add_statements(statement.body or (), depth + 1)
        self.catch_up(statement.end_line, depth + 1, closing=True)
        self.put(statement.end_line, depth, "}")

    def add_rows(self, grid: Grid, depth: int, *, redraw: bool) -> None:
        rows = [grid.header, *grid.rows] if grid.header else list(grid.rows)
        drawn = grid_lines(grid.glyphs) if redraw else [row.text for row in rows]
        if len(drawn) > len(rows):
            self.lines += indented([drawn.pop(0)], depth)
        for row, code in zip(rows, drawn, strict=True):
            self.catch_up(row.line, depth)
            self.put(row.line, depth, code)
