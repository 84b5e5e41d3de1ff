"""All that the language has names for: checks, statements and built-in systems."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from sublang.base.diagnostics import Check
from sublang.base.text.guesses import Titles
from sublang.compiler.checks.discovery import all_checks
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.project.pipeline import Project
from sublang.compiler.resolve.scenario import PrintedSystems, Resolved, printed_rules
from sublang.rules.model.vocabulary import DEFAULT_RULESET, MODES

_LEVELS = ("error", "warning", "hint", "off")


def checks() -> list[Check]:
    return sorted(all_checks().values(), key=lambda check: (_LEVELS.index(check.level), check.name))


def parameters_called(name: str) -> Iterator[tuple[list[str], Parameter]]:
    """Each meaning of a keyword, with the blocks that it has that meaning in."""
    homes: dict[Parameter, list[str]] = {}
    for block, table in BLOCKS.items():
        if name in table:
            homes.setdefault(table[name], []).append(block)
    return ((blocks, parameter) for parameter, blocks in homes.items())


@cache
def inner_words() -> dict[str, dict[Parameter, list[str]]]:
    """The words that follow a keyword: the statements that have each, and where those stand."""
    found: dict[str, dict[Parameter, list[str]]] = {}
    for block, table in BLOCKS.items():
        for parameter in table.values():
            if parameter.shape.rule == "effect":  # Its words are those of other statements.
                continue
            words = {word for leaf in parameter.shape.leaves() for word in leaf.words}
            for word in sorted(words - {parameter.name}):
                found.setdefault(word, {}).setdefault(parameter, []).append(block)
    return found


def default_words(parameter: Parameter) -> str:
    """A parameter's default as a designer would write it; empty if it has none."""
    default = parameter.default
    if parameter.kind == "size" and isinstance(default, tuple):
        return "x".join(map(str, default))
    if isinstance(default, tuple):
        return " ".join(default) or ("any" if parameter.empty_word == "any" else "")
    if isinstance(default, bool):
        return "yes" if default else "no"
    return "" if default is None else str(default)


@cache
def builtin_systems(ruleset: str = DEFAULT_RULESET) -> PrintedSystems:
    """Every system of a built-in ruleset, switched on or not: by id, then by mode."""
    return printed_rules(_bare_game(ruleset)).systems


def builtin_markers(parameter: str = "glyph") -> dict[str, Any]:
    """The glyphs, or another parameter, of the markers that every scenario has."""
    markers = _bare_game(DEFAULT_RULESET).origins.rules[MODES[0], None].markers
    return {name: marker[parameter] for name, marker in markers.items()}


def switched_off(ruleset: str) -> list[str]:
    rules = _bare_game(ruleset).origins.rules[MODES[0], None]
    return [name for name, system in rules.systems.items() if not system["enabled"]]


@cache
def _bare_game(ruleset: str) -> Resolved:
    source = f"scenario s\nrules {ruleset}\nmap {{ size 5x5 }}"
    return Project({"s": source}).examine_alone("s").playable()


def builtin_titles() -> Titles:
    systems = (each for by_mode in builtin_systems().values() for each in by_mode.values())
    return Titles((system.id, title) for system in systems for title in system.title.values())
