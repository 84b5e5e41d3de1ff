"""The kinds of trigger, condition and effect, and the traits of each.

Whatever depends on a kind asks for its traits, or is a `match` that ends in `assert_never`, so that
mypy lists all that a new one needs. A kind that works in a new way gets a new value of `met_by`,
`reads` or `changes`: the checks and the crews take one with an old value to work like the old kind.
"""

from typing import Literal, NamedTuple, assert_never, get_args

from sublang.rules.model.vocabulary import MOVING

TriggerKind = Literal[
    "start", "move", "enter", "surface", "use", "hit", "after", "every", "blast", "enemy-use",
    "enemy-surface", "drawn",
]  # fmt: skip
ConditionKind = Literal["on", "team", "have", "damage", "after", "near", "meets", "roll"]
EffectKind = Literal[
    "damage", "repair", "gain", "lose", "charge", "empty", "break", "clear", "jump", "reveal",
    "remove", "place", "place-on", "remove-on", "remove-all", "remove-hit", "spread", "move",
    "move-toward",
]  # fmt: skip

MetBy = Literal[
    "own-step", "own-use", "explosion", "own-blast", "enemy-use", "enemy-surfacing", "set-up",
    "one-round", "period", "card",
]  # fmt: skip
Reading = Literal["marker", "crew", "track", "hull", "time", "surroundings", "overlap", "die"]
# "map" is the boat's own cell of a marker, and "marker" any of its cells.
Changed = Literal["hull", "track", "gauge", "sheet", "cell", "secrecy", "map", "marker"]


class TriggerTraits(NamedTuple):
    fields: tuple[str, ...]  # In the JSON, besides `kind`.
    met_by: MetBy
    steps: tuple[str, ...] = ()  # The kinds of own step that meet it, on its marker if it has one.

    @property
    def needs_boat(self) -> bool:
        return self.met_by not in ("set-up", "one-round", "period", "card")


class ConditionTraits(NamedTuple):
    fields: tuple[str, ...]  # In the JSON, besides `kind`.
    reads: Reading
    needs_cell: bool  # Then it is open until the captains have chosen theirs.
    needs_boat: bool = True  # Or else the sea can test it, a track only if all share it.


class EffectTraits(NamedTuple):
    fields: tuple[str, ...]  # In the JSON, besides `kind` and `attacker`.
    changes: Changed
    sign: Literal[-1, 0, 1]  # Whether it leaves less or more: of sound hull, of free symbols...
    last_word: str | None = None  # What its line ends in where it has no number.
    keyword: str | None = None  # What its line starts with, if not with its kind.
    link: str | None = None  # The word before its other marker.
    needs_boat: bool = True  # Or else the sea can do it, to a track only if all share it.
    needs_blast: bool = False


_TWO_MARKERS = ("marker", "other_marker")


def _trigger_traits(kind: TriggerKind) -> TriggerTraits:
    match kind:
        case "start":
            return TriggerTraits((), "set-up")
        case "move":
            return TriggerTraits((), "own-step", ("move",))
        case "enter":
            return TriggerTraits(("marker",), "own-step", MOVING)
        case "surface":
            return TriggerTraits((), "own-step", ("surface",))
        case "use":
            return TriggerTraits(("systems",), "own-use")
        case "hit":
            return TriggerTraits(("systems",), "explosion")
        case "after":
            return TriggerTraits(("turns", "minutes"), "one-round")
        case "every":
            return TriggerTraits(("turns", "minutes"), "period")
        case "blast":
            return TriggerTraits(("marker",), "own-blast")
        case "enemy-use":
            return TriggerTraits(("systems",), "enemy-use")
        case "enemy-surface":
            return TriggerTraits((), "enemy-surfacing")
        case "drawn":
            return TriggerTraits(("deck",), "card")
        case _:
            assert_never(kind)


