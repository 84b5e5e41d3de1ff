"""The glyphs and words that mean the same in nearly every program."""

import re
from collections.abc import Collection
from functools import lru_cache

from sublang.tools.importers.sketch import EMPTY, ISLAND, WATER, Options

# These say what they are, however much of the map they cover.
_OUTSPOKEN = {
    WATER: "~ ≈ 🌊 🟦 💧 water sea ocean eau mer océan wasser meer see",
    ISLAND: "# 🏝 🌴 ⛰ island isle land rock île ile îlot terre insel inseln",
}
# These are habits, which some programs have the other way round.
_HABITUAL = {
    WATER: ". · _ 0 □ ⬜ false faux falsch null none nil empty",
    ISLAND: "x × i 1 █ ■ ⬛ 🟩 🟫 true vrai wahr",
}
OUTSPOKEN = {word: meaning for meaning, words in _OUTSPOKEN.items() for word in words.split()}
_KNOWN = {
    **{word: meaning for meaning, words in _HABITUAL.items() for word in words.split()},
    **OUTSPOKEN,
    EMPTY: WATER,
    " ": WATER,
}
# Holes, mines and, for the dash, water and islands alike: never taken for islands unasked.
CONTESTED = frozenset([*"-–o*mh", "mine", "mines", "minen", "trou", "trous", "loch"])
LONGEST_NAME = 48  # A flag names a longer symbol by its start.
_NAME_PARTS = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")
_LEGEND_ENTRY = re.compile(r"""(?<![\w.])(\w++|[^\s"'])["']? ?[=:] ?["']?(?=(-?\w++|[^\s"']))""")


def legend_in(text: str) -> set[tuple[str, str]]:
    """Each symbol and meaning in a text's entries such as `0 = land`, `WATER = 1` or `X: mine`."""
    entries = {match.group(1, 2) for match in _LEGEND_ENTRY.finditer(text)}
    return {
        (symbol, OUTSPOKEN.get(word.lower(), word))
        for entry in entries
        for symbol, word in (entry, entry[::-1])
        if word[1:] and (word.lower() in OUTSPOKEN or word.lower() in CONTESTED)
    }


def usual_meaning(symbol: str) -> str | None:
    word = symbol.lower()
    return _KNOWN.get(word) or (OUTSPOKEN.get(word.removesuffix("s")) if len(word) > 3 else None)


@lru_cache(maxsize=256)
def named_terrain(name: str) -> str | None:
    """What a key, class or layer such as 'ISLAND_CELLS' or 'isWater' says that it holds."""
    words = [word.lower() for word in _NAME_PARTS.findall(name)]
    found = {OUTSPOKEN.get(word) or OUTSPOKEN.get(word.removesuffix("s")) for word in words}
    found.discard(None)
    return found.pop() if len(found) == 1 and not {"no", "not", "non"} & {*words} else None


def named_marker(name: str, markers: Collection[str]) -> str | None:
    return next((marker for marker in markers if name.lower() in (marker, marker + "s")), None)


def symbols_named(value: str, symbols: Collection[str]) -> list[str]:
    """The symbols that a flag's value names.

    It is one symbol, or several with commas between, or a glyph for each character.
    """

    def matches(word: str) -> list[str]:
        if word in symbols:
            return [word]
        spellings = {word.lower(), "#" + word.lower()} if word else set()
        spellings |= {EMPTY} if word == "empty" else {" "} if word == "space" else set()
        return [symbol for symbol in symbols if symbol[:LONGEST_NAME].lower() in spellings]

    value = value.replace("\ufe0f", "")
    if whole := matches(value):
        return whole
    if any(len(symbol) > 1 for symbol in symbols) or re.fullmatch("[^,]+(,[^,]+)+", value):
        return [symbol for word in value.split(",") if word for symbol in matches(word.strip())]
    return [symbol for glyph in value for symbol in matches(glyph)]


def told_or_usual(symbol: str, symbols: Collection[str], options: Options) -> str | None:
    """A symbol's meaning by the flags, or else by habit.

    Once a flag has named the islands or the water, habit names no more of them.
    """
    told = {
        s: meaning for value, meaning in options.meanings for s in symbols_named(value, symbols)
    }
    usual = usual_meaning(symbol)
    return told.get(symbol, None if usual in told.values() else usual)
