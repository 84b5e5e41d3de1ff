"""The sheets' own words and the designer's texts, in one language."""

import unicodedata

from sublang.base.text.catalogues import ENGLISH, languages, translate
from sublang.base.text.messages import Message, joined, say, say_count
from sublang.base.text.phrases import printable
from sublang.compiler.describe.rules import INITIALS, MODE_NAMES
from sublang.rules.model.scenario import Json, Mode, Text, in_language

_LONGEST_NAME = 160


def primary(tag: str) -> str:
    """The language of a tag without its region: 'de' for 'de-CH'."""
    return tag.partition("-")[0].lower()


def summary(mode: Mode) -> Message:
    sectors = say_count("{n:,} sector", "{n:,} sectors", len(mode.map.sector_corners))
    size = f"{mode.map.board.width} × {mode.map.board.height}"
    return joined([MODE_NAMES[mode.id], size, sectors], " · ")


class SheetWords:
    def __init__(self, written_in: str, language: str | None) -> None:
        self.written_in, self.tag = written_in, language or written_in
        self.language = primary(self.tag) if primary(self.tag) in languages() else ENGLISH

    def __call__(self, message: str) -> str:
        """The message translated, with control characters spelled out and line breaks kept."""
        text = unicodedata.normalize("NFC", translate(message, self.language))
        return "\n".join(map(printable, text.split("\n")))

    @property
    def initials(self) -> list[str]:
        return [*map(self, INITIALS.values())]

    def capitalised(self, message: str) -> str:
        text = self(message)
        return text[:1].upper() + text[1:]

    def count(self, value: int) -> Json:
        return {"value": value, "text": self(say("{n:,}", n=value))}

    def text(self, text: Text) -> str:
        return self(in_language(text, self.written_in, reader=self.tag))

    def name(self, title: Text, id: str) -> str:
        """A title for headings and mentions: one line, shortened if it is a whole paragraph."""
        name = self.text(title).replace("\n", " ").strip() or id
        return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
