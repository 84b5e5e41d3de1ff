"""The canonical spelling of a statement. The grammar decides, so a team `u96` is never a cell."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from sublang.compiler.formatter.layout import has_long_text
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.table import STEP, USES, parameter_of, start_rule, use_rule
from sublang.compiler.syntax.shapes import Shape, rule
from sublang.compiler.syntax.tree import Statement, walk
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.vocabulary import FILE_KINDS

_NAMING = ("define", "alias", "marker")


def headings(layer: Layer, unread_lines: Collection[int]) -> dict[Statement, str]:
    """The keyword and one-line values of each statement that could be understood.

    The others are left out: `title Hello, World` lacks its quotes, and must keep its capitals.
    """
    statements = layer.tree.statements
    naming = (each for each in walk(statements) if each.keyword.word in _NAMING)
    names = {value.word for each in naming for value in each.values}
    return {
        each: " ".join([each.keyword.word, *words[: len(words) - has_long_text(each)]])
        for each, words in _block(statements, layer.kind, names)
        if each.line not in unread_lines
    }


def _block(
    statements: Sequence[Statement], block: str, names: Collection[str]
) -> Iterator[tuple[Statement, list[str]]]:
    for statement in statements:
        keyword, values = statement.keyword.word, statement.values
        parameter = parameter_of(block, statement)
        if block == "data":
            yield statement, [f'"{value.text}"' if value.quoted else value.text for value in values]
        elif block == "example" and (not parameter or parameter.kind == "step"):
            # Without the game a system's action is unknown, so the one that reads most is taken.
            is_use = bool(values) and values[0].word == "use"
            rules = map(use_rule, USES) if is_use else [(block, STEP)]
            lines = (_parsed(statement, start, shape) for start, shape in rules)
            yield statement, _words(max(lines, key=lambda line: len(line.parts)), names)
        elif parameter:
            line = _parsed(statement, start_rule(block, parameter), parameter.shape)
            yield statement, _words(line, names)
            if statement.body and parameter.opens:
                yield from _block(statement.body, parameter.opens, names)
        elif keyword in FILE_KINDS and block in FILE_KINDS:
            yield statement, _words(_parsed(statement, "file", rule("ID")), names)


def _parsed(statement: Statement, start: str, shape: Shape) -> ParsedLine:
    line = ParsedLine(statement, start, None)
    line.shape = shape
    with suppress(Unreadable):
        line.read()
    return line


def _words(line: ParsedLine, names: Collection[str]) -> list[str]:
    """A line's values in lower case, but for cells, symbols, sizes and languages."""
    words = {value: value.word or f'"{value.text}"' for value in line.values}
    parsed = {part.place.first for part in line.parts}
    for unread in words.keys() - parsed:  # In a wrong line of an example, a cell stays as typed.
        if parse_cell(unread.word.partition("..")[0]):
            words[unread] = unread.text
    positions = {value: index for index, value in enumerate(line.values)}
    for index, (terminal, value, (_, first, last)) in enumerate(line.parts):
        typed = "".join(map(words.pop, line.values[positions[first] : positions[last] + 1]))
        # Where a name could stand as well as a cell, one that the file defines stays a name.
        is_open = line.keywords[:1] == ["use"] or (line.statement.keyword.word, index) == (
            "unmark",
            0,
        )
        is_name = is_open and typed in names and terminal != "COLUMN"
        match terminal:
            case "CELL" | "CELLS" | "COLUMN" if not is_name:
                typed = typed.upper()
            case "SYMBOL" | "TARGET" if parse_cell(typed) and not is_name:
                typed = typed.upper()
            case "SIZE" | "SECTOR_SIZE":
                typed = typed.replace("×", "x")
            case "TAG":
                typed = value
        words[first] = typed
    return [words[value] for value in line.values if value in words]
