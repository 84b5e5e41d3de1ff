"""A statement with several values as a row of choices, all from the grammar.

A statement is a list of words here, led by its keyword and without its mode. A pattern is one way
through its rule, such as `after COUNT turns most TRACK`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from sublang.base import limits
from sublang.compiler.language.arguments import Unreadable, is_name
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.shapes import Shape
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.scenario import Json

Words = tuple[str, ...]


class Gap(NamedTuple):
    kind: Literal["word", "number", "name", "names", "end"]
    name: str = ""  # The keyword, or the terminal.


Pattern = tuple[Gap, ...]
_END = Gap("end")
# From a pattern's keywords and a kind of name (track, team...) to the titles of those that fit.
Names = Callable[[Words, str], Mapping[str, Mapping[str, str]]]


def statement_patterns(block: str, keywords: Iterable[str]) -> list[Pattern]:
    """Every pattern of the statements with these keywords.

    They may hold keywords, numbers and names, of which only the last may be a list.
    """
    return [
        (Gap("word", keyword), *rest, _END)
        for keyword in keywords
        for rest in _ways(BLOCKS[block][keyword].shape)
    ]


def _ways(shape: Shape) -> list[Pattern]:
    inner = [_ways(part) for part in shape.parts if part.is_shown]
    match shape.kind:
        case "word":
            return [(Gap("word", shape.name),)]
        case "value":
            return [(Gap("name" if shape.name in REFERENCES else "number", shape.name),)]
        case "repeated":
            return [(Gap("names", shape.parts[0].name),)]
        case "choice" | "optional":
            return [()] * (shape.kind == "optional") + [way for ways in inner for way in ways]
    return [sum(ways, ()) for ways in product(*inner)]


def keywords_of(pattern: Pattern) -> Words:
    return tuple(gap.name for gap in pattern if gap.kind == "word")


def words_in(block: str, statement: Statement) -> Words:
    """A statement's words as in a pattern: `after 1 turn then win` gives `after 1 turns win`."""
    parameter = BLOCKS[block][statement.keyword.word]
    line = ParsedLine(statement, block, parameter)
    line.skip_mode()
    with suppress(Unreadable):
        line.read()
    shown = sorted(word for leaf in parameter.shape.leaves() for word in leaf.words)
    words = (
        str(value) if terminal else next((word for word in shown if word.startswith(value)), "")
        for terminal, value, _ in line.parts
    )
    return (parameter.name, *filter(None, words))


def pattern_of(words: Sequence[str], among: Iterable[Pattern]) -> Pattern | None:
    return next((pattern for pattern in among if _fits(pattern, words)), None)


def _fits(pattern: Pattern, words: Sequence[str]) -> bool:
    gaps = list(pattern[:-1])
    gaps += gaps[-1:] * (len(words) - len(gaps)) * (gaps[-1].kind == "names")
    return len(gaps) == len(words) and all(map(_fills, gaps, words))


def _fills(gap: Gap, word: str) -> bool:
    if gap.kind == "word":
        return word == gap.name
    return word.isascii() and word.isdigit() if gap.kind == "number" else is_name(word)


class StatementMenus(NamedTuple):
    """The menus of a form. A pattern is left out if one of its names has nothing to name."""

    patterns: Sequence[Pattern]
    names: Names
    # The usual and the highest number after these words, such as `have cargo`.
    numbers: Callable[[Words], tuple[int, int]] = lambda _: (1, limits.NUMBER)

    def starters(self) -> list[Json]:
        """A new statement for each keyword."""
        return list(self._options((), ()))

    def slots(self, words: Words, block: str) -> list[Json]:
        """A menu for each value of a statement.

        Every option holds the whole statement that choosing it gives.
        """
        pattern = pattern_of(words, statement_patterns(block, words[:1])) or ()
        slots = []
        for at, gap in enumerate(pattern):
            chosen = self._option(pattern, at, words)
            options = list(self._options(pattern[:at], words, pattern))
            twins = [i for i, o in enumerate(options) if _same_choice(o, chosen)]
            if twins:
                options[twins[0]] = chosen
            else:
                options.append(chosen)
            slot: Json = {"at": at, "options": options, "chosen": options.index(chosen)}
            if gap.kind == "number":
                slot["bounds"] = int(gap.name != "N"), self.numbers(words[:at])[1]
            elif gap.kind == "names":
                known = self._names(pattern, gap)
                slot["names"] = [
                    (n, known.get(n, {})) for n in dict.fromkeys((*known, *words[at:]))
                ]
            if gap != _END or len(options) > 1:
                slots.append(slot)
        return slots

    def _names(self, pattern: Pattern, gap: Gap) -> Mapping[str, Mapping[str, str]]:
        return self.names(keywords_of(pattern), REFERENCES[gap.name])

    def _option(self, pattern: Pattern, at: int, words: Words) -> Json:
        gap = pattern[at]
        word = words[at] if gap.kind in ("word", "name") else ""
        title = self._names(pattern, gap).get(word) if gap.kind == "name" else None
        return {"kind": gap.kind, "word": word, "title": title or {}, "words": words}

    def _options(self, start: Pattern, old: Words, was: Pattern = ()) -> Iterator[Json]:
        """The options for the gap after `start`, each going on by the pattern most like the old."""
        at = len(start)
        closest: dict[Gap, Pattern] = {}
        for pattern in self.patterns:
            if pattern[:at] == start and self._can_go_on(pattern, old[:at], was):
                rival = closest.setdefault(pattern[at], pattern)
                if _likeness(pattern, was) > _likeness(rival, was):
                    closest[pattern[at]] = pattern
        for gap, pattern in closest.items():
            for picked in self._names(pattern, gap) if gap.kind == "name" else [None]:
                words = (*old[:at], picked) if picked else old[:at]
                yield self._option(pattern, at, self._completed(pattern, words, old, was))

    def _can_go_on(self, pattern: Pattern, words: Words, was: Pattern) -> bool:
        """Whether each gap has something to name, and a new pattern takes the names so far."""
        said = (pair for pair in zip(pattern, words, strict=False) if pair[0].kind == "name")
        return all(self._names(pattern, gap) for gap in _named(pattern)) and (
            pattern == was or all(name in self._names(pattern, gap) for gap, name in said)
        )

    def _completed(self, pattern: Pattern, words: Words, old: Words, was: Pattern) -> Words:
        """The words filled up to the pattern's end, with old numbers and names that still fit."""
        for gap in pattern[len(words) : -1]:
            # Of two markers, each keeps its own name, and a new one is not the other.
            earlier = [word for each, word in zip(pattern, words, strict=False) if each == gap]
            places = [at for at, each in enumerate(was) if each == gap]
            at = next(iter(places[len(earlier) :]), len(old))
            kept = old[at:] if gap.kind == "names" else old[at : at + 1]
            if gap.kind == "word":
                words += (gap.name,)
            elif gap.kind == "number":
                usual, highest = self.numbers(words)
                words += (str(min(int(kept[0]) if kept else usual, highest)),)
            else:
                names = self._names(pattern, gap)
                first = min(names, key=earlier.__contains__)
                words += tuple(name for name in kept if name in names) or (first,)
        return words


def _named(pattern: Pattern) -> list[Gap]:
    return [gap for gap in pattern if gap.kind in ("name", "names")]


def _likeness(pattern: Pattern, was: Pattern) -> tuple[int, int]:
    """How well a pattern follows the old one; of two that do as well, the one with fewer names."""
    return len(set(pattern) & set(was)), -len(_named(pattern))


def _same_choice(one: Json, other: Json) -> bool:
    return (one["kind"], one["word"]) == (other["kind"], other["word"])
