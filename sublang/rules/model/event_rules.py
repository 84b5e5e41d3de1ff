"""A designer's own rules: tracks, and events.

An `event` block is a EventRule here, since the referee's events are what comes of any step.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sublang.rules.model.steps import RevealKind

TriggerKind = Literal["start", "move", "enter", "surface", "use", "hit", "after", "every"]
ConditionKind = Literal["on", "team", "have", "damage"]
# `empty` is written `charge SYSTEM none`.
EffectKind = Literal[
    "damage", "repair", "gain", "lose", "charge", "empty", "break", "clear", "jump", "reveal",
    "remove", "place",
]  # fmt: skip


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
    """A `when` line. Like a condition and an effect, each kind uses only some of the fields."""

    kind: TriggerKind
    marker: str | None = None
    systems: tuple[str, ...] | None = None  # Those in play, copies too; None for a hit by any.
    turns: int | None = None
    minutes: int | None = None


class Condition(NamedTuple):
    kind: ConditionKind
    unless: bool = False
    marker: str | None = None
    teams: tuple[str, ...] = ()
    track: str | None = None
    amount: int = 0  # At least.


class Effect(NamedTuple):
    kind: EffectKind
    attacker: bool = False
    amount: int | None = None  # None for `all` and `full`.
    track: str | None = None
    system: str | None = None
    symbol_kind: str | None = None
    marker: str | None = None
    reveals: RevealKind | None = None


class EventRule(NamedTuple):
    id: str
    title: Mapping[str, str]
    notes: tuple[Mapping[str, str], ...]
    when: tuple[Trigger, ...]  # Those that count in the mode: at least one.
    body: tuple[Condition | Effect, ...]

    @property
    def markers(self) -> set[str]:
        """All that its lines name."""
        named = [*(each.marker for each in self.when), *(each.marker for each in self.body)]
        return set(filter(None, named))

    def listens_to(self, system_id: str, *kinds: str) -> bool:
        """Whether a `use` or a `hit`, as `kinds` say, of that system sets it off."""
        lists = (trigger.systems for trigger in self.when if trigger.kind in kinds)
        return any(systems is None or system_id in systems for systems in lists)

    @property
    def effects(self) -> list[Effect]:
        return [line for line in self.body if isinstance(line, Effect)]
