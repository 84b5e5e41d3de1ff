"""Cells given as records: {"x": 3, "y": 0, "island": true}, or rows under the heading x,y."""

import re
from collections.abc import Mapping

from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import parse_cell
from sublang.tools.importers.points import COLUMN_KEYS, ISLANDS, ROW_KEYS, Point
from sublang.tools.importers.sketch import ISLAND, WATER
from sublang.tools.importers.vocabulary import CONTESTED, OUTSPOKEN, named_terrain

_KIND_KEYS = ("type", "kind", "terrain", "class", "tile", "content", "value", "typ", "art")
PLACE_KEYS = ("position", "pos", "coordinates", "coord", "cell")
_EXTENT_KEYS = ("w", "h", "width", "height", "size", "length", "radius", "x2", "y2", "to", "cells")
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def whole_number(value: object) -> int | None:
    is_number = isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}", value)
    return int(str(value)) if is_number else None


def record_symbol(record: Mapping[str, object]) -> str:
    """The symbol for what a record says its cell is; with nothing said, that of its list."""
    words = {key: value.lower() for key, value in record.items() if isinstance(value, str)}
    flags = {
        key: _TRUTHS[word]
        for key, word in words.items()
        if word in ("true", "false") or (word in _TRUTHS and named_terrain(key))
    }
    terrain = {named_terrain(key): is_set for key, is_set in flags.items()}
    if terrain.get(ISLAND) or terrain.get(WATER) is False:
        return ISLANDS
    for key, value in record.items():
        if key.lower() in _KIND_KEYS and isinstance(value, str):
            return value
    if (name := words.get("name", "")) in CONTESTED or name in OUTSPOKEN:
        return name
    if raised := [key for key, is_set in flags.items() if is_set and not named_terrain(key)]:
        return raised[0]
    if ISLAND in terrain or WATER in terrain:
        return WATER
    return f"not-{next(iter(flags))}" if flags else ISLANDS


def record_point(record: Mapping[str, object]) -> Point | None:
    point = _place(record)
    for key, value in record.items():
        if point and key.lower() in _EXTENT_KEYS and value != "1":
            message = say("this gives an area by its {field}; write out each of its cells instead")
            return point._replace(fault=message.fill(field=quote(key)))
    return point


def _place(record: Mapping[str, object]) -> Point | None:
    fields = {key.lower(): value for key, value in record.items()}
    for key in PLACE_KEYS:
        if isinstance(place := fields.get(key), dict):
            fields |= {name.lower(): value for name, value in place.items()}
        elif isinstance(place, str) and (cell := parse_cell(place)):
            return Point(*cell, "cell", record_symbol(record))
    across = next((key for key in COLUMN_KEYS if key in fields), "")
    down = next((key for key in ROW_KEYS if key in fields), "")
    if not across or not down or (y := whole_number(fields[down])) is None:
        return None
    if (x := whole_number(fields[across])) is not None:
        # Some programs call the row x, so --order can still turn these round.
        return Point(x, y, "habit" if across == "x" else "order", record_symbol(record))
    cell = parse_cell(f"{fields[across]}{y}") if str(fields[across]).isalpha() else None
    return Point(*cell, "cell", record_symbol(record)) if cell else None
