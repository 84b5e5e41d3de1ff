"""The message for a word that Lark has refused, or for a line that ends too soon.

Each function takes the words that it blames from the line. None decides whether a line is valid.
"""

import re

from sublang.base.diagnostics import replacement
from sublang.base.text.guesses import likely
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import (
    INVALID_VALUE,
    Arguments,
    Unreadable,
    cells_need_a_marker,
    guessed,
)
from sublang.compiler.language.expected import shown_words
from sublang.compiler.language.layer import Place
from sublang.compiler.syntax.grids import ELLIPSIS
from sublang.compiler.syntax.shapes import QUOTED, Shape
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.vocabulary import SUFFIX

_A_NAME, _A_TEXT = say("a name"), say("a text in quotes")
_NAMES = {
    "ID": say("an id"),
    "SYSTEM": say("the name of a system"),
    "UPGRADE": say("the name of an upgrade"),
    "MARKER": say("the name of a marker"),
    "TEAM": say("the name of a team"),
    "TRACK": say("the name of a track"),
    "DECK": say("the name of a deck"),
    "CHECK": say("the name of a check"),
}
_LISTED_NAMES = {"UPGRADE": say("the names of upgrades")}
_SAME = {"rounds": "turns", "round": "turns", "towards": "toward"}  # These can mean nothing else.
_ROW_FIRST = r"([0-9]{1,2})([A-Za-z]{1,2})"
_CORNERS = r"([A-Za-z]{1,2}[0-9]{1,2})(\.\.\.|…|[-–—:.])([A-Za-z]{1,2}[0-9]{1,2})"


def likeliest_part(shape: Shape, line: Arguments) -> Shape | None:
    """The item of a list, or the alternative that the next word looks like; None among keywords."""
    if shape.kind != "choice":
        return shape.parts[0]
    valued = [option for option in shape.parts if option.values]
    valued = valued or [option for option in shape.parts if option.kind == "repeated"]
    is_text = bool(line) and not line.next_word
    for option in valued[1:]:
        if is_text if option.values[0] in QUOTED else _starts_with_cell(line.next_word):
            return option
    return valued[0] if valued else None


def _starts_with_cell(word: str) -> bool:
    return parse_cell(word.partition("..")[0]) is not None


def explain(
    line: Arguments, part: Shape, others: tuple[str, ...], *, is_listed: bool
) -> Unreadable:
    """Why the next word is not this part. `others` are the keywords that could stand for it."""
    word = line.next_word
    match name := part.name if part.kind == "value" else "":
        case "LEAST" if word[:1].isalpha() and line.values[line.index - 1].word.isalpha():
            return line.not_a_mode()  # One may stand before the figures.
        case "N" | "LEAST" | "MOST" | "COUNT" | "PIPS":
            return not_one_of(line, others, or_number=True)
        case "CELL" | "CELLS":
            return _not_cells(line)
        case "SIZE" | "SECTOR_SIZE":
            return _not_a_size(line)
        case "COLUMN":
            place = line.word(say("a column letter"))
            message = say("{word} is no column letter", word=quote(place.first.text))
            return line.refuse(place, message)
        case "TAG":
            return line.not_a_language()
        case "MODE":
            return line.not_a_mode()
        case "MARKER" if ".." in word and _starts_with_cell(word):
            place = line.take()
            message = say("the name of a marker is needed here, not cells")
            return line.refuse(place, message, cells_need_a_marker(place.first.text[:16]))
        case "FILE" | "RULESET" if name == "FILE" or not word or "." in word:
            place = line.take(_A_TEXT)
            help = say('write "{name}.sonar"', name=place.first.text.removesuffix(SUFFIX)[:48])
            return line.refuse(place, say("a file is named in quotes"), help)
    if name in QUOTED:
        return unquoted_text(line)
    if part.words:
        return not_one_of(line, shown_words(part))
    place = line.word((_LISTED_NAMES if is_listed else _NAMES).get(name, _A_NAME))
    help = say("a name has the letters a-z, digits and inner hyphens; a 'title' can say anything")
    return line.refuse(place, say("{word} cannot be a name", word=quote(place.first.text)), help)


def not_one_of(line: Arguments, words: tuple[str, ...], *, or_number: bool = False) -> Unreadable:
    number = say("a number")
    any_of = say("one of {words}", words=listing([number, *words] if or_number else words))
    place = line.word(any_of if words else number)
    what = listing([say("a whole number"), *words] if or_number else words)
    message = say("{word} is not {what}", word=quote(place.first.text), what=what)
    if (same := _SAME.get(place.word, "")) in words:
        fix = replacement(place.location, same, say("Change to '{word}'", word=same))
        help = say("write '{word}'", word=same)
        return Unreadable(INVALID_VALUE.at(place.location, message, help, fix=fix))
    if guess := likely(place.word, words):
        return Unreadable(INVALID_VALUE.unknown(place.location, message, guess, words))
    return line.refuse(place, message)


def unquoted_text(line: Arguments) -> Unreadable:
    words = line.take(_A_TEXT)._replace(last=line.values[-1])
    line.index = len(line.values)
    help = say('put it between straight double quotes: "like this"')
    return line.refuse(words, say("text needs quotes"), help)


def _not_a_size(line: Arguments) -> Unreadable:
    words = [line.word(say("a size such as 15x15")).first]
    while len(words) < 3 and line.next_word:
        words.append(line.take().first)
    message = say("{word} is not a size", word=quote(" ".join(word.text for word in words)))
    help = say("write the columns, an x and the rows: 15x15")
    return line.refuse(line.place(words[0], words[-1]), message, help)


def _not_cells(line: Arguments) -> Unreadable:
    first = last = line.word(say("a cell such as C2")).first
    text = first.text
    while (word := line.next_word) and len(text) < 16 and _continues(text, word):
        last = line.take().first
        text += " " * word.isdigit() + last.text
    return _not_a_cell(line, line.place(first, last), text)


def _continues(text: str, following: str) -> bool:
    """Whether spaces have split one cell or rectangle: `E5 .. F6`, `C 2`."""
    if text.isalpha():
        return following.isdigit()
    return text.endswith(("..", "…")) or following.startswith(("..", "…"))


def _not_a_cell(line: Arguments, place: Place, text: str) -> Unreadable:
    location, word = place.location, quote(text)
    message: Message
    if match := re.fullmatch(_ROW_FIRST, text):
        meant = match[2].upper() + match[1]
        message = say("{word} is not a cell: the column letter comes first", word=word)
    elif match := re.fullmatch(_CORNERS, text):
        meant = f"{match[1]}..{match[3]}"
        message = say("{word} is not a rectangle: two dots stand between its corners", word=word)
        if match[2] == "…":
            fix = replacement(location, meant, say("Write two dots"))
            help = say("write {cells}", cells=meant)
            return Unreadable(ELLIPSIS.at(location, message, help, fix=fix))
    elif parse_cell(meant := text.replace(" ", "")):
        message = say("{word} is not a cell: it has no space inside", word=word)
    else:
        help = say("a cell is a column letter and a row number, as in C2; E5..F6 is a rectangle")
        return line.refuse(place, say("{word} is not a cell", word=word), help)
    return Unreadable(guessed(INVALID_VALUE, location, message, meant))
