"""One file, read: its settings by block and qualifier, each with its place."""

from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple

from sublang.base.diagnostics import Diagnostic, Location
from sublang.compiler.syntax.tree import Statement, Tree, Value
from sublang.rules.model.geometry import Cell

Key = tuple[str, str]  # A block's keyword and its name: ("system", "torpedo"), ("speeds", "").
TOP: Key = ("", "")
EVERYTHING = "everything"  # The doubt that a file, or a layer under it, is partly unread.


def casts_doubt(doubts: AbstractSet[str], *keywords: str) -> bool:
    return bool(doubts) and not doubts.isdisjoint((EVERYTHING, *keywords))


class Place(NamedTuple):
    """A run of values in a statement."""

    statement: Statement
    first: Value
    last: Value

    @property
    def word(self) -> str:
        return self.first.word

    @property
    def path(self) -> str:
        return self.statement.path

    @property
    def location(self) -> Location:
        return self.statement.locate(self.first, self.last)


def keyword_place(statement: Statement) -> Place:
    return Place(statement, statement.keyword, statement.keyword)


class Area(NamedTuple):
    """A cell or a rectangle."""

    corner: Cell
    opposite: Cell
    place: Place


class Marking(NamedTuple):
    """A line of cells, with the marker that it names, if any."""

    marker: Place | None
    areas: tuple[Area, ...]
    intact: bool = True  # False if the line has further cells that could not be read.


class Setting(NamedTuple):
    """What a block says for one parameter. The lines of a list are added up."""

    value: Any
    place: Place
    items: tuple[Place, ...] = ()  # The names or texts among its values.
    qualifier: str | None = None
    team: str | None = None
    replaces: "Setting | None" = None  # Filled in when layers are merged.


class Section:
    """The settings of one block, and the blocks inside it."""

    __slots__ = ("blocks", "doubtful", "key", "like", "opener", "settings")

    def __init__(self, key: Key, opener: Place) -> None:
        self.key = key
        self.opener = opener
        self.settings: dict[str, dict[str | None, Setting]] = {}
        self.blocks: Scope = {}  # Those of a file or a team are in the layer's scopes instead.
        self.like: Place | None = None
        # The keywords of its lines that were reported and left out; EVERYTHING if one is unknown.
        self.doubtful: frozenset[str] = frozenset()

    def plain(self, name: str) -> Setting | None:
        return self.settings[name].get(None) if name in self.settings else None

    def values(self, name: str) -> tuple[Any, ...]:
        """The items of an unqualified list."""
        setting = self.plain(name)
        return tuple(setting.value) if setting else ()


Scope = dict[Key, Section]


class Allow(NamedTuple):
    place: Place  # Of the check's name.
    first_line: int
    last_line: int | None  # None where it holds for the whole file.


class Layer:
    def __init__(self, tree: Tree, *, builtin: bool = False) -> None:
        self.tree = tree
        self.path = tree.path
        self.builtin = builtin
        self.kind = "scenario"
        self.id = "unnamed"
        self.header: Place | None = None  # The id in its first statement.
        self.scopes: dict[str | None, Scope] = {None: {}}  # None is the file; the rest are teams.
        self.team_openers: dict[str, Place] = {}
        self.examples: list[Statement] = []
        self.allows: list[Allow] = []
        self.mode_qualifiers: list[Place] = []
        self.language_qualifiers: set[str | None] = set()  # None for unqualified text.
        self.diagnostics: list[Diagnostic] = list(tree.diagnostics)
        # What a reported line may have meant to say: whatever depends on it stays quiet.
        self.doubts: set[str] = {EVERYTHING} if tree.partial else set()
        self.doubted_names: set[str] = set()

    def section(self, keyword: str = "", name: str = "") -> Section | None:
        return self.scopes[None].get((keyword, name))

    def setting(self, name: str) -> Setting | None:
        """An unqualified top-level statement."""
        top = self.section()
        return top.plain(name) if top else None

    @property
    def language(self) -> str:
        setting = self.setting("language")
        return str(setting.value) if setting else "en"

    @property
    def languages(self) -> list[str]:
        """The languages that the file has some text in."""
        return sorted({qualifier or self.language for qualifier in self.language_qualifiers})
