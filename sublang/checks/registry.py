"""The checks that look at a resolved scenario."""

from collections.abc import Callable, Iterable, Iterator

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


def crews(resolved: Resolved) -> list[tuple[Mode, Team, Rules]]:
    modes, rules = resolved.scenario.modes, resolved.origins.rules
    return [(mode, team, rules[mode.id, team.id]) for mode in modes for team in mode.teams]


def distinct_crews(resolved: Resolved) -> Iterable[tuple[Mode, Team, Rules]]:
    """One of those that play by the same rules."""
    return {crew[2]: crew for crew in crews(resolved)}.values()


def designed_systems(resolved: Resolved) -> Iterator[tuple[Mode, Team, System, Merged]]:
    """The systems in play that are not just as a built-in ruleset has them."""
    for mode, team, rules in distinct_crews(resolved):
        for system in team.systems:
            merged = rules.systems[system.id]
            if not (merged.pristine or merged.doubtful):
                yield mode, team, system, merged
