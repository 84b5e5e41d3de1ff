"""A statement's keywords and values, from Lark's tree; or from Lark's refusal, what is wrong."""

from itertools import pairwise
from typing import Any, NamedTuple

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language import misfits
from sublang.compiler.language.arguments import Arguments, Unreadable, language_tag
from sublang.compiler.language.expected import (
    branch_of,
    first_required,
    further_part,
    in_order,
    required_part,
    shown_words,
)
from sublang.compiler.language.layer import Place, keyword_place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.syntax.shapes import QUOTED, Shape, rule
from sublang.compiler.syntax.statement_parser import (
    BLOCK,
    END,
    Piece,
    StepwiseParser,
    has_block,
    parse_statement,
)
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.vocabulary import DIE_SIDES, MODES

_NEW_NAMES = {"ID": "id", "NEW_SYSTEM": "system", "NEW_MARKER": "marker", "NEW_TEAM": "team"}
_NEW_NAMES |= {"NEW_TRACK": "track", "NEW_EVENT": "event", "NEW_DECK": "deck"}


class Part(NamedTuple):
    """A keyword or a value of a parsed statement."""

    terminal: str  # Empty for a keyword.
    value: Any
    place: Place


class ParsedLine(Arguments):
    """A statement as Lark reads it from the rule `start`, which is mostly that of its block."""

    def __init__(self, statement: Statement, start: str, parameter: Parameter | None) -> None:
        super().__init__(statement, parameter)
        self.parts: list[Part] = []
        self.keywords: list[str] = []
        self.is_unfinished = False  # Has it read word by word, which fills `expected`.
        self.expected: list[str] = []  # The keywords and terminals that may follow its end.
        self.parse_as(start, parameter.shape if parameter else Shape("sequence"))

    def parse_as(self, start: str, shape: Shape) -> None:
        """Has Lark parse the statement. `shape` is the rule after the keyword, for messages."""
        self.start, self.shape = start, shape
        self.pieces = parse_statement(start, self.statement)

    def skip_mode(self) -> None:
        if self.parameter and self.parameter.qualifier == "mode" and self.next_word in MODES:
            self.index += 1

    def read(self) -> None:
        """Fills `parts` from `index` on, and leaves `index` at any words that are too many.

        Raises Unreadable; a wrong item of a list is left in `problems`.
        """
        if self.shape.kind == "choice" and self.remaining > 1:
            self.refuse_company()
        if self.pieces is None or self.is_unfinished:
            return self.read_stepwise()
        for piece in self.pieces:
            self.add(piece)
        return None

    def refuse_company(self) -> None:
        """Raises Unreadable if a word such as `none` stands among the items of a list."""
        if any(option.kind == "repeated" for option in self.shape.parts):
            loners = [word for each in self.shape.parts if not each.parts for word in each.words]
            for value in self.values[self.index :]:
                if value.word in loners:
                    message = say("'{word}' must stand alone", word=value.word)
                    help = say("keep either '{word}' or the others", word=value.word)
                    raise self.refuse(self.place(value), message, help)

    def add(self, piece: Piece) -> None:
        name, first, last = piece
        if first < self.index:  # The keyword, or a qualifier that has been taken.
            return
        place = Place(self.statement, self.values[first], self.values[last])
        self.index = last + 1
        try:
            value = self.value(name, place) if name else self.keyword(place)
        except Unreadable as mistake:
            if not self.is_listed(name):
                raise
            self.problems.append(mistake.diagnostic)
        else:
            self.parts.append(Part(name, value, place))

    def keyword(self, place: Place) -> str:
        self.keywords.append(place.word)
        return place.word

    def value(self, terminal: str, place: Place) -> Any:
        """What a token stands for. Raises Unreadable for what a grammar cannot say, like bounds."""
        match terminal:
            case "N" | "LEAST" | "MOST" | "COUNT":
                bounds = self.parameter and self.parameter.bounds
                least, most = bounds or (int(terminal == "COUNT"), limits.NUMBER)
                return self.number(place, place.word, least, most)
            case "PIPS":
                return self.pips(place)
            case "CELLS":
                return self.area(place)
            case "CELL":
                return self.cell(place)
            case "SIZE" | "SECTOR_SIZE":
                return self.size(place)
            case "TAG":
                return language_tag(place.word)
            case "FILE":
                return self.file(place)
        if terminal in QUOTED or terminal == "VALUE":
            return self.datum(place)
        return self.name(place, _NEW_NAMES.get(terminal))

    def pips(self, place: Place) -> int:
        try:
            return self.number(place, place.word, 1, DIE_SIDES)
        except Unreadable:
            raise self.refuse(place, say("a die shows 1 to {most}", most=DIE_SIDES)) from None

    @property
    def synopsis(self) -> str:
        """The statement's usage; of an event's line, only that of the kind which it names."""
        is_kinded = self.start in ("event", "deck") and self.shape.kind == "choice"
        if is_kinded and len(scopes := self.scopes) > 1:
            return f"{self.statement.keyword.word} {scopes[0].usage}"
        return super().synopsis

    def time(self) -> tuple[int | None, int | None]:
        """The turns and the minutes of a parsed line that has one number, and then its unit."""
        number, unit = next(pair for pair in pairwise(self.parts) if pair[0].terminal)
        return (number.value, None) if "turn" in unit.value else (None, number.value)

    @property
    def scopes(self) -> list[Shape]:
        """The alternative that the first keyword has chosen, if any, and then the whole rule."""
        branch = branch_of(self.shape, self.keywords[0]) if self.keywords else None
        return [branch, self.shape] if branch else [self.shape]

    def is_listed(self, terminal: str) -> bool:
        """Whether a terminal is the item of a list, where a wrong one hides no other."""
        starts = {terminal, *rule(terminal).words, "FILE", "RULESET", "VALUE", "TEXT"}
        part = further_part(self.scopes[:1], starts) if terminal else None
        return bool(part and part.kind == "repeated" and terminal in part.values)

    def read_stepwise(self) -> None:
        """Reads up to each word that Lark refuses, and explains it from what Lark would accept."""
        if "TEXT" in self.shape.values and self.next_word and self.start != "data":
            raise misfits.unquoted_text(self)  # Though Lark took `The` for a language.
        parser = StepwiseParser(self.start, self.statement)
        while True:
            while piece := parser.next_piece():
                self.add(piece)
            accepted = parser.accepts()
            accepted |= {word for name in accepted if name.isupper() for word in _words_of(name)}
            is_complete = END in accepted or BLOCK in accepted
            if not self:
                self.expected = in_order(self.scopes, accepted)
                if is_complete:
                    return self.check_block(accepted)
            part = (further_part if is_complete else required_part)(self.scopes, accepted)
            if part is None and is_complete:
                return self.check_block(accepted)
            if part is None or parser.index < self.index:  # Lark refused the very keyword.
                place = keyword_place(self.statement)
                message = say("{mark} makes no sense here", mark=quote(place.first.text))
                raise self.refuse(place, message)
            meant = self.refuse_next(part)
            parser.pass_over(meant, self.index)

    def check_block(self, accepted: set[str]) -> None:
        """Raises Unreadable if a statement that takes a block has anything else in its place."""
        if self.shape.opens == "ROW" and (self or not self.statement.grid):
            raise self.refuse(self.rest(), say("'grid' takes no values, just a block of rows"))
        if not self.shape.opens:
            return
        if has_block(self.statement) and BLOCK not in accepted:
            self.index -= 1  # The `none` of `map none { }`.
        self.finish()
        if not has_block(self.statement) and END not in accepted:
            keyword = keyword_place(self.statement)
            message = say("{keyword} needs a block in { }", keyword=quote(keyword.word))
            raise self.refuse(keyword, message)

    def refuse_next(self, part: Shape) -> str:
        """Raises Unreadable, or in a list notes the problem. Returns what the word stood for."""
        is_listed, others = False, shown_words(part) if part.kind == "choice" else ()
        while part.parts and (inner := misfits.likeliest_part(part, self)):
            is_listed |= part.kind == "repeated"
            part = first_required(inner)
        meant = part.name if part.kind == "value" else part.words[0]
        if self.may_be_title(meant):
            place = self.take()
            self.parts.append(Part(meant, place.word, place))
            return meant
        if meant == "CELLS" and self.next_word.startswith(("..", "…")) and self.follows("CELLS"):
            self.index = self.values.index(self.parts.pop().place.first, max(self.index - 3, 0))
        index = self.index
        try:
            raise self.misfit(part, others, is_listed=is_listed)
        except Unreadable as mistake:
            if not is_listed or index == len(self.values):
                raise
            self.problems.append(mistake.diagnostic)
        return meant

    def may_be_title(self, terminal: str) -> bool:
        """Whether a system is named with accents: the search for it will suggest one by title."""
        is_sought = terminal in ("SYSTEM", "UPGRADE") and self.statement.keyword.word != "ban"
        return is_sought and self.next_word.isalpha() and not self.next_word.lower().isascii()

    def follows(self, terminal: str) -> bool:
        """Whether the word before the next one ends a part of this kind."""
        last = self.parts[-1] if self.parts else None
        is_adjacent = last and last.place.last is self.values[self.index - 1]
        return bool(last and is_adjacent and last.terminal == terminal)

    def misfit(self, part: Shape, others: tuple[str, ...], *, is_listed: bool) -> Unreadable:
        """Why the next word, or the end of the line, is not this part of the rule."""
        return misfits.explain(self, part, others, is_listed=is_listed)


def _words_of(terminal: str) -> tuple[str, ...]:
    return rule(terminal).words if terminal[0].isalpha() else ()
