"""The blocks whose parameters are the fields of one record of the model.

Resolving, the JSON, its schema, the loader, departures and `diff` all follow from here.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.rules import Merged
from sublang.rules.model.scenario import Marker, Movement, Surfacing, System

Record = System | Marker | Surfacing | Movement
RECORDS: dict[type, str] = {
    System: "system",
    Marker: "marker",
    Surfacing: "surfacing",
    Movement: "movement",
}

_NO_VALUES = ("title", "note", "alias", "enabled", "allow")
_RENAMED = {"safe": "safe_markers"}


@cache
def rows_of(block: str, action: str | None = None) -> dict[str, Parameter]:
    """A block's parameters that hold values, by field; with an action, only that action's."""
    return {
        _RENAMED.get(name, row.field): row
        for name, row in BLOCKS[block].items()
        if name not in _NO_VALUES and not row.opens and (action is None or action in row.actions)
    }


def rows_in(record: Record) -> dict[str, Parameter]:
    return rows_of(RECORDS[type(record)], record.action if isinstance(record, System) else None)


def model_value(row: Parameter, value: Any) -> Any:
    """A value as the model holds it: `any` and `none` are None, and a list has no repeats."""
    if row.repeats and value:
        written = dict.fromkeys(value)
        words = written if row.refers_to or not row.choices else row.choices
        return tuple(word for word in words if word in written and word != "none")
    return None if value in ("any", "none") else value


def default_of(row: Parameter) -> Any:
    return model_value(row, row.default)


def used_rows(record: Record) -> list[Parameter]:
    """The parameters with `when_used` that a record sets to something other than the default."""
    rows = rows_in(record).items()
    return [row for f, row in rows if row.when_used and getattr(record, f) != default_of(row)]


def has_effect(marker: Marker) -> bool:
    rows = rows_in(marker).items()
    return any(getattr(marker, name) != default_of(row) for name, row in rows if name != "glyph")


@lru_cache(maxsize=64)
def fields_of(block: str, merged: Merged) -> Mapping[str, Any]:
    return {field: model_value(row, merged[row.name]) for field, row in rows_of(block).items()}


@cache
def foreign_fields(action: str | None) -> frozenset[str]:
    """The fields of a system that belong only to other actions. `aim_marker` goes with `aim`."""
    foreign = rows_of("system").keys() - rows_of("system", action).keys()
    return frozenset(foreign | {"aim_marker"} if "aim" in foreign else foreign)
