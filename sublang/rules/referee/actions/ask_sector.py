"""An enemy says whether it is in a sector."""

from collections.abc import Iterator

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Report, Step
from sublang.rules.referee.outcomes import Refusal, Reported
from sublang.rules.referee.position import Boat, Position


def is_hidden(position: Position, boat: Boat, detector: System) -> bool:
    markers = position.mode.map.markers
    return position.is_on(boat, (each.id for each in markers if detector.id in each.hides_from))


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    for enemy in position.enemies(boat):
        for sector in range(1, len(position.mode.map.sector_corners) + 1):
            yield Step(system.action, system=system.id, sector=sector, enemy=enemy)


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.enemy
    nowhere = None if position.boats[step.enemy].spot else Refusal("no-position", step.enemy)
    return position.judge_enemy(boat, step.enemy) or nowhere


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.enemy
    enemy = position.boats[step.enemy]
    is_there = position.sector_of(enemy.spot) == step.sector
    report: Report = "yes" if is_there and not is_hidden(position, enemy, system) else "no"
    position.outcomes.append(Reported(enemy.id, report, enemy.spot))
