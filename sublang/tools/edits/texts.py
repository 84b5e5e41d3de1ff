"""One title, one briefing or one block's notes, in all their languages.

Where a language must have a line, but nobody has translated it, a copy with a comment stands in.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from sublang.base.text.catalogues import ENGLISH
from sublang.compiler.checks.texts import STAND_IN
from sublang.compiler.language.arguments import language_tag
from sublang.compiler.language.builtin import is_builtin_path
from sublang.compiler.language.layer import Setting
from sublang.compiler.resolve.merging import apply_shared_scope
from sublang.compiler.resolve.rules import NO_RULES
from sublang.compiler.syntax.tree import comment_on
from sublang.rules.model.scenario import Text, in_language
from sublang.rules.model.vocabulary import FILE_KINDS, TEXTS
from sublang.tools.edits import blocks, statements
from sublang.tools.edits.blocks import Found
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.statements import typed_lines
from sublang.tools.queries.subjects import Subject


class _Line(NamedTuple):
    language: str
    words: str
    stands_in: bool = False


class Texts:
    """A subject's title, briefing or notes, to be read and edited by language.

    `mode` is for a victory's notes: only there does a block for one mode hold texts.
    """

    def __init__(self, source: Source, subject: Subject, name: str, mode: str | None = None):
        self.source, self.subject, self.name, self.mode = source, subject, name, mode
        self.main = source.layer.language

    @cached_property
    def written(self) -> list[Found]:
        said = blocks.statements_in(self.source, self.subject)
        named = (each for each in said if each.statement.keyword.word == self.name)
        return [each for each in named if mode_around(each) == self.mode]

    @cached_property
    def entries(self) -> list[Text]:
        """The texts that players get, without the stand-ins: one entry, or one for each note."""
        entries = [dict(text) for text in self._in_force]
        for language in {line.language for line in self._lines if line.stands_in}:
            lines = (line for line in self._lines if line.language == language)
            for text, line in zip([t for t in entries if language in t], lines, strict=False):
                if line.stands_in and len(text) > 1:
                    del text[language]
        return [*entries]

    @cached_property
    def below(self) -> Setting | None:
        """The setting of this text as the rulesets and parents leave it."""
        rules, mode = NO_RULES, next(iter(blocks.rules_for(self.source, self.mode)))
        for layer in self.source.origins.layers[:-1]:
            rules = apply_shared_scope(rules, layer, mode, None)
        is_inherited = self.subject.block != "victory" and self.subject.within(rules)
        return is_inherited.settings.get(self.name) if is_inherited else None

    def with_text(self, language: str, words: str, index: int = 0) -> Source:
        """Sets the words of one language.

        Empty words take that language away. An index past the last note adds one.
        """
        words = normalize("NFC", words).strip()
        if self.name != "note":
            own = {line.language: line.words for line in self._lines if not line.stands_in}
            return self._with_own(_changed(own, language, words))
        notes = self._in_own_languages(self.entries, language)
        notes[index : index + 1] = [_changed(next(iter(notes[index:]), {}), language, words)]
        return self.with_notes(notes)

    def without_note(self, index: int) -> Source:
        notes = self._in_own_languages(self.entries)
        return self.with_notes([note for at, note in enumerate(notes) if at != index])

    def with_inherited_notes(self) -> Source:
        """Makes the inherited notes this file's own, so that no change of a value drops them."""
        return self.with_notes(self._in_own_languages(entries_of(self.below)))

    def _in_own_languages(self, notes: Sequence[Text], *further: str) -> list[Text]:
        """The notes as they are copied into this file.

        Those of a built-in ruleset leave behind the languages that the scenario does not have.
        """
        if not (self.below and is_builtin_path(self.below.place.path)):
            return list(notes)
        layers = (layer for layer in self.source.origins.layers if not layer.builtin)
        tags = {tag for layer in layers for tag in (layer.language, *layer.languages)}
        tags.update(self.source.required_languages, further)
        tags |= {tag.partition("-")[0] for tag in tags}
        return [
            {tag: words for tag, words in note.items() if tag in tags}
            or {ENGLISH: in_language(note, ENGLISH)}
            for note in notes
        ]

    def spare_without(self, language: str) -> list[Found]:
        """The lines to remove with a language: its own, or all if the rest is merely inherited."""
        mine = [line.language == language for line in self._lines]
        rest = [_changed(text, language, "") for text in self.entries]
        below = entries_of(self.below)
        is_spare = any(mine) and rest in (below, self._in_own_languages(below))
        return [found for found, goes in zip(self.written, mine, strict=True) if goes or is_spare]

    def completed(self) -> Source:
        """The source with a stand-in for each required language that this text lacks."""
        if all(tag in text for text in self._in_force for tag in self.source.required_languages):
            return self.source
        return self.with_notes(self.entries) if self.name == "note" else self.with_text("", "")

    def reset(self) -> Source:
        return self._with_lines([])

    @cached_property
    def _in_force(self) -> list[Text]:
        """The text's entries in force, from a mode that uses this file's lines if there is one.

        Modes differ where a change in one has outdated a note, or has a victory of its own.
        """
        by_mode = blocks.rules_for(self.source, self.mode, self.subject.team)
        merged = (blocks.merged_block(self.subject, rules) for rules in by_mode.values())
        settings = [block.settings[self.name] for block in merged if self.name in block.settings]
        own = [each.statement for each in self.written]
        settings.sort(key=lambda setting: setting.place.statement not in own)
        if not settings and self.name != "note":  # A ruleset keeps its own title to itself.
            return [_line_text(self._lines)] if self._lines else []
        return entries_of(next(iter(settings), None))

    @cached_property
    def _lines(self) -> list[_Line]:
        return [self._line(found) for found in self.written]

    def _line(self, found: Found) -> _Line:
        statement, tag = found.statement, blocks.qualifier_of(found.statement)
        words = "".join(value.text for value in statement.values if value.quoted)
        stands_in = comment_on(self.source.tree, statement.line) == STAND_IN
        return _Line(language_tag(tag or "") or self.main, words, stands_in)

    def _with_own(self, own: Text) -> Source:
        # A text that names no language drops the inherited translations.
        is_named = any(found.qualifier == self.main.lower() for found in self.written)
        inherited = entries_of(None if self.main in own and not is_named else self.below)
        lines = list(self._lines_of(own, [*self.source.required_languages], *inherited))
        order = [line.language for line in self._lines]
        order = [*[self.main] * (self.main not in order), *order, *(ln.language for ln in lines)]
        result = self._with_lines(sorted(lines, key=lambda line: order.index(line.language)))
        if not _same([_line_text(self._in(result)._lines)], [_line_text(lines)]):
            raise Declined("cannot-write")
        return result

    def with_notes(self, notes: Sequence[Text]) -> Source:
        if sum(bool(line.words) for line in self._lines) > sum(map(len, self._in_force)):
            raise Declined("mend-first")  # Some were not read, and would be lost.
        notes = list(filter(None, notes))
        # A translation goes with the note above it, so of several each needs its own first line.
        is_led = len(notes) > 1 or bool(self.below) or any(self.main in note for note in notes)
        needed = [*[self.main] * is_led, *self.source.required_languages]
        lines = [line for note in notes for line in self._lines_of(note, needed)]
        for candidate in ([], self._in_present_order(lines), lines or [_Line(self.main, "")]):
            result = self._with_lines(candidate)
            entries = self._in(result).entries
            if _same(entries, notes) or _same(self._in_own_languages(entries), notes):
                return result
        raise Declined("cannot-write")

    def _lines_of(self, text: Text, needed: Sequence[str], *inherited: Text) -> Iterator[_Line]:
        copy = in_language(text, self.main)
        lacking = (tag for tag in needed if text and not any(tag in each for each in inherited))
        for tag in sorted(dict.fromkeys([*text, *lacking]), key=lambda tag: tag != self.main):
            yield _Line(tag, text.get(tag, copy), tag not in text)

    def _in_present_order(self, lines: Sequence[_Line]) -> list[_Line]:
        """These lines in the order of languages that the file has now, if they fit into it.

        A file may list all notes in one language, and then all in the next.
        """
        waiting, ordered = list(lines), []
        for old in self._lines:
            if new := next((line for line in waiting if line.language == old.language), None):
                waiting.remove(new)
                ordered.append(new)
        return list(lines) if waiting else ordered

    def _in(self, source: Source) -> "Texts":
        return Texts(source, self.subject, self.name, self.mode)

    def _with_lines(self, lines: Sequence[_Line]) -> Source:
        """Rewrites the text to these lines, without touching those that stay.

        It works from the last, so that the others keep their number.
        """
        blocks.refuse_broken(self.source, self.written)
        texts = self
        changes = SequenceMatcher(None, self._lines, lines, autojunk=False).get_opcodes()
        for _, first, end, start, stop in (each for each in changes[::-1] if each[0] != "equal"):
            new, kept = lines[start:stop], min(end - first, stop - start)
            if new[kept:]:
                texts = self._in(texts._inserted(first + kept, new[kept:]))
            for at in reversed(range(first, end)):
                texts = self._in(
                    texts._replaced(at, new[at - first] if at - first < kept else None)
                )
        return texts.source

    def _inserted(self, at: int, new: Sequence[_Line]) -> Source:
        source, lines = self.source, [each for line in new for each in self._code(line)]
        if not self.written and self.mode:
            found = blocks.blocks_of(source, self.subject)
            block = next(each.statement for each in found if each.qualifier == self.mode)
            return source.edited([statements.add_to_block(source.tree, block, lines)])
        if not self.written:
            after = TEXTS[: TEXTS.index(self.name)]
            after += (*FILE_KINDS, "language", "author") if self.subject == Subject() else ()
            return blocks.add_lines(source, self.subject, lines, after, undoably=True)
        statement, around = self.written[max(at - 1, 0)]
        if not at:
            return source.edited([statements.add_above(source.tree, statement, lines)])
        if around:
            return source.edited(
                [statements.add_to_block(source.tree, around[-1], lines, statement)]
            )
        return source.edited([statements.insert_below(source.tree, statement.end_line, lines)])

    def _replaced(self, at: int, new: _Line | None) -> Source:
        source, found, old = self.source, self.written[at], self._lines[at]
        statement, tree = found.statement, source.tree
        if old.stands_in:
            line = tree.lines[statement.line - 1].removesuffix(STAND_IN).rstrip()
            bare = statements.replace_lines(tree, statement.line, statement.line, [line])
            return self._in(source.edited([bare]))._replaced(at, new)
        if new is None:
            return blocks.remove(source, found)
        words = (statement.keyword, *statement.values[:-1])
        opening = " ".join(word.text for word in words) if old.language == new.language else None
        if new.stands_in:  # Its comment needs a line with no brace and no other comment.
            return self._in(self._inserted(at + 1, [new]))._replaced(at, None)
        return source.edited([statements.replace(tree, statement, self._code(new, opening))])

    def _code(self, line: _Line, opening: str | None = None) -> list[str]:
        is_main = line.language == self.main
        opening = opening or (self.name if is_main else f"{self.name} {line.language}")
        first, *rest = typed_lines(opening, line.words) if line.words else [f"{opening} none"]
        return [f"{first} {STAND_IN}" if line.stands_in else first, *rest]


def mode_around(found: Found) -> str | None:
    return next(filter(None, map(blocks.qualifier_of, found.around)), None)


def entries_of(setting: Setting | None) -> list[Text]:
    value = setting.value if setting else ()
    return list(filter(None, [value] if isinstance(value, dict) else value))


def _changed(text: Text, language: str, words: str) -> Text:
    return {tag: each for tag, each in {**text, language: words}.items() if each}


def _line_text(lines: Sequence[_Line]) -> Text:
    return {line.language: line.words for line in lines}


def _same(these: Sequence[Text], those: Sequence[Text]) -> bool:
    """Whether two lists of texts are equal but for white space, as a long text loses indents."""
    one, other = ([{k: v.split() for k, v in t.items()} for t in each] for each in (these, those))
    return one == other
