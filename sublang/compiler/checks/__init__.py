"""Runs the checks that look at a resolved scenario: a model to findings."""

from collections.abc import Mapping

from sublang.base.diagnostics import Diagnostic, Level
from sublang.compiler.checks.discovery import import_modules_of
from sublang.compiler.checks.registry import FINDERS
from sublang.compiler.language.layer import casts_doubt
from sublang.compiler.resolve.scenario import Resolved

import_modules_of(__name__)  # Now, so that forked workers need not each do it.


def run_checks(resolved: Resolved, levels: Mapping[str, Level]) -> list[Diagnostic]:
    if any(
        rules.events or rules.tracks or rules.decks for rules in resolved.origins.rules.values()
    ):
        import_modules_of(f"{__name__}.own_rules")
    doubts = resolved.origins.doubts
    found: list[Diagnostic] = []
    for check, find, relies_on in FINDERS:
        is_on = levels.get(check.name, check.level) != "off"
        if is_on and not (doubts and casts_doubt(doubts, *relies_on)):
            found += find(resolved)
    # A hint about a line that is at fault anyway would be a second message for one mistake.
    faulted = {each.location for each in found if each.severity != "hint"}
    return [each for each in found if each.severity != "hint" or each.location not in faulted]