def _condition_traits(kind: ConditionKind) -> ConditionTraits:
    match kind:
        case "on":
            return ConditionTraits(("marker",), "marker", needs_cell=True)
        case "team":
            return ConditionTraits(("teams",), "crew", needs_cell=False)
        case "have":
            return ConditionTraits(("track", "amount"), "track", needs_cell=False, needs_boat=False)
        case "damage":
            return ConditionTraits(("amount",), "hull", needs_cell=False)
        case "after":
            return ConditionTraits(("turns", "minutes"), "time", needs_cell=False, needs_boat=False)
        case "near":
            return ConditionTraits(("marker", "amount"), "surroundings", needs_cell=True)
        case "meets":
            return ConditionTraits(_TWO_MARKERS, "overlap", needs_cell=False, needs_boat=False)
        case "roll":
            return ConditionTraits(("amount",), "die", needs_cell=False, needs_boat=False)
        case _:
            assert_never(kind)


def _effect_traits(kind: EffectKind) -> EffectTraits:
    match kind:
        case "damage":
            return EffectTraits(("amount",), "hull", -1)
        case "repair":
            return EffectTraits(("amount",), "hull", +1)
        case "gain":
            return EffectTraits(("track", "amount"), "track", +1, "all", needs_boat=False)
        case "lose":
            return EffectTraits(("track", "amount"), "track", -1, "all", needs_boat=False)
        case "charge":
            return EffectTraits(("system", "amount"), "gauge", +1, "full")
        case "empty":
            return EffectTraits(("system",), "gauge", -1, "none", keyword="charge")
        case "break":
            return EffectTraits(("symbol_kind",), "sheet", -1)
        case "clear":
            return EffectTraits((), "sheet", +1, "breakdowns")
        case "jump":
            return EffectTraits(("marker",), "cell", 0)
        case "reveal":
            return EffectTraits(("reveals",), "secrecy", -1)
        case "remove":
            return EffectTraits(("marker",), "map", -1)
        case "place":
            return EffectTraits(("marker",), "map", +1)
        case "place-on":
            return EffectTraits(_TWO_MARKERS, "marker", +1, None, "place", "on", needs_boat=False)
        case "remove-on":
            return EffectTraits(_TWO_MARKERS, "marker", -1, None, "remove", "on", needs_boat=False)
        case "remove-all":
            return EffectTraits(("marker",), "marker", -1, "all", "remove", needs_boat=False)
        case "remove-hit":
            return EffectTraits(("marker",), "marker", -1, "hit", "remove", needs_blast=True)
        case "spread":
            return EffectTraits(("marker",), "marker", +1, needs_boat=False)
        case "move":
            return EffectTraits(("marker", "direction"), "marker", 0, needs_boat=False)
        case "move-toward":
            return EffectTraits(_TWO_MARKERS, "marker", 0, None, "move", "toward", needs_boat=False)
        case _:
            assert_never(kind)


TRIGGERS = {kind: _trigger_traits(kind) for kind in get_args(TriggerKind)}
CONDITIONS = {kind: _condition_traits(kind) for kind in get_args(ConditionKind)}
EFFECTS = {kind: _effect_traits(kind) for kind in get_args(EffectKind)}


def triggers_met_by(met_by: MetBy) -> frozenset[TriggerKind]:
    return frozenset(kind for kind, traits in TRIGGERS.items() if traits.met_by == met_by)


def effects_on(changed: Changed, sign: int | None = None) -> frozenset[EffectKind]:
    """The kinds of effect that change this: in either way, or only as `sign` says."""
    fitting = (kind for kind, traits in EFFECTS.items() if traits.changes == changed)
    return frozenset(kind for kind in fitting if sign in (None, EFFECTS[kind].sign))


USES, HITS = triggers_met_by("own-use"), triggers_met_by("explosion")
PERIODIC, BLASTS = triggers_met_by("period"), triggers_met_by("own-blast")
DAMAGING, BREAKING = effects_on("hull", -1), effects_on("sheet", -1)
GAINING, LOSING = effects_on("track", +1), effects_on("track", -1)
PLACING, REMOVING = effects_on("map", +1), effects_on("map", -1)
ENEMY_DEEDS = triggers_met_by("enemy-use") | triggers_met_by("enemy-surfacing")
JUMPING = effects_on("cell")
RESHAPING = effects_on("marker")
EXTENDING = PLACING | RESHAPING - effects_on("marker", -1)  # They put a marker on further cells.
WITHDRAWING = REMOVING | RESHAPING - effects_on("marker", +1)  # They take a marker off cells.
