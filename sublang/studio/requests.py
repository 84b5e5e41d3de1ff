"""The fields of a request from the page, each checked as it is taken."""

from collections.abc import Collection
from typing import Any, TypeVar

from sublang import limits
from sublang.model.geometry import Cell
from sublang.model.vocabulary import MODES

Value = TypeVar("Value")


class Malformed(Exception):
    """The page itself never sends this."""


class Asked:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise Malformed("an object is needed")
        self.fields: dict[str, Any] = fields

    def has(self, name: str) -> bool:
        return self.fields.get(name) is not None

    def take(self, name: str, kind: type[Value]) -> Value:
        return _checked(name, self.fields.get(name), kind)

    def each(self, name: str, kind: type[Value]) -> list[Value]:
        return [_checked(name, item, kind) for item in self.take(name, list)]

    def one_of(self, name: str, choices: Collection[str]) -> str:
        if (word := self.take(name, str)) not in choices:
            raise Malformed(f"'{name}' must be one of {', '.join(choices)}")
        return word

    def mode(self) -> str | None:
        return self.one_of("mode", MODES) if self.has("mode") else None

    def size(self, name: str) -> tuple[int, int]:
        return _pair(name, self.fields.get(name), 1)

    def cell(self, name: str) -> Cell:
        return Cell(*_pair(name, self.fields.get(name), 0))

    def cells(self, name: str) -> list[Cell]:
        return [Cell(*_pair(name, item, 0)) for item in self.take(name, list)]


def _checked(name: str, value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise Malformed(f"'{name}' is missing or of the wrong type")
    return value


def _pair(name: str, value: object, least: int) -> tuple[int, int]:
    match value:
        case [int(a), int(b)] if least <= min(a, b) and max(a, b) < least + limits.MAP_SIDE:
            return int(a), int(b)
    raise Malformed(f"'{name}' needs two numbers from {least} to {least + limits.MAP_SIDE - 1}")
