"""Building blocks of the JSON Schema, in the forms that type generators read best."""

from collections.abc import Iterable, Mapping
from typing import Any

from sublang.base import limits
from sublang.rules.model.scenario import Json

Field = tuple[Json, str]  # A shape and its description.
WHEN_USED = "when-used"  # In a field's shape, if the field is left out while it has its default.

STRING: Json = {"type": "string"}
BOOLEAN: Json = {"type": "boolean"}


def integer(least: int = 0, most: int = limits.NUMBER) -> Json:
    return {"type": "integer", "minimum": least, "maximum": most}


def pattern(regex: str) -> Json:
    return {"type": "string", "pattern": f"^{regex}$"}


def enum(words: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(words)}


def const(value: str | int) -> Json:
    return {"type": "string" if isinstance(value, str) else "integer", "const": value}


def ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def array(items: Json) -> Json:
    return {"type": "array", "items": items}


def nullable(shape: Json) -> Json:
    if "type" not in shape:
        return {"anyOf": [shape, {"type": "null"}]}
    words = {"enum": [*shape["enum"], None]} if "enum" in shape else {}
    return shape | {"type": [shape["type"], "null"]} | words


def if_used(shape: Json, default: object) -> Json:
    """The shape of a field that is left out while it has its default."""
    return shape | {"default": default, WHEN_USED: True}


def described(shape: Json, description: str) -> Json:
    # Generators make a second type of a $ref that has siblings.
    shape = {"allOf": [shape]} if "$ref" in shape else shape
    return {"description": description, **{key: shape[key] for key in shape if key != WHEN_USED}}


def record(description: str, /, **fields: Field) -> Json:
    return {
        "description": description,
        "type": "object",
        "properties": {name: described(*field) for name, field in fields.items()},
        "required": [name for name, (shape, _) in fields.items() if not shape.get(WHEN_USED)],
        "additionalProperties": False,
    }


def variant(kind: str, description: str, /, **fields: Field) -> Json:
    return record(description, kind=(const(kind), "Which kind of line this is."), **fields)


def variants(
    noun: str, summary: str, table: Mapping[Any, Iterable[str]], shapes: Mapping[Any, Field]
) -> dict[str, Json]:
    """A record's schema for each kind in a table of fields, by the name of its definition.

    A field's shape is looked up by (kind, field), or else by field.
    """
    return {
        kind.title().replace("-", "") + noun: variant(
            kind,
            f"{summary}: {kind}.",
            **{name: shapes.get((kind, name)) or shapes[name] for name in names},
        )
        for kind, names in table.items()
    }


def union(description: str, names: Iterable[str]) -> Json:
    """A union of records, told apart by the one field that each of them has as a `const`."""
    return {"description": description, "oneOf": [ref(name) for name in names]}


NAME = pattern("[a-z0-9]([a-z0-9-]*[a-z0-9])?")
NAMES = array(NAME)
CELL_NAME = pattern("[A-Z]{1,2}[1-9][0-9]?")
SECTOR_ID = pattern("[1-9][0-9]*")
SYMBOL_ID = pattern("[WNSE][1-9][0-9]?")
LABEL = pattern("([A-Z]{1,2}[0-9]{0,2}|[1-9][0-9]*)")  # Names a cell, column, row or sector.
LANGUAGE = pattern("[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")
TEXT = ref("LocalizedText")
CELLS = array(ref("Cell"))
