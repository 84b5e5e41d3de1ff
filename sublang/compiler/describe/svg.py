"""SVG elements, the palette, and lines of text without a typesetter."""

import unicodedata
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

FONTS = "'Libertinus Serif','Linux Libertine','Times New Roman','Liberation Serif',serif"

# Neighbouring tones differ in lightness, so that all of it survives a black-and-white printer.
INK, FADED, WHITE, PAPER = "#17324d", "#5b7489", "#ffffff", "#fbf7ec"
SEA, SHELF, SHALLOWS, DEEP = "#f0f8fa", "#dfeff4", "#c6e2ec", "#2f6f96"
LAND, UPLAND, SHORE = "#e6cf9c", "#cdb073", "#54421f"
RED, GREEN, YELLOW, VIOLET = "#b5362a", "#2f8055", "#f0c23c", "#8a3478"
PALE_RED, PALE_GREEN, PALE_YELLOW = "#f6d2c8", "#d5ebdc", "#fcf0c6"


class Picture(NamedTuple):
    width: float
    height: float
    body: str

    def at(self, x: float, y: float, scale: float = 1) -> str:
        return placed(self.body, x, y, scale)

    def document(self, scale: float = 1, **attributes: str) -> str:
        return element(
            "svg",
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            width=self.width * scale,
            height=self.height * scale,
            **{"font_family": FONTS, **attributes},
        )


def number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:g}"


def element(name: str, body: str = "", digits: int = 2, /, **attributes: str | float) -> str:
    """An SVG element around the markup `body`. In an attribute's name, `_` stands for `-`."""
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value, digits)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{body}</{name}>" if body else f"<{name}{written}/>"


def _attribute(value: str | float, digits: int) -> str:
    if isinstance(value, str):
        return escape(value, quote=False).replace('"', "&quot;")
    return number(value, digits)


def placed(body: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    steps = f"translate({number(x)} {number(y)})"
    steps += f" scale({number(scale, 4)})" * (scale != 1) + f" rotate({turn})" * (turn != 0)
    return element("g", body, transform=steps)


def rectangle(x: float, y: float, width: float, height: float, **style: str | float) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **style)


def path(
    d: str, stroke: str = "none", width: float = 1, fill: str = "none", **style: str | float
) -> str:
    if stroke != "none":
        style = {"stroke": stroke, "stroke_width": width, "stroke_linejoin": "round", **style}
    return element("path", d=d, fill=fill, **style) if d else ""


def text(words: str, x: float, y: float, size: float, **style: str | float) -> str:
    """A text element of one line, on the baseline `y`."""
    style = {"fill": INK, **style}
    return element("text", escape(words, quote=False), x=x, y=y, font_size=size, **style)


def label(words: str, x: float, y: float, size: float, **style: str | float) -> str:
    """A text element of capitals or digits, centred on a point."""
    return text(words, x, y + size * 0.32, size, text_anchor="middle", **style)


def text_width(words: str) -> float:
    """The width of a text in ems, erring on the wide side since the viewer picks the font."""
    return sum(map(_advance, words))


def _advance(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    base = unicodedata.normalize("NFD", character)[0]
    if base in " fijlrtI.,:;!'’()-":
        return 0.38
    if base in "mwMW@%&" or not (base.isascii() or base in "ß·×«»\xa0"):
        is_narrow = base.islower() and base not in "mwæœжмфшщыю"
        return 0.72 if is_narrow else 1.25 if base > "⿿" else 1.05
    return 0.78 if base.isupper() else 0.55 if base.isalnum() else 0.62


def wrapped(words: str, ems: float) -> list[str]:
    """Lines no wider than `ems`. A word is split only if it is wider than a line by itself."""
    lines: list[str] = []
    for word in filter(None, words.replace("\n", " ").split(" ")):
        if lines and text_width(f"{lines[-1]} {word}") <= ems:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, ems)
    return lines


def _pieces(word: str, ems: float) -> Iterator[str]:
    start, used = 0, 0.0
    room = ems if text_width(word) <= ems else ems - _advance("-")
    for index, character in enumerate(word):
        used += _advance(character)
        if used > room and index > start:
            yield word[start:index] + "-" * word[index - 1 : index + 1].isalpha()
            start, used = index, _advance(character)
    yield word[start:]
