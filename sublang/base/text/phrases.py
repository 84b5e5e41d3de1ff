"""Pieces of messages: a user's words made safe to show, lists, counts and near misses."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from sublang.base.text.messages import Message, say

_LONGEST_QUOTE = 48
_LETTERS_COMPARED = 150_000  # For each guess, the length of the word times the known words.
# Terminals obey these instead of showing them: controls, line separators, direction overrides.
_UNSAFE = [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)]
_UNSAFE += [0xFFFE, 0xFFFF]  # XML refuses these.
_ESCAPES = {code: f"<U+{code:04X}>" for code in _UNSAFE} | {ord("\t"): " "}
# The last character of what opens a command in the log of GitHub Actions, Azure or TeamCity.
_IN_LINE = r"(?:(?<=##)|(?<=##vso)|(?<=##teamcity))\["
_LOG_COMMAND = rf"(?m)(^[^\S\n]*:):|{_IN_LINE}"
_RAW_IN_JSON = "".join(chr(code) for code in _UNSAFE if code > 0x20)


def printable(text: str) -> str:
    """One line of `text` with nothing in it that a terminal or an XML parser would act on."""
    if text.isprintable():
        return text
    return text.translate(_ESCAPES).encode("utf-8", "replace").decode()


def inert(text: str, escape: str = "<U+{:04X}>") -> str:
    """`text` with nothing in it that a CI service would take for a command in its log."""
    if "::" not in text and "##" not in text:
        return text
    return re.sub(_LOG_COMMAND, lambda hit: (hit[1] or "") + escape.format(ord(hit[0][-1])), text)


def inert_json(text: str) -> str:
    """The same JSON value, spelled so that neither a terminal nor a log acts on it."""
    if not text.isprintable():
        text = re.sub(f"[{_RAW_IN_JSON}]", lambda found: f"\\u{ord(found[0]):04x}", text)
    return inert(text, "\\u{:04x}")


def coloured(text: str, code: str | None, colour: bool) -> str:
    """`text` in a terminal's style `code`, if there is one and colour is wanted."""
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text


def quote(word: str) -> str:
    """A user's word in a message: shortened, with invisible characters spelled out."""
    if len(word) > _LONGEST_QUOTE:
        word = word[: _LONGEST_QUOTE - 3] + "..."
    if not word.isprintable():
        word = "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in word)
    return f"'{word}'"


def describe_character(character: str) -> str:
    """A glyph, with its Unicode name where the glyph alone might not show what it is."""
    if character.isascii() and character.isprintable():
        return quote(character)
    name = unicodedata.name(character[0], "").lower() or say("control character")
    shape = say("'{it}' ({name}, {code})") if character.isprintable() else say("{name} ({code})")
    return shape.fill(it=character, name=name, code=f"U+{ord(character[0]):04X}")


def cause_of(error: OSError) -> str:
    """The reason for an OSError in the system's own words, to end a sentence with."""
    cause = error.strerror or str(error)
    return cause if isinstance(cause, Message) else cause.lower()


class _Ration:
    def __init__(self) -> None:
        self.letters = _LETTERS_COMPARED
        self.granted: set[tuple[str, tuple[str, ...]]] = set()


_RATION: ContextVar[_Ration | None] = ContextVar("ration", default=None)


@contextmanager
def rationed_guesses() -> Iterator[None]:
    """Makes `nearest` give up after hundreds of different words, which nobody would read."""
    token = _RATION.set(_Ration())
    try:
        yield
    finally:
        _RATION.reset(token)


def nearest(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    if len(word) > _LONGEST_QUOTE:
        return None
    if (ration := _RATION.get()) and (word, known) not in ration.granted:
        if ration.letters < 0:
            return None
        ration.letters -= len(word) * len(known)
        ration.granted.add((word, known))
    return _closest(word, known)


@lru_cache(maxsize=32768)
def _closest(word: str, known: tuple[str, ...]) -> str | None:
    from difflib import get_close_matches

    matches = get_close_matches(word.lower(), known, n=1, cutoff=0.7)
    return matches[0] if matches else None
