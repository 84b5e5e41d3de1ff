"""Composing an event. It has two lists of lines, `when` and `body`; a deck has the first.

A file that writes one line of a list replaces the inherited list whole. So the first change to an
inherited list copies it, and a list that is again the inherited one goes.
"""

from collections.abc import Sequence

from sublang.base.text.messages import say
from sublang.compiler.language.event_lines import EventLine
from sublang.compiler.language.layer import Setting
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.event_rules import Effect, unshared_track
from sublang.rules.model.event_traits import BLASTS, HITS
from sublang.tools.edits import statements
from sublang.tools.edits.blocks import (
    add_lines,
    blocks_of,
    common_rules,
    merged_block,
    statements_in,
    without_empty_blocks,
)
from sublang.tools.edits.lists import Change, line_of
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.victory import MODE_OF_UNIT
from sublang.tools.queries.event_patterns import ATTACKER, CONDITIONS, LISTS, acts_on_marker
from sublang.tools.queries.statement_menus import Words, words_in
from sublang.tools.queries.subjects import Subject

FIRST_TRIGGER = ("when", "surface")  # Of a new event.
_USUAL_TIMES = (("when", "every", "5", "turns"), ("when", "every", "2", "minutes"))


class EventList:
    def __init__(self, source: Source, subject: Subject, kind: str) -> None:
        self.source, self.subject, self.kind = source, subject, kind
        self.event = merged_block(self.subject, common_rules(source))
        setting = self.event.settings.get(kind)
        self.is_own = source.origins.is_own(setting)
        self.below = setting.replaces if setting and self.is_own else setting
        self.read: Sequence[EventLine] = setting.value if setting else ()
        self.lines, self.inherited = self._words(setting), self._words(self.below)

    @property
    def fewest(self) -> int:
        """The fewest lines that the list may have. With none, the inherited ones would count."""
        return int(self.kind == "when" or bool(self.inherited))

    def changed(self, change: Change) -> Source:
        """The source with one change to the list.

        A new condition goes above the last run of effects, so that it guards them.
        """
        if self.event.doubtful or self.source.tree.partial:
            raise Declined("mend-first")
        wanted = change.applied(self.lines)
        at = len(self.lines)
        if change.at is None and change.words and change.words[0] in CONDITIONS:
            while at and self.lines[at - 1][0] not in CONDITIONS:
                at -= 1
            wanted.insert(at, wanted.pop())
        self._check(wanted)
        if wanted == self.inherited:
            return self.reset()
        tree, held = self.source.tree, self._held(self.kind)
        if not held:
            return self._written(wanted)
        if at < len(held):
            return self.source.edited([statements.add_above(tree, held[at], [line_of(wanted[at])])])
        block = blocks_of(self.source, self.subject)[0].statement
        return self.source.edited(change.edits(tree, block, held))

    def aimed(self, change: Change, on_attacker: bool | None) -> Change:
        """The change with its effect aimed as before, unless `on_attacker` says otherwise."""
        change.check(len(self.lines))
        if change.at is None or (change.words is None and on_attacker is None):
            return change
        old = self.lines[change.at]
        was = old[0] == ATTACKER
        words = change.words or old[was:]
        is_aimed = (was if on_attacker is None else on_attacker) and not acts_on_marker(words)
        return change._replace(words=(ATTACKER,) * is_aimed + words)

    def about_boats(self) -> list[Words]:
        """The lines that the sea could not follow."""
        tracks = [
            track for mode in self.source.resolved.scenario.modes for track in mode.teams[0].tracks
        ]
        return [
            words
            for words, (line, _, _) in zip(self.lines, self.read, strict=True)
            if line.traits.needs_boat or words[0] == ATTACKER or unshared_track(line, tracks)
        ]

    def reset(self) -> Source:
        """The source with the list back at the inherited lines."""
        self._check(self.inherited)
        edits = statements.remove_all(self.source.tree, self._held(self.kind))
        return without_empty_blocks(self.source.edited(edits), self.subject)

    def _words(self, setting: Setting | None) -> list[Words]:
        """The list's lines as words, with each system by its id, as a menu has it."""
        rules, lines = common_rules(self.source), []
        for line in setting.value if setting else ():
            words = list(words_in(self.subject.block, line.place.statement))
            for at, value in enumerate(line.place.statement.values, 1):
                is_system = any(
                    n.terminal == "SYSTEM" and n.place.first is value for n in line.names
                )
                if is_system and (system := rules.system(value.word)):
                    words[at] = system.id
            lines.append(tuple(words))
        return lines

    def _held(self, kind: str) -> list[Statement]:
        own = (found.statement for found in statements_in(self.source, self.subject))
        return [each for each in own if each.keyword.word in LISTS[kind]]

    def _written(self, wanted: Sequence[Words]) -> Source:
        lines = [line_of(words) for words in wanted]
        if body := self._held("body"):
            return self.source.edited([statements.add_above(self.source.tree, body[0], lines)])
        return add_lines(self.source, self.subject, lines)

    def _check(self, wanted: Sequence[Words]) -> None:
        if len(wanted) < self.fewest:
            raise Declined("conflict", say("This list needs at least one line."))
        if self.kind != "when":
            return
        body = EventList(self.source, self.subject, "body").read
        effects = [line.value for line in body if isinstance(line.value, Effect)]
        if has_hit(self.lines) and not has_hit(wanted) and any(each.attacker for each in effects):
            reason = say(
                "Only a hit has an attacker. First change the effects that act on the attacker."
            )
            raise Declined("conflict", reason)
        spared = blasted(self.lines) - blasted(wanted)
        if any(each.traits.needs_blast and each.marker in spared for each in effects):
            reason = say("First change the effect that removes this marker where it was hit.")
            raise Declined("conflict", reason)


