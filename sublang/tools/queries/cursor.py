"""What stands at a place of a tree, and in which blocks."""

from typing import NamedTuple

from sublang.compiler.language.layer import Place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS, parameter_of
from sublang.compiler.syntax.decoding import BOM
from sublang.compiler.syntax.lines import Line, read_line
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.tree import Statement, Value
from sublang.rules.model.vocabulary import MODES

_STAND_IN = "\ue000"  # A word for the parser, and one that means nothing.
_ENDINGS = ("", '"', "}", '"}', "}}", "}}}")


class Spot(NamedTuple):
    """A place in a tree: a keyword or a value, or with no value, a line of a statement's grid."""

    kind: str  # Of the file.
    outer: tuple[Statement, ...]  # The blocks around it, the outermost first.
    statement: Statement
    value: Value | None

    @property
    def block(self) -> str:
        """The kind of block around the spot: a key of BLOCKS, unless unknown or free-form."""
        block = self.kind
        for opener in self.outer:
            parameter = BLOCKS.get(block, {}).get(opener.keyword.word)
            block = parameter.opens or "" if parameter else ""
        return block

    @property
    def parameter(self) -> Parameter | None:
        table, statement = BLOCKS.get(self.block, {}), self.statement
        parameter = parameter_of(self.block, statement)
        if self.block == "example" and not parameter and statement.values:
            step = table.get(statement.values[0].word)  # A step starts with its team.
            return step if step and step.kind == "step" else None
        return parameter

    @property
    def in_script(self) -> bool:
        """Whether the spot is in a fact or a step of an example."""
        parameter = self.parameter
        return self.block == "example" and (not parameter or parameter.kind in ("fact", "step"))

    @property
    def on_keyword(self) -> bool:
        return self.value is self.statement.keyword

    @property
    def place(self) -> Place:
        value = self.value or self.statement.keyword
        return Place(self.statement, value, value)

    @property
    def before(self) -> tuple[Value, ...]:
        """The values between the keyword and this one."""
        column = self.place.first.column
        return tuple(value for value in self.statement.values if value.column < column)

    @property
    def mode(self) -> str | None:
        """The mode that the spot's statement, its example or a block around it is narrowed to."""
        example = self.enclosing("example")
        lines = example.body or () if example else ()
        setup = (line for line in lines if line.keyword.word == "mode")
        narrowing = (*self.outer, self.statement, *setup)
        firsts = (each.values[0].word for each in narrowing if each.values)
        return next((word for word in firsts if word in MODES), None)

    def enclosing(self, *keywords: str) -> Statement | None:
        return next((each for each in self.outer if each.keyword.word in keywords), None)

    def enclosing_name(self, *keywords: str) -> str | None:
        """The name of the block around the spot: the `torpedo` of `system torpedo {`."""
        opener = self.enclosing(*keywords)
        words = (value.word for value in opener.values) if opener else ()
        return next((word for word in words if word not in MODES), None)


def spot_at(kind: str, statements: list[Statement], line: int, column: int) -> Spot | None:
    """A cursor just past a word still counts as on it."""
    outer: tuple[Statement, ...] = ()
    while started := [each for each in statements if each.line <= line]:
        statement = started[-1]
        if statement.line == line:
            for value in reversed((statement.keyword, *statement.values)):
                if value.column <= column <= value.end_column:
                    return Spot(kind, outer, statement, value)
        if statement.grid and any(row.line == line for row in statement.grid.rows):
            return Spot(kind, outer, statement, None)
        outer, statements = (*outer, statement), statement.body or []
    return None


def spot_being_typed(kind: str, path: str, lines: list[str], line: int, column: int) -> Spot | None:
    """The spot as if one more character were typed and the line finished, so that there is one."""
    lines = [lines[0].lstrip(BOM), *lines[1:]]
    before, after = lines[line - 1][: column - 1] + _STAND_IN, lines[line - 1][column - 1 :]
    attempts = (before + rest + ending for rest in (after, "") for ending in _ENDINGS)
    readable = (text for text in attempts if isinstance(read_line(text), Line))
    lines[line - 1] = next(readable, before + after)
    spot = spot_at(kind, parse(path, "\n".join(lines)).statements, line, column)
    return spot if spot and spot.value and _STAND_IN in spot.value.text else None
