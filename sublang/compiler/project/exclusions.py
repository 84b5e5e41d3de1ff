"""A pack's `exclude`, read as git reads a .gitignore.

No regular expressions: with those, as in pathspec, each `*` can multiply the time.
"""

import re
import string
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

Piece = TypeVar("Piece")
Subject = TypeVar("Subject", bound=Sequence[str])

_BRACKET = re.compile(r"\[[!^]?+\]?+(?:\[:[a-z]+:\]|\\.|[^]])*+\]", re.DOTALL)
_PIECE = re.compile(rf"\\.|{_BRACKET.pattern}|\[.*|\*+|.", re.DOTALL)
_MEMBER = re.compile(r"\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_ALPHANUMERIC = string.ascii_letters + string.digits
_CLASSES = {
    "alnum": _ALPHANUMERIC,
    "alpha": string.ascii_letters,
    "blank": " \t",
    "digit": string.digits,
    "graph": _ALPHANUMERIC + string.punctuation,
    "lower": string.ascii_lowercase,
    "print": _ALPHANUMERIC + string.punctuation + " ",
    "punct": string.punctuation,
    "space": string.whitespace,
    "upper": string.ascii_uppercase,
    "xdigit": string.hexdigits,
}

# In both, None is a star: for any run of characters, and for any run of folders.
Name = Sequence[str | None]
Route = Sequence[Name | None]


class _Pattern(NamedTuple):
    route: Route
    is_exception: bool
    is_for_folders: bool


def is_malformed(text: str) -> bool:
    """A `!` with nothing to except, or a backslash with nothing to escape."""
    return text.rstrip(" ") == "!" or _PIECE.findall(text)[-1:] == ["\\"]


class Exclusions:
    def __init__(self, texts: Iterable[str]) -> None:
        patterns = [_pattern(text) for text in texts if text.strip(" /") and text[0] != "#"]
        self._last_first = patterns[::-1]
        self._is_out = cache(self._last_word_on)

    def cover(self, names: tuple[str, ...], *, is_folder: bool = False) -> bool:
        """Whether the path of these names is excluded. Nothing returns from an excluded folder."""
        folders = (names[:depth] for depth in range(1, len(names)))
        return any(self._is_out(each, True) for each in folders) or self._is_out(names, is_folder)

    def _last_word_on(self, names: tuple[str, ...], is_folder: bool) -> bool:
        for route, is_exception, is_for_folders in self._last_first:
            if (is_folder or not is_for_folders) and _matches(route, names, _fitting_names):
                return not is_exception
        return False


def _pattern(text: str) -> _Pattern:
    body = text.removeprefix("!")
    pieces = _PIECE.findall(body[1:] if body.startswith("./") else body)
    while pieces[-1:] == [" "]:
        pieces.pop()
    if is_for_folders := pieces[-1:] == ["/"]:
        pieces.pop()
    names: list[list[str]] = [[]]
    for piece in pieces[pieces[:1] == ["/"] :]:
        if piece in ("/", "\\/"):
            names.append([])
        else:
            names[-1].append(piece)
    route: list[Name | None] = [] if "/" in "".join(pieces) else [None]
    for name in names:
        is_any_depth = len(name) == 1 and name[0].startswith("**")
        route.append(None if is_any_depth else [None if p[0] == "*" else p for p in name])
    if route[-1] is None:  # All that is in a folder, but not the folder.
        route.append([None])
    return _Pattern(route, body != text, is_for_folders)


def _matches(
    pattern: Sequence[Piece | None], subject: Subject, fits: Callable[[Piece, Subject], int]
) -> bool:
    """Follows all ways to match at once, with a bit for each place in the subject."""
    end, reached = 1 << len(subject), 1
    for piece in pattern:
        if piece is None:
            reached = 2 * end - (reached & -reached)  # Every place from the first one on.
        elif not (reached := (reached & fits(piece, subject)) << 1):
            return False
    return reached >= end


def _fitting_names(pattern: Name, names: tuple[str, ...]) -> int:
    return sum(_matches(pattern, name, _fitting_characters) << at for at, name in enumerate(names))


@lru_cache(maxsize=4096)
def _fitting_characters(piece: str, name: str) -> int:
    fitting = {each for each in set(name) if _is_character(piece, each)}
    return sum(1 << at for at, each in enumerate(name) if each in fitting)


def _is_character(piece: str, character: str) -> bool:
    if piece[0] != "[":
        return piece == "?" or piece[-1] == character
    if not _BRACKET.fullmatch(piece):
        return False
    is_negated = piece[1:2] in ("!", "^")
    return is_negated != any(
        character in _CLASSES.get(kind, "") if kind else character == low or low < character <= high
        for kind, low, high in _MEMBER.findall(piece[1 + is_negated : -1])
    )
