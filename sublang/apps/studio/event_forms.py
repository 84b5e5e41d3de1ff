"""The forms of events and decks: what their menus offer, and the edits that they ask for."""

from collections.abc import Iterator, Mapping
from functools import cache

from sublang.apps.studio.requests import Fields
from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.base import limits
from sublang.compiler.describe.events import rules_for
from sublang.compiler.language.event_lines import EventLine
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.resolve.systems import actions_listed_by
from sublang.rules.model.event_rules import Effect
from sublang.rules.model.event_traits import USES, effects_on
from sublang.rules.model.scenario import Json, Text
from sublang.rules.model.vocabulary import DIE_SIDES, SCRIPTED
from sublang.tools.edits import creating, events
from sublang.tools.edits.blocks import common_rules, merged_block
from sublang.tools.edits.events import EventList
from sublang.tools.edits.lists import line_of
from sublang.tools.edits.settings import set_value
from sublang.tools.edits.source import Source
from sublang.tools.edits.victory import counted_in
from sublang.tools.queries.event_patterns import (
    ATTACKER,
    CONDITIONS,
    EFFECTS,
    LISTS,
    acts_on_marker,
    cards_of,
    is_of_the_sea,
    needs_blast,
    needs_enemy,
    sea_patterns,
)
from sublang.tools.queries.statement_menus import (
    StatementMenus,
    Words,
    keywords_of,
    statement_patterns,
)
from sublang.tools.queries.subjects import Subject, named_blocks

# In a menu, `+track` stands for a track that is yet to be made. The edit then brings its title.
NEW = "+"
_EVEN_ODDS = DIE_SIDES // 2 + 1
_MADE_BY_MENUS = ("marker", "track", "system", "deck")


def edited(source: Source, edit: Fields, language: str) -> Source:
    match edit.take("kind", str):
        case "new-event":
            when = _first_trigger(source, edit)
            return creating.create(source, edit.take("title", str), None, "event", [when], language)
        case "new-deck":
            return _with_new_block(source, "deck", edit, language)[0]
        case "new-track":
            result, name = _with_new_block(source, "track", edit, language)
            if system := edit.optional("system"):
                subject = Subject("system", system).for_team(edit.optional("team"))
                return set_value(result, subject, "costs", edit.mode(), [name, "1"])
            return result
        case "move-event":
            return events.moved(source, edit.take("name", str), edit.take("way", str))
    subject = Subject(edit.take("kind", str), edit.take("name", str))
    words = edit.each("words", str) if edit.has("words") else []
    if kind := next((kind for kind in _MADE_BY_MENUS if NEW + kind in words), None):
        for_the_sea = is_of_the_sea(merged_block(subject, common_rules(source)))
        source, name = _with_new_block(source, kind, edit, language, for_the_sea=for_the_sea)
        edit = Fields(edit.fields | {"words": [name if w == NEW + kind else w for w in words]})
    lines = EventList(
        source, subject, edit.one_of("list", LISTS if subject.block == "event" else ["when"])
    )
    if edit.has("reset"):
        return lines.reset()
    change = edit.change(statement_patterns(subject.block, {*LISTS[lines.kind]} - {ATTACKER}))
    on_attacker = edit.take("on_attacker", bool) if edit.has("on_attacker") else None
    return lines.changed(lines.aimed(change, on_attacker))


def _first_trigger(source: Source, edit: Fields) -> str:
    """The `when` line of a new event, which may be made for a system or as a deck's card."""
    for kind, trigger in (("system", "use"), ("deck", "drawn")):
        if name := edit.optional(kind):
            merged_block(Subject(kind, name), common_rules(source))
            return line_of(("when", trigger, name))
    return line_of(events.FIRST_TRIGGER)


def _with_new_block(
    source: Source, kind: str, edit: Fields, language: str, *, for_the_sea: bool = False
) -> tuple[Source, str]:
    """The source with a new marker, track, system or deck, and the name that it got."""
    title = edit.take("title", str)
    first_lines = {
        "track": ["shared all"] * for_the_sea,
        "system": ["role standard", f"action {SCRIPTED[0]}", "gauge 3"],
        "deck": [*map(line_of, events.usual_times(source))],
    }
    made = creating.create(source, title, None, kind, first_lines.get(kind, ()), language)
    return made, creating.new_name(source, kind, title)


