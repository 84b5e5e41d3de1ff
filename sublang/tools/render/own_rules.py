"""A scenario's events and tracks, dealt out to the sheets of those who follow them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, assert_never

from sublang.base.text.messages import say
from sublang.compiler.describe.events import Rule, rules_for, track_words
from sublang.compiler.describe.rules import Description
from sublang.rules.model.cues import NOT_HIT, Cue, events_set_off
from sublang.rules.model.event_rules import Effect, Track
from sublang.rules.model.scenario import Json, Mode, System, Team
from sublang.rules.model.vocabulary import SEA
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


def mates_tracks(rules: Description, words: SheetWords, team: Team) -> list[Json]:
    """A crew's tracks, where one that is shared has its boxes on only one sheet of the kit."""
    rows = tracks(rules, words, team.tracks)
    for row, track in zip(rows, team.tracks, strict=True):
        keeper = _keeper(rules.mode, team, track)
        if keeper != team.id:
            kept = say("Kept by the First Mate of {crew}.", crew=rules.teams.get(keeper))
            row["kept"] = words(kept if keeper != SEA else say("Kept on the sea’s sheet."))
    return rows


def overheard_tracks(rules: Description, words: SheetWords, enemy: Team) -> list[Json]:
    """The open tracks that an enemy keeps, for itself or for its side."""
    own = (track for track in enemy.tracks if _keeper(rules.mode, enemy, track) == enemy.id)
    return tracks(rules, words, (track for track in own if not track.secret))


def _keeper(mode: Mode, team: Team, track: Track) -> str:
    sharers = mode.sharers(team, track)
    return SEA if track.shared == "all" else next(t.id for t in mode.teams if t.id in sharers)


def card_remarks(rules: Description, words: SheetWords, system: System) -> list[str]:
    cue = Cue(
        used=system.id,
        struck_by={system.id} if system.aim else NOT_HIT,
        enemy_used=set() if rules.mode.is_mission else {system.id},
    )
    events = events_set_off(rules.mode, cue)
    remarks = *rules.blind_spots(system), *rules.see_rules(event.id for event in events)
    return [*map(words, remarks)]
