"""A cursor over one statement's values, and their conversion to the language's types."""

import re
from functools import lru_cache

from sublang.base import limits
from sublang.base.diagnostics import Check, Diagnostic, Location, declare, replacement
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.layer import Area, Place, keyword_place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.syntax.grammar import terminal
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.tree import Statement, Value
from sublang.rules.model.geometry import Cell, parse_cell
from sublang.rules.model.vocabulary import MODES, RESERVED, SUFFIX

UNKNOWN_MODE = declare(
    "unknown-mode",
    "error",
    say("A word stands where only a mode can."),
    why=say("The modes are 'real-time' and 'turn-by-turn'."),
    bad="map realtime { size 15x15 }",
    good="map real-time { size 15x15 }",
)
RESERVED_NAME = declare(
    "reserved-name",
    "error",
    say("A name already means something else in the language."),
    why=say(
        "A team called 'given' could not be told from a line of an example, and an id becomes a "
        "file name, which on Windows cannot be 'con' or 'aux'."
    ),
    bad="teams given blue",
    good="teams green blue",
)
INVALID_VALUE = declare(
    "invalid-value",
    "error",
    say("A value is missing, surplus, out of range or of the wrong kind."),
    why=say(
        "Each statement takes certain values; 'sublang explain' shows them. A cell is a column "
        "letter and then a row number, and text stands in quotes."
    ),
    bad="map {\n  size 10x10\n  island 2C\n}",
    good="map {\n  size 10x10\n  island C2\n}",
)

_A_VALUE = say("a value")
_RESERVED = {
    "id": say("{name} is reserved: an id becomes the name of a file"),
    "team": say("{name} is reserved and cannot name a team"),
    "system": say("{name} is reserved and cannot name a system"),
    "marker": say("{name} is reserved and cannot name a marker"),
    "track": say("{name} is reserved and cannot name a track"),
    "event": say("{name} is reserved and cannot name an event"),
    "deck": say("{name} is reserved and cannot name a deck"),
}


