"""A scenario's events and tracks, dealt out to the sheets of those who follow them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sublang.compiler.describe.events import Rule, rules_for, track_words
from sublang.compiler.describe.rules import Description
from sublang.rules.model.event_rules import Track
from sublang.rules.model.scenario import Json, System, Team
from sublang.tools.render.briefing import Row
from sublang.tools.render.sheet_words import SheetWords

_FOR_THE_MATE = ("damage", "repair", "gain", "lose", "charge", "empty")
_FOR_THE_ENGINEER = ("break", "clear")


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

    def changing(kinds: tuple[str, ...]) -> list[Row]:
        return rows(rule for rule in own if any(effect.kind in kinds for effect in rule.effects))

    return Stations(rows(own), changing(_FOR_THE_MATE), changing(_FOR_THE_ENGINEER))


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
    kinds = ("use", "hit") if system.aim else ("use",)
    events = (event for event in rules.mode.events if event.listens_to(system.id, *kinds))
    remarks = *rules.blind_spots(system), *rules.see_rules(event.id for event in events)
    return [*map(words, remarks)]
