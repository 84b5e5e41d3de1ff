"""The Engineer: which symbol to mark, and how bad a sheet is."""

from functools import lru_cache
from typing import NamedTuple

from sublang.rules.model.vocabulary import COLOURS
from sublang.rules.referee.sheet import Sheet, Symbols, first_complete

# What it is worth to have the red, green and yellow systems working.
Needs = tuple[float, float, float]

_SHEETS_CACHED = 20_000
_FOR_GOOD = 2.4  # The strain of a colour that only surfacing frees; 1 if the next mark can.


class Strain(NamedTuple):
    """How bad the breakdowns on an Engineer's sheet are."""

    wear: float  # How near the sheet is to damaging the boat.
    red: float  # For how long each colour is blocked.
    green: float
    yellow: float
    is_critical: bool  # One more mark can damage the boat.

    def cost(self, needs: Needs, for_wear: float) -> float:
        blocked = self.red * needs[0] + self.green * needs[1] + self.yellow * needs[2]
        return self.wear * for_wear + blocked


class Mark(NamedTuple):
    symbol: str | None
    breakdowns: Symbols  # The sheet after this mark.
    damage: int
    strain: Strain


class Engineer:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._panels = {way: sheet.members(panel) for way, panel in sheet.panels.items()}
        self._circuits = [each.symbols for each in sheet.overloads if each.kind == "circuit"]
        self._limits = [o.symbols for o in sheet.overloads if o.kind != "circuit" and o.symbols]
        self._colours = [sheet.kinds.get(colour, 0) for colour in COLOURS]
        self.loose: Symbols = sheet.mask(sheet.bits)  # The symbols in no circuit.
        for circuit in self._circuits:
            self.loose &= ~circuit
        self.marks = lru_cache(_SHEETS_CACHED)(self._marks)
        self.strain = lru_cache(_SHEETS_CACHED)(self._strain)

    def moves_to_clear(self, breakdowns: Symbols, symbols: Symbols) -> int | None:
        """The fewest moves after which none of these is marked; None if it takes a surfacing."""
        if breakdowns & symbols & self.loose:
            return None
        circuits = (each for each in self._circuits if each & breakdowns & symbols)
        return sum((each & ~breakdowns).bit_count() for each in circuits)

    def _marks(self, breakdowns: Symbols, direction: str) -> tuple[Mark, ...]:
        """The marks open to a move. Of like symbols in no circuit, only the first is listed."""
        sheet, marks, seen = self._sheet, [], set()
        for name, kind in self._panels.get(direction, ()):
            if (bit := sheet.bits[name]) & breakdowns:
                continue
            if bit & self.loose:
                if kind in seen:
                    continue
                seen.add(kind)
            after, damage = breakdowns | bit, 0
            if overload := first_complete(sheet.overloads_with[name], after):
                after, damage = (
                    (after ^ overload.symbols, 0) if overload.kind == "circuit" else (0, 1)
                )
            marks.append(Mark(name, after, damage, self.strain(after)))
        return tuple(marks) or (Mark(None, breakdowns, 0, self.strain(breakdowns)),)

    def _strain(self, breakdowns: Symbols) -> Strain:
        lasting = breakdowns & self.loose
        wear = 0.012 * breakdowns.bit_count() + 0.035 * lasting.bit_count()
        gaps = [(limit & ~breakdowns).bit_count() or 1 for limit in self._limits]
        for gap in gaps:
            wear += 0.16 / (gap * gap)
        blocked = []
        for colour in self._colours:
            waiting = 0
            for circuit in self._circuits if breakdowns & colour else ():
                if circuit & breakdowns & colour:
                    waiting += (circuit & ~breakdowns).bit_count()
            soonest = min(0.7 + 0.3 * waiting, _FOR_GOOD) if waiting else 0.0
            blocked.append(_FOR_GOOD if lasting & colour else soonest)
        red, green, yellow = blocked
        return Strain(wear, red, green, yellow, 1 in gaps)
