"""Registers the logic of checks on a resolved scenario, and lists the crews for them."""

from collections.abc import Callable, Iterable, Iterator

from sublang.base.diagnostics import Check, Diagnostic
from sublang.base.text.messages import Message
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.scenario import Mode, System, Team

Verdict = tuple[Message, Message]  # What is wrong with a line, and the help.
Find = Callable[[Resolved], Iterator[Diagnostic]]
FINDERS: list[tuple[Check, Find, tuple[str, ...]]] = []  # With the keywords that each relies on.
LOADOUT = ("system", "define", "equipment", "teams", "team")  # They decide who carries what.
DAMAGE_AND_GOALS = (*LOADOUT, "victory", "allies", "surfacing", "marker", "event", "track")


def finds(check: Check, *relies_on: str) -> Callable[[Find], Find]:
    """Registers a check's logic. It is skipped once a line with one of the keywords is broken."""

    def register(find: Find) -> Find:
        FINDERS.append((check, find, relies_on))
        return find

    return register


def unanimous(verdicts: Iterable[tuple[Place, Verdict | None]]) -> dict[Place, Verdict]:
    """The lines that are faulted each time. One that serves some team or mode is no mistake."""
    agreed: dict[Place, Verdict | None] = {}
    for place, verdict in verdicts:
        agreed[place] = agreed.get(place, verdict) and verdict
    return {place: verdict for place, verdict in agreed.items() if verdict}


def crews(resolved: Resolved) -> list[tuple[Mode, Team, Rules]]:
    modes, rules = resolved.scenario.modes, resolved.origins.rules
    return [(mode, team, rules[mode.id, team.id]) for mode in modes for team in mode.teams]


def distinct_crews(resolved: Resolved) -> Iterable[tuple[Mode, Team, Rules]]:
    """One crew for each distinct set of rules."""
    return {crew[2]: crew for crew in crews(resolved)}.values()


def designed_systems(resolved: Resolved) -> Iterator[tuple[Mode, Team, System, Merged]]:
    """The systems in play that are not just as a built-in ruleset has them."""
    for mode, team, rules in distinct_crews(resolved):
        for system in team.systems:
            merged = rules.systems[system.id]
            if not (merged.pristine or merged.doubtful):
                yield mode, team, system, merged
