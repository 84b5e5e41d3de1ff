"""An enemy says whether it is in a sector."""

from sublang.model.scenario import System
from sublang.model.steps import Report, Step
from sublang.referee.events import Refusal, Reported
from sublang.referee.position import Boat, Position


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.enemy
    nowhere = None if position.boats[step.enemy].spot else Refusal("no-position", step.enemy)
    return position.judge_enemy(boat, step.enemy) or nowhere


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.enemy
    spot = position.boats[step.enemy].spot
    report: Report = "yes" if position.sector_of(spot) == step.sector else "no"
    position.events.append(Reported(step.enemy, report, spot))
