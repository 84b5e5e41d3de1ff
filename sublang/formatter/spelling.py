"""The canonical spelling of a statement. Its kind decides, so a team `u96` is never a cell."""

import re
from collections.abc import Collection, Iterator, Sequence

from sublang.formatter.layout import has_long_text
from sublang.language.arguments import language_tag
from sublang.language.layer import Layer
from sublang.language.parameter import Parameter
from sublang.language.table import BLOCKS
from sublang.model.geometry import parse_cell
from sublang.model.vocabulary import FILE_KINDS
from sublang.syntax.tree import Statement, walk

# In an example: after `given TEAM` and one of these words, how many names precede the cells.
_NAMES_BEFORE_CELLS = {"at": 0, "route": 0, "breakdown": 0, "laid": 1}
_BEFORE_A_NAME = ("charge", "swap", "on", "countered-by")
_NAMING = ("define", "alias", "marker")


def headings(layer: Layer, unread_lines: Collection[int]) -> dict[Statement, str]:
    """The keyword and one-line values of each statement that could be understood.

    The others are left out: `title Hello, World` lacks its quotes, and must keep its capitals.
    """
    statements = layer.tree.statements
    naming = (each for each in walk(statements) if each.keyword.word in _NAMING)
    names = {value.word for each in naming for value in each.values}
    return dict(_Speller(names, unread_lines).block(statements, layer.kind))


class _Speller:
    def __init__(self, names: Collection[str], unread_lines: Collection[int]) -> None:
        self.names, self.unread_lines = names, unread_lines

    def block(self, statements: Sequence[Statement], block: str) -> Iterator[tuple[Statement, str]]:
        table = {"map": BLOCKS["scenario"]["map"]} if block == "example" else BLOCKS.get(block, {})
        for statement in statements:
            keyword = statement.keyword.word
            parameter = table.get(keyword)
            words = self.words(statement, block, parameter)
            if words is not None and statement.line not in self.unread_lines:
                yield statement, " ".join([keyword, *words])
            if statement.body and parameter and parameter.opens:
                yield from self.block(statement.body, parameter.opens)

    def words(
        self, statement: Statement, block: str, parameter: Parameter | None
    ) -> list[str] | None:
        keyword = statement.keyword.word
        values = statement.values[: -1 if has_long_text(statement) else None]
        if block == "data":
            return [f'"{value.text}"' if value.quoted else value.text for value in values]
        words = [value.word or f'"{value.text}"' for value in values]
        if block == "example":
            return self.example_line(keyword, words)
        if parameter is None:
            return words if keyword in FILE_KINDS and block in FILE_KINDS else None
        if parameter.qualifier == "language" or parameter.kind == "language":
            return _languages(words)
        if parameter.kind == "require" and words[:1] == ["languages"]:
            return _languages(words)
        if parameter.kind == "size":
            return [re.sub(r"(?<=\d) ?[xX×] ?(?=\d)", "x", " ".join(words))] if words else []
        if parameter.kind == "marks":
            named = keyword == "mark" or any(word in self.names for word in words[:1])
            return _cells(words, int(named))
        return _cells(words) if parameter.kind == "cells" or keyword == "circuit" else words

    def example_line(self, keyword: str, words: list[str]) -> list[str]:
        if keyword == "expect" and words[:1] == ["blast"]:
            return _cells(words)
        if keyword in ("given", "expect"):
            names = _NAMES_BEFORE_CELLS.get(words[1]) if len(words) > 1 else None
            return words if names is None else _cells(words, 2 + names)
        if keyword in ("mode", "map", "allow"):
            return words
        spelled = words[: 2 if words[:1] == ["use"] else 1]
        for index in range(len(spelled), len(words)):
            before, word = words[index - 1], words[index]
            is_name = before in _BEFORE_A_NAME or (word in self.names and words[0] == "use")
            is_column = before == "column" and index > 2 and re.fullmatch("[a-z]{1,2}", word)
            spelled.append(word.upper() if is_column else word if is_name else _cell(word))
        return spelled


def _languages(words: list[str]) -> list[str]:
    return [language_tag(word) or word for word in words]


def _cell(word: str) -> str:
    """A cell, a rectangle or an Engineer's symbol in capitals; any other word as it is."""
    return word.upper() if all(map(parse_cell, word.split(".."))) else word


def _cells(words: list[str], names: int = 0) -> list[str]:
    """Some names, then cells; a rectangle such as `e5 .. f6` becomes one word."""
    rest = words[names:]
    if not any(word.startswith('"') for word in rest):
        rest = re.sub(r"(?<=\d) ?\.\. ?(?=[a-z])", "..", " ".join(rest)).split()
    return [*words[:names], *map(_cell, rest)]
