"""Runs the checks that look at a resolved scenario: a model to findings."""

from collections.abc import Iterator, Mapping

from sublang.base.diagnostics import Diagnostic, Level
from sublang.compiler.checks.discovery import import_modules_of
from sublang.compiler.checks.registry import FINDERS
from sublang.compiler.language.layer import casts_doubt
from sublang.compiler.resolve.scenario import Resolved

import_modules_of(__name__)  # Now, so that forked workers need not each do it.


def run_checks(resolved: Resolved, levels: Mapping[str, Level]) -> Iterator[Diagnostic]:
    if any(rules.events or rules.tracks for rules in resolved.origins.rules.values()):
        import_modules_of(f"{__name__}.own_rules")
    doubts = resolved.origins.doubts
    for check, find, relies_on in FINDERS:
        is_on = levels.get(check.name, check.level) != "off"
        if is_on and not (doubts and casts_doubt(doubts, *relies_on)):
            yield from find(resolved)
