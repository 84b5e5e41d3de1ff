"""A model to findings."""

from collections.abc import Iterator, Mapping

from sublang.checks import examples, game, maps, systems, texts, unused
from sublang.checks.registry import FINDERS
from sublang.diagnostics import Diagnostic, Level
from sublang.resolve.scenario import Resolved

# Importing a module registers its checks.
__all__ = ["examples", "game", "maps", "run_checks", "systems", "texts", "unused"]


def run_checks(resolved: Resolved, levels: Mapping[str, Level]) -> Iterator[Diagnostic]:
    for check, find, relies_on in FINDERS:
        is_on = levels.get(check.name, check.level) != "off"
        if is_on and not resolved.origins.doubted(*relies_on):
            yield from find(resolved)
