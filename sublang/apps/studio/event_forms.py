"""The form in which an event is composed: what its menus offer, and the edits that it asks for."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from sublang.apps.studio.requests import Fields
from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.base import limits
from sublang.compiler.describe.events import rules_for
from sublang.compiler.language.event_lines import EventLine
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.resolve.systems import actions_listed_by
from sublang.rules.model.event_traits import USES, effects_on
from sublang.rules.model.scenario import Json, Text
from sublang.rules.model.vocabulary import SCRIPTED
from sublang.tools.edits import creating, events
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.events import ATTACKER, CONDITIONS, LISTS, EventList
from sublang.tools.edits.settings import set_value
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.victory import counted_in
from sublang.tools.queries.statement_menus import StatementMenus, Words, statement_patterns
from sublang.tools.queries.subjects import Subject, named_blocks

# In a menu, `+track` stands for a track that is yet to be made. The edit then brings its title.
NEW = "+"
# The kinds of block that a menu can make, and the lines that each starts with.
_NEW_BLOCK_LINES = {
    "marker": (),
    "track": (),
    "system": ("role standard", f"action {SCRIPTED[0]}", "gauge 3"),
}
_EFFECTS = [keyword for keyword in LISTS["body"] if keyword not in (*CONDITIONS, ATTACKER)]


def edited(source: Source, edit: Fields, language: str) -> Source:
    match edit.take("kind", str):
        case "new-event":
            system = edit.optional("system")
            if system and system not in common_rules(source).systems:
                raise Declined("out-of-date")
            when = f"when use {system}" if system else "when surface"
            return creating.create(source, edit.take("title", str), None, "event", [when], language)
        case "new-track":
            result, name = _with_new_block(source, "track", edit, language)
            if system := edit.optional("system"):
                subject = Subject("system", system).for_team(edit.optional("team"))
                return set_value(result, subject, "costs", edit.mode(), [name, "1"])
            return result
        case "move-event":
            return events.moved(source, edit.take("name", str), edit.take("way", str))
    words = edit.each("words", str) if edit.has("words") else []
    if kind := next((kind for kind in _NEW_BLOCK_LINES if NEW + kind in words), None):
        source, name = _with_new_block(source, kind, edit, language)
        edit = Fields(edit.fields | {"words": [name if w == NEW + kind else w for w in words]})
    lines = EventList(source, edit.take("name", str), edit.one_of("list", LISTS))
    if edit.has("reset"):
        return lines.reset()
    change = edit.change(statement_patterns("event", {*LISTS[lines.kind]} - {ATTACKER}))
    on_attacker = edit.take("on_attacker", bool) if edit.has("on_attacker") else None
    return lines.changed(lines.aimed(change, on_attacker))


def _with_new_block(source: Source, kind: str, edit: Fields, language: str) -> tuple[Source, str]:
    """The source with a new marker, track or system, and the name that it got."""
    title = edit.take("title", str)
    made = creating.create(source, title, None, kind, _NEW_BLOCK_LINES[kind], language)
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
    when, body = (EventList(source, name, kind) for kind in LISTS)
    menus = _Menus(source, [*when.read, *body.read])
    return {
        "name": name,
        "when": menus.listed(when, menus.ways_on("when", "when", "start")),
        "body": menus.listed(body, menus.offers["effect"].starters()),
        "conditions": menus.ways_on("condition", "if", "damage", "1"),
        "has_attacker": events.has_hit(when.lines),
        "is_doubtful": bool(when.event.doubtful),
        "reading": list(_printed_sentences(source, name, language)),
        "moves": list(events.neighbours(source, name)),
    }


class _Menus:
    def __init__(self, source: Source, lines: Iterable[EventLine]) -> None:
        self.source, self.rules = source, common_rules(source)
        self.modes = source.resolved.scenario.modes
        named = (part for line in lines for part in line.names)
        self.said = {(REFERENCES[terminal], word) for terminal, word, _ in named}
        self.placed = {marker for mode in self.modes for marker in mode.placed_markers}
        self.placed |= {m.id for mode in self.modes for m in mode.map.markers if m.cells}
        kinds = {"when": LISTS["when"], "condition": CONDITIONS, "effect": _EFFECTS}
        self.offers = {kind: self._offer(keywords) for kind, keywords in kinds.items()}

    def _offer(self, keywords: list[str]) -> StatementMenus:
        ways = counted_in(self.modes, statement_patterns("event", keywords))
        return StatementMenus(ways, cache(self._names), _default_and_most)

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
            carried = [
                s for team in teams for s in team.systems if not actions or s.action in actions
            ]
            needs_gauge = not effects_on("gauge").isdisjoint(keywords)
            fitting = {s.id: s.title for s in carried if s.gauge or not needs_gauge}
            return fitting | (new if USES.intersection(keywords) else {})
        blocks = named_blocks(self.rules, noun) or {}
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
        kind = "when" if words[0] == "when" else "effect" if words[0] in _EFFECTS else "condition"
        slots = self.offers[kind].slots(words, "event")
        return {"kind": kind, "words": words, "slots": slots, "on_attacker": on_attacker}

    def _unplaced(self, line: EventLine) -> str | None:
        """The marker that a line names, if it lies on no map and nothing places it."""
        marker = line.value.marker if self.source.origins.drafts else None  # A ruleset has no map.
        return marker if marker in self.rules.markers and marker not in self.placed else None

    def ways_on(self, kind: str, *words: str) -> list[Json]:
        """A new line for each word that can follow the first."""
        return list(self.offers[kind].slots(words, "event")[1]["options"])


def _default_and_most(before: Words) -> tuple[int, int]:
    """The default and the largest value of a number that follows these words."""
    return 5 if before[0] == "when" else 1, limits.NUMBER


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
