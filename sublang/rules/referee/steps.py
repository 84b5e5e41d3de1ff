"""A step is judged and, if it is allowed, applied. It has the fields that its kind needs."""

from collections.abc import Iterator
from typing import Protocol, assert_never

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Choice, Step
from sublang.rules.model.vocabulary import Action
from sublang.rules.referee import moves, surfacing, triggers
from sublang.rules.referee.actions import (
    ask_position,
    ask_sector,
    dash,
    event,
    hack,
    lay,
    repair,
    strike,
)
from sublang.rules.referee.attacks import judge_counter
from sublang.rules.referee.event_rules.occasions import occasions_of
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.outcomes import Outcome, Refusal
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.uses import judge_use, spend


class ActionRules(Protocol):
    """What a module of `actions` provides. What every use needs and costs is in `uses`."""

    def offers(self, position: Position, boat: Boat, system: System) -> Iterator[Choice]:
        """The uses of a system that is ready. It asks nothing of other boats that is not public."""

    def judge(
        self, position: Position, boat: Boat, system: System, step: Step
    ) -> Refusal | None: ...

    def apply(self, position: Position, boat: Boat, system: System, step: Step) -> None: ...


def rules_of(action: Action) -> ActionRules:
    match action:
        case "strike":
            return strike
        case "lay":
            return lay
        case "ask-sector":
            return ask_sector
        case "ask-position":
            return ask_position
        case "dash":
            return dash
        case "hack":
            return hack
        case "repair":
            return repair
        case "event":
            return event
        case "counter":
            raise ValueError("a counter is no step, but the `countered_by` of an attack")
        case _:
            assert_never(action)


def judge(position: Position, step: Step) -> Refusal | None:
    """Why the step is refused, or None. Judging changes nothing."""
    boat = position.boats[step.team]
    if position.winners is not None:
        return Refusal("game-over", boat.id)
    if not boat.is_afloat:
        return Refusal("sunk", boat.id)
    match step.kind:
        case "move":
            return moves.judge(position, boat, step)
        case "surface":
            return surfacing.judge(position, boat, step)
        case "trigger":
            return triggers.judge(position, boat, step)
        case action:
            if refusal := judge_use(position, boat, step.system):
                return refusal
            system = boat.systems[step.system]
            refusal = rules_of(action).judge(position, boat, system, step)
            return refusal or judge_counter(position, boat, system, step)


def apply(position: Position, step: Step) -> list[Outcome]:
    """Carries out a step that is known to be allowed, and returns its outcomes."""
    boat, position.outcomes = position.boats[step.team], []
    match step.kind:
        case "move":
            moves.apply(position, boat, step)
        case "surface":
            surfacing.apply(position, boat, step)
        case "trigger":
            triggers.apply(position, boat, step)
        case action:
            spend(position, boat, system := boat.systems[step.system])
            boat.must_move = position.mode.movement.needs_move_after_use
            rules_of(action).apply(position, boat, system, step)
    if position.mode.events:
        run_events(position, occasions_of(position, step))
    if position.outcomes or position.has_tracks:  # No boat sinks or arrives without an outcome.
        position.test_victory()
    return position.outcomes
