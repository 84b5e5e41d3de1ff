"""What may stand at a spot. The real reader of the statement is run, and tells what it asks for."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from sublang.lsp.cursor import Spot
from sublang.model.parameters import MODES, Parameter
from sublang.resolve.arguments import Arguments, Item, Unreadable
from sublang.resolve.layer import TOP, Area, Layer, Place, Section
from sublang.resolve.reading import Context, LayerReader
from sublang.syntax.lines import word_value
from sublang.syntax.tree import Statement, Tree

# Names that the table does not say the kind of, because the resolver looks them up on its own.
_REFERS_TO = {"circuit": "symbol", "order": "scenario"}
_SAMPLE_LANGUAGES = ("en", "fr", "de")


class Expectation:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.qualifiers: list[str] = []
        self.kinds: list[str] = []  # Of names: system, marker, team, check, ruleset, cell...


class _Arrived(Exception):
    """The reader has taken the value at the cursor, so it has no more to tell."""


class _Probe(Arguments):
    """The values before the spot, and then one that is no word of the language."""

    def __init__(self, spot: Spot, parameter: Parameter, expected: Expectation) -> None:
        real = spot.statement
        values = (*spot.before, word_value("0", spot.place.first.column))
        super().__init__(Statement(real.path, real.line, real.keyword, values), "")
        self.expected = expected
        self.kind = parameter.refers_to or _REFERS_TO.get(parameter.name)

    def offer(self, words: Iterable[str] = (), kind: str | None = None) -> None:
        if self.remaining == 1:
            self.expected.words += words
            self.expected.kinds += filter(None, [kind])

    def take(self, what: str) -> Place:
        if self.remaining <= 1:
            raise _Arrived
        return super().take(what)

    def skip(self, word: str) -> bool:
        self.offer([word])
        return super().skip(word)

    def each(self, read: Callable[[], Item], until: str | None = None) -> list[Item]:
        first = self.index

        def read_next() -> Item:
            self.offer([until] if until and self.index > first else [])
            return read()

        return super().each(read_next, until)

    def choice(self, choices: Iterable[str], bounds: tuple[int, int] | None = None) -> str | int:
        words = tuple(choices)
        self.offer(words)
        return super().choice(words, bounds)

    def mode(self) -> Place:
        self.offer(MODES)
        return super().mode()

    def language(self) -> str:
        self.offer(_SAMPLE_LANGUAGES)
        return super().language()

    def name(self, what: str = "a name") -> Place:
        self.offer(kind=self.kind)
        return super().name(what)

    def new_name(self, kind: str) -> Place:
        return self.take("")

    def area(self) -> Area:
        self.offer(kind="cell")
        return super().area()

    def text(self) -> Place:
        return self.take("")


def expected_at(spot: Spot) -> Expectation:
    """For a value of a statement."""
    expected, parameter = Expectation(), spot.parameter
    if parameter is None:
        return expected
    probe = _Probe(spot, parameter, expected)
    if not spot.before and parameter.qualifier == "language":
        expected.qualifiers += _SAMPLE_LANGUAGES
    if not spot.before and parameter.qualifier == "mode" and not spot.mode:
        expected.qualifiers += MODES
    if parameter.kind == "name" and all(value.word in MODES for value in spot.before):
        expected.words += parameter.choices
    reader = LayerReader(Layer(Tree(spot.statement.path, [], [], {}, [], False)))
    with suppress(_Arrived, Unreadable):
        reader.read_statement(probe, parameter, Context(spot.block, Section(TOP, spot.place)))
    return expected
