"""A model to findings."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from sublang.base.diagnostics import Diagnostic, Level
from sublang.compiler.checks import conflicts, game, maps, systems, texts, unused, winning
from sublang.compiler.checks.registry import FINDERS
from sublang.compiler.language.layer import casts_doubt
from sublang.compiler.resolve.scenario import Resolved

# Importing a module registers its checks.
__all__ = ["conflicts", "game", "maps", "run_checks", "systems", "texts", "unused", "winning"]


def run_checks(resolved: Resolved, levels: Mapping[str, Level]) -> Iterator[Diagnostic]:
    if any(rules.events or rules.tracks for rules in resolved.origins.rules.values()):
        import_module(
            "sublang.compiler.checks.events"
        )  # With those of tracks. Most scenarios have neither.
        import_module("sublang.compiler.checks.set_up")
    doubts = resolved.origins.doubts
    for check, find, relies_on in FINDERS:
        is_on = levels.get(check.name, check.level) != "off"
        if is_on and not (doubts and casts_doubt(doubts, *relies_on)):
            yield from find(resolved)
