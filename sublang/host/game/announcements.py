"""What everyone hears of a step, and what everyone therefore knows."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from sublang.rules.model.geometry import Cell, Cells
from sublang.rules.model.steps import Answer, Report, Step
from sublang.rules.model.vocabulary import ANSWERED, SEA, Action, traits
from sublang.rules.referee.actions.ask_position import true_answers
from sublang.rules.referee.aiming import take_aim
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import (
    Countered,
    Drawn,
    EventRan,
    MarkerChanged,
    MarkerReshaped,
    Reported,
    Revealed,
    Rolled,
    TrackChanged,
)
from sublang.rules.referee.position import Boat, Hack, Position
from sublang.rules.referee.uses import count_use

HeardKind = Literal[
    "first", "equip", "move", "surface", "use", "trigger", "explosion", "counter", "report",
    "answer", "damage", "track", "reveal", "remove", "place", "resign", "map", "event", "roll",
    "draw",
]  # fmt: skip
NAMED_FIELDS = ("enemy", "sector", "target")


class Heard(NamedTuple):
    """One announcement. Each kind uses only some fields; a `use`, its step's public ones."""

    kind: HeardKind
    team: str  # The speaker, who may be the SEA.
    round: int
    direction: str | None = None
    system: str | None = None
    cell: Cell | None = None
    sector: int | None = None
    enemy: str | None = None
    target: str | None = None
    report: Report | None = None
    answers: tuple[Answer, ...] = ()  # Empty from a hidden boat. A reveal has one, or a cell.
    damage: int | None = None
    track: str | None = None
    value: int | None = None  # The track's new value, or what the die shows.
    marker: str | None = None
    placed: Cells = 0
    removed: Cells = 0
    event: str | None = None
    deck: str | None = None


@cache
def announced(action: Action) -> tuple[str, ...]:
    """The fields of an action's step, besides a cell, that everyone hears."""
    _, fields, _, secret = traits(action)
    return tuple(name for name in fields or () if name in NAMED_FIELDS and name not in secret)


def of_step(position: Position, step: Step, round: int) -> Iterator[Heard]:
    """The announcements of an applied step, except damage. A trigger names its mine's system."""
    team, system = step.team, step.system
    match step.kind:
        case "move":
            yield Heard("move", team, round, step.direction)
        case "surface":
            spot = next(each.spot for each in position.outcomes if isinstance(each, Reported))
            yield Heard("surface", team, round, sector=position.sector_of(spot))
            if step.swap:
                yield Heard("equip", team, round, system=system)
        case "trigger":
            yield Heard("trigger", team, round, system=system, cell=step.cell)
        case action:
            said = {name: getattr(step, name) for name in announced(action)}
            is_marked = position.boats[team].systems[system].aim_marker  # All see that cell go.
            cell = step.cell if is_marked or "cell" not in traits(action).secret else None
            yield Heard("use", team, round, system=system, cell=cell, **said)
            if step.enemy and action in ANSWERED:
                yield Heard("answer", step.enemy, round, answers=step.answers)
    if position.outcomes:
        yield from of_outcomes(position, round)


def of_outcomes(position: Position, round: int) -> Iterator[Heard]:
    """The announcements of the position's last outcomes, except damage."""
    for outcome in position.outcomes:
        if isinstance(outcome, Countered):
            yield Heard("counter", outcome.team, round, system=outcome.system)
        elif isinstance(outcome, Chain):
            for each in outcome.explosions[1:]:
                yield Heard("explosion", each.team, round, system=each.system.id, cell=each.cell)
        elif isinstance(outcome, Reported) and outcome.report != "sector":
            yield Heard("report", outcome.team, round, report=outcome.report)
        elif isinstance(outcome, TrackChanged):
            if outcome.team == SEA or not _is_secret(position.boats[outcome.team], outcome.track):
                yield Heard("track", outcome.team, round, track=outcome.track, value=outcome.value)
        elif isinstance(outcome, MarkerChanged):
            cell = position.board.first(outcome.spot)
            kind: HeardKind = "place" if outcome.is_placed else "remove"
            yield Heard(kind, outcome.team, round, cell=cell, marker=outcome.marker)
        elif isinstance(outcome, MarkerReshaped):
            team, marker, before, cells = outcome
            yield Heard(
                "map", team, round, marker=marker, placed=cells & ~before, removed=before & ~cells
            )
        elif isinstance(outcome, EventRan) and outcome.team == SEA:
            yield Heard("event", SEA, round, event=outcome.event.id)
        elif isinstance(outcome, Rolled) and outcome.team == SEA:
            yield Heard("roll", SEA, round, event=outcome.event.id, value=outcome.pips)
        elif isinstance(outcome, Drawn):
            yield Heard("draw", SEA, round, deck=outcome.deck.id, event=outcome.card.id)
        elif isinstance(outcome, Revealed):
            if outcome.reveals == "cell":
                yield Heard("reveal", outcome.team, round, cell=position.board.first(outcome.spot))
            else:
                number = true_answers(position.mode.map, outcome.spot)[outcome.reveals]
                yield Heard(
                    "reveal", outcome.team, round, answers=(Answer(outcome.reveals, number),)
                )


def of_final_count(position: Position, track: str, round: int) -> Iterator[Heard]:
    """The announcements that disclose a secret track when the clock asks who has most on it."""
    for boat in position.boats.values():
        if boat.is_afloat and _is_secret(boat, track):
            yield Heard("track", boat.id, round, track=track, value=boat.tracks[track])


def _is_secret(boat: Boat, name: str) -> bool:
    return any(track.secret for track in boat.team.tracks if track.id == name)


def take_note(common: Position, heard: Heard) -> None:
    """Adds an announcement to the position of common knowledge.

    No boat has a cell or a mark in that position, and a secret track stays at its start.
    """
    boat = common.boat_of(heard.team)
    if heard.kind == "equip":
        boat.carries = heard.system
    elif heard.damage is not None:
        boat.damage = heard.damage
    elif heard.kind in ("use", "counter"):
        count_use(boat, system := boat.systems[heard.system])
        if heard.cell:
            take_aim(common, system, heard.cell)
        if system.targets and heard.target and heard.enemy:
            common.boats[heard.enemy].hacks |= {Hack(heard.target, boat.id)}
        elif system.sacrifice and heard.target:
            boat.disabled |= {heard.target}
    elif heard.track and heard.value is not None:
        common.set_track(boat, heard.track, heard.value)
    elif heard.deck and heard.event:
        common.discard(heard.deck, heard.event)
    elif heard.marker and heard.kind == "map":
        common.lay_marker(heard.marker, common.marks[heard.marker] & ~heard.removed | heard.placed)
    elif heard.marker and heard.cell:
        common.set_mark(heard.marker, common.board.bit(heard.cell), present=heard.kind == "place")
