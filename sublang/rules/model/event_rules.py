"""A designer's own rules: tracks, and events with their triggers, conditions and effects."""

from collections.abc import Mapping
from typing import NamedTuple

from sublang.rules.model.event_traits import (
    CONDITIONS,
    EFFECTS,
    TRIGGERS,
    ConditionKind,
    ConditionTraits,
    EffectKind,
    EffectTraits,
    TriggerKind,
    TriggerTraits,
)
from sublang.rules.model.steps import RevealKind


class Track(NamedTuple):
    id: str
    title: Mapping[str, str]
    notes: tuple[Mapping[str, str], ...]
    max: int
    start: int
    secret: bool


class Cost(NamedTuple):
    track: str
    amount: int


class Trigger(NamedTuple):
    """A `when` line. Like a condition or an effect, it uses the fields that its traits list."""

    kind: TriggerKind
    marker: str | None = None
    systems: tuple[str, ...] | None = None  # Those in play, copies too; None for a hit by any.
    turns: int | None = None
    minutes: int | None = None

    @property
    def traits(self) -> TriggerTraits:
        return TRIGGERS[self.kind]

    @property
    def marker_under(self) -> str | None:
        """The marker that the boat must be on to meet this trigger."""
        return self.marker if TRIGGERS[self.kind].steps else None


class Condition(NamedTuple):
    kind: ConditionKind
    unless: bool = False
    marker: str | None = None
    teams: tuple[str, ...] = ()
    track: str | None = None
    amount: int = 0  # At least.

    @property
    def traits(self) -> ConditionTraits:
        return CONDITIONS[self.kind]

    @property
    def marker_under(self) -> str | None:
        """The marker that the boat must be on to pass this line."""
        return self.marker if self.traits.reads == "marker" and not self.unless else None


class Effect(NamedTuple):
    kind: EffectKind
    attacker: bool = False
    amount: int | None = None  # None for `all` and `full`.
    track: str | None = None
    system: str | None = None
    symbol_kind: str | None = None
    marker: str | None = None
    reveals: RevealKind | None = None

    @property
    def traits(self) -> EffectTraits:
        return EFFECTS[self.kind]


class EventRule(NamedTuple):
    id: str
    title: Mapping[str, str]
    notes: tuple[Mapping[str, str], ...]
    when: tuple[Trigger, ...]  # Those that count in the mode: at least one.
    body: tuple[Condition | Effect, ...]

    @property
    def markers(self) -> set[str]:
        """The markers that this event's lines name."""
        named = [*(each.marker for each in self.when), *(each.marker for each in self.body)]
        return set(filter(None, named))

    @property
    def effects(self) -> list[Effect]:
        return [line for line in self.body if isinstance(line, Effect)]