class Unreadable(Exception):
    """A statement's values make no sense; the rest of it is given up."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


def is_name(word: str) -> bool:
    return word.islower() and bool(terminal("NAME").fullmatch(word))


def language_tag(word: str) -> str | None:
    """The tag in its usual case (`pt-BR`, `zh-Hant`), if the word is one."""
    if not (word.islower() and terminal("TAG").fullmatch(word)):
        return None
    language, *rest = word.split("-")
    cased = {2: str.upper, 4: str.title}
    return "-".join([language, *(cased.get(len(part), str)(part) for part in rest)])


def cells_need_a_marker(cells: str) -> Message:
    return say(
        "cells are named through a marker: add 'marker zone { }', put 'mark zone {cells}' in the "
        "map, and write 'zone' here",
        cells=cells,
    )


class Arguments:
    too_large = say("'{keyword}' can be at most {most:,}")
    too_small = say("'{keyword}' must be at least {least}")

    def __init__(self, statement: Statement, parameter: Parameter | None = None) -> None:
        self.statement, self.parameter = statement, parameter
        self.values = statement.values
        self.index = 0
        self.problems: list[Diagnostic] = []  # Items of a list that were skipped.

    def __bool__(self) -> bool:
        return self.index < len(self.values)

    @property
    def synopsis(self) -> str:
        return self.parameter.synopsis if self.parameter else ""

    @property
    def remaining(self) -> int:
        return len(self.values) - self.index

    @property
    def next_word(self) -> str:
        return self.values[self.index].word if self.index < len(self.values) else ""

    def place(self, first: Value, last: Value | None = None) -> Place:
        return Place(self.statement, first, last or first)

    def rest(self) -> Place:
        """All values not yet taken, or the keyword if there are none."""
        if self.index < len(self.values):
            return Place(self.statement, self.values[self.index], self.values[-1])
        return keyword_place(self.statement)

    def refuse(self, place: Place, message: Message, help: Message | None = None) -> Unreadable:
        help = help or say("write it as: {usage}", usage=self.synopsis)
        return Unreadable(INVALID_VALUE.at(place.location, message, help))

    def take(self, what: Message = _A_VALUE) -> Place:
        if self.index == len(self.values):
            last = self.values[-1] if self.values else self.statement.keyword
            message = say("{word} must be followed by {what}", word=quote(last.text), what=what)
            raise self.refuse(self.place(last), message)
        value = self.values[self.index]
        self.index += 1
        return Place(self.statement, value, value)

    def word(self, what: Message) -> Place:
        place = self.take(what)
        if place.first.quoted:
            help = say("remove the quotes around {text}", text=quote(place.first.text))
            raise self.refuse(place, say("{what} is written without quotes", what=what), help)
        return place

    def finish(self) -> None:
        if self.index == len(self.values):
            return
        word, keyword = self.values[self.index].text, self.statement.keyword.word
        help = say("each statement has its own line, and this one is: {usage}", usage=self.synopsis)
        is_language = self.values[0].quoted and language_tag(self.next_word)
        if self.remaining == 1 and (self.next_word in MODES or is_language):
            line = f"{keyword} {word} ..."
            help = say("a mode or a language comes right after the keyword: {line}", line=line)
        message = say("{word} is more than '{keyword}' takes", word=quote(word), keyword=keyword)
        raise self.refuse(self.rest(), message, help)

    def not_a_mode(self) -> Unreadable:
        place = self.word(say("a mode"))
        message = say("there is no mode called {word}", word=quote(place.first.text))
        return Unreadable(UNKNOWN_MODE.unknown(place.location, message, place.word, MODES))

    def not_a_language(self) -> Unreadable:
        place = self.word(say("a language"))
        message = say("{word} is not a language code", word=quote(place.first.text))
        return self.refuse(place, message, say("use a short code such as en, fr, de or pt-BR"))

    def typed(self, place: Place) -> str:
        """The words of the place that was taken last, without the spaces between them."""
        if place.first is place.last:
            return place.first.text
        run = self.values[max(self.index - 3, 0) : self.index]  # At most `E5 .. F6`.
        return "".join(value.text for value in run if value.column >= place.first.column)

    def number(self, place: Place, digits: str, least: int, most: int) -> int:
        values = {"keyword": self.statement.keyword.word, "least": least, "most": most}
        # Python refuses to convert thousands of digits, so the length is looked at first.
        significant = digits.lstrip("-0") or "0"
        number = int(significant[:9]) * (-1 if digits.startswith("-") else 1)
        if number > most:
            check = LIMIT_EXCEEDED if most >= limits.MAP_SIDE else INVALID_VALUE
            raise Unreadable(check.at(place.location, self.too_large.fill(**values)))
        if number < least:
            help = say("use a number from {least} to {most:,}", least=least, most=most)
            raise self.refuse(place, self.too_small.fill(**values), help)
        return number

    def name(self, place: Place, new: str | None = None) -> str:
        """The name in lower case. `new` is the kind of thing that gets it here, such as "team"."""
        if len(place.word) > (limit := limits.NAME_CHARACTERS):
            message = say("this name has more than {limit:,} characters", limit=limit)
            raise Unreadable(LIMIT_EXCEEDED.at(place.location, message))
        if new and place.word in RESERVED[new]:
            message = _RESERVED[new].fill(name=quote(place.word))
            raise Unreadable(RESERVED_NAME.at(place.location, message, say("choose another name")))
        return place.word

    def datum(self, place: Place) -> str:
        """A text, or any word in lower case."""
        if len(place.first.text) > (limit := limits.TEXT_CHARACTERS):
            message = say("this text has more than {limit:,} characters", limit=limit)
            raise Unreadable(LIMIT_EXCEEDED.at(place.location, message))
        return place.word.lower() or place.first.text

    def file(self, place: Place) -> str:
        path = self.datum(place)
        if "\\" in path:
            help = say("replace each \\ with /")
            raise self.refuse(place, say("a path uses /, on Windows too"), help)
        if path.startswith(("/", "~")) or ":" in path:
            help = say('name it from this file\'s folder, as in "../base.sonar"')
            raise self.refuse(place, say("this path would only work on one computer"), help)
        if not path.lower().endswith(SUFFIX) or not path.isprintable():
            raise self.refuse(
                place, say("{path} is not the name of a .sonar file", path=quote(path))
            )
        return path

    def size(self, place: Place) -> tuple[int, int]:
        sides = re.findall("[0-9]+", self.typed(place))
        width, height = (self.number(place, side, 1, limits.MAP_SIDE) for side in sides)
        return width, height

    def cell(self, place: Place) -> Area:
        area = self.area(place)
        if area.corner != area.opposite:
            raise self.refuse(place, say("a single cell is needed here, not a rectangle"))
        return area

    def area(self, place: Place) -> Area:
        corners = _corners(self.typed(place))
        return Area(corners[0], corners[-1], place)


def guessed(check: Check, location: Location, message: Message, word: str) -> Diagnostic:
    fix = replacement(location, word, say("Change to '{word}'", word=word), certain=False)
    return check.at(location, message, say("did you mean '{word}'?", word=word), fix=fix)


@lru_cache(maxsize=8192)
def _corners(text: str) -> tuple[Cell, ...]:
    return tuple(filter(None, map(parse_cell, text.split(".."))))
