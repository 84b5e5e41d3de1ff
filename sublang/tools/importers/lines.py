"""Which lines of a text are rows of a map, and which are headers, titles and decoration."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from sublang.tools.importers.rulers import FEWEST_LABELS, label_run
from sublang.tools.importers.sketch import Size
from sublang.tools.importers.vocabulary import usual_meaning

Kind = Literal["blank", "size", "ruler", "rule", "prose", "row"]

UPRIGHTS = "|│┃║┆┊"
_RULE = re.compile(r"[-+=_:|\s\u2500-\u257f]+")
_LEVEL_STROKE = re.compile("[─━═┄┈]")
_NUMBER = "([1-9][0-9]{0,2})"
_SIZE = re.compile(
    rf"(?:(?:size|taille|größe|dimensions?) ?[:=]? ?)?{_NUMBER}"
    rf"(?:(?: ?[x×*,;] ?| ){_NUMBER}(?:[ ,;][0-9]+)?)?",
    re.IGNORECASE,
)
_SIDE = re.compile(
    rf"(?:(?:width|height|rows|cols|columns) ?[:=]? ?{_NUMBER}[ ,;]*){{1,2}}", re.IGNORECASE
)
_ROW_LABEL = re.compile(r"\s*(?:[0-9]{1,2}|[A-Z](?=\s))")
_TITLE_CHARACTERS = 80
_DIGIT_RULERS = "1234567890", "0123456789"


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind


def stated_numbers(text: str) -> list[int]:
    """The one or two numbers of a header such as '15x10', '15 10 0' or 'width: 15'."""
    text = " ".join(text.split())
    if _SIZE.fullmatch(text) or _SIDE.fullmatch(text):
        numbers = [int(number) for number in re.findall("[0-9]{1,3}", text)[:2]]
        return numbers[::-1] if _tells_height(text) else numbers
    return []


def _tells_height(text: str) -> bool:
    return text.lstrip().lower().startswith(("height", "rows"))


def stated_size(texts: Iterable[str]) -> Size | None:
    """The size from headers that give both sides, or one side each."""
    stated = [stated_numbers(text) for text in sorted(texts, key=_tells_height)]
    both = next((numbers for numbers in stated if len(numbers) == 2), None)
    return as_size(both or [number for numbers in stated for number in numbers])


def as_size(numbers: list[int]) -> Size | None:
    return (numbers[-2], numbers[-1]) if len(numbers) > 1 else None


def as_title(text: str) -> str | None:
    title = text.strip(" \t#/;=-*[]:")
    return title if 0 < len(title) <= _TITLE_CHARACTERS else None


def ruler_labels(text: str) -> list[str]:
    """The labels of a line such as 'A B C', 'ABC' or '0123456789012'."""
    words = re.sub(f"[{UPRIGHTS}]", " ", text).split()
    if len(words) >= FEWEST_LABELS and label_run(words) == len(words):
        return words
    packed = list("".join(words))
    is_digits = any((digits * 7).startswith("".join(packed)) for digits in _DIGIT_RULERS)
    is_ruler = len(packed) >= FEWEST_LABELS and (is_digits or label_run(packed) == len(packed))
    return packed if is_ruler else []


def classify(texts: list[str]) -> list[Line]:
    written = [text for text in texts if text.strip()]
    # In a narrow map of digits, every row looks like a size.
    has_headers = not all(re.fullmatch(r"\s*[0-9](\s*[0-9]){0,2}\s*", text) for text in written)
    first_ruler = next((at for at, text in enumerate(texts) if ruler_labels(text)), len(texts))
    tally = Counter("".join("".join(written).split()))
    glyphs = {glyph for glyph, _ in tally.most_common(2)} | {*UPRIGHTS}
    glyphs |= {glyph for glyph in tally if usual_meaning(glyph) and glyph != "i"}

    def kind(index: int) -> Kind:
        text = texts[index]
        if not text.strip():
            return "blank"
        if ruler_labels(text):
            return "ruler"
        # Under column labels, a lone number is a row of spaces with its label.
        if (
            has_headers
            and stated_numbers(text)
            and not (index > first_ruler and text.strip().isdigit())
        ):
            return "size"
        beside = [*texts[max(index - 1, 0) : index], *texts[index + 1 : index + 2]]
        return "prose" if _is_prose(text, glyphs, beside) else "row"

    return _with_rules([Line(index + 1, text, kind(index)) for index, text in enumerate(texts)])


def _is_prose(text: str, glyphs: set[str], beside: list[str]) -> bool:
    label = _ROW_LABEL.match(text)
    words = text[label.end() if label else 0 :].split()
    drawn = "".join(words)
    letters = {glyph for glyph in drawn if glyph.isalpha()}
    usual = sum(usual_meaning(word) is not None for word in words)
    is_in_step = len(words) > 3 and any(len(text.split()) == len(other.split()) for other in beside)
    if len(letters) < 2 or usual == len(words) or (is_in_step and usual * 2 > len(words)):
        return False
    has_word = any(len({*word}) > 2 for word in re.findall(r"[^\W\d_]{3,}", text))
    if any(len(other) == len(text) for other in beside):
        # As long as its neighbour, it is a row unless it clearly reads as words.
        signs = sum(glyph in glyphs and not glyph.isalnum() for glyph in drawn)
        is_wordy = has_word and len({*drawn} - glyphs) > 2 and _share(drawn, glyphs) < 0.5
        return is_wordy and (signs < 2 or " " in text.strip())
    return (has_word and len(letters - glyphs) > 3) or _share(drawn, glyphs) < 0.6


def _share(drawn: str, glyphs: set[str]) -> float:
    return sum(glyph in glyphs for glyph in drawn) / len(drawn)


def _with_rules(lines: list[Line]) -> list[Line]:
    """Marks the level lines of boxes and dividers. A row of dashes may be water instead."""
    rows = [line.text for line in lines if line.kind == "row"]
    plain = [text for text in rows if not _RULE.fullmatch(text)]
    in_plain = {*"".join(plain)}
    upright = re.compile(f"[{UPRIGHTS}]")
    is_boxed = sum(bool(upright.search(text)) for text in rows) * 2 >= len(rows)

    def is_rule(text: str) -> bool:
        strokes = {*text} - {*UPRIGHTS, " "}
        if not strokes or not _RULE.fullmatch(text):
            return False
        if _LEVEL_STROKE.search(text) or (is_boxed and not upright.search(text)):
            return True
        return len(plain) > 1 and not strokes & in_plain and len(in_plain - {" "}) > 1

    return [
        line._replace(kind="rule") if line.kind == "row" and is_rule(line.text) else line
        for line in lines
    ]
