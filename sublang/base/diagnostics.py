"""Places, findings and their fixes, and the declaration of a check."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from sublang.base.text.guesses import Titles, likely
from sublang.base.text.messages import Message, joined, listing, say

Severity = Literal["error", "warning", "hint"]
Level = Literal["error", "warning", "hint", "off"]
_OnMap = tuple[str | None, tuple[tuple[int, int], ...]]  # A mode, if it is known, and cells.


@dataclass(frozen=True, order=True)
class Location:
    """A stretch of a file. All count from 1, in code points; the end column is just past it."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


def span(path: str, line: int = 1, column: int = 1, length: int = 0) -> Location:
    """The location of a stretch of one line; by default the very start of the file."""
    return Location(path, line, column, line, column + length)


class Related(NamedTuple):
    """A further place that explains a diagnostic."""

    message: str
    location: Location


class Edit(NamedTuple):
    location: Location
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    certain: bool  # A guess is offered in an editor, and never applied unasked.


def replacement(location: Location, text: str, title: Message, *, certain: bool = True) -> Fix:
    return Fix(title, (Edit(location, text),), certain)


@dataclass(frozen=True)
class Diagnostic:
    """One finding. Its attributes are named like the fields of `check --format json`."""

    check: str
    severity: Severity
    message: str
    location: Location
    help: str | None = None
    related: tuple[Related, ...] = ()
    _fix: Fix | None = field(default=None, repr=False, compare=False)
    _cells: tuple[_OnMap, ...] = field(default=(), repr=False, compare=False)

    @property
    def path(self) -> str:
        return self.location.path

    @property
    def line(self) -> int:
        return self.location.line

    @property
    def column(self) -> int:
        return self.location.column

    @property
    def end_line(self) -> int:
        return self.location.end_line

    @property
    def end_column(self) -> int:
        return self.location.end_column

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}"
        return f"{place}: {self.severity}[{self.check}]: {self.message}"


def fix_of(diagnostic: Diagnostic) -> Fix | None:
    """The fix of a finding, if any. It is a private field, being no part of the public API."""
    return diagnostic._fix


def cells_of(diagnostic: Diagnostic, mode: str | None = None) -> tuple[tuple[int, int], ...]:
    """The x and y of a finding's cells: all, or those known to be on one mode's map."""
    chosen = (cells for own, cells in diagnostic._cells if mode in (None, own))
    return tuple(dict.fromkeys(cell for cells in chosen for cell in cells))


def modes_of(diagnostic: Diagnostic) -> set[str]:
    """The modes that a finding's cells are known to be in."""
    return {mode for mode, _ in diagnostic._cells if mode}


def as_one(first: Diagnostic, *repeats: Diagnostic) -> Diagnostic:
    """The first finding, with the cells of its repeats added."""
    more = tuple(cells for each in repeats for cells in each._cells)
    return replace(first, _cells=first._cells + more) if more else first


def in_words(diagnostic: Diagnostic, words: Callable[[str], str] = str) -> Diagnostic:
    """A finding with its messages as plain text: in English, or as `words` translates each."""
    help, fix = diagnostic.help, diagnostic._fix
    return replace(
        diagnostic,
        message=words(diagnostic.message),
        help=help and words(help),
        related=tuple(Related(words(each.message), each.location) for each in diagnostic.related),
        _fix=fix and fix._replace(title=words(fix.title)),
    )


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


class SublangError(Exception):
    """The input has errors. `diagnostics` holds them, with any warnings and hints."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics: list[Diagnostic] = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(found) for found in self.diagnostics if found.severity == "error")


@lru_cache(maxsize=64)
def _choose_from(choices: tuple[str, ...], otherwise: Message | None) -> Message | None:
    advice = [say("choose from {words}", words=listing(choices))] if choices else []
    return joined(filter(None, [*advice, otherwise]), "; ") or None


class Check(NamedTuple):
    """All that `explain`, the docs, SARIF and the tests know of a check.

    `bad` and `good` are statements; `example_files` makes whole files of them.
    """

    name: str
    level: Level
    summary: Message
    why: Message
    bad: str
    good: str
    beside: Mapping[str, str] = {}  # Other files that the examples need, by name.

    def at(
        self,
        location: Location,
        message: Message,
        help: Message | None = None,
        *,
        related: Iterable[Related] = (),
        fix: Fix | None = None,
        cells: Iterable[tuple[int, int]] = (),
        mode: str | None = None,
    ) -> Diagnostic:
        """A finding of this check. `mode` is the one whose map has the `cells`."""
        # A check that is off only runs where a pack gives it a severity, which replaces this one.
        severity = "hint" if self.level == "off" else self.level
        on_map = ((mode, listed),) if (listed := tuple(cells)) else ()
        return Diagnostic(self.name, severity, message, location, help, tuple(related), fix, on_map)

    def unknown(
        self,
        location: Location,
        message: Message,
        word: str,
        known: Iterable[str],
        otherwise: Message | None = None,
        titles: Titles | None = None,
    ) -> Diagnostic:
        """A finding for a word that is not among the known ones, with the likeliest as a guess."""
        choices = tuple(known)
        if guess := likely(word, choices, titles):
            fix = replacement(location, guess, say("Change to '{word}'", word=guess), certain=False)
            return self.at(location, message, say("did you mean '{word}'?", word=guess), fix=fix)
        return self.at(location, message, _choose_from(choices, otherwise))

    def example_files(self, statements: str) -> dict[str, str]:
        """The files of an example by name; the one that shows the check comes first."""
        if statements.startswith("{"):
            return {"demo.json": statements}
        lines = statements.split("\n")
        if not statements.lower().startswith(("scenario", "ruleset", "pack", "//")):
            has_map = any(line.startswith(("map", "extends")) for line in lines)
            lines[:0] = ["scenario demo"] if has_map else ["scenario demo", "map { size 10x10 }"]
        name = "pack.sonar" if statements.startswith("pack") else "demo.sonar"
        return {name: "\n".join(lines) + "\n", **self.beside}


DECLARED: dict[str, Check] = {}  # The checks of the modules imported so far.


def declare(
    name: str,
    level: Level,
    summary: Message,
    *,
    why: Message,
    bad: str,
    good: str,
    beside: Mapping[str, str] | None = None,
) -> Check:
    DECLARED[name] = Check(name, level, summary, why, bad, good, beside or {})
    return DECLARED[name]
