"""The Engineer's sheet. A set of its symbols is an integer with a bit a symbol."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from sublang.rules.model.scenario import Engineer, Symbol

Symbols = int


class Overload(NamedTuple):
    """Marks that cannot stay: a circuit erases itself, and the others damage the boat."""

    kind: Literal["circuit", "panel", "radiation"]
    symbols: Symbols
    names: tuple[str, ...] = ()  # A circuit's symbols, or a panel's direction.


class Sheet:
    def __init__(self, engineer: Engineer | None) -> None:
        panels, circuits = engineer or ((), ())
        self.symbols = [symbol for panel in panels for symbol in panel.symbols]
        self.bits = {symbol.id: 1 << index for index, symbol in enumerate(self.symbols)}
        self.panels = {way: self.mask(each.id for each in symbols) for way, symbols in panels}
        self.kinds: dict[str | None, Symbols] = {}
        for name, kind in self.symbols:
            self.kinds[kind] = self.kinds.get(kind, 0) | self.bits[name]
        # The first that applies counts, so a repair wins and a panel with radiation counts once.
        self.overloads = [
            *(Overload("circuit", self.mask(circuit), circuit) for circuit in circuits),
            *(Overload("panel", symbols, (way,)) for way, symbols in self.panels.items()),
            Overload("radiation", self.kinds.get("radiation", 0)),
        ]
        self.overloads_with = {
            name: [each for each in self.overloads if each.symbols & bit]
            for name, bit in self.bits.items()
        }

    def mask(self, names: Iterable[str]) -> Symbols:
        return sum({self.bits[name] for name in names})

    def members(self, symbols: Symbols) -> list[Symbol]:
        return [symbol for symbol in self.symbols if self.bits[symbol.id] & symbols]


sheet_of = lru_cache(maxsize=32)(Sheet)


def first_complete(overloads: list[Overload], marked: Symbols) -> Overload | None:
    for overload in overloads:
        if marked & overload.symbols == overload.symbols != 0:
            return overload
    return None
