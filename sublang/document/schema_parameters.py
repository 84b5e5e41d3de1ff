"""The schema's fields for the parameters in the table."""

from sublang.document.shapes import (
    BOOLEAN,
    NAME,
    NAMES,
    STRING,
    WHEN_USED,
    Field,
    array,
    enum,
    integer,
    nullable,
)
from sublang.language.parameter import Parameter
from sublang.resolve.records import default_of, rows_of

_WEAPON = "aim min-range range blast damage splash radius on-mine splash-on-mine"
# What the first release wrote, by block or action. This never grows: any other parameter has a
# default in the schema, for the documents that are older than it.
_ALWAYS_THERE = {
    "marker": "glyph entry-damage push",
    "surfacing": "damage safe free-turns",
    "movement": "blocked-by move-between-uses",
    "system": "role action gauge blocked-by uses",
    "strike": _WEAPON,
    "lay": f"{_WEAPON} trigger-blocked-by glyph erased-on-swap",
    "dash": "min-range range",
    "hack": "targets repeat",
    "counter": "stops",
    "repair": "amount sacrifice",
}


def parameter_fields(block: str, action: str | None = None) -> dict[str, Field]:
    always = " ".join(_ALWAYS_THERE.get(name or "", "") for name in (block, action)).split()
    fields = {}
    for name, row in rows_of(block, action).items():
        shape, description = parameter_field(row)
        if row.name not in always and row.default is not None:
            shape = shape | {"default": default_of(row), WHEN_USED: row.when_used}
        fields[name] = shape, description
    return fields


def parameter_field(row: Parameter) -> Field:
    """The language's `any` and `none` are null."""
    if row.kind == "flag":
        return BOOLEAN, row.help
    words = [word for word in row.choices if word not in ("any", "none")]
    if row.repeats:
        return NAMES if row.refers_to or not words else array(enum(words)), row.help
    named = enum(words) if words else NAME if row.refers_to else STRING
    shape = integer(*row.bounds) if row.bounds else named
    if row.name in ("range", "min-range"):
        meaning = "no limit, or " if "any" in row.choices else ""
        return nullable(shape), f"{row.help} Null for {meaning}an aim that has no range."
    for word in {"any", "none"}.intersection(row.choices):
        return nullable(shape), f"{row.help} Null for {word}."
    return shape, row.help
