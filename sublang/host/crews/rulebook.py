"""What a crew reads from a mode's events before the game."""

from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from functools import lru_cache, partial
from typing import NamedTuple

from sublang.rules.model.cues import Cue, due_rounds, events_set_off, is_met, sets_off
from sublang.rules.model.event_rules import Condition, Effect, EventRule
from sublang.rules.model.event_traits import (
    BLASTS,
    BREAKING,
    DAMAGING,
    EXTENDING,
    GAINING,
    JUMPING,
    LOSING,
    REMOVING,
    RESHAPING,
    EffectKind,
    effects_on,
)
from sublang.rules.model.geometry import Cells, next_cell
from sublang.rules.model.scenario import Mode

_SHRINKING = REMOVING | RESHAPING - effects_on("marker", +1)  # They take a marker off cells.


class Line(NamedTuple):
    """An effect, with the conditions that stand above it."""

    event: EventRule
    effect: Effect
    conditions: tuple[Condition, ...]

    @property
    def lasting_conditions(self) -> list[Condition]:
        """Its conditions, less those about a cell that a jump above the last one may have left."""
        lasting: list[Condition] = []
        left = len(self.conditions)
        for line in self.event.body:
            if isinstance(line, Condition) and left:
                lasting, left = [*lasting, line], left - 1
            elif line.kind in JUMPING and left:
                lasting = [each for each in lasting if not each.traits.needs_cell]
        return lasting


class Place(NamedTuple):
    """The cells that are at most so many columns and rows from a marker."""

    marker: str
    radius: int


