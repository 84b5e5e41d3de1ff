"""The fields of a request from the page, each checked as it is taken.

The page itself never sends one that is declined as malformed.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

from sublang.base import limits
from sublang.base.text.catalogues import ENGLISH, languages
from sublang.base.text.messages import say
from sublang.compiler.syntax.decoding import BOM, LINE_END
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits.lists import Change
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.statement_menus import Pattern, pattern_of

Value = TypeVar("Value")


class Fields:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise Declined("malformed", say("an object is needed"))
        self.fields: Json = fields

    def has(self, name: str) -> bool:
        return self.fields.get(name) is not None

    def take(self, name: str, kind: type[Value]) -> Value:
        return _checked(name, self.fields.get(name), kind)

    def optional(self, name: str) -> str | None:
        return self.take(name, str) if self.has(name) else None

    def source(self, path: str) -> Source:
        return Source(path, LINE_END.sub("\n", self.take("text", str).lstrip(BOM)))

    def each(self, name: str, kind: type[Value]) -> list[Value]:
        return [_checked(name, item, kind) for item in self.take(name, list)]

    def one_of(self, name: str, choices: Collection[str]) -> str:
        if (word := self.take(name, str)) not in choices:
            raise malformed(name)
        return word

    def mode(self) -> str | None:
        return self.one_of("mode", MODES) if self.has("mode") else None

    def change(self, among: Iterable[Pattern]) -> Change:
        """The change to a list of statements that have these patterns."""
        at, to = (self.take(name, int) if self.has(name) else None for name in ("at", "to"))
        words = tuple(self.each("words", str)) if self.has("words") else None
        if words is not None and not pattern_of(words, among):
            raise malformed("words")
        return Change(at, words, to)

    def language(self) -> str:
        return self.one_of("language", languages()) if self.has("language") else ENGLISH

    def size(self, name: str) -> tuple[int, int]:
        return _pair(name, self.fields.get(name), 1)

    def cell(self, name: str) -> Cell:
        return Cell(*_pair(name, self.fields.get(name), 0))

    def cells(self, name: str) -> list[Cell]:
        return [Cell(*_pair(name, item, 0)) for item in self.take(name, list)]


def _checked(name: str, value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise malformed(name)
    return value


def _pair(name: str, value: object, least: int) -> tuple[int, int]:
    match value:
        case [int(a), int(b)] if least <= min(a, b) and max(a, b) < least + limits.MAP_SIDE:
            return int(a), int(b)
    raise malformed(name)


def malformed(name: str) -> Declined:
    return Declined("malformed", say("'{field}' is missing or has a wrong value", field=name))
