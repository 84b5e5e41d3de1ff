"""Which events a step sets off, and for which boats. All is settled before any of them runs."""

from typing import NamedTuple

from sublang.rules.model.cues import NOT_HIT, Cue, is_met
from sublang.rules.model.event_rules import EventRule, Trigger
from sublang.rules.model.event_traits import BLASTS, HITS
from sublang.rules.model.steps import Step
from sublang.rules.model.vocabulary import ACTIONS, SEA
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Countered, Reported
from sublang.rules.referee.position import Boat, Position


class Occasion(NamedTuple):
    event: EventRule
    boat: Boat
    hit_by: str | None = None  # The team whose step it was, if a `when hit` is met.
    outlasts_boat: bool = False  # Whether it runs even if the boat has sunk.


def occasions_of(position: Position, step: Step) -> list[Occasion]:
    """The events that an applied step sets off, with their boats, in the order that they run."""
    cues, occasions = _cues(position, step), []
    for event in position.mode.events:
        position.event_lines += len(event.when) * len(cues)
        for boat, cue in cues:
            if met := triggers_met(position, event, boat, cue):
                is_hit = any(when.kind in HITS for when in met)
                outlasts = is_hit or any(when.kind in BLASTS for when in met)
                occasions.append(Occasion(event, boat, step.team if is_hit else None, outlasts))
    return occasions


def timed_occasions(position: Position, event: EventRule) -> list[Occasion]:
    """The occasions of an event that is due or drawn: one for the sea, or one for each boat."""
    if event.is_of_the_sea:
        return [Occasion(event, position.boat_of(SEA), outlasts_boat=True)]
    return [Occasion(event, boat) for boat in position.boats.values()]


def triggers_met(position: Position, event: EventRule, boat: Boat, cue: Cue) -> list[Trigger]:
    """The event's triggers that the cue meets for this boat, where it is now."""
    met = []
    for when in event.when:
        if is_met(position.mode, when, cue):
            marker = when.marker_under
            if not marker or position.marks.get(marker, 0) & boat.spot:
                met.append(when)
    return met


def _cues(position: Position, step: Step) -> list[tuple[Boat, Cue]]:
    """The boats that had a part in the step or that it concerns as enemies, each with its part."""
    used, struck_by, chain = {}, {}, Chain()
    if step.kind in ACTIONS:
        used[step.team] = position.boats[step.team].systems[step.system].id
    for outcome in position.outcomes:
        if isinstance(outcome, Chain):
            chain = outcome
        elif isinstance(outcome, Countered):
            used[outcome.team] = outcome.system
        elif isinstance(outcome, Reported) and outcome.report in ("direct", "indirect"):
            hits = (each for each in chain.explosions if each.blast.cells & outcome.spot)
            struck_by[outcome.team] = {each.system.id for each in hits}
    cues, direct, is_surfacing = [], chain.blast.direct, step.kind == "surface"
    blasted = (
        {m for m, cells in position.marks.items() if m and cells & direct} if direct else set()
    )
    for name, boat in position.boats.items():
        is_own, side = name == step.team, (name, *boat.team.allies)
        if is_own or is_surfacing or used or name in struck_by:
            cue = Cue(
                did=step.kind if is_own else None,
                used=used.get(name),
                struck_by=struck_by.get(name, NOT_HIT),
                blasted=blasted if is_own else set(),
                enemy_used={used[team] for team in used.keys() - side} if used else set(),
                enemy_surfaced=is_surfacing and step.team not in side,
            )
            cues.append((boat, cue))
    return cues
