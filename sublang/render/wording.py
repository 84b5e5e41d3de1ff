"""The sheets' own words and the designer's texts, in one language."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from sublang.render.values import Json
from sublang.text.phrases import printable

LANGUAGES = ("en", "fr", "de")
_LONGEST_NAME = 160


@cache
def phrase_book(language: str) -> Json:
    book: Json = json.loads((files(__package__) / "locales" / f"{language}.json").read_bytes())
    return book


def primary(tag: str) -> str:
    """'de' for 'de-CH'."""
    return tag.partition("-")[0].lower()


def plain(text: str) -> str:
    """With control characters spelled out, and line breaks kept."""
    return "\n".join(map(printable, unicodedata.normalize("NFC", text).split("\n")))


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


class Wording:
    def __init__(self, document: Json, language: str | None) -> None:
        self.fallback: str = document["language"]
        self.tag = language or self.fallback
        self.language = primary(self.tag) if primary(self.tag) in LANGUAGES else LANGUAGES[0]
        self.book = phrase_book(self.language)

    def __call__(self, key: str, count: int | None = None, /, **parts: str) -> str:
        """A phrase that depends on `count` is a list: for one, for others and maybe for none."""
        phrase = self.book[key]
        if isinstance(phrase, list):
            phrase = phrase[2] if count == 0 and phrase[2:] else phrase[count != 1]
        return str(phrase).format(n=self.number(count or 0), **parts)

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self.book["thousands"])

    def listing(self, items: Iterable[str], conjunction: str = "and") -> str:
        *leading, last = [*items] or [self("none")]
        return f"{', '.join(leading)} {self(conjunction)} {last}" if leading else last

    def text(self, localized: Mapping[str, str]) -> str:
        wanted = [tag for tag in localized if primary(tag) == primary(self.tag)]
        wanted.sort(key=lambda tag: tag.lower() != self.tag.lower())
        order = (*wanted, self.fallback, "en", *localized)
        return plain(next(localized[tag] for tag in order if tag in localized))

    def name(self, thing: Json) -> str:
        """A title for headings and mentions: one line, shortened if it is a whole paragraph."""
        title = self.text(thing["title"]).replace("\n", " ").strip() or str(thing["id"])
        return title if len(title) <= _LONGEST_NAME else title[: _LONGEST_NAME - 1] + "…"
