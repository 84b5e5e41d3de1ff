"""What everyone hears of a step, and what everyone therefore knows."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, assert_never

from sublang.model.geometry import Cell
from sublang.model.steps import Answer, Report, Step
from sublang.referee.aiming import take_aim
from sublang.referee.blasts import Chain
from sublang.referee.events import Countered, Reported
from sublang.referee.position import Hack, Position
from sublang.referee.uses import spend

HeardKind = Literal[
    "first", "equip", "move", "surface", "use", "trigger", "explosion", "counter", "report",
    "answer", "damage",
]  # fmt: skip


class Heard(NamedTuple):
    """Each kind uses only some of the fields; a `use`, only those of its step that are public."""

    kind: HeardKind
    team: str  # The speaker.
    round: int
    direction: str | None = None
    system: str | None = None
    cell: Cell | None = None
    sector: int | None = None
    enemy: str | None = None
    target: str | None = None
    report: Report | None = None
    answers: tuple[Answer, ...] = ()
    damage: int | None = None


def of_step(position: Position, step: Step, round: int) -> Iterator[Heard]:
    """All but the damage, once the step has been applied. A trigger names its mine's system."""
    team, system = step.team, step.system
    match step.kind:
        case "move":
            yield Heard("move", team, round, step.direction)
        case "surface":
            sector = position.sector_of(position.boats[team].spot)
            yield Heard("surface", team, round, sector=sector)
            if step.swap:
                yield Heard("equip", team, round, system=system)
        case "trigger":
            yield Heard("trigger", team, round, system=system, cell=step.cell)
        case "lay":
            spends_marker = position.boats[team].systems[system].aim_marker
            yield Heard("use", team, round, None, system, step.cell if spends_marker else None)
        case "dash" | "counter":
            yield Heard("use", team, round, None, system)
        case "ask-position":
            assert step.enemy
            yield Heard("use", team, round, None, system, enemy=step.enemy)
            yield Heard("answer", step.enemy, round, answers=step.answers)
        case "strike" | "ask-sector" | "hack" | "repair":
            public = step.cell, step.sector, step.enemy, step.target
            yield Heard("use", team, round, None, system, *public)
        case _:
            assert_never(step.kind)
    for event in position.events:
        if isinstance(event, Countered):
            yield Heard("counter", event.team, round, system=event.system)
        elif isinstance(event, Chain):
            for each in event.explosions[1:]:
                yield Heard("explosion", each.team, round, system=each.system.id, cell=each.cell)
        elif isinstance(event, Reported) and event.report != "sector":
            yield Heard("report", event.team, round, report=event.report)


def take_note(common: Position, heard: Heard) -> None:
    """Keeps a position of what is common knowledge, in which no boat has a cell or a mark."""
    boat = common.boats[heard.team]
    if heard.kind == "equip":
        boat.carries = heard.system
    elif heard.damage is not None:
        boat.damage = heard.damage
    elif heard.kind in ("use", "counter"):
        spend(boat, system := boat.systems[heard.system])
        if heard.cell:
            take_aim(common, system, heard.cell)
        if heard.target and heard.enemy:
            common.boats[heard.enemy].hacks |= {Hack(heard.target, boat.id)}
        elif heard.target:
            boat.disabled |= {heard.target}