def usual_times(source: Source) -> list[Words]:
    """The `when` lines that a new deck or event of the sea starts with: one for each mode."""
    played = {mode.id for mode in source.resolved.scenario.modes}
    return [words for words in _USUAL_TIMES if MODE_OF_UNIT[words[-1]] in played]


def without_boats(source: Source, subject: Subject, *, drop_settings: bool) -> Source:
    """The source without an event's lines that are about a boat. Time sets it off, if nothing else.

    Declines if a line that someone chose would go, unless `drop_settings`.
    """
    when, body = (EventList(source, subject, kind) for kind in LISTS)
    lost = {"body": body.about_boats(), "when": when.about_boats()}
    is_new = when.lines == [FIRST_TRIGGER] and not body.lines
    if any(lost.values()) and not (is_new or drop_settings):
        raise Declined("drops-settings", say("the lines that are about a boat"))
    for words in usual_times(source) if lost["when"] == when.lines else ():
        source = EventList(source, subject, "when").changed(Change(words=words))
    for kind, lines in lost.items():
        for words in lines:
            rest = EventList(source, subject, kind)
            source = rest.changed(Change(rest.lines.index(words)))
    return source


def neighbours(source: Source, name: str) -> dict[str, Statement]:
    """The blocks of the events that run just `earlier` and `later`, if this file can swap them."""
    events = common_rules(source).events.values()
    own = {e.id: e.opener.statement for e in events if e.opener and e.opener.path == source.path}
    at, order = [*own, name].index(name), [*own.values()]
    places = {"earlier": at - 1, "later": at + 1}
    return {way: order[to] for way, to in places.items() if name in own and 0 <= to < len(order)}


def moved(source: Source, name: str, way: str) -> Source:
    """The source with an event moved `earlier` or `later`.

    Events run in the order in which they are first defined.
    """
    if (other := neighbours(source, name).get(way)) is None:
        raise Declined("out-of-date")
    block = blocks_of(source, Subject("event", name))[0].statement
    return source.edited(statements.swap(source.tree, block, other))


def has_hit(when: Sequence[Words]) -> bool:
    return any(words[1] in HITS for words in when)


def blasted(when: Sequence[Words]) -> set[str]:
    """The markers whose being hit is one of these triggers."""
    return {words[2] for words in when if words[1] in BLASTS}
