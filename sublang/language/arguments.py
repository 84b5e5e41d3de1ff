"""The values of one statement, taken one by one as the language's types."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from sublang import limits
from sublang.diagnostics import Diagnostic, declare, replacement
from sublang.language.layer import Area, Place, keyword_place
from sublang.model.geometry import Cell, parse_cell
from sublang.model.vocabulary import MODES, RESERVED
from sublang.syntax.grids import ELLIPSIS
from sublang.syntax.refusals import LIMIT_EXCEEDED, too_many
from sublang.syntax.tree import Statement, Value
from sublang.text.messages import listing
from sublang.text.phrases import nearest, quote

UNKNOWN_MODE = declare(
    "unknown-mode",
    "error",
    "A word stands where only a mode can.",
    why="The modes are 'real-time' and 'turn-by-turn'.",
    bad="map realtime { size 15x15 }",
    good="map real-time { size 15x15 }",
)
RESERVED_NAME = declare(
    "reserved-name",
    "error",
    "A name already means something else in the language.",
    why="A team called 'given' could not be told from a line of an example, and an id becomes a "
    "file name, which on Windows cannot be 'con' or 'aux'.",
    bad="teams given blue",
    good="teams green blue",
)
INVALID_VALUE = declare(
    "invalid-value",
    "error",
    "A value is missing, surplus, out of range or of the wrong kind.",
    why="Each statement takes certain values; 'sublang explain' shows them. A cell is a column "
    "letter and then a row number, and text stands in quotes.",
    bad="map {\n  size 10x10\n  island 2C\n}",
    good="map {\n  size 10x10\n  island C2\n}",
)

Item = TypeVar("Item")

_NAME = re.compile(r"(?=[0-9-]*+[a-z])[a-z0-9][a-z0-9-]*+(?<!-)")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8}){0,3}")
_SIZE = re.compile(r"([0-9]++) ?[xX×] ?([0-9]++)")
_ROW_FIRST = re.compile(r"([0-9]{1,2})([A-Za-z]{1,2})")
_CORNERS = re.compile(r"([A-Za-z]{1,2}[0-9]{1,2})(\.\.\.|…|[-–—:.])([A-Za-z]{1,2}[0-9]{1,2})")
_FOREIGN_WORDS = {
    "oui": "yes", "ja": "yes", "true": "yes", "on": "yes",
    "non": "no", "nein": "no", "false": "no", "off": "no",
    "nord": "north", "norden": "north", "sud": "south", "süd": "south", "süden": "south",
    "est": "east", "ost": "east", "osten": "east", "ouest": "west", "westen": "west",
    "rouge": "red", "rot": "red", "vert": "green", "grün": "green",
    "jaune": "yellow", "gelb": "yellow",
    "rapide": "fast", "schnell": "fast", "lente": "slow", "langsam": "slow",
}  # fmt: skip


class Unreadable(Exception):
    """A statement's values make no sense; the rest of it is given up."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


def is_name(word: str) -> bool:
    return bool(_NAME.fullmatch(word))


def language_tag(word: str) -> str | None:
    """The tag in its usual case (`pt-BR`, `zh-Hant`), if the word is one."""
    if not _LANGUAGE.fullmatch(word):
        return None
    language, *rest = word.split("-")
    cased = {2: str.upper, 4: str.title}
    return "-".join([language, *(cased.get(len(part), str)(part) for part in rest)])


