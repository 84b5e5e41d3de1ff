"""The rules of the grammar as objects, and as usage lines."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sublang.compiler.syntax.grammar import shapes

_PATTERNS = shapes()["patterns"]
QUOTED = {name for name, pattern in _PATTERNS.items() if pattern == _PATTERNS["TEXT"]}
# The terminals and rules that a usage line shows otherwise than by name, or spelled out.
_SHOWN = {
    "NEW_SYSTEM": "NAME", "NEW_MARKER": "NAME", "NEW_TEAM": "NAME", "AUTHOR": '"NAME"',
    "UPGRADE": "SYSTEM", "TARGET": "SYSTEM", "SCENARIO": "ID", "COUNT": "N", "COLUMN": "LETTER",
    "PIPS": "N", "NEW_DECK": "NAME",
    "SIZE": "15x15", "SECTOR_SIZE": "5x5", "answer": "ANSWER", "use": "... [on TEAM]",
    "boat_fact": "FACT", "expected_fact": "FACT", "NEW_TRACK": "NAME", "NEW_EVENT": "NAME",
    "effect": "EFFECT",
}  # fmt: skip


class Shape(NamedTuple):
    """A rule of the grammar, or a part of one."""

    kind: str  # word, value, block; or with parts: sequence, choice, optional, repeated, alias
    name: str = ""  # The word, the terminal, the rule of the block's lines, or the alias.
    parts: tuple["Shape", ...] = ()
    words: tuple[str, ...] = ()  # The keywords that it may start with.
    values: tuple[str, ...] = ()  # The terminals that it may start with.
    opens: str | None = None  # The block that it may end in.
    rule: str = ""  # The name of the rule, if it is a whole one.

    @property
    def is_shown(self) -> bool:
        return not self.rule.startswith("_")

    @property
    def may_be_empty(self) -> bool:
        if self.kind == "sequence":
            return all(part.may_be_empty for part in self.parts)
        return self.kind == "optional" or any(part.may_be_empty for part in self.parts)

    def leaves(self) -> list["Shape"]:
        """The keywords, values and blocks in this shape, but for those that usage lines omit."""
        if not self.parts:
            return [self]
        return [leaf for part in self.parts if part.is_shown for leaf in part.leaves()]

    @property
    def usage(self) -> str:
        return self._usage(in_choice=False)

    def _usage(self, *, in_choice: bool) -> str:
        if self.kind == "value":
            return _SHOWN.get(self.name, f'"{self.name}"' if self.name in QUOTED else self.name)
        if self.kind == "block":
            return "{ KEY VALUE... }" if self.name == "data" else "{ }"
        if self.rule == "game_fact":
            return f"{'|'.join(self.words)} ..."
        in_choice |= self.kind == "choice"
        shown = (self._part_usage(part, in_choice) for part in self.parts if part.is_shown)
        inner = ("|" if self.kind == "choice" else " ").join(filter(None, shown))
        if self.kind == "optional" and inner and not self.opens:
            return f"[{inner}]"
        return _SHOWN.get(self.rule) or (inner or self.name) + "..." * (self.kind == "repeated")

    def _part_usage(self, part: "Shape", in_choice: bool) -> str:
        """A part's usage, in brackets if it is a choice whose bars could be read as reaching on."""
        usage = part._usage(in_choice=in_choice)
        is_open = self.kind == "sequence" and part.kind == "choice" and "|" in usage
        return f"({usage})" if is_open and (in_choice or " " in usage) else usage


def combined(kind: str, *parts: Shape, name: str = "") -> Shape:
    words: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    for part in parts:
        words, values = words + part.words, values + part.values
        if kind == "sequence" and not part.may_be_empty:
            break
    blocks = [part.opens for part in parts if part.opens]
    return Shape(kind, name, parts, words, values, blocks[0] if blocks else None)


def _shape(written: list[Any]) -> Shape:
    kind, first = written[:2]
    match kind:
        case "word":
            return Shape(kind, first, (), (first,))
        case "name":
            return rule(first)
        case "block":
            return Shape(kind, first, opens=first)
        case "alias":
            return combined(kind, _shape(written[2]), name=first)
    return combined(kind, *map(_shape, written[1:]))


@cache
def rule(name: str) -> Shape:
    """A rule or a terminal, by its name in the grammar."""
    written = shapes()["shapes"].get(name)
    if name[0].isupper():
        return Shape("value", name, (), _shape(written).words if written else (), (name,))
    return _shape(written)._replace(rule=name)


def alternatives(shape: Shape) -> Iterator[Shape]:
    if shape.kind != "choice":
        yield shape
        return
    for part in shape.parts:
        yield from alternatives(part)
