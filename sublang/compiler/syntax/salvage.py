"""Lines that the grammar refuses: what went wrong in a designer's words, and what can be saved.

A slip with one right answer is mended in place, with every column kept, and the line then counts
as if it had been right.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Location, replacement, span
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.syntax.grammar import terminal
from sublang.compiler.syntax.lines import Ending, Line, Phrase, read_line, word_value
from sublang.compiler.syntax.slips import (
    ANY_QUOTE,
    CURLY_QUOTES,
    DRAWING,
    HASH_COMMENT,
    INVALID_SYNTAX,
    QUOTE_IN_TEXT,
    STRAY_SEPARATOR,
    UNCLOSED_TEXT,
    crowded_brace,
    curly_triple_quotes,
    hash_comment,
    loose_row,
)
from sublang.compiler.syntax.tree import Value

_MOST_SLIPS = 8
_TRIPLE_AT_END = re.compile(rf"[{ANY_QUOTE}]{{3}}\s*$")
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_SEPARATOR = re.compile(r"[=:]+")
_CELL_BEFORE = re.compile(r"[\s,]([A-Za-z]{1,2}[0-9]{1,2})\s*+$")
_CELL_AFTER = re.compile(r"\s*+([A-Za-z]{1,2}[0-9]{1,2})\b")
_MORE_VALUES = re.compile(r"#(?:[0-9]|[#\s,]*+[A-Za-z]{1,2}[0-9]{1,2}\b)")
_ONLY_CELLS = re.compile(r"(?:[#\s,.]++[A-Za-z]{1,2}[0-9]{1,2})++\s*+")
_REMARK_AFTER_GRID = re.compile(r"\s*+(?i:grid)\s*+\{\s*+(?=#.*[^\W\dxXoO]{2})")
_CLOSING_QUOTES = {"„": '“”"', "«": '»"', "»": '«"'}


class Salvage(NamedTuple):
    line: Line
    diagnostics: list[Diagnostic]
    broken: bool = False
    surplus_closers: int = 0  # Braces on this line that close blocks opened before it.


class _Slip(NamedTuple):
    diagnostic: Diagnostic
    mended: str | None = None


def salvage(path: str, number: int, text: str) -> Salvage:
    found: list[Diagnostic] = []
    for _ in range(_MOST_SLIPS):
        line = read_line(text)
        if isinstance(line, Line):
            return Salvage(line, found)
        slip = _Examiner(path, number, text).name_slip(line)
        found.append(slip.diagnostic)
        if slip.mended is None:
            break
        text = slip.mended
    line, surplus_closers = _remains(text)
    return Salvage(line, found, True, surplus_closers)


class _Examiner:
    def __init__(self, path: str, number: int, text: str) -> None:
        self.path, self.number, self.text = path, number, text

    def at(self, start: int, end: int) -> Location:
        return span(self.path, self.number, start + 1, end - start)

    def name_slip(self, offset: int) -> _Slip:
        character = self.text[offset : offset + 1]
        if character == "#":
            return self.hash(offset)
        if opening := _REMARK_AFTER_GRID.match(self.text):  # The grammar took it for a row.
            return self.hash(opening.end())
        if character == '"':
            return self.straight_quote(offset)
        if character and character in ANY_QUOTE:
            return self.curly_quote(offset)
        word = re.compile(rf"[^\s,{{}}{ANY_QUOTE}]*").match(self.text, offset)
        if word and (separator := _SEPARATOR.search(self.text, offset, word.end())):
            return self.separator(*separator.span())
        return self.brace(offset)

    def hash(self, start: int) -> _Slip:
        if re.fullmatch(DRAWING, self.text.partition("//")[0]):
            return _Slip(loose_row(self.at(start, start + 1)))
        if self.text[:start].strip() and (colour := _COLOUR.match(self.text, start)):
            message = say("{word} could be a colour or a comment", word=quote(colour[0]))
            help = say("put a colour in quotes; start a comment with //")
            return _Slip(HASH_COMMENT.at(self.at(*colour.span()), message, help))
        mended = self.text[:start]
        # In `island C2 # C5` the # may stand for an island, and in `heat #2` for "number".
        values = _MORE_VALUES.match if mended.strip() else _ONLY_CELLS.fullmatch
        diagnostic = hash_comment(self.at(start, start + 1), certain=not values(self.text, start))
        if mended.count("{") > mended.count("}") and self.text.rstrip().endswith("}"):
            # A comment would swallow the brace, so there is no one right answer.
            help = say("move the comment past the }, and start it with //")
            return _Slip(replace(diagnostic, help=help, _fix=None))
        return _Slip(diagnostic, mended)

    def separator(self, start: int, end: int) -> _Slip:
        text = self.text
        if text.startswith("//", end) and text[start - 1 : start].isalpha():
            message = say("// starts a comment, even in the middle of a web address")
            location = self.at(end, end + 2)
            return _Slip(INVALID_SYNTAX.at(location, message, say("put the address in quotes")))
        if corners := self.corners_around(start, end):
            return corners
        before, after = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
        gap = " " if before and after < len(text) else ""
        edited, mark = self.at(before or start, after), quote(text[start:end])
        diagnostic = STRAY_SEPARATOR.at(
            self.at(start, end),
            say("there is no need for {mark} here", mark=mark),
            say("a statement is a keyword and its values, with spaces between"),
            fix=replacement(edited, gap, say("Remove {mark}", mark=mark), certain=bool(before)),
        )
        return _Slip(diagnostic, text[:start] + " " * (end - start) + text[end:])

    def corners_around(self, start: int, end: int) -> _Slip | None:
        """The slip of `E5 : F6`, a rectangle in a spreadsheet: dropping the colon loses cells."""
        text = self.text
        first, last = _CELL_BEFORE.search(text, 0, start), _CELL_AFTER.match(text, end)
        if not (first and last and text[: first.start()].strip()):
            return None
        message = say("{mark} cannot stand between two cells", mark=quote(text[start:end]))
        help = say(
            "write {a}..{b} for a rectangle, or {a} {b} for just these", a=first[1], b=last[1]
        )
        return _Slip(STRAY_SEPARATOR.at(self.at(start, end), message, help))

    def straight_quote(self, start: int) -> _Slip:
        text = self.text
        if _TRIPLE_AT_END.match(text, start) and not text.startswith('"""', start):
            return self.curly_quote(start)
        if text.startswith('"""', start) or not text[:start].strip():
            return self.brace(start)
        second = text.find('"', start + 1)
        if second < 0:
            if text.rstrip(" }{\t")[-1] in ANY_QUOTE[1:]:
                return self.curly_quote(start)
            return self.unclosed(start)
        if text.startswith("#", second + 1):
            return self.hash(second + 1)
        if text.count('"', start) == 2 and text[second + 1 : second + 2] not in ("", " "):
            location = self.at(second + 1, second + 2)
            message = say("{mark} follows the closing quote", mark=quote(text[second + 1]))
            return _Slip(INVALID_SYNTAX.at(location, message, say("remove it, or move it inside")))
        message = say("this quote ends the text too early")
        help = say('inside a text use “ ” or « », or put the text on its own lines between """')
        return _Slip(QUOTE_IN_TEXT.at(self.at(second, second + 1), message, help))

    def unclosed(self, start: int) -> _Slip:
        location = self.at(start, len(self.text.rstrip()))
        help = say('end it with " on this line; text of several lines goes between """ and """')
        return _Slip(UNCLOSED_TEXT.at(location, say("this text is never closed"), help))

    def curly_quote(self, start: int) -> _Slip:
        text = self.text
        if _TRIPLE_AT_END.match(text, start):
            return _Slip(curly_triple_quotes(self.at(start, start + 3)), text[:start] + '"""')
        end = self.closing_quote(start)
        if end is None:
            return self.unclosed(start)
        inner = text[start + 1 : end]
        location = self.at(start, end + 1)
        # French sets a space inside guillemets, which is no part of the text.
        content = inner.strip() if text[start] in "«»" else inner
        meant = f'"{content}"'
        is_clear = '"' not in inner and not text.startswith('"', end + 1)
        fix = replacement(location, meant, say("Use straight quotes")) if is_clear else None
        diagnostic = CURLY_QUOTES.at(
            location,
            say("text goes between straight quotes, not {a} and {b}", a=text[start], b=text[end]),
            say('write "like this"; a plain text editor will leave the quotes alone'),
            fix=fix,
        )
        return _Slip(diagnostic, f'{text[:start]}"{inner}"{text[end + 1 :]}' if fix else None)

    def closing_quote(self, start: int) -> int | None:
        """The partner of a typographic quote, past any pairs nested inside."""
        opening = self.text[start]
        closing = _CLOSING_QUOTES.get(opening, '”"')
        depth = 0
        for mark in re.compile(f"[{opening}{closing}]").finditer(self.text, start + 1):
            if mark[0] not in closing:
                depth += 1
            elif depth and mark[0] != '"':
                depth -= 1
            else:
                return mark.start()
        last = max(self.text.rfind(mark) for mark in ANY_QUOTE)
        return last if last > start else None

    def brace(self, offset: int) -> _Slip:
        text = self.text
        before, character = text[:offset].strip(), text[offset : offset + 1]
        if before.endswith('"""'):
            message = say('""" must end its line')
            help = say('start the text on the next line, or use "')
        elif not before and character == "{":
            message = say("{ cannot start a line")
            help = say("move it to the end of the line above")
        elif not before:
            message = say("this line has no keyword")
            help = say("start it with one, such as 'title'")
        elif character == "}":
            return _Slip(crowded_brace(self.at(offset, offset + 1)))
        elif before.endswith("}"):
            message = say("nothing may follow } on its line")
            help = say("move this to the next line")
        elif "{" in text[:offset]:
            offset = text.rindex("{", 0, offset)
            message = say("a block that starts after { on the same line must close on it too")
            help = say("end the line after {, or close the block with }")
        else:
            message = say("{mark} makes no sense here", mark=quote(character))
            help = say("a statement is a keyword and its values, with spaces between")
        return _Slip(INVALID_SYNTAX.at(self.at(offset, offset + 1), message, help))


def _remains(text: str) -> tuple[Line, int]:
    """A broken line's leading words, and what it opens or closes, so that blocks stay whole."""
    values: list[Value] = []
    offset = len(text) - len(text.lstrip("} \t"))
    while word := terminal("WORD").match(text, offset):
        values.append(word_value(word[0], offset + 1))
        gap = terminal("_GAP").match(text, word.end())
        offset = gap.end() if gap else word.end()
    code = re.sub(r'"[^"]*"|(?<=[A-Za-z])://', "", text).partition("//")[0]
    opened = code.count("{") - code.count("}")
    reopens = opened >= 0 and code.lstrip().startswith("}") and code.rstrip().endswith("{")
    ending: Ending = "plain"
    if text.count('"""') == 1 and values:
        ending = "text"
    elif opened > 0 or reopens:
        ending = "grid" if values and values[0].word == "grid" else "block"
    keyword = values[0] if values else Value("", "", offset + 1, offset + 1)
    phrase = Phrase(keyword, tuple(values[1:]), ending) if values or ending != "plain" else None
    return Line(phrase), 1 if reopens else max(-opened, 0)