class Arguments:
    def __init__(self, statement: Statement, synopsis: str) -> None:
        self.statement = statement
        self.values = statement.values
        self.synopsis = synopsis
        self.index = 0
        self.problems: list[Diagnostic] = []  # Items of a list that were skipped.

    def __bool__(self) -> bool:
        return self.index < len(self.values)

    @property
    def remaining(self) -> int:
        return len(self.values) - self.index

    @property
    def next_word(self) -> str:
        return self.values[self.index].word if self else ""

    def place(self, first: Value, last: Value | None = None) -> Place:
        return Place(self.statement, first, last or first)

    def rest(self) -> Place:
        """All values not yet taken, or the keyword if there are none."""
        if self:
            return self.place(self.values[self.index], self.values[-1])
        return keyword_place(self.statement)

    def refuse(self, place: Place, message: str, help: str | None = None) -> Unreadable:
        help = help or f"write it as: {self.synopsis}"
        return Unreadable(INVALID_VALUE.at(place.location, message, help))

    def skip(self, word: str) -> bool:
        """Takes the next value if it is this word."""
        found = self.next_word == word
        self.index += found
        return found

    def take(self, what: str) -> Place:
        if not self:
            last = self.values[-1] if self.values else self.statement.keyword
            raise self.refuse(self.place(last), f"{quote(last.text)} must be followed by {what}")
        self.index += 1
        return self.place(self.values[self.index - 1])

    def word(self, what: str) -> Place:
        place = self.take(what)
        if place.first.quoted:
            message = f"{what} is written without quotes"
            raise self.refuse(place, message, f"remove the quotes around {quote(place.first.text)}")
        return place

    def finish(self) -> None:
        if self:
            surplus, keyword = self.values[self.index].text, self.statement.keyword.word
            help = f"each statement has its own line, and this one is: {self.synopsis}"
            is_language = self.values[0].quoted and language_tag(self.next_word)
            if self.remaining == 1 and (self.next_word in MODES or is_language):
                help = (
                    f"a mode or a language comes right after the keyword: {keyword} {surplus} ..."
                )
            raise self.refuse(self.rest(), f"{quote(surplus)} is more than '{keyword}' takes", help)

    def each(self, read: Callable[[], Item], until: str | None = None) -> list[Item]:
        """One or more items. A wrong one is reported and does not hide the others."""
        items = []
        while True:
            try:
                items.append(read())
            except Unreadable as mistake:
                self.problems.append(mistake.diagnostic)
            if not self or (self.remaining == 1 and self.next_word == until):
                return items

    def mode(self) -> Place:
        place = self.word("a mode")
        if place.word not in MODES:
            message = f"there is no mode called {quote(place.first.text)}"
            raise Unreadable(UNKNOWN_MODE.unknown(place.location, message, place.word, MODES))
        return place

    def choice(self, choices: Iterable[str], bounds: tuple[int, int] | None = None) -> str | int:
        """One of the words or, given bounds, a number."""
        words = tuple(choices)
        if self.next_word in words:
            return self.take("").word
        what = listing(["a number", *words] if bounds else words)
        place = self.word(what if bounds and not words else f"one of {what}")
        word = place.word
        if bounds and word.isascii() and word.removeprefix("-").isdigit():
            return self._within(place, word, *bounds)
        message = f"{quote(place.first.text)} is not {what.replace('a number', 'a whole number')}"
        foreign = _FOREIGN_WORDS.get(word.lower())
        if guess := foreign if foreign in words else nearest(word, words):
            raise Unreadable(INVALID_VALUE.unknown(place.location, message, guess, words))
        raise self.refuse(place, message)

    def one_of(self, choices: Iterable[str]) -> str:
        return str(self.choice(choices))

    def number(self, least: int = 0, most: int = limits.NUMBER) -> int:
        return int(self.choice((), (least, most)))

    def _within(self, place: Place, digits: str, least: int, most: int) -> int:
        keyword = self.statement.keyword.word
        # Python refuses to convert thousands of digits, so the length is looked at first.
        significant = digits.lstrip("-0") or "0"
        number = int(significant[:9]) * (-1 if digits.startswith("-") else 1)
        if number > most:
            check = LIMIT_EXCEEDED if most >= limits.MAP_SIDE else INVALID_VALUE
            raise Unreadable(check.at(place.location, f"'{keyword}' can be at most {most:,}"))
        if number < least:
            help = f"use a number from {least} to {most:,}"
            raise self.refuse(place, f"'{keyword}' must be at least {least}", help)
        return number

    def name(self, what: str = "a name") -> Place:
        place = self.word(what)
        if not is_name(place.word):
            help = (
                "a name has the letters a-z, digits and inner hyphens; a 'title' can say anything"
            )
            raise self.refuse(place, f"{quote(place.first.text)} cannot be a name", help)
        if len(place.word) > limits.NAME_CHARACTERS:
            limit = limits.NAME_CHARACTERS
            raise Unreadable(too_many(place.location, "this name", limit, "characters"))
        return place

    def new_name(self, kind: str) -> Place:
        """A name that the file gives to an id, team, system or marker."""
        place = self.name("an id" if kind == "id" else "a name")
        if place.word in RESERVED[kind]:
            message = f"{quote(place.word)} is reserved and cannot name a {kind}"
            if kind == "id":
                message = f"{quote(place.word)} is reserved: an id becomes the name of a file"
            raise Unreadable(RESERVED_NAME.at(place.location, message, "choose another name"))
        return place

    def language(self) -> str:
        place = self.word("a language")
        if tag := language_tag(place.word):
            return tag
        help = "use a short code such as en, fr, de or pt-BR"
        raise self.refuse(place, f"{quote(place.first.text)} is not a language code", help)

    def text(self) -> Place:
        if self.next_word:
            words = self.rest()
            self.index = len(self.values)
            help = 'put it between straight double quotes: "like this"'
            raise self.refuse(words, "text needs quotes", help)
        place = self.take("a text in quotes")
        if len(place.first.text) > limits.TEXT_CHARACTERS:
            limit = limits.TEXT_CHARACTERS
            raise Unreadable(too_many(place.location, "this text", limit, "characters"))
        return place

    def size(self) -> tuple[int, int]:
        first = self.word("a size such as 15x15").first
        words = [first]
        while len(words) < 3 and self.next_word and not _SIZE.fullmatch(_joined(words)):
            words.append(self.take("").first)
        place = self.place(first, words[-1])
        if not (match := _SIZE.fullmatch(_joined(words))):
            help = "write the columns, an x and the rows: 15x15"
            raise self.refuse(place, f"{quote(_joined(words))} is not a size", help)
        width, height = (self._within(place, side, 1, limits.MAP_SIDE) for side in match.groups())
        return width, height

    def cell(self) -> tuple[Cell, Place]:
        area = self.area()
        if area.corner != area.opposite:
            raise self.refuse(area.place, "a single cell is needed here, not a rectangle")
        return area.corner, area.place

    def area(self) -> Area:
        first = last = self.word("a cell such as C2").first
        text = first.text
        while self.next_word and len(text) < 16 and _continues(text, self.next_word):
            last = self.take("").first
            text += " " * last.word.isdigit() + last.text
        place = self.place(first, last)
        start, dots, end = text.partition("..")
        corner = parse_cell(start)
        opposite = parse_cell(end) if dots else corner
        if corner is None or opposite is None:
            raise self._not_a_cell(place, text)
        return Area(corner, opposite, place)

    def _not_a_cell(self, place: Place, text: str) -> Unreadable:
        location = place.location
        if match := _ROW_FIRST.fullmatch(text):
            meant = match[2].upper() + match[1]
            message = f"{quote(text)} is not a cell: the column letter comes first"
        elif match := _CORNERS.fullmatch(text):
            meant = f"{match[1]}..{match[3]}"
            message = f"{quote(text)} is not a rectangle: two dots stand between its corners"
            if match[2] == "…":
                fix = replacement(location, meant, "Write two dots")
                return Unreadable(ELLIPSIS.at(location, message, f"write {meant}", fix=fix))
        elif parse_cell(meant := text.replace(" ", "")):
            message = f"{quote(text)} is not a cell: it has no space inside"
        else:
            help = "a cell is a column letter and a row number, as in C2; E5..F6 is a rectangle"
            return self.refuse(place, f"{quote(text)} is not a cell", help)
        fix = replacement(location, meant, f"Change to '{meant}'", certain=False)
        return Unreadable(INVALID_VALUE.at(location, message, f"did you mean '{meant}'?", fix=fix))


def _joined(words: list[Value]) -> str:
    return " ".join(word.text for word in words)


def _continues(text: str, following: str) -> bool:
    """Whether spaces have split one cell or rectangle: `E5 .. F6`, `C 2`."""
    if text.isalpha():
        return following.isdigit()
    return text.endswith(("..", "…")) or following.startswith(("..", "…"))
