"""A statement's values, parsed by its rule in the grammar.

The next word always decides between alternatives. Where none fits, the reader of the value that was
expected says what is wrong, and `expected` keeps what could have followed the end of the line.
"""

from itertools import pairwise
from typing import Any, NamedTuple

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import A_NAME, Arguments, cells_need_a_marker
from sublang.compiler.language.layer import Place, keyword_place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.syntax.shapes import QUOTED, Shape, alternatives, rule
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.vocabulary import ACTIONS, traits

_END = Shape("sequence")
USES = {use.rule.replace("_", "-"): use for use in rule("use").parts}
USES |= {action: _END for action in ACTIONS if traits(action).step_fields == ()}
_NAMES = {
    "SYSTEM": say("the name of a system"),
    "UPGRADE": say("the name of an upgrade"),
    "MARKER": say("the name of a marker"),
    "TEAM": say("the name of a team"),
    "TRACK": say("the name of a track"),
    "CHECK": say("the name of a check"),
}
_LISTED_NAMES = {"UPGRADE": say("the names of upgrades")}
_NEW_NAMES = {"ID": "id", "NEW_SYSTEM": "system", "NEW_MARKER": "marker", "NEW_TEAM": "team"}
_NEW_NAMES |= {"NEW_TRACK": "track", "NEW_EVENT": "event"}


class Part(NamedTuple):
    """A keyword or a value of a parsed statement."""

    terminal: str  # Empty for a keyword.
    value: Any
    place: Place


class LineParser(Arguments):
    def __init__(self, statement: Statement, parameter: Parameter | None = None) -> None:
        super().__init__(statement, parameter)
        self.parts: list[Part] = []
        self.keywords: list[str] = []
        self.expected: list[Shape] = []
        self.action = ""  # Of the system that an example's step uses.
        self.instead = _END  # The choice that the next value is one alternative of.
        self.in_list = False

    def parse(self, shape: Shape, following: Shape = _END) -> None:
        """Raises Unreadable; a wrong item of a list is left in `problems`."""
        if shape.rule == "use":
            shape = USES[self.action]
        if self.index == len(self.values):
            self.expected.append(shape)
        match shape.kind:
            case "word" if self.next_word == shape.name:
                self.keywords.append(shape.name)
                self.parts.append(Part("", shape.name, self.take()))
            case "word":
                self.one_of(shape.words)  # Which refuses it.
            case "value":
                start, value = self.index, self.value(shape)
                place = Place(self.statement, self.values[start], self.values[self.index - 1])
                self.parts.append(Part(shape.name, value, place))
                self.instead = _END
            case "choice":
                self.parse(self.choose(shape), following)
            case "sequence" | "alias":
                for part, after in pairwise((*shape.parts, following)):
                    self.parse(part, after)
            case "optional":
                if self.is_present(shape, following):
                    self.parse(shape.parts[0], following)
            case "repeated":
                self.in_list = True
                if not self:
                    self.parse(shape.parts[0])  # Which refuses an empty list.
                self.each(lambda: self.parse(shape.parts[0]), following.words)
                self.expected += [] if self else [following, shape]
            case _:
                self.block(shape)

    def choose(self, choice: Shape) -> Shape:
        word, options = self.next_word, choice.parts
        if choice.opens:  # Here it is the brace that decides.
            bare = (each for each in options if word in each.words and not each.opens)
            braced = next(each for each in options if each.opens)
            return next(bare, braced) if self.statement.body is None else braced
        lists = [option for option in options if option.kind == "repeated"]
        if self.remaining > 1 and lists:
            self.refuse_company([word for each in options if not each.parts for word in each.words])
        # `note none of it` is a text without its quotes.
        if word in choice.words and not (self.remaining > 1 and "TEXT" in choice.values):
            return next(option for option in options if word in option.words)
        valued = [option for option in options if option.values] or lists
        if not valued:
            self.one_of(_shown_words(choice))  # Which refuses it.
        self.instead = choice
        return next(filter(self.starts_like, valued[1:]), valued[0])

    def starts_like(self, shape: Shape) -> bool:
        if shape.values[0] in QUOTED:
            return bool(self) and not self.next_word
        return parse_cell(self.next_word.partition("..")[0]) is not None

    def is_present(self, optional: Shape, following: Shape) -> bool:
        word = self.next_word
        if optional.opens:
            return self.statement.body is not None
        if not optional.values:
            may_recur = optional.parts[0].kind == "choice"  # A second answer of the same kind.
            return word in optional.words and (may_recur or word not in self.keywords)
        if following.values:  # A number comes next, so a word is a try at this one.
            return word[:1].isalpha()
        return bool(self) and word not in following.words

    def refuse_company(self, loners: list[str]) -> None:
        """A word such as `none` cannot share its line with the items of a list."""
        for value in self.values[self.index :]:
            if value.word in loners:
                message = say("'{word}' must stand alone", word=value.word)
                help = say("keep either '{word}' or the others", word=value.word)
                raise self.refuse(self.place(value), message, help)

    def block(self, shape: Shape) -> None:
        statement = self.statement
        if shape.name == "ROW":
            if statement.grid is None:
                raise self.refuse(self.rest(), say("'grid' takes no values, just a block of rows"))
            return
        self.finish()
        if statement.body is None:
            message = say("{keyword} needs a block in { }", keyword=quote(statement.keyword.word))
            raise self.refuse(keyword_place(statement), message)

    def time(self) -> tuple[int | None, int | None]:
        """The turns and the minutes of a parsed line that has one number, and then its unit."""
        number, unit = next(pair for pair in pairwise(self.parts) if pair[0].terminal)
        return (number.value, None) if "turn" in unit.value else (None, number.value)

    @property
    def other_words(self) -> tuple[str, ...]:
        """The keywords that could stand in place of the next value."""
        return _shown_words(self.instead)

    def value(self, terminal: Shape) -> Any:
        match name := terminal.name:
            case "N" | "LEAST" | "MOST" | "COUNT":
                bounds = self.parameter and self.parameter.bounds
                return self.choice(
                    self.other_words, bounds or (int(name == "COUNT"), limits.NUMBER)
                )
            case "CELLS":
                return self.area()
            case "CELL":
                return self.cell()
            case "SIZE" | "SECTOR_SIZE":
                return self.size()
            case "COLUMN":
                return self.column()
            case "TAG":
                return self.language()
            case "MODE":
                return self.mode().word
            case "MARKER" if ".." in self.next_word and self.starts_like(terminal):
                place = self.take()
                message = say("the name of a marker is needed here, not cells")
                raise self.refuse(place, message, cells_need_a_marker(place.first.text[:16]))
            case "VALUE":
                return self.datum()
            case "FILE" | "RULESET":
                is_name = name == "RULESET" and self.next_word and "." not in self.next_word
                return self.name(A_NAME).word if is_name else self.file()
        if name in QUOTED:
            return self.text()
        if terminal.words:
            return self.one_of(terminal.words)
        # With accents it is no name, but the search for a system knows their titles.
        is_sought = name in ("SYSTEM", "UPGRADE") and self.statement.keyword.word != "ban"
        if is_sought and self.next_word.isalpha() and not self.next_word.lower().isascii():
            return self.take().word
        if name in _NEW_NAMES:
            return self.new_name(_NEW_NAMES[name]).word
        return self.name((_LISTED_NAMES if self.in_list else _NAMES).get(name, A_NAME)).word


def _shown_words(choice: Shape) -> tuple[str, ...]:
    options = alternatives(choice) if choice.words else ()
    return tuple(word for option in options if option.is_shown for word in option.words)
