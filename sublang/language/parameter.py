"""A row of the table of parameters, and short ways to write the usual ones."""

from typing import Literal, NamedTuple

from sublang import limits
from sublang.model.vocabulary import (
    ACTIONS,
    RANGED_AIMS,
)
from sublang.text.messages import listing


class Parameter(NamedTuple):
    """A statement of some block.

    `kind` names the reader of its values. A `choice` is one of `choices`, or a number where it
    has `bounds`. `default` is the value as read, for when no layer sets one.
    """

    name: str
    kind: str
    usage: str
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    default: object = None
    qualifier: Literal["mode", "language"] | None = "mode"
    repeats: bool = False
    refers_to: str | None = None  # The kind of name among its values: system, marker, team...
    opens: str | None = None  # The block that follows, as a key of BLOCKS.
    actions: tuple[str, ...] = ACTIONS
    when_used: bool = False  # In the JSON, and in its `requires`, only where it is not the default.

    @property
    def field(self) -> str:
        """Its name in the model and in the JSON."""
        return self.name.replace("-", "_")

    @property
    def synopsis(self) -> str:
        return f"{'TEAM ' * (self.kind == 'step')}{self.name} {self.usage}"


def number_row(
    name: str, help: str, least: int, default: object, *words: str, most: int = limits.NUMBER
) -> Parameter:
    return Parameter(name, "choice", "|".join(("N", *words)), help, words, (least, most), default)


def choice_row(name: str, help: str, choices: tuple[str, ...], default: str | None) -> Parameter:
    return Parameter(name, "choice", "|".join(choices), help, choices, default=default)


def flag_row(name: str, help: str, default: bool | None) -> Parameter:
    return Parameter(name, "flag", "yes|no", help, ("yes", "no"), default=default)


def text_row(name: str, help: str, *, repeats: bool = False) -> Parameter:
    return Parameter(name, "text", '"TEXT"', help, qualifier="language", repeats=repeats)


def names_row(name: str, kind: str, help: str, default: tuple[str, ...] | None = ()) -> Parameter:
    usage = f"{kind.upper()}..."
    return Parameter(name, "names", usage, help, default=default, repeats=True, refers_to=kind)


def plain_row(name: str, kind: str, usage: str, help: str, *, repeats: bool = False) -> Parameter:
    return Parameter(name, kind, usage, help, qualifier=None, repeats=repeats)


def block_row(name: str, help: str, usage: str = "{ }") -> Parameter:
    return Parameter(name, "block", usage, help, opens=name)


def step_row(name: str, usage: str, help: str) -> Parameter:
    """A line of an example that starts with a team; `name` is its second word."""
    return plain_row(name, "step", usage, help, repeats=True)


def fact_row(name: str, usage: str, help: str, words: dict[str, str]) -> Parameter:
    help += listing(f"'{word} {values}'" for word, values in words.items()) + "."
    return plain_row(name, "fact", usage, help, repeats=True)


def for_actions(actions: tuple[str, ...], *parameters: Parameter) -> list[Parameter]:
    return [parameter._replace(actions=actions) for parameter in parameters]


def table(*parameters: Parameter) -> dict[str, Parameter]:
    return {parameter.name: parameter for parameter in parameters}


def applies(parameter: Parameter, action: str | None, aim: str | None) -> bool:
    """Whether a system with this action and aim has any use for one of its parameters."""
    if action not in parameter.actions:
        return False
    return parameter.name not in ("range", "min-range") or action == "dash" or aim in RANGED_AIMS
