"""Deleting what a file has made, with all that cannot stay without it.

A subject here is a system, a marker, a track, an event, a deck, a team, or the `map` of a mode.
"""

import os
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Edit, span
from sublang.base.text.messages import Message, say
from sublang.compiler.checks.unused import UNUSED_MODE_VALUE
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.syntax.grids import WATER_GLYPHS
from sublang.compiler.syntax.tree import Statement, Tree, walk
from sublang.rules.model.vocabulary import FEWEST_TEAMS, TEXTS
from sublang.tools.edits import blocks, drawings, statements
from sublang.tools.edits.scopes import team_ids
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.teams import released, with_own_teams, without_redundant_teams
from sublang.tools.edits.titles import title_of, with_titles
from sublang.tools.queries.event_patterns import CONDITIONS
from sublang.tools.queries.mentions import Mention, mentions
from sublang.tools.queries.subjects import Subject

KINDS = ("system", "marker", "track", "event", "deck", "team", "map")
_OFF_THE_MAP = say("It is taken off the map.")


class Loss(NamedTuple):
    """A parameter that names what is deleted. The page has its label."""

    block: str
    parameter: str
    owner: str  # The title of the system, marker or team that it belongs to, if any.
    is_reset: bool  # Or else it is a list, and keeps its other names.


class Deletion(NamedTuple):
    source: Source
    consequences: list[Message]
    losses: list[Loss]


def is_inherited(source: Source, subject: Subject) -> bool:
    """Whether another file defines the subject.

    Teams and maps never count as inherited: a file can do without those of its parent.
    """
    block = _merged(source, subject) if subject.block not in ("team", "map") else None
    return bool(block and block.opener and block.opener.path != source.path)


def delete(source: Source, subject: Subject, language: str = "en") -> Deletion:
    """The source without the subject, and what else that changes. Titles are in `language`."""
    if source.tree.partial or source.origins.doubted():
        raise Declined("mend-first")
    if is_inherited(source, subject):
        raise Declined("inherited")
    deleter = _Deleter(source, language)
    deleter.tell_what_it_holds(subject)
    if subject.block == "map":
        deleter.take_map(subject.name)
    elif subject.block == "team":
        deleter.take_team(subject.name)
    elif _merged(source, subject):
        deleter.take(subject)
    else:
        raise Declined("out-of-date")
    deleter.take_what_broke()
    deleter.take_examples(subject.name)
    return Deletion(deleter.source, [*dict.fromkeys(deleter.told)], [*deleter.losses])


def _merged(source: Source, subject: Subject) -> Merged | None:
    """The merged block of a subject that has a name, or None."""
    return subject.within(blocks.common_rules(source)) if subject.name else None


def _subject_of(block: Statement) -> Subject:
    keyword = block.keyword.word
    return Subject("system" if keyword == "define" else keyword, blocks.name_in(block))


def _struck(tree: Tree, mention: Mention) -> Edit:
    """The edit that takes one name out of a list, with the gap beside it."""
    place, at = mention.place, mention.fellows.index(mention.place)
    start = mention.fellows[at - 1].last.end_column if at else place.first.column
    end = place.last.end_column if at else mention.fellows[1].first.column
    return Edit(span(tree.path, place.statement.line, start, end - start), "")


