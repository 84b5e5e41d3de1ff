"""Which place of which layer set each value and cell."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Location, Related, declare, span
from sublang.base.text.guesses import Titles
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import cells_need_a_marker
from sublang.compiler.language.layer import EVERYTHING, Layer, Place, Setting, casts_doubt
from sublang.compiler.resolve.drafts import Draft
from sublang.compiler.resolve.rules import Rules
from sublang.rules.model.geometry import Cell, parse_cell

UNKNOWN_SYSTEM = declare(
    "unknown-system",
    "error",
    say("No system has this name."),
    why=say(
        "'system' changes a system that exists; a new one needs 'define'. The upgrades do not "
        "exist under 'rules classic'."
    ),
    bad="system torpedoe { range 5 }",
    good="system torpedo { range 5 }",
)
UNKNOWN_MARKER = declare(
    "unknown-marker",
    "error",
    say("No marker has this name."),
    why=say("Markers other than the built-in ones need a 'marker' block."),
    bad="map {\n  size 10x10\n  mark reef C3\n}",
    good="marker reef { entry-damage 1 }\nmap {\n  size 10x10\n  mark reef C3\n}",
)
UNKNOWN_TEAM = declare(
    "unknown-team",
    "error",
    say("No team has this name."),
    why=say("The teams are yellow and blue unless 'teams' lists others."),
    bad="team red { hull 3 }",
    good="teams red blue\nteam red { hull 3 }",
)
UNKNOWN_TRACK = declare(
    "unknown-track",
    "error",
    say("No track has this name."),
    why=say("A track needs a 'track' block outside any 'team' block."),
    bad="system sonar { costs air 1 }",
    good="track air { start 3 }\nsystem sonar { costs air 1 }",
)
UNKNOWN_DECK = declare(
    "unknown-deck",
    "error",
    say("No deck has this name."),
    why=say("A deck needs a 'deck' block, which says when a card is drawn."),
    bad="event squall {\n  when drawn weather\n  reveal row\n}",
    good=(
        "deck weather {\n  when every 3 turns\n  when every 1 minutes\n}\n"
        "event squall {\n  when drawn weather\n  reveal row\n}\n"
        "event gale {\n  when drawn weather\n  reveal column\n}"
    ),
)

_NEEDS_DEFINE = say("a new one needs 'define'")
_NEEDS_MARKER = say("a new one needs a 'marker' block")
_NEEDS_TRACK = say("a new one needs a 'track' block at the top level")
_NEEDS_DECK = say("a new one needs a 'deck' block")
_NEEDS_TEAMS = say("other teams are listed with 'teams'")
_UNKNOWN = {  # The check, the message, and how to add such a thing.
    "system": (UNKNOWN_SYSTEM, say("there is no system called {name}"), _NEEDS_DEFINE),
    "equipment": (UNKNOWN_SYSTEM, say("there is no equipment called {name}"), _NEEDS_DEFINE),
    "marker": (UNKNOWN_MARKER, say("there is no marker called {name}"), _NEEDS_MARKER),
    "track": (UNKNOWN_TRACK, say("there is no track called {name}"), _NEEDS_TRACK),
    "deck": (UNKNOWN_DECK, say("there is no deck called {name}"), _NEEDS_DECK),
    "team": (UNKNOWN_TEAM, say("there is no team called {name}"), _NEEDS_TEAMS),
}


class EventPlaces(NamedTuple):
    """The places of an event: its name where it was first defined, and each of its lines."""

    opener: Place
    when: tuple[Place, ...]
    body: tuple[Place, ...]


class Origins:
    """The layers behind a scenario, with what each one set and what is in doubt."""

    def __init__(self, layers: Sequence[Layer], *, complete: bool) -> None:
        self.layers = layers
        self.own = layers[-1]  # The file that is being checked.
        self._ranks = {layer.path: rank for rank, layer in enumerate(layers)}
        self.doubts: set[str] = set().union(*(layer.doubts for layer in layers))
        if not complete or self.doubts & {"rules", "extends"}:
            self.doubts.add(EVERYTHING)
        self.rules: dict[tuple[str, str | None], Rules] = {}  # By mode, and team or None.
        self.drafts: dict[str, Draft] = {}  # By mode, for those that have a map.
        self.events: dict[tuple[str, str], EventPlaces] = {}  # By mode and id.
        self._reported: dict[Location, list[Diagnostic]] = {}  # Each mode and team asks again.

    def doubted(self, *keywords: str) -> bool:
        """Whether a line with one of these keywords has been reported and left out."""
        return casts_doubt(self.doubts, *keywords)

    def has_layer(self, path: str) -> bool:
        return path in self._ranks

    def layer_of(self, path: str) -> Layer:
        return self.layers[self._ranks[path]]

    def rank(self, path: str) -> int:
        return self._ranks[path]

    def precedence(self, setting: Setting) -> tuple[int, bool]:
        return self._ranks[setting.place.path], setting.team is not None

    def latest(self, *settings: Setting | None) -> Setting:
        """The setting to blame for a conflict: the one that takes precedence, or else the first."""
        return max((setting for setting in settings if setting), key=self.precedence)

    def is_own(self, setting: Setting | None) -> bool:
        return setting is not None and setting.place.statement.path == self.own.path

    def is_written(self, setting: Setting | None) -> bool:
        """Whether a setting stands in a scenario or the checked file, not in a ruleset below."""
        if setting is None:
            return False
        return self.is_own(setting) or self.layer_of(setting.place.path).kind == "scenario"

    def related(self, message: Message, *settings: Setting | None) -> list[Related]:
        """The settings' places as related locations, except those in a built-in ruleset."""
        places = [setting.place for setting in settings if setting]
        return [
            Related(message, place.location)
            for place in places
            if not self.layer_of(place.path).builtin
        ]

    @property
    def header(self) -> Location:
        return self.own.header.location if self.own.header else span(self.own.path)

    def cell(self, mode: str, cell: Cell, marker: str | None = None) -> Location:
        """The glyph or coordinate that last set a cell, or else the map's size."""
        return self.drafts[mode].locate(cell, marker)

    def track(self, mode: str, name: str) -> Place:
        """The place of a track's name where it was first defined."""
        opener = self.rules[mode, None].tracks[name].opener
        assert opener
        return opener

    def require(
        self, kind: str, places: Iterable[Place], known: Collection[str], topic: str
    ) -> list[Diagnostic]:
        """The errors for names that are not `known`. Any such name puts `topic` in doubt."""
        found = []
        for place in places:
            if place.word not in known:
                self.doubts.add(topic)
                found += self.unknown(kind, place, known)
        return found

    @cached_property
    def titles(self) -> Titles:
        """The titles of the systems, markers and teams, in every language."""
        kinds = (kind for r in self.rules.values() for kind in (r.systems, r.markers, r.blocks))
        blocks = dict.fromkeys(block for kind in kinds for block in kind.values())
        titled = (each for each in blocks if each.id and "title" in each.settings)
        return Titles((each.id, title) for each in titled for title in each["title"].values())

    def unknown(self, kind: str, place: Place, known: Iterable[str]) -> list[Diagnostic]:
        """The error for a name that means nothing, unless a broken line may have defined it."""
        is_doubted = self.doubted("teams") if kind == "team" else self.doubted()
        if is_doubted or any(place.word in layer.doubted_names for layer in self.layers):
            return []
        if (location := place.location) in self._reported:
            return self._reported[location]
        check, sentence, advice = _UNKNOWN[kind]
        message = sentence.fill(name=quote(place.first.text))
        if kind == "marker" and parse_cell(place.word):
            found = check.at(location, message, cells_need_a_marker(place.first.text))
        else:
            found = check.unknown(location, message, place.word, known, advice, self.titles)
        return self._reported.setdefault(location, [found])
