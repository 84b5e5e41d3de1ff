"""A strike or a triggered mine goes off, unless it is countered."""

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Report, Step
from sublang.rules.model.vocabulary import ATTACKS
from sublang.rules.referee.blasts import Minefield, set_off
from sublang.rules.referee.outcomes import Countered, Refusal, Reported
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.uses import judge_spending, spend


def counter_of(position: Position, defender: Boat, attacking: str) -> System | Refusal:
    """The first system that stops the attack and can be spent, or why there is none."""
    refusals = []
    for system in defender.team.systems:
        if system.stops and attacking in system.stops and defender.has_aboard(system):
            if not (refusal := judge_spending(position, defender, system)):
                return system
            refusals.append(refusal)
    return refusals[0] if refusals else Refusal("cannot-counter", defender.id, attacking)


def judge_counter(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    if not step.countered_by:
        return None
    if refusal := position.judge_enemy(boat, step.countered_by):
        return refusal
    if step.kind != "trigger" and step.kind not in ATTACKS:
        return Refusal("cannot-counter", step.countered_by, system.id)
    found = counter_of(position, position.boats[step.countered_by], system.id)
    return found if isinstance(found, Refusal) else None


def attack(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    if step.countered_by:
        defender = position.boats[step.countered_by]
        counter = counter_of(position, defender, system.id)
        assert isinstance(counter, System)
        position.outcomes.append(Countered(defender.id, counter.id, system.id))
        spend(position, defender, counter)
        return
    boats = position.boats
    mines = [
        Minefield(owner.id, mine, owner.mines[mine.id])
        for owner in boats.values()
        for mine in owner.team.systems
        if mine.id in owner.mines
    ]
    chain = set_off(position.board, boat.id, system, step.cell, mines)
    position.outcomes.append(chain)
    for each in boats.values():
        each.mines = {mine.id: cells for team, mine, cells in chain.left if team == each.id}
        if each.is_afloat and each.spot & chain.blast.cells:
            report: Report = "direct" if each.spot & chain.blast.direct else "indirect"
            position.outcomes.append(Reported(each.id, report, each.spot))
            position.hurt(each, chain.damage_at(each.spot), chain)
        elif each.is_afloat and each is not boat:
            position.outcomes.append(Reported(each.id, "miss", each.spot))
