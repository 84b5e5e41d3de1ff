"""The checks that look at a resolved scenario."""

from collections.abc import Callable, Iterator

from sublang.diagnostics import Check, Diagnostic
from sublang.model.scenario import Mode, System, Team
from sublang.resolve.rules import Merged, Rules
from sublang.resolve.scenario import Resolved

Find = Callable[[Resolved], Iterator[Diagnostic]]
FINDERS: list[tuple[Check, Find, tuple[str, ...]]] = []  # With the keywords that each relies on.
LOADOUT = ("system", "define", "equipment", "teams", "team")  # They decide who carries what.


def finds(check: Check, *relies_on: str) -> Callable[[Find], Find]:
    """Registers a check's logic. It is skipped once a line with one of the keywords is broken."""

    def register(find: Find) -> Find:
        FINDERS.append((check, find, relies_on))
        return find

    return register


def crews(resolved: Resolved) -> Iterator[tuple[Mode, Team, Rules]]:
    for mode in resolved.scenario.modes:
        for team in mode.teams:
            yield mode, team, resolved.origins.rules[mode.id, team.id]


def designed_systems(resolved: Resolved) -> Iterator[tuple[Mode, Team, System, Merged]]:
    """The systems in play that are not just as a built-in ruleset has them."""
    for mode, team, rules in {crew[2]: crew for crew in crews(resolved)}.values():
        for system in team.systems:
            merged = rules.systems[system.id]
            if not (merged.pristine or merged.doubtful):
                yield mode, team, system, merged