def listeners(source: Source) -> Json:
    """For each system, the ids of the events whose triggers name it."""
    found: dict[str, dict[str, None]] = {}
    for event in (event for mode in source.resolved.scenario.modes for event in mode.events):
        for system in (name for trigger in event.when for name in trigger.systems or ()):
            found.setdefault(system, {})[event.id] = None
    return {system: list(events) for system, events in found.items()}


def form(source: Source, name: str | None, language: str) -> Json | None:
    if name not in common_rules(source).events:
        return None
    when, body = (EventList(source, Subject("event", name), kind) for kind in LISTS)
    menus = _Menus(when, body)
    return {
        "name": name,
        "when": menus.listed(when, menus.ways_on("when", "when", "start")),
        "body": menus.listed(body, menus.offers["effect"].starters()),
        "conditions": menus.ways_on("condition", "if", "roll", str(_EVEN_ODDS)),
        "is_of_the_sea": menus.is_of_the_sea,
        "has_attacker": events.has_hit(when.lines) and menus.has_enemies,
        "is_doubtful": bool(when.event.doubtful),
        "reading": list(_printed_sentences(source, name, language)),
        "moves": list(events.neighbours(source, name)),
    }


def deck_forms(source: Source) -> Json:
    """For each deck, when a card is drawn, and the ids of its cards."""
    rules, forms = common_rules(source), {}
    for name in rules.decks:
        when = EventList(source, Subject("deck", name), "when")
        menus = _Menus(when)
        forms[name] = {
            "when": menus.listed(when, menus.ways_on("when", "when", "start")),
            "is_doubtful": bool(when.event.doubtful),
            "cards": cards_of(rules, name),
        }
    return forms


