"""A designer's own rules: tracks, decks, and events with their triggers, conditions and effects."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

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
    shared: Literal["no", "side", "all"] = "no"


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
    deck: str | None = None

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
    amount: int = 0  # At least; but for `near`, the most cells.
    other_marker: str | None = None
    turns: int | None = None
    minutes: int | None = None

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
    other_marker: str | None = None
    direction: str | None = None

    @property
    def traits(self) -> EffectTraits:
        return EFFECTS[self.kind]


class EventRule(NamedTuple):
    id: str
    title: Mapping[str, str]
    notes: tuple[Mapping[str, str], ...]
    when: tuple[Trigger, ...]  # Those that count in the mode: at least one.
    body: tuple[Condition | Effect, ...]
    happens_to: Literal["boat", "sea"] = "boat"

    @property
    def is_of_the_sea(self) -> bool:
        return self.happens_to == "sea"

    @property
    def is_card(self) -> bool:
        return any(when.deck for when in self.when)

    @property
    def markers(self) -> set[str]:
        """The markers that this event's lines name."""
        named = [*(each.marker for each in self.when), *(each.marker for each in self.body)]
        return set(filter(None, [*named, *(each.other_marker for each in self.body)]))

    @property
    def effects(self) -> list[Effect]:
        return [line for line in self.body if isinstance(line, Effect)]


class Deck(NamedTuple):
    id: str
    title: Mapping[str, str]
    notes: tuple[Mapping[str, str], ...]
    when: tuple[Trigger, ...]  # The timed lines that count in the mode: at least one.


def unshared_track(line: Trigger | Condition | Effect, tracks: Iterable[Track]) -> str | None:
    """The track that a line names, if it is none that the sea can read and change."""
    name = None if isinstance(line, Trigger) else line.track
    return next((each.id for each in tracks if each.id == name and each.shared != "all"), None)
