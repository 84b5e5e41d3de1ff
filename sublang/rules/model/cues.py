"""Whether a step or a round's end meets a trigger: for the referee, the crews and the checks."""

from collections.abc import Set as AbstractSet
from typing import NamedTuple, assert_never

from sublang.rules.model.event_rules import Condition, EventRule, Trigger
from sublang.rules.model.event_traits import TRIGGERS
from sublang.rules.model.scenario import After, Mode
from sublang.rules.model.steps import Wait
from sublang.rules.model.vocabulary import REAL_TIME

ROUNDS_A_MINUTE = 6  # Real time is played as rounds. The figure is our assumption.
NEVER = 2**62  # A round that no game gets to.
NOT_HIT: AbstractSet[str] = frozenset()


class Cue(NamedTuple):
    """What one boat had to do with a step, or the round whose end it saw."""

    did: str | None = None  # The kind of the step, if it was its own.
    used: str | None = None
    struck_by: AbstractSet[str] | None = NOT_HIT  # The weapons that hit it; None if not known.
    round: int | None = None
    blasted: AbstractSet[str] = frozenset()  # The markers that its own step hit directly.
    enemy_used: AbstractSet[str] = frozenset()
    enemy_surfaced: bool = False
    drawn: AbstractSet[tuple[str, str]] = frozenset()  # A deck and its card each.

    @property
    def is_hit(self) -> bool:
        return self.struck_by != NOT_HIT


SET_UP = Cue(round=0)


def time_of(line: After | Trigger | Condition | Wait) -> int:
    """A line's number of turns or minutes, whichever it has; 0 for neither."""
    return line.turns or line.minutes or 0


def due_round(mode: Mode, line: After | Trigger | Condition | Wait) -> int | None:
    """The round at whose end a timed line falls due; None if it counts in the other mode."""
    if mode.id == REAL_TIME:
        return None if line.minutes is None else line.minutes * ROUNDS_A_MINUTE
    return line.turns


def due_rounds(mode: Mode, when: Trigger) -> range:
    """The rounds at whose end a trigger is met. Round 0 is the set-up."""
    match met_by := TRIGGERS[when.kind].met_by:
        case "set-up":
            return range(1)
        case "one-round":
            return range(due, due + 1) if (due := due_round(mode, when)) else range(0)
        case "period":
            return range(due, NEVER, due) if (due := due_round(mode, when)) else range(0)
        case "own-step" | "own-use" | "explosion" | "own-blast" | "enemy-use" | "enemy-surfacing":
            return range(0)
        case "card":  # Its deck's lines say when it may be.
            return range(0)
        case _:
            assert_never(met_by)


def is_met(mode: Mode, when: Trigger, cue: Cue, event: str = "") -> bool:
    """Whether the cue meets an event's trigger, for a boat that is on its `marker_under`."""
    traits = TRIGGERS[when.kind]
    match traits.met_by:
        case "own-step":
            return cue.did in traits.steps
        case "own-use":
            return cue.used in (when.systems or ())
        case "explosion":
            if cue.struck_by is None or when.systems is None:
                return cue.is_hit
            return not cue.struck_by.isdisjoint(when.systems)
        case "own-blast":
            return when.marker in cue.blasted
        case "enemy-use":
            return not cue.enemy_used.isdisjoint(when.systems or ())
        case "enemy-surfacing":
            return cue.enemy_surfaced
        case "card":
            return (when.deck, event) in cue.drawn
        case "set-up" | "one-round" | "period":
            return cue.round is not None and cue.round in due_rounds(mode, when)
        case _:
            assert_never(traits.met_by)


def sets_off(mode: Mode, event: EventRule, cue: Cue) -> bool:
    """Whether the cue meets one of the event's triggers, for a boat in the right place."""
    return any(is_met(mode, when, cue, event.id) for when in event.when)


def events_set_off(mode: Mode, cue: Cue) -> list[EventRule]:
    return [event for event in mode.events if sets_off(mode, event, cue)]
