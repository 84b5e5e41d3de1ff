"""What may stand at a spot. The real reader of the statement is run, and tells what it asks for."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from sublang import limits
from sublang.examples.lines import read_line
from sublang.examples.names import Words
from sublang.ide.cursor import Spot
from sublang.language.arguments import Arguments, Item, Unreadable
from sublang.language.layer import TOP, Area, Layer, Place, Section
from sublang.language.parameter import Parameter
from sublang.language.statements import Context, LayerReader
from sublang.model.geometry import Board
from sublang.model.scenario import Map, System, Team
from sublang.model.vocabulary import MODES
from sublang.resolve.rules import Merged
from sublang.resolve.scenario import Resolved
from sublang.syntax.lines import word_value
from sublang.syntax.tree import Statement, Tree

# Names that the table does not say the kind of, because the resolver looks them up on its own.
_REFERS_TO = {"circuit": "symbol", "order": "scenario"}
_SAMPLE_LANGUAGES = ("en", "fr", "de")
_OPEN_SEA = Map(Board(limits.MAP_SIDE, limits.MAP_SIDE), 1, 1)  # No cell on it stops a reader.


class Expectation:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.qualifiers: list[str] = []
        self.kinds: list[str] = []  # Of names: system, marker, team, check, ruleset, cell...
        self.among: list[str] | None = None  # The only names that fit, where the reader says.


class _Arrived(Exception):
    """The reader has taken the value at the cursor, so it has no more to tell."""


class _Probe(Arguments):
    """The values before the spot, and then one that is no word of the language."""

    def __init__(self, spot: Spot, expected: Expectation) -> None:
        real = spot.statement
        # Readers look ahead for slips: a statement's for a misspelt mode, a step's for a number.
        stand_in = "?" if spot.in_script else "0"
        values = (*spot.before, word_value(stand_in, spot.place.first.column))
        super().__init__(Statement(real.path, real.line, real.keyword, values), "")
        self.expected = expected
        self.kind = spot.parameter and (
            spot.parameter.refers_to or _REFERS_TO.get(real.keyword.word)
        )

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


class _ProbeWords(Words):
    """The same for the names in a line of an example."""

    arguments: _Probe

    def team(self, *others: str) -> Team:
        self.arguments.offer(kind="team")
        return super().team(*others)

    def any_system(self, team: Team) -> tuple[Merged, Place]:
        self.arguments.offer(kind="system")
        return super().any_system(team)

    def own_system(self, team: Team, fitting: Iterable[System], wanted: str) -> System:
        systems = list(fitting)
        if self.arguments.remaining == 1:
            self.arguments.expected.among = [system.id for system in systems]
        return super().own_system(team, systems, wanted)

    def symbol(self, team: Team) -> str:
        self.arguments.offer(kind="symbol")
        return super().symbol(team)


def expected_at(spot: Spot, resolved: Resolved | None) -> Expectation:
    """For a value of a statement, or for the team that a step starts with."""
    expected, parameter = Expectation(), spot.parameter
    with suppress(_Arrived, Unreadable):
        if spot.on_keyword:
            expected.kinds += ["team"] if spot.in_script else []
        elif spot.in_script and resolved:
            _probe_script(spot, resolved, expected)
        elif parameter and not spot.in_script:
            _probe_statement(spot, parameter, expected)
    return expected


def _probe_statement(spot: Spot, parameter: Parameter, expected: Expectation) -> None:
    if not spot.before and parameter.qualifier == "language":
        expected.qualifiers += _SAMPLE_LANGUAGES
    if not spot.before and parameter.qualifier == "mode" and not spot.mode:
        expected.qualifiers += MODES
    if parameter.kind == "name" and all(value.word in MODES for value in spot.before):
        expected.words += parameter.choices
    reader = LayerReader(Layer(Tree(spot.statement.path, [], [], {}, [], False)))
    context = Context(spot.block, Section(TOP, spot.place))
    reader.read_statement(_Probe(spot, expected), parameter, context)


def _probe_script(spot: Spot, resolved: Resolved, expected: Expectation) -> None:
    mode = resolved.scenario.mode(spot.mode or "") or resolved.scenario.modes[0]
    read_line(_ProbeWords(_Probe(spot, expected), mode._replace(map=_OPEN_SEA), resolved.origins))