class Rulebook:
    def __init__(self, mode: Mode) -> None:
        self.mode, self.water = mode, mode.map.board.water
        self.lines = [line for event in mode.events for line in _lines(event)]
        self.placed = {line.effect.marker for line in self.doing(EXTENDING)}
        self.removed = {line.effect.marker for line in self.doing(_SHRINKING)}
        self.shifting = self.placed | self.removed
        self.jumps = self.doing(JUMPING)
        self.alters_damage = bool(self.doing(effects_on("hull") | BREAKING))
        self.always_blocked = self.blocked_at_times = 0
        for marker in (each for each in mode.map.markers if each.blocks):
            self.always_blocked |= 0 if marker.id in self.removed else marker.cells
            self.blocked_at_times |= self.ever_on(marker.id)
        self.blocked_at_times &= ~self.always_blocked
        # Reading signs takes time, so crews do it only where `changing` is too coarse.
        readings = {each.traits.reads for line in self.lines for each in line.conditions}
        self.gives_signs = bool(
            mode.has_chance or self.doing(RESHAPING) or "surroundings" in readings
        )
        self.lines_set_off = lru_cache(1024)(self._lines_set_off)
        self.due = lru_cache(1024)(self._due)
        self.set_off_by = lru_cache(1024)(partial(events_set_off, mode))
        self.places_asked = lru_cache(1024)(self._places_asked)
        named = {name for event in mode.events for name in event.markers}
        systems = (system for team in mode.teams for system in team.systems)
        named.update(name for system in systems for name in system.only_on or ())
        self.places = sorted({*(Place(name, 0) for name in named), *places_in(mode.events)})
        triggers = (when for event in mode.events for when in event.when)
        self.blasted = sorted({w.marker for w in triggers if w.kind in BLASTS and w.marker})
        self.harmful = {marker.id for marker in mode.map.markers if marker.entry_damage}
        for event, _, conditions in self.doing(DAMAGING):
            self.harmful.update(when.marker_under for when in event.when if when.marker_under)
            asked = (c.marker for c in conditions if c.traits.needs_cell and not c.unless)
            self.harmful.update(filter(None, asked))
        self.has_enemies = not mode.is_mission
        # Whether a crew must plan its way round by round, as `voyage` does.
        self.needs_pilot = (
            mode.is_mission
            or bool(mode.decks or self.doing(RESHAPING))
            or any(marker.blocks for marker in mode.map.markers)
            or any(map(_is_restless, mode.events))
        )
        self.changing = lru_cache(256)(self._changing)

    def doing(self, kinds: AbstractSet[EffectKind]) -> list[Line]:
        return [line for line in self.lines if line.effect.kind in kinds]

    def _due(self, round: int) -> tuple[int, ...]:
        """The indices of the events at that round's end."""
        cue, events = Cue(round=round), enumerate(self.mode.events)
        return tuple(n for n, event in events if sets_off(self.mode, event, cue))

    def is_eventful(self, round: int) -> bool:
        """Whether an event or a card is due at that round's end."""
        cue, whens = Cue(round=round), (when for deck in self.mode.decks for when in deck.when)
        return bool(self.due(round)) or any(is_met(self.mode, when, cue) for when in whens)

    def _lines_set_off(self, cue: Cue) -> list[tuple[int, Line]]:
        """The lines of the events that a cue sets off, each with its event's index."""
        events = enumerate(self.mode.events)
        met = ((n, event) for n, event in events if sets_off(self.mode, event, cue))
        return [(n, line) for n, event in met for line in _lines(event)]

    def ever_on(self, marker: str | None) -> Cells:
        return self.water if marker in self.placed else self.mode.map.marked(marker)

    def may_hold(self, conditions: Iterable[Condition], team: str) -> Cells:
        """The cells on which all these conditions can ever hold for that team's boat."""
        cells = self.water
        for each in conditions:
            if each.traits.reads == "crew" and (team in each.teams) == each.unless:
                return 0
            if each.marker_under:
                cells &= self.ever_on(each.marker)
            elif each.traits.reads == "marker" and each.marker not in self.removed:
                cells &= ~self.mode.map.marked(each.marker)
        return cells

    def _changing(self, team: str, track: str, is_gain: bool) -> Cells:
        """The cells on which a team's boat can be when it gains, or loses, on a track."""
        costs = (system.costs for each in self.mode.teams for system in each.systems)
        if not is_gain and any(cost and cost.track == track for cost in costs):
            return self.water
        cells = landings = 0
        for line in self.doing(JUMPING | (GAINING if is_gain else LOSING)):
            event, effect, conditions = line
            if effect.kind in JUMPING:
                landings |= self.ever_on(effect.marker)
            if effect.track != track or event.is_of_the_sea:
                continue
            if effect.attacker:
                return self.water
            for when in event.when:
                met = self.ever_on(when.marker) if when.marker_under else self.water
                cells |= met & (holding := self.may_hold(conditions, team))
                if met & ~holding:  # A jump may have brought it to where the conditions hold.
                    cells |= landings & self.may_hold(line.lasting_conditions, team)
        return cells

    def decks_due(self, round: int) -> list[str]:
        mode = self.mode
        return [d.id for d in mode.decks if any(round in due_rounds(mode, w) for w in d.when)]

    def _places_asked(self, cue: Cue) -> list[Place]:
        """The places that a cue's events ask about, with those of any card that it may draw."""
        decks = [] if cue.round is None else self.decks_due(cue.round)
        cards = (card for deck in decks for card in self.mode.cards(deck))
        return places_in([*self.set_off_by(cue), *cards])

    def is_gate(self, jump: Line) -> bool:
        """Whether a jump always follows from entering a marker, and neither end can change."""
        event, effect, conditions = jump
        is_entry = all(when.marker_under for when in event.when)
        return is_entry and not (conditions or effect.attacker or event.markers & self.shifting)

    def gates(self) -> dict[Cells, Cells]:
        """The spot that each gate leads to, by the spot that is entered."""
        gates: dict[Cells, Cells] = {}
        chart = self.mode.map
        for event, effect, _ in filter(self.is_gate, self.jumps):
            cells = (
                cell for when in event.when for cell in chart.board.cells(chart.marked(when.marker))
            )
            for spot in map(chart.board.bit, cells):
                if (to := next_cell(chart.marked(effect.marker), spot)) not in (0, spot):
                    gates.setdefault(spot, to)
        return gates

    def wage(self, track: str) -> int | None:
        """The gain on a track for every move; None if anything else but a price can change it."""
        wage = 0
        for event, effect, conditions in self.doing(GAINING | LOSING):
            if effect.track == track:
                is_plain = _is_each_move(event) and not conditions
                if not (is_plain and effect.kind in GAINING and effect.amount):
                    return None
                wage += effect.amount
        return wage


def places_in(events: Sequence[EventRule]) -> list[Place]:
    """The places on which it matters to these events whether the boat is."""
    places = {Place(w.marker_under, 0) for e in events for w in e.when if w.marker_under}
    for line in (line for event in events for line in event.body):
        if isinstance(line, Condition) and line.traits.needs_cell and line.marker:
            places.add(Place(line.marker, line.amount))
    return sorted(places)


def _is_restless(event: EventRule) -> bool:
    """Whether an event is the sea's, or depends on the round or on markers away from the boat."""
    readings = (line.traits.reads for line in event.body if isinstance(line, Condition))
    return (
        event.is_of_the_sea
        or any(when.kind in BLASTS for when in event.when)
        or any(reads in ("time", "surroundings", "overlap") for reads in readings)
    )


def _is_each_move(event: EventRule) -> bool:
    when, *others = event.when
    return when.traits.steps == ("move",) and not (when.marker_under or others)


def _lines(event: EventRule) -> Iterator[Line]:
    conditions: tuple[Condition, ...] = ()
    for line in event.body:
        if isinstance(line, Condition):
            conditions += (line,)
        else:
            yield Line(event, line, conditions)
