"""A document as bytes: the same on every machine, and laid out for people and for diffs."""

import json
from collections.abc import Iterator
from typing import Any

from sublang.base.text.phrases import inert_json

_LINE_WIDTH = 120
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def _on_one_line(value: Any) -> str:
    return inert_json(_ENCODER.encode(value))


def encode(document: Any) -> bytes:
    return "".join([*pieces(document), "\n"]).encode()


def pieces(value: Any, indent: str = "", name: str = "") -> Iterator[str]:
    """A value's JSON text, piece by piece.

    Lists of plain values and small records stay on one line, except a map's rows.
    """
    if not isinstance(value, dict | list) or not value:
        yield _on_one_line(value)
        return
    is_record = isinstance(value, dict)
    members = value.values() if isinstance(value, dict) else value[:1]
    if name != "rows" and not any(isinstance(member, dict | list) for member in members):
        line = _on_one_line(value)
        if not is_record or len(line) <= _LINE_WIDTH:
            yield line
            return
    inner = indent + "  "
    before = "{\n" if is_record else "[\n"
    named = value.items() if isinstance(value, dict) else (("", item) for item in value)
    for key, member in named:
        yield f"{before}{inner}{_on_one_line(key)}: " if is_record else before + inner
        yield from pieces(member, inner, key)
        before = ",\n"
    yield f"\n{indent}}}" if is_record else f"\n{indent}]"