class _Menus:
    def __init__(self, when: EventList, body: EventList | None = None) -> None:
        self.source, self.rules = when.source, common_rules(when.source)
        self.block, self.modes = when.subject.block, self.source.resolved.scenario.modes
        self.is_of_the_sea = is_of_the_sea(when.event)
        self.has_enemies = not (self.modes and all(mode.is_mission for mode in self.modes))
        self.blasted = events.blasted(when.lines)
        named = (part for line in (*when.read, *(body.read if body else ())) for part in line.names)
        self.said = {(REFERENCES[terminal], word) for terminal, word, _ in named}
        effects = (line for mode in self.modes for event in mode.events for line in event.effects)
        self.placed = {effect.marker for effect in effects if _brings_marker(effect)}
        self.placed |= {m.id for mode in self.modes for m in mode.map.markers if m.cells}
        kinds = {"when": LISTS["when"]} | (
            {"condition": CONDITIONS, "effect": EFFECTS} if body else {}
        )
        self.offers = {kind: self._offer(keywords) for kind, keywords in kinds.items()}

    def _offer(self, keywords: list[str]) -> StatementMenus:
        ways = (
            sea_patterns(keywords)
            if self.is_of_the_sea
            else statement_patterns(self.block, keywords)
        )
        ways = [way for way in ways if self.has_enemies or not needs_enemy(keywords_of(way))]
        return StatementMenus(counted_in(self.modes, ways), cache(self._names), _default_and_most)

    def _names(self, keywords: Words, noun: str) -> Mapping[str, Text]:
        """The names that a menu offers, with their titles.

        The first is the default: one that the event names already, or else one that is in use.
        """
        teams = [team for mode in self.modes for team in mode.teams]
        if noun == "team":
            return {team.id: team.title for team in teams}
        new: dict[str, Text] = {NEW + noun: {}}
        if noun == "system":
            actions = actions_listed_by(keywords[-1])
            usable = (s for m in self.modes for t in m.teams for s in t.systems if not m.is_idle(s))
            carried = [s for s in usable if not actions or s.action in actions]
            needs_gauge = not effects_on("gauge").isdisjoint(keywords)
            fitting = {s.id: s.title for s in carried if s.gauge or not needs_gauge}
            return fitting | (new if USES.intersection(keywords) else {})
        blocks = named_blocks(self.rules, noun) or {}
        if needs_blast(keywords):
            blocks, new = {name: blocks[name] for name in blocks if name in self.blasted}, {}
        if noun == "track" and self.is_of_the_sea:
            apart = {track.id for team in teams for track in team.tracks if track.shared != "all"}
            blocks = {name: block for name, block in blocks.items() if name not in apart}
        titles = {name: block["title"] or {} for name, block in blocks.items()}
        said = (name for name in blocks if (noun, name) in self.said)
        spare = {name for name in blocks if noun == "marker" and blocks[name].builtin} - self.placed
        in_use = (name for name in blocks if name not in spare)
        return {name: titles[name] for name in (*said, *in_use)} | new | titles

    def listed(self, lines: EventList, starters: list[Json]) -> Json:
        stays = len(lines.lines) <= lines.fewest
        return {
            "lines": [
                self._line(words) | {"stays": stays, "unplaced": self._unplaced(read)}
                for words, read in zip(lines.lines, lines.read, strict=True)
            ],
            "starters": starters,
            "own": lines.is_own,
            "from": lines.below and self.source.origins.layer_of(lines.below.place.path).id,
        }

    def _line(self, words: Words) -> Json:
        """A line's row of menus. An effect has the same ones whoever it acts on."""
        on_attacker = words[0] == ATTACKER
        words = words[on_attacker:]
        kind = "when" if words[0] == "when" else "effect" if words[0] in EFFECTS else "condition"
        return {
            "kind": kind,
            "words": words,
            "slots": self.offers[kind].slots(words, self.block),
            "on_attacker": on_attacker,
            "on_marker": acts_on_marker(words),
        }

    def _unplaced(self, line: EventLine) -> str | None:
        """The first marker that a line names which lies on no map, and which nothing places."""
        if not self.source.origins.drafts:  # A ruleset has no map.
            return None
        named = (word for terminal, word, _ in line.names if terminal == "MARKER")
        return next((m for m in named if m in self.rules.markers and m not in self.placed), None)

    def ways_on(self, kind: str, *words: str) -> list[Json]:
        """A new line for each word that can follow the first."""
        return list(self.offers[kind].slots(words, self.block)[1]["options"])


def _default_and_most(before: Words) -> tuple[int, int]:
    """The default and the largest value of a number that follows these words."""
    if before[0] in CONDITIONS and before[1] == "roll":
        return _EVEN_ODDS, DIE_SIDES
    is_time = before[0] == "when" or (before[0] in CONDITIONS and before[1] == "after")
    return 5 if is_time else 1, limits.NUMBER


def _brings_marker(effect: Effect) -> bool:
    """Whether an effect can put a marker on a map that has none of it."""
    return effect.traits.sign > 0 and (effect.traits.changes == "map" or bool(effect.other_marker))


def _printed_sentences(source: Source, name: str, language: str) -> Iterator[Json]:
    """The event as the sheets print it: each sentence once, with its mode and teams unless all."""
    scenario, reader = source.resolved.scenario, ReaderWords(source, language)
    readers: dict[str, dict[str, list[str]]] = {}
    for mode in scenario.modes:
        alone = mode._replace(events=tuple(event for event in mode.events if event.id == name))
        rules = reader.description(alone)
        for team in mode.teams:
            sentence = "".join(reader.said(each.words) for each in rules_for(rules, team))
            readers.setdefault(sentence, {}).setdefault(mode.id, []).append(team.id)
    for sentence, by_mode in readers.items():
        first = next(iter(by_mode.values()))
        is_common = [*by_mode.values()] == [first] * len(scenario.modes)
        for mode_id, teams in [(None, first)] if is_common else by_mode.items():
            yield {
                "sentence": sentence[:1].upper() + sentence[1:],
                "mode": mode_id,
                "teams": teams if len(teams) < len(scenario.modes[0].teams) else [],
            }
