"""A system that does nothing itself: the events that its use sets off do the work."""

from collections.abc import Iterator

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    yield Step(system.action, system=system.id)


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    return None


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    """Does nothing, since events run after every step anyway."""
