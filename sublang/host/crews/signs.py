"""Where a boat is, by what events have done to it and by what they have not."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple, assert_never

from sublang.host.crews.contact import Contact
from sublang.host.crews.rulebook import Line
from sublang.host.crews.sea import Sea
from sublang.host.game.announcements import Heard
from sublang.rules.model.cues import NOT_HIT, Cue, due_round, is_met
from sublang.rules.model.event_rules import Condition, Effect
from sublang.rules.model.event_traits import BREAKING, DAMAGING, JUMPING, effects_on
from sublang.rules.model.geometry import Cells
from sublang.rules.model.vocabulary import MOVING, SEA

Marks = Mapping[str | None, Cells]
# What an announcement tells of: a kind of change, and the track or marker that it is to.
Sign = tuple[str, str | None]
Moment = tuple[int, int]  # A part of a spell, and the index of an event.

_HURT: Sign = ("hull", None)
_REVEALED: Sign = ("secrecy", None)
_MENDING = effects_on("hull", +1)
_STEP, _END = range(2)  # The parts of a spell.
_MOST_CHANGES = 40  # A spell in which the map changes more often is left unread.


class Chance(NamedTuple):
    """An effect that a spell may have had on a boat."""

    effect: Effect
    part: int
    possible: Cells  # Where the boat may have met with it.
    certain: Cells  # Where it must have.


class Spell:
    """A step, or a round's end, or one after the other: no announcement tells them apart."""

    def __init__(self, sea: Sea, actor: str | None, cues: Mapping[str, Cue]) -> None:
        self._sea, self._actor = sea, actor
        self._cues: list[Mapping[str, Cue]] = [cues]  # For each part, by team.
        self._heard: list[Heard] = []
        self._maps: list[Marks] = [sea.marks]  # At first, and after each change.
        self._changes: list[Heard] = []

    def hear(self, news: Heard) -> None:
        """Notes an announcement, once the sea's markers are up to date with it."""
        self._heard.append(news)
        if news.marker:
            self._changes.append(news)
            self._maps.append(self._sea.marks)

    def conclude(self, contacts: Mapping[str, Contact], round: int, ending: Cue | None) -> None:
        """Narrows each boat's cells. `ending` is the round's end, if the spell has that."""
        if len(self._changes) > _MOST_CHANGES:
            return
        if ending:
            self._cues.append(dict.fromkeys([SEA, *contacts], ending))
        causes = [self._causes(change, contacts) for change in self._changes]
        for contact in contacts.values():
            chances = list(self._chances(contact.id, round, causes)) if contact.hull_left else []
            # After a jump, a sign could be from either cell.
            if chances and not any(each.effect.kind in JUMPING for each in chances):
                contact.tracker.keep(self._cells(contact, chances))

    def _lines(self, team: str) -> Iterator[tuple[Moment, Line]]:
        """The lines that may have run for a team, or for the sea."""
        for part, cues in enumerate(self._cues):
            for number, line in self._sea.rules.lines_set_off(cues[team]) if team in cues else ():
                if line.event.is_of_the_sea == (team == SEA):
                    yield (part, number), line

    def _causes(self, change: Heard, teams: Iterable[str]) -> list[Moment]:
        """The events that can have changed the map so. An attacker speaks for another's event."""
        speakers = [SEA] if change.team == SEA else teams
        lines = (each for team in speakers for each in self._lines(team))
        return sorted(moment for moment, line in lines if _sign_of(line.effect) == _sign_in(change))

    def _maps_at(self, moment: Moment, causes: Sequence[Sequence[Moment]]) -> list[Marks]:
        """Each way that the markers can have lain while an event ran."""
        earlier = (n + 1 for n, each in enumerate(causes) if each and each[-1] < moment)
        first = max(earlier, default=0)
        later = (n for n, each in enumerate(causes) if n >= first and each and each[0] > moment)
        return self._maps[first : min(later, default=len(causes)) + 1]

    def _chances(
        self, team: str, round: int, causes: Sequence[Sequence[Moment]]
    ) -> Iterator[Chance]:
        water = self._sea.water
        for moment, line in self._lines(team):
            if line.effect.attacker:
                continue
            cue, maps = self._cues[part := moment[0]][team], self._maps_at(moment, causes)
            possible = self._set_off(line, cue)
            certain = self._set_off(line, cue._replace(struck_by=NOT_HIT))  # By which weapon?
            for each in line.conditions:
                cases = [self._holding(each, team, round - (part == _STEP), m) for m in maps]
                if None in cases:
                    certain = 0
                    continue
                passing = [(cells or 0) ^ water * each.unless for cells in cases]
                possible, certain = possible & reduce(or_, passing), reduce(and_, passing, certain)
            if possible:
                yield Chance(line.effect, part, possible, certain)
        for victim, cue in self._cues[_STEP].items() if team == self._actor else ():
            for (part, _), line in self._lines(victim) if cue.is_hit else ():
                if line.effect.attacker:
                    yield Chance(line.effect, part, water, 0)

    def _set_off(self, line: Line, cue: Cue) -> Cells:
        sea, cells = self._sea, 0
        for when in line.event.when:
            if is_met(sea.rules.mode, when, cue, line.event.id):
                cells |= self._maps[0][when.marker] if when.marker_under else sea.water
        return cells

    def _holding(self, condition: Condition, team: str, ended: int, marks: Marks) -> Cells | None:
        """The cells on which a condition holds, but for its `unless`; None if that is not known."""
        sea, cells = self._sea, marks.get(condition.marker, 0)
        match reads := condition.traits.reads:
            case "marker":
                return cells
            case "surroundings":
                return sea.squares(cells, condition.amount)
            case "overlap":
                return sea.water * bool(cells & marks[condition.other_marker])
            case "crew":
                return sea.water * (team in condition.teams)
            case "time":
                return sea.water * (ended >= (due_round(sea.rules.mode, condition) or 0))
            case "track" | "hull" | "die":
                return None
            case _:
                assert_never(reads)

    def _cells(self, contact: Contact, chances: Sequence[Chance]) -> Cells:
        """The cells that fit each sign that the boat gave, and each that it did not."""
        secrets = {("track", name) for name in contact.secrets}
        cells, signs = self._sea.water, list(self._signs(contact.id))
        # A secret track is announced only in the final count.
        signs = [(sign, parts) for sign, parts in signs if sign not in secrets]
        own = self._cues[_STEP].get(contact.id, Cue())
        if own.did == "repair" or any(each.effect.kind in _MENDING for each in chances):
            # A repair can make up for damage, which is announced only as a total.
            signs = [(sign, parts) for sign, parts in signs if sign != _HURT]
            chances = [each for each in chances if _sign_of(each.effect) != _HURT]
        for sign, parts in signs:
            if not (_STEP in parts and self._step_explains(contact, own, sign)):
                causes = (c for c in chances if c.part in parts and _sign_of(c.effect) == sign)
                cells &= reduce(or_, (each.possible for each in causes), 0)
        for effect, part, _, certain in chances:
            is_heard = any(sign == _sign_of(effect) and part in parts for sign, parts in signs)
            if certain and not is_heard and self._must_be_heard(contact, effect):
                cells &= ~certain
        return cells

    def _signs(self, team: str) -> Iterator[tuple[Sign, tuple[int, ...]]]:
        """A team's signs, each with the parts that it can be from.

        The sea speaks only at a round's end, and damage is the last that either part announces.
        """
        sea_speaks, has_spoken = any(news.team == SEA for news in self._heard), False
        for news in self._heard:
            has_spoken = has_spoken or news.team == SEA
            if news.team == team and (sign := _sign_in(news)):
                is_of_step = sea_speaks and sign == _HURT
                yield sign, (_END,) if has_spoken else (_STEP,) if is_of_step else (_STEP, _END)

    def _step_explains(self, contact: Contact, own: Cue, sign: Sign) -> bool:
        """Whether the step can have given this sign without any event."""
        if sign == _REVEALED:
            return own.did == "surface"
        if sign != _HURT:
            cost = own.used and contact.gear[own.used].system.costs
            return bool(cost and sign == ("track", cost.track))
        if own.did in MOVING and (contact.team.engineer or self._has_hazards()):
            return True
        return own.is_hit or bool(own.did == "surface" and contact.team.surfacing.damage)

    def _has_hazards(self) -> bool:
        return any(each.entry_damage and self._maps[0][each.id] for each in self._sea.chart.markers)

    def _must_be_heard(self, contact: Contact, effect: Effect) -> bool:
        if not effect.track:
            return effect.kind in DAMAGING or bool(effect.reveals)
        track = next(each for each in contact.team.tracks if each.id == effect.track)
        is_at_limit = contact.tracks[track.id] == (track.max if effect.traits.sign > 0 else 0)
        # Once the track has changed, it may have been at its limit in between.
        return not (track.secret or is_at_limit or any(n.track == track.id for n in self._heard))


def _sign_of(effect: Effect) -> Sign:
    if effect.kind in BREAKING:  # It may complete an overload.
        return _HURT
    changes = effect.traits.changes
    return "map" if changes == "marker" else changes, effect.track or effect.marker


def _sign_in(news: Heard) -> Sign | None:
    if news.marker or news.track:
        return "map" if news.marker else "track", news.marker or news.track
    return _HURT if news.damage is not None else _REVEALED if news.kind == "reveal" else None
