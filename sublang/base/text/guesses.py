"""Guesses the known word that someone meant, who may have typed it in their own language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from sublang.base.text.catalogues import ENGLISH, languages, path_of
from sublang.base.text.phrases import nearest

# The context of a catalogue's entries from a keyword to what people type in its place.
TYPED = "words typed for this keyword"
_IN_ENGLISH = {
    "title": "name",
    "briefing": "description",
    "license": "licence",
    "turns": "rounds, round",
    "toward": "to",
    "spread": "grow, expand",
    "roll": "dice, die",
    "side": "team, allies",
    "lose": "lost, loss, defeat",
    "yes": "true, on",
    "no": "false, off",
}
_SHORTEST_PART = 4  # Below that are articles and prepositions.

_Meanings = Mapping[str, list[str]]


def _folded(word: str) -> str:
    """A key that 'Größe', 'groesse' and 'grosse' share, as do 'temps réel' and 'temps-reel'."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold())
    return re.sub("(?<=[aou])e", "", "".join(letters))


def _meanings(pairs: Iterable[tuple[str, str]]) -> _Meanings:
    found: dict[str, list[str]] = {}
    for meant, typed in pairs:
        found.setdefault(_folded(typed), []).append(meant)
    return found


@cache
def _keywords() -> _Meanings:
    from sublang.base.text.po_files import translated_entries

    lists = list(_IN_ENGLISH.items())
    for language in (each for each in languages() if each != ENGLISH):
        entries = translated_entries(path_of(language), mentioning=TYPED)
        lists += [(entry.sentence, entry.forms[0]) for entry in entries]
    return _meanings((keyword, typed) for keyword, words in lists for typed in words.split(","))


class Titles:
    """What some things are called in any language, from pairs of an id and a title."""

    def __init__(self, titles: Iterable[tuple[str, str]]) -> None:
        pairs = list(dict.fromkeys(titles))
        self.whole = _meanings(pairs)
        parts = ((id, part) for id, title in pairs for part in re.split(r"[\s-]", title))
        self.parts = _meanings(pair for pair in parts if len(pair[1]) >= _SHORTEST_PART)


def likely(word: str, known: tuple[str, ...], titles: Titles | None = None) -> str | None:
    """The known word that `word` translates, is a slip for, or else is part of the title of."""
    if word in known:
        return word
    key, titles = _folded(word), titles or Titles(())

    def among(meanings: _Meanings) -> str | None:
        return next((each for each in meanings.get(key, ()) if each in known), None)

    return among(titles.whole) or among(_keywords()) or nearest(word, known) or among(titles.parts)
