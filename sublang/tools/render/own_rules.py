"""A scenario's events and tracks, dealt out to the sheets of those who follow them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, assert_never

from sublang.compiler.describe.events import Rule, rules_for, track_words
from sublang.compiler.describe.rules import Description
from sublang.rules.model.cues import NOT_HIT, Cue, events_set_off
from sublang.rules.model.event_rules import Effect, Track
from sublang.rules.model.scenario import Json, System, Team
from sublang.tools.render.briefing import Row
from sublang.tools.render.sheet_words import SheetWords

_Station = Literal["mate", "engineer"]


class Stations(NamedTuple):
    """The rows of events for each station's sheet.

    The Captain has every rule, and the others those that change their own sheet.
    """

    captain: list[Row]
    mate: list[Row]
    engineer: list[Row]


def events_by_station(rules: Description, words: SheetWords, team: Team) -> Stations:
    own = list(rules_for(rules, team))

    def rows(chosen: Iterable[Rule]) -> list[Row]:
        return [(rules.events[rule.event.id], words.capitalised(rule.words)) for rule in chosen]

    def changing(station: _Station) -> list[Row]:
        return rows(rule for rule in own if station in map(_station_of, rule.effects))

    return Stations(rows(own), changing("mate"), changing("engineer"))


def _station_of(effect: Effect) -> _Station | None:
    """The player, besides the Captain, whose sheet the effect changes."""
    match effect.traits.changes:
        case "hull" | "track" | "gauge":
            return "mate"
        case "sheet":
            return "engineer"
        case "cell" | "secrecy" | "map" | "marker":
            return None
        case _:
            assert_never(effect.traits.changes)


def public_rows(rules: Description, words: SheetWords, team: Team) -> Iterator[Row]:
    """A crew's tracks and events, which are no secret from the others."""
    yield from ((rules.track(each.id), words(track_words(rules, each))) for each in team.tracks)
    yield from events_by_station(rules, words, team).captain


def tracks(rules: Description, words: SheetWords, shown: Iterable[Track]) -> list[Json]:
    return [
        {
            "name": rules.track(track.id),
            "boxes": words.count(track.max),
            "start": track.start,
            "about": words(track_words(rules, track)),
        }
        for track in shown
    ]


def card_remarks(rules: Description, words: SheetWords, system: System) -> list[str]:
    cue = Cue(
        used=system.id,
        struck_by={system.id} if system.aim else NOT_HIT,
        enemy_used=set() if rules.mode.is_mission else {system.id},
    )
    events = events_set_off(rules.mode, cue)
    remarks = *rules.blind_spots(system), *rules.see_rules(event.id for event in events)
    return [*map(words, remarks)]
