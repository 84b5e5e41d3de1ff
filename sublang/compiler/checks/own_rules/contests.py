"""Rules that favour a team for nothing but its place in `teams`."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.event_bounds import Run, event_bounds
from sublang.compiler.checks.own_rules.tracks import OWN_RULES
from sublang.compiler.checks.registry import finds
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.event_traits import HITS, REMOVING

_PEARL = (
    "marker pearl\nmap {\n  size 10x10\n  mark pearl C3\n}\n"
    "event dive {\n  when WHEN\n  if on pearl\n  remove pearl\n  repair 1\n}"
)
CONTESTED_MARKER = declare(
    "contested-marker",
    "warning",
    say("Two boats can claim a marker at the same moment, and the same team always gets it."),
    why=say(
        "An event runs for the boats in the order of 'teams'. The first removes the marker, and "
        "the next one on that cell finds it gone."
    ),
    bad=_PEARL.replace("WHEN", "start"),
    good=_PEARL.replace("WHEN", "surface"),
)


@finds(CONTESTED_MARKER, *OWN_RULES)
def _contested_marker(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        first_claims: dict[tuple[str, int], Run] = {}
        for run in event_bounds(mode).runs:  # In the order of the teams.
            for index, marker in _claims(run):
                first = first_claims.setdefault((run.event.id, index), run).team
                if run.team in mode.enemies(first):
                    place = resolved.origins.events[mode.id, run.event.id].body[index]
                    message = say(
                        "when two boats are on one cell of {marker}, it always goes to {team}",
                        marker=quote(marker),
                        team=quote(first.id),
                    )
                    help = say("let a boat's own step set the event off, such as surfacing")
                    yield CONTESTED_MARKER.at(place.location, message, help)


def _claims(run: Run) -> Iterator[tuple[int, str]]:
    """The lines that remove a marker which the run asked for, if others run at the same moment."""
    is_shared = any(when.kind in HITS or not when.traits.needs_boat for when in run.when)
    if not is_shared or (len(run.event.effects) < 2 and not run.event.notes):
        return
    under = set()
    for index, line in enumerate(run.event.body[: run.reached]):
        if isinstance(line, Condition):
            if line.traits.reads == "die":  # The first boat may miss its chance.
                return
            under.add(line.marker_under)
        elif line.kind in REMOVING and not line.attacker and line.marker and line.marker in under:
            yield index, line.marker
