"""A compiled file's text to findings, each at the very value."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import ValidationError

from sublang import limits
from sublang.diagnostics import Diagnostic, Location, declare, span
from sublang.document.pack import PACK_FORMAT
from sublang.document.scenario import FORMAT_VERSION, SCENARIO_FORMAT
from sublang.document.validation import schema_errors
from sublang.syntax.decoding import LINE_END
from sublang.text.messages import listing
from sublang.text.phrases import quote

INVALID_DOCUMENT = declare(
    "invalid-document",
    "error",
    "A compiled .json file does not fit the schema.",
    why="Frontends rely on every field being there, with its type. Compile the file again from "
    "its source instead of editing it.",
    bad='{"format": "sublang.pack", "format_version": 1}',
    good='{\n  "format": "sublang.pack", "format_version": 1, "id": null, "language": "en",\n'
    '  "title": null, "briefing": null, "version": null, "license": null,\n'
    '  "authors": [], "scenarios": []\n}',
)

_KINDS = {SCENARIO_FORMAT: "scenario", PACK_FORMAT: "pack"}
_TYPES = {"object": "an object", "array": "a list", "string": "a string", "null": "null"}
_TYPES |= {"integer": "a whole number", "boolean": "true or false"}
_PUNCTUATION = re.compile(r"[\s,:]*")
_RECOMPILE = "compile it again with 'sublang compile'"


def inspect_document(path: str, text: str) -> list[Diagnostic]:
    source = _Source(path, text)
    try:
        return list(_findings(source, json.loads(text)))
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}"
        return [INVALID_DOCUMENT.at(source.at(error.pos, 1), message, _RECOMPILE)]
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or has a number that is too long"
        return [INVALID_DOCUMENT.at(span(path), message, _RECOMPILE)]


def _findings(source: "_Source", document: Any) -> Iterator[Diagnostic]:
    kind = _KINDS.get(str(document.get("format"))) if isinstance(document, dict) else None
    if kind is None:
        help = (
            f"its 'format' should be {listing(_KINDS)}; for another tool's map use 'sublang import'"
        )
        yield INVALID_DOCUMENT.at(span(source.path), "this is no compiled scenario or pack", help)
        return
    version = document.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = f"this file has a newer format than version {FORMAT_VERSION}"
        yield INVALID_DOCUMENT.at(source.locate(["format_version"]), message, "update sublang")
        return
    for error in islice(schema_errors(document, kind), 2 * limits.DIAGNOSTICS_PER_FILE):
        steps, problem = _describe(error)
        name = error.json_path.removeprefix("$").removeprefix(".") or "the document"
        yield INVALID_DOCUMENT.at(source.locate(steps), f"{name[:120]} {problem}", _RECOMPILE)


def _describe(error: ValidationError) -> tuple[list[Any], str]:
    steps = list(error.absolute_path)
    rule: Any = error.validator_value
    value: Any = error.instance
    shape: Any = error.schema
    shown = json.dumps(value, ensure_ascii=False)[:40]
    match error.validator:
        case "required":
            return steps, f"lacks {listing((quote(n) for n in rule if n not in value), 'and')}"
        case "additionalProperties":
            unknown = [name for name in value if name not in shape["properties"]]
            return [*steps, unknown[0]], f"has no field {listing(map(quote, unknown))}"
        case "type":
            types = listing(_TYPES[name] for name in ([rule] if isinstance(rule, str) else rule))
            return steps, f"must be {types}, not {shown}"
        case "enum" | "const":
            choices = rule if error.validator == "enum" else [rule]
            return steps, f"must be {listing(map(json.dumps, choices))}, not {shown}"
        case "minimum" | "maximum":
            bound = "least" if error.validator == "minimum" else "most"
            return steps, f"must be at {bound} {rule}, not {shown}"
    return steps, f"cannot be {shown}"


class _Source:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.members = cache(self._members)
        self.line_starts = cache(lambda: [0, *(end.end() for end in LINE_END.finditer(text))])

    def at(self, offset: int, length: int) -> Location:
        line = bisect(self.line_starts(), offset)
        return span(self.path, line, offset - self.line_starts()[line - 1] + 1, length)

    def skip(self, offset: int) -> int:
        gap = _PUNCTUATION.match(self.text, offset)
        return gap.end() if gap else offset

    def locate(self, steps: Sequence[Any]) -> Location:
        offset = self.skip(0)
        for step in steps:
            offset = self.members(offset).get(step, offset)
        if self.text[offset] in "{[":
            return self.at(offset, 1)
        return self.at(offset, json.JSONDecoder().raw_decode(self.text, offset)[1] - offset)

    def _members(self, start: int) -> dict[Any, int]:
        """Where each member of the object or list at `start` begins."""
        read = json.JSONDecoder().raw_decode
        offsets: dict[Any, int] = {}
        offset = self.skip(start + 1)
        while self.text[start] in "{[" and self.text[offset] not in "}]":
            key = len(offsets)
            if self.text[start] == "{":
                key, offset = read(self.text, offset)
            offsets[key] = offset = self.skip(offset)
            offset = self.skip(read(self.text, offset)[1])
        return offsets
