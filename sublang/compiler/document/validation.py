"""Validates a document against its schema, with jsonschema."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from sublang.compiler.document.schema import build_schema
from sublang.rules.model.scenario import Json

_MOST_REMEMBERED = 8_000_000  # characters
# What holds a map's cells is too long to spell out again at every level; its parts are remembered.
_BULKY = ("modes", "examples", "map", "markers")
_BULKY_PARTS = frozenset(["map", "markers", "entry_damage"])


class _Keywords:
    """Schema keywords that mean the same as the standard ones, but work and report better."""

    def __init__(self, schema: Json) -> None:
        self.definitions = schema["$defs"]
        self.valid: set[tuple[int, str]] = set()
        self.remembered = 0

    def target(self, reference: str) -> Json:
        definition: Json = self.definitions[reference.rpartition("/")[2]]
        return definition

    def errors(self, validator: Any, value: Any, shape: Json, path: Any = None) -> list[Any]:
        """A value's errors against a shape.

        Valid values are remembered, since teams, systems and cells recur within and across files.
        """
        if len(shape) == 1 and "$ref" in shape:
            shape = self.target(shape["$ref"])
        if path in _BULKY or (isinstance(value, dict) and not _BULKY_PARTS.isdisjoint(value)):
            return list(validator.descend(value, shape, path=path))
        key = (id(shape), repr(value))
        if key in self.valid:
            return []
        errors = list(validator.descend(value, shape, path=path))
        if not errors:
            self.remembered += len(key[1]) + 150
            if self.remembered > _MOST_REMEMBERED:
                self.valid, self.remembered = set(), 0
            self.valid.add(key)
        return errors

    def ref(self, validator: Any, reference: str, value: Any, _: Json) -> list[Any]:
        return self.errors(validator, value, self.target(reference))

    def items(self, validator: Any, shape: Json, value: Any, _: Json) -> Iterator[Any]:
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from self.errors(validator, item, shape, index)

    def properties(self, validator: Any, fields: Json, value: Any, _: Json) -> Iterator[Any]:
        for name, shape in fields.items() if isinstance(value, dict) else ():
            if name in value:
                yield from self.errors(validator, value[name], shape, name)

    def any_of(self, validator: Any, branches: list[Json], value: Any, _: Json) -> list[Any]:
        """The errors against `anyOf`, which in our schemas is always a shape or null."""
        return [] if value is None else self.errors(validator, value, branches[0])

    def one_of(self, validator: Any, branches: list[Json], value: Any, _: Json) -> list[Any]:
        """The errors against `oneOf`, always a tagged union, by the branch that the tag picks."""
        records = [self.target(branch["$ref"]) for branch in branches]
        tag = next(name for name, field in records[0]["properties"].items() if "const" in field)
        tags = [record["properties"][tag]["const"] for record in records]
        if isinstance(value, dict) and value.get(tag) in tags:
            return self.errors(validator, value, records[tags.index(value[tag])])
        untagged = {"type": "object", "required": [tag], "additionalProperties": True}
        if not isinstance(value, dict) or tag not in value:
            return list(validator.descend(value, untagged))
        return list(validator.descend(value[tag], {"enum": tags}, path=tag))


@cache
def _validator(kind: str, any_release: bool) -> Any:
    schema = build_schema(kind)
    for shape in (schema, *schema["$defs"].values()) if any_release else ():
        if fields := shape.get("properties"):
            del shape["additionalProperties"]
            shape["required"] = [name for name in fields if "default" not in fields[name]]
    return validator_for(schema)


def validator_for(schema: Json) -> Any:
    """A validator for one of our own schemas, which it takes over."""
    keywords = _Keywords(schema)
    replaced: dict[str, Any] = {
        "$ref": keywords.ref,
        "items": keywords.items,
        "properties": keywords.properties,
        "anyOf": keywords.any_of,
        "oneOf": keywords.one_of,
    }
    del schema["$schema"]  # Or jsonschema would go back to the standard keywords.
    extend: Any = validators.extend
    return extend(Draft202012Validator, replaced)(schema)


def schema_errors(
    document: Any, kind: str, *, any_release: bool = False
) -> Iterator[ValidationError]:
    """A document's errors against the schema of its kind.

    With `any_release` it may have further fields, and lack those that have a default.
    """
    errors: Iterator[ValidationError] = _validator(kind, any_release).iter_errors(document)
    return errors


def assert_valid(document: Json, kind: str) -> None:
    """Raises RuntimeError for an invalid document: a fault of sublang's, not of the input."""
    for error in schema_errors(document, kind):
        raise RuntimeError(f"sublang made invalid JSON at {error.json_path}: {error.message}")
