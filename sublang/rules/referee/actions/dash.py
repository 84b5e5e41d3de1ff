"""A move of several cells, or of none."""

from collections.abc import Iterator
from itertools import count

from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee import moves
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    least = system.min_range or 0
    for way in DIRECTIONS:
        for distance in count(least) if system.range is None else range(least, system.range + 1):
            if moves.judge_course(position, boat, way, distance):
                break
            yield Step(system.action, system=system.id, direction=way, distance=distance)


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    too_far = system.range is not None and step.distance > system.range
    if boat.spot and (too_far or step.distance < (system.min_range or 0)):
        return Refusal("out-of-range", boat.id, system.id)
    return moves.judge(position, boat, step, system.gauge_id)


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    moves.apply(position, boat, step)
