"""A statement of some block: its line in the grammar, joined with its row in the table."""

from functools import cache
from typing import Any, NamedTuple

from sublang.base.text.messages import Message
from sublang.compiler.syntax.shapes import Shape, alternatives, combined, rule
from sublang.rules.model.vocabulary import ACTIONS, RANGED_AIMS, WEAPONS

_QUALIFIERS = {"[MODE]": "mode", "[TAG]": "language"}
# The terminals that name something which exists already, and what they name.
REFERENCES = {
    "SYSTEM": "system", "UPGRADE": "system", "TARGET": "system", "MARKER": "marker",
    "TEAM": "team", "CHECK": "check", "RULESET": "ruleset", "SCENARIO": "scenario",
    "SYMBOL": "symbol", "TRACK": "track", "DECK": "deck", "CARD": "event",
}  # fmt: skip


class Parameter(NamedTuple):
    name: str
    help: Message
    default: object = None  # The value as read, for when no layer sets one.
    bounds: tuple[int, int] | None = None
    repeats: bool = False
    actions: tuple[str, ...] = ACTIONS
    when_used: bool = False  # In the JSON, and in its `requires`, only where it is not the default.
    # The rest is from the grammar.
    shape: Shape = Shape("sequence")  # What follows its keyword and qualifier.
    kind: str = ""  # Its alias there; without one, block, flag or choice.
    qualifier: str | None = None  # mode or language
    choices: tuple[str, ...] = ()
    refers_to: str | None = None  # The kind of name among its values: system, marker, team...
    opens: str | None = None  # The block that follows, as a key of BLOCKS.

    @property
    def field(self) -> str:
        """The parameter's name in the model and in the JSON."""
        return self.name.replace("-", "_")

    @property
    def empty_word(self) -> str:
        """The keyword that stands for no value, or for an empty list."""
        return "any" if "any" in self.shape.words else "none"

    @property
    def usage(self) -> str:
        return self.shape.usage

    @property
    def synopsis(self) -> str:
        return f"{'TEAM ' * (self.kind == 'step')}{self.name} {self.usage}"


def list_row(name: str, help: Message, default: tuple[str, ...] | None = None) -> Parameter:
    """The row of a statement that may be said again, and whose lines add up."""
    return Parameter(name, help, default, repeats=True)


def when_used(*rows: Parameter) -> list[Parameter]:
    return [row._replace(when_used=True) for row in rows]


def for_actions(actions: tuple[str, ...], *rows: Parameter) -> list[Parameter]:
    return [row._replace(actions=actions) for row in rows]


def table(block: str, *rows: Parameter) -> dict[str, Parameter]:
    """The statements that the grammar gives a block, in its order. Each needs a row."""
    by_name = {row.name: row for row in rows}
    parameters = {}
    for name, fields in map(_statement, alternatives(rule(block))):
        if name not in by_name:
            raise LookupError(f"the grammar has '{name}', so language/table.py needs its Row")
        parameters[name] = Parameter._make(by_name[name][: -len(fields)] + fields)
    return parameters


@cache  # Many blocks share a line.
def _statement(line: Shape) -> tuple[str, tuple[Any, ...]]:
    """A statement's keyword, and the fields of its Parameter that come from the grammar."""
    alias = line.name if line.kind == "alias" else None
    parts = line.parts[0].parts if alias else line.parts
    keyword, *rest = parts[alias == "step" :]  # A step starts with its team.
    qualifier = _QUALIFIERS.get(rest[0].usage) if rest[0].kind == "optional" else None
    values = rest[bool(qualifier) :]
    shape = values[0] if len(values) == 1 else combined("sequence", *values)
    leaves = shape.leaves()
    words = tuple(word for leaf in leaves for word in leaf.words)
    kind = alias or ("block" if shape.opens else "flag" if shape.rule == "flag" else "choice")
    named = next((REFERENCES[leaf.name] for leaf in leaves if leaf.name in REFERENCES), None)
    if kind in ("block", "names", "step", "fact"):
        words = () if named or kind != "names" else tuple(word for word in words if word != "none")
    elif kind == "equipment":  # `optional` follows a policy, and is not one.
        words = tuple(word for word in words if word != "optional")
    opens = shape.opens if kind == "block" else None
    return keyword.name, (shape, kind, qualifier, words, named, opens)


def applies(parameter: Parameter, action: str | None, aim: str | None) -> bool:
    """Whether a system with this action and aim has any use for one of its parameters."""
    if action not in parameter.actions:
        return False
    is_unranged = action in WEAPONS and aim not in RANGED_AIMS
    return not (is_unranged and parameter.name in ("range", "min-range"))
