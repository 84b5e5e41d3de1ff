"""A strike or a triggered mine goes off, unless it is countered."""

from sublang.model.scenario import System
from sublang.model.steps import Report, Step
from sublang.referee.actions import counter
from sublang.referee.blasts import Minefield, set_off
from sublang.referee.events import Reported
from sublang.referee.position import Boat, Position


def attack(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    if step.countered_by:
        counter.stop(position, position.boats[step.countered_by], system)
        return
    boats = position.boats
    mines = [
        Minefield(owner.id, mine, owner.mines[mine.id])
        for owner in boats.values()
        for mine in owner.team.systems
        if mine.id in owner.mines
    ]
    chain = set_off(position.board, boat.id, system, step.cell, mines)
    position.events.append(chain)
    for each in boats.values():
        each.mines = {mine.id: cells for team, mine, cells in chain.left if team == each.id}
        if each.is_afloat and each.spot & chain.blast.cells:
            report: Report = "direct" if each.spot & chain.blast.direct else "indirect"
            position.events.append(Reported(each.id, report, each.spot))
            position.hurt(each, chain.damage_at(each.spot), chain)
        elif each.is_afloat and each is not boat:
            position.events.append(Reported(each.id, "miss", each.spot))