class _Deleter:
    def __init__(self, source: Source, language: str) -> None:
        self.first = self.source = source
        self.language = language
        self.told: list[Message] = []
        self.losses: dict[Loss, None] = {}

    def title(self, subject: Subject) -> str:
        return title_of(self.first, subject, self.language)

    def edit(self, edits: Iterable[Edit]) -> None:
        self.source = self.source.edited(edits)

    def remove(self, unwanted: Iterable[Statement]) -> None:
        """Removes statements, with the blocks that would be left with nothing to say."""
        tree, asked = self.source.tree, set(unwanted)
        doomed = blocks.with_emptied(self.source, asked)
        emptied = {*walk([*doomed])} - {*walk([*asked])}
        if any(block.keyword.word == "victory" for block in emptied):
            self.told.append(say("The inherited ways to win then count again."))
        if any(statements.comments_in(tree, each.line, each.end_line) for each in doomed):
            self.told.append(say("Your comments stay in the source."))
        self.edit(statements.remove_all(tree, doomed))

    def tell_what_it_holds(self, subject: Subject) -> None:
        """Tells of what was written for the subject, since making it again brings nothing back."""
        said = {each.statement.keyword.word for each in blocks.statements_in(self.source, subject)}
        if "briefing" in said:
            self.told.append(say("Its briefing goes too."))
        if "note" in said:
            self.told.append(say("Its notes go too."))
        if subject.block == "team" and said.difference(TEXTS):
            self.told.append(say("What is set for this team alone goes too."))

    def mentions_of(self, kind: str, names: Iterable[str]) -> list[Mention]:
        wanted = {(kind, name) for name in names}
        return [m for m in mentions(self.source.layer) if (m.kind, m.place.word) in wanted]

    def take(self, subject: Subject) -> None:
        merged = _merged(self.source, subject)
        if merged is None:  # A copy whose first line has an error.
            raise Declined("mend-first")
        names = [subject.name, *(merged["alias"] if subject.block == "system" else ())]
        found = self.mentions_of(subject.block, names[:1])
        self.remove(m.place.statement for m in found if m.is_new and m.parameter.opens)
        if subject.block == "marker" and merged["glyph"]:
            self.erase(merged["glyph"].lower())
        if _merged(self.source, subject):
            self.told.append(say("The inherited system of this name comes back."))
        else:
            self.take_mentions(subject.block, names)

    def erase(self, glyph: str) -> None:
        others = blocks.common_rules(self.source).markers.values()
        is_free = all(glyph != str(marker["glyph"]).lower() for marker in others)
        if is_free and (edits := [*drawings.relettered(self.source.tree, glyph, WATER_GLYPHS)]):
            self.told.append(_OFF_THE_MAP)
            self.edit(edits)

    def take_map(self, mode: str) -> None:
        drafts = self.source.origins.drafts
        if self.source.origins.doubted("map"):
            raise Declined("mend-first")
        if mode not in drafts:
            raise Declined("out-of-date")
        if len(drafts) == 1:
            raise Declined("needed", say("a scenario needs at least one map"))
        self.told.append(say("This mode can then no longer be played."))
        if own := self.source.layer.section("map", mode):
            before = self.source
            self.remove([own.opener.statement])
            if mode in self.source.origins.drafts:
                none = statements.replace(before.tree, own.opener.statement, [f"map {mode} none"])
                self.source = before.edited([none])
        else:
            self.edit([statements.add_to_file(self.source.tree, [f"map {mode} none"], ["map"])])
        findings, tree = self.source.examined.diagnostics, self.source.tree
        lines = {
            f.line for f in findings if (f.check, f.path) == (UNUSED_MODE_VALUE.name, tree.path)
        }
        # Of the blocks that share a line, the innermost is the one that is meant.
        if unused := {each.line: each for each in walk(tree.statements) if each.line in lines}:
            self.told.append(say("What is set for this mode alone goes too."))
            self.remove(unused.values())

    def take_team(self, name: str) -> None:
        teams = team_ids(self.source)
        if self.source.origins.doubted("teams"):
            raise Declined("mend-first")
        if name not in teams:
            raise Declined("out-of-date")
        if len(teams) <= FEWEST_TEAMS:
            raise Declined("needed", say("a game needs at least one team"))
        self.source, told = released(self.source, name)
        self.told += told
        self.source, _ = with_own_teams(self.source)
        self.take_mentions("team", [name])
        self.source = without_redundant_teams(self.source)

    def take_mentions(self, kind: str, names: list[str]) -> None:
        while found := self.mentions_of(kind, names):
            listed = [m for m in found if len(m.fellows) > 1 + (m.parameter.kind == "group")]
            lost = {m.place.statement for m in found} - {m.place.statement for m in listed}
            if copy := next((m for m in found if m.parameter.name == "define"), None):
                subject = _subject_of(copy.place.statement)
                sentence = say("The system “{name}” goes too, since it is a copy of “{model}”.")
                model = self.title(Subject(kind, names[0]))
                self.told.append(sentence.fill(name=self.title(subject), model=model))
                self.take(subject)
            elif events := {m.outer[0]: None for m in found if _is_vital(m, lost)}:
                self.take_blocks(events)
            elif listed:
                one_a_line = {m.place.statement: m for m in listed}.values()
                self.tell(one_a_line, is_whole=False)
                self.edit(_struck(self.source.tree, m) for m in one_a_line)
            elif setting := next((m for m in found if _is_setting(m)), None):
                # As a form resets it: a block that was unfolded for it folds again.
                self.tell([setting], is_whole=True)
                self.source = blocks.remove(
                    self.source, blocks.Found(setting.place.statement, setting.outer)
                )
            else:
                self.tell(found, is_whole=True)
                self.remove(m.place.statement for m in found)

    def tell(self, found: Iterable[Mention], *, is_whole: bool) -> None:
        """Tells the user that names leave their lists or, if `is_whole`, that their lines go."""
        for mention in (m for m in found if not (m.parameter.opens or m.is_new)):
            owner = _subject_of(mention.outer[-1]) if mention.outer else Subject()
            if owner.block == "map":
                self.told.append(_OFF_THE_MAP)
            elif owner.block == "event":
                sentence = say("It is taken out of the event “{name}”.")
                self.told.append(sentence.fill(name=self.title(owner)))
            elif mention.parameter.name == "lose-at":
                self.told.append(say("A way to lose that needs it goes too."))
            elif owner.block == "victory":
                gone = say("A way to win that needs it goes too.")
                self.told.append(gone if is_whole else say("It is taken out of a way to win."))
            elif mention.parameter.name == "allies":
                self.told.append(say("It leaves its alliance."))
            else:
                block = "scenario" if owner.block == "team" else owner.block
                self.losses[Loss(block, mention.parameter.name, self.title(owner), is_whole)] = None

    def take_blocks(self, needy: Collection[Statement]) -> None:
        """Removes the events, or changes to a system, that cannot do without what has gone."""
        for block in needy:
            sentence = say("The event “{name}” goes too, since it needs it.")
            if not blocks.defines(self.source, block):
                sentence = say("Your changes to “{name}” go too, since they need it.")
            self.told.append(sentence.fill(name=self.title(_subject_of(block))))
        self.remove(needy)

    def take_what_broke(self) -> None:
        """Removes each system or event with a new error; declines if it is elsewhere.

        Examples are left to `take_examples`.
        """
        while blamed := [
            (found, block)
            for found in self.source.errors_since(self.first)
            if not (block := _block_at(self.source.tree, found)) or block.keyword.word != "example"
        ]:
            found, block = blamed[0]
            if block and block.keyword.word in ("extends", "rules") and found.related:
                reason = say("{file}, which this file builds on, uses it")
                file = os.path.basename(found.related[0].location.path)
                raise Declined("needed", reason.fill(file=file))
            if not block or block.keyword.word not in ("define", "system", "event"):
                raise Declined("needed", with_titles(self.first, found.message, self.language))
            if block.keyword.word == "define" and blocks.defines(self.source, block):
                sentence = say("The system “{name}” goes too, since it needs it.")
                self.told.append(sentence.fill(name=self.title(_subject_of(block))))
                self.take(_subject_of(block))
            else:
                self.take_blocks([block])

    def take_examples(self, name: str) -> None:
        """Removes the examples that begin to fail, and those with the name that do not pass."""
        failed = {each.title for each in self.first.examined.verdicts if each.status == "failed"}
        doomed, verdicts = [], self.source.examined.verdicts
        for example, verdict in zip(self.source.layer.examples, verdicts, strict=True):
            broke = verdict.status == "failed" and verdict.title not in failed
            if broke or (verdict.status != "passed" and _has_word(example, name)):
                sentence = say("The example “{title}” goes too, since it would no longer hold.")
                self.told.append(sentence.fill(title=verdict.title))
                doomed.append(example)
        self.remove(doomed)


def _is_vital(mention: Mention, lost: Collection[Statement]) -> bool:
    """Whether the event would never happen, do nothing, or do something else without this name."""
    parameter = mention.parameter
    if parameter.kind not in ("when", "body") or mention.place.statement not in lost:
        return False
    if parameter.name in CONDITIONS:
        return parameter.name == "if" or mention.kind == "track"
    left = {each.keyword.word for each in mention.outer[0].body or () if each not in lost}
    rows = (row for row in BLOCKS["event"].values() if row.name not in CONDITIONS)
    return left.isdisjoint(row.name for row in rows if row.kind == parameter.kind)


def _is_setting(mention: Mention) -> bool:
    blocks_around = {block.keyword.word for block in mention.outer}
    return not mention.parameter.opens and blocks_around.isdisjoint(("map", "event", "victory"))


def _has_word(statement: Statement, word: str) -> bool:
    lines = walk([statement])
    return any(value.word == word for line in lines for value in (line.keyword, *line.values))


def _block_at(tree: Tree, found: Diagnostic) -> Statement | None:
    own = tree.statements if found.path == tree.path else ()
    return next((each for each in own if each.line <= found.line <= each.end_line), None)
