"""Text to tree. Parsing never fails: it returns what could be read, and diagnostics."""

import re
from unicodedata import normalize

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, span
from sublang.base.text.messages import say
from sublang.compiler.syntax.decoding import BOM, split_lines
from sublang.compiler.syntax.grammar import terminal
from sublang.compiler.syntax.grids import read_grid
from sublang.compiler.syntax.lines import Line, Phrase, read_line, word_value
from sublang.compiler.syntax.nesting import Item, missing_opening, nest, too_deep
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.slips import (
    ANY_QUOTE,
    DRAWING,
    INVALID_SYNTAX,
    UNCLOSED_TEXT,
    crowded_brace,
    curly_triple_quotes,
    loose_row,
)
from sublang.compiler.syntax.tree import Row, Statement, Tree, Value

_PLAIN_ROW = re.compile(r" *+([0-9A-Z.# ]++)(?<! )")  # As `fmt` writes them: nothing to trim.
_LOOSE_ROW_START = re.compile(r"[\s0-9]*+(?:[.~#]|[xXoO][\s.~#]|[Aa]\s*+[Bb]\s*+[Cc])")
# Compiled only once they are needed, which for most files is never.
# A row is one run of glyphs or single glyphs apart; a word and then a value is a statement.
_STATEMENT_START = r"(?![xXoO]+\s)[a-z][a-z-]{2,}\s+\w[\w-]"
_TEXT_END = rf"\s*+([{ANY_QUOTE}]{{3}})\s*+(//.*|}}\s*)?"
_LETTERS = r"\s*+[Aa][A-Za-z\s]++"
_SOLID = r"[\s0-9]*+[#xX][#xX\s]*+"
_SECOND_OPENING = r'[^{}"]++\{\s*+([A-Za-z-]++)[^{}"]*+\{\s*+'
_COUNTED = {
    "define": (limits.SYSTEMS, say("this file has more than {limit:,} systems")),
    "marker": (limits.MARKERS, say("this file has more than {limit:,} markers")),
    "system": (limits.SYSTEM_BLOCKS, say("this file has more than {limit:,} 'system' blocks")),
}
_LONGEST_SPILL = 30
_END_OF_FILE_MARK = "\x1a"


def parse(path: str, text: str) -> Tree:
    lines = split_lines(text.removeprefix(BOM).removesuffix(_END_OF_FILE_MARK))
    try:
        _refuse_oversized(path, lines, len(text))
        reader = _Reader(path, lines)
        statements, uncertain = nest(path, reader.read(), reader.found)
    except SublangError as refusal:
        return Tree(path, lines, [], {}, refusal.diagnostics, True)
    return Tree(path, lines, statements, reader.comments, reader.found, reader.partial or uncertain)


def _refuse_oversized(path: str, lines: list[str], characters: int) -> None:
    if len(lines) - (not lines[-1]) > limits.LINES:
        message = say("this file has more than {limit:,} lines", limit=limits.LINES)
        raise SublangError([LIMIT_EXCEEDED.at(span(path, limits.LINES + 1), message)])
    if characters <= 2 * limits.VALUES:
        return
    # Counted ahead of the parser, which would take seconds to get as far.
    code = "\n".join(lines)
    no_values = r'"""(?s:.*?)(?:"""|\Z)|//[^\n]*+|\b(?i:grid)\s*+\{[^{}]*+'
    code = re.sub(rf'("(?!"")[^"\n]*+")|{no_values}', lambda hit: " t " if hit[1] else "\n", code)
    words = len(re.findall(r'[^\s,{}"]+|"', code))
    keywords = len(re.findall(r"(?:^|(?<=\{))[^\S\n]*+[^\s,{}]", code, re.MULTILINE))
    if words - keywords > limits.VALUES or keywords > limits.VALUES:
        help = say("a grid or a rectangle such as A1..F6 says the same in fewer")
        message = say("this file has more than {limit:,} values", limit=limits.VALUES)
        raise SublangError([LIMIT_EXCEEDED.at(span(path), message, help)])


class _Reader:
    def __init__(self, path: str, lines: list[str]) -> None:
        self.path = path
        self.lines = lines
        self.number = 0  # The last line read, from 1.
        self.items: list[Item] = []
        self.comments: dict[int, int] = {}
        self.found: list[Diagnostic] = []
        self.partial = False
        self.definitions: dict[str, list[Statement]] = {}

    def read(self) -> list[Item]:
        while self.number < len(self.lines):
            text = self.lines[self.number]
            if _LOOSE_ROW_START.match(text) and self.skip_loose_rows():
                continue
            self.number += 1
            if text.count("{") > limits.BLOCK_DEPTH:
                self.refuse_deep_line(text)
            line = read_line(text)
            if isinstance(line, Line):
                self.add(line)
            else:
                self.add_refused(text)
        return self.items

    def add(self, line: Line, *, broken: bool = False) -> None:
        if line.comment_at:
            self.comments[self.number] = line.comment_at
        if line.closes_at:
            self.items.append(Item(self.number, line.closes_at - 1, None))
        if not (phrase := line.phrase):
            return
        statement = self.statement(phrase)
        statement.broken = broken
        ending = phrase.ending if not phrase.closed_at else None
        if ending == "plain" and phrase.keyword.word == "grid" and not phrase.values:
            self.found.append(missing_opening(statement))
            self.number += self.next_line().strip() == "{"
            ending = "grid"
        if phrase.ending == "block" and phrase.keyword.word in _COUNTED:
            self.count_definition(statement)
        opens = ending in ("block", "grid")
        self.items.append(Item(self.number, phrase.keyword.column, statement, opens))
        if ending == "grid":
            self.read_rows(statement)
        elif ending == "text":
            self.read_long_text(statement)

    def refuse_deep_line(self, text: str) -> None:
        """Refuses a line with too many braces, before Lark spends time on it."""
        code = re.sub(r'"[^"]*+"', "", text).partition("//")[0]
        if code.count("{") > limits.BLOCK_DEPTH:
            raise too_deep(
                Statement(self.path, self.number, word_value("{", text.find("{") + 1), ())
            )

    def count_definition(self, statement: Statement) -> None:
        """Counts systems and markers, and refuses far too many. The exact count needs layers."""
        limit, message = _COUNTED[statement.keyword.word]
        seen = self.definitions.setdefault(statement.keyword.word, [])
        seen.append(statement)
        if len(seen) > 4 * limit:
            raise SublangError([LIMIT_EXCEEDED.at(seen[limit].locate(), message.fill(limit=limit))])

    def skip_loose_rows(self) -> bool:
        """Skips a drawing that has no `grid {` as one mistake, and says whether there was one."""
        start = self.number
        self.number += bool(re.fullmatch(_LETTERS, self.next_line()))
        first_row = self.number
        while "{" not in (row := self.next_line().partition("//")[0]) and "}" not in row:
            is_solid = self.number > first_row and re.fullmatch(_SOLID, row)
            if not (is_solid or re.fullmatch(DRAWING, row)):
                break
            self.number += 1
        if self.number == first_row:
            self.number = start
            return False
        text = self.lines[start]
        column = len(text) - len(text.lstrip()) + 1
        above = self.items[-1].statement if self.items and self.items[-1].opens else None
        if above and above.keyword.word != "map" and not above.broken:
            message = say("the rows of a map stand in a block that starts with just 'grid {'")
            self.found.append(INVALID_SYNTAX.at(above.locate(), message, say("write: grid {")))
            above.broken = True
        elif not (above and above.broken):
            self.found.append(loose_row(span(self.path, start + 1, column, len(text.strip()))))
        self.add_broken(start + 1, word_value("grid", column))
        return True

    def add_broken(self, line: int, keyword: Value, *, opens: bool = False) -> Statement:
        """Adds a broken statement for what an error covers, so that nothing seems missing."""
        statement = Statement(self.path, line, keyword, ())
        statement.broken, statement.body = True, [] if opens else None
        self.items.append(Item(line, keyword.column, statement, opens))
        return statement

    def skip_spilled_text(self) -> None:
        """Skips the further lines of a one-line text that runs on, which are the same mistake."""
        for number in range(self.number, min(self.number + _LONGEST_SPILL, len(self.lines))):
            line = self.lines[number].rstrip()
            if '"' in line or line.endswith(("{", "}")):
                if line.count('"') == 1 and line.endswith('"'):
                    self.number = number + 1
                return

    def next_line(self) -> str:
        return self.lines[self.number] if self.number < len(self.lines) else ""

    def add_refused(self, text: str) -> None:
        from sublang.compiler.syntax.salvage import salvage

        saved = salvage(self.path, self.number, text)
        self.found += saved.diagnostics
        indent = len(text) - len(text.lstrip())
        above = self.items[-1] if self.items else None
        if text.strip() == "{" and above and above.statement and not above.statement.closer:
            above.statement.body = []
            self.items[-1] = above._replace(opens=True)
            return
        closers = [Item(self.number, indent + 1, None)] * min(saved.surplus_closers, 2)
        closes_first = text.startswith("}", indent)
        if closes_first:
            self.items += closers
        self.add(saved.line, broken=saved.broken)
        if not closes_first:
            self.items += closers
        if saved.diagnostics[-1].check == UNCLOSED_TEXT.name:
            self.skip_spilled_text()
        elif saved.broken and (inner := re.fullmatch(_SECOND_OPENING, text)):
            keyword = word_value(inner[1], inner.start(1) + 1)
            statement = self.add_broken(self.number, keyword, opens=True)
            if keyword.word == "grid":
                self.read_rows(statement)

    def statement(self, phrase: Phrase, depth: int = 0) -> Statement:
        statement = Statement(self.path, self.number, phrase.keyword, phrase.values)
        if depth > limits.BLOCK_DEPTH:
            raise too_deep(statement)
        inner = phrase.inner
        if phrase.ending == "block":
            statement.body = [self.statement(inner, depth + 1)] if isinstance(inner, Phrase) else []
        if phrase.closed_at:
            statement.closer = (self.number, phrase.closed_at)
            if phrase.ending == "grid":
                drawn = [inner] if isinstance(inner, Value) else []
                rows = [Row(self.number, row.column, row.text.rstrip()) for row in drawn]
                statement.grid = read_grid(statement, rows, self.found)
        return statement

    def read_rows(self, statement: Statement) -> None:
        """Reads up to the line that closes the grid, or the first that is plainly no row."""
        rows = []
        is_row = terminal("ROW").fullmatch
        while self.number < len(self.lines):
            if (plain := _PLAIN_ROW.fullmatch(self.lines[self.number])) and is_row(plain[1]):
                self.number += 1
                rows.append(Row(self.number, plain.start(1) + 1, plain[1]))
                continue
            code, slashes, _ = self.lines[self.number].partition("//")
            drawn = code.strip().strip(",").strip()
            ends_grid = False
            if drawn and not is_row(drawn):
                ends_grid = drawn.endswith("}") and bool(is_row(drawn[:-1]))
                has_stray_quote = '"' in drawn and "{" not in drawn and not drawn[0].isalpha()
                if drawn.startswith("}") or not (ends_grid or has_stray_quote):
                    break
            if drawn[:1].isalpha() and re.match(_STATEMENT_START, drawn):
                break
            self.number += 1
            if slashes:
                self.comments[self.number] = len(code) + 1
            if drawn:
                column = code.index(drawn) + 1
                rows.append(Row(self.number, column, drawn[:-1].rstrip() if ends_grid else drawn))
            if ends_grid:
                location = span(self.path, self.number, column + len(drawn) - 1, 1)
                self.found.append(crowded_brace(location))
                self.items.append(Item(self.number, location.column, None))
                break
        statement.body = []
        statement.grid = read_grid(statement, rows, self.found)

    def read_long_text(self, statement: Statement) -> None:
        start = self.number
        while self.number < len(self.lines):
            line = self.lines[self.number]
            if end := re.fullmatch(_TEXT_END, line):
                self.number += 1
                return self.close_text(statement, self.lines[start : self.number - 1], end)
            if line.partition('""" //')[0] != line or line.rstrip().endswith('"""'):
                if self.opens_text(line):
                    break
                self.number += 1
                return self.refuse_text_end(statement, line.rindex('"""'))
            self.number += 1
        return self.refuse_unclosed_text(statement, start)

    def opens_text(self, line: str) -> bool:
        read = read_line(line)
        phrase = read.phrase if isinstance(read, Line) else None
        return bool(phrase and len(phrase.values) <= 2 and ' """' in line)

    def close_text(self, statement: Statement, lines: list[str], end: re.Match[str]) -> None:
        statement.closer = (self.number, end.end(1) + 1)
        if end[1] != '"""':
            self.found.append(
                curly_triple_quotes(span(self.path, self.number, end.start(1) + 1, 3))
            )
        if end[2] and end[2].startswith("}"):
            self.refuse_text_end(statement, end.start(1))
            self.items.append(Item(self.number, end.start(2) + 1, None))
        elif end[2]:
            self.comments[self.number] = end.start(2) + 1
        if not statement.broken:
            lines = [line.rstrip() for line in lines]
            indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
            text = normalize("NFC", "\n".join(line[indent:] for line in lines).strip("\n"))
            *qualifiers, quotes = statement.values
            statement.values = (*qualifiers, quotes._replace(text=text))

    def refuse_text_end(self, statement: Statement, offset: int) -> None:
        if not statement.broken:
            location = span(self.path, self.number, offset + 1, 3)
            message = say('the closing """ needs a line of its own')
            self.found.append(INVALID_SYNTAX.at(location, message, say("move it down a line")))
        statement.broken = True

    def refuse_unclosed_text(self, statement: Statement, start: int) -> None:
        if not statement.broken:
            location = statement.locate(statement.values[-1])
            help = say('end it with a line that holds only """')
            self.found.append(UNCLOSED_TEXT.at(location, say("this text is never closed"), help))
        statement.broken = True
        # Where the text is indented, the statements after it can still be checked.
        indent = statement.keyword.column
        outside = (
            number for number in range(start, self.number) if self.lines[number][:indent].strip()
        )
        resume = next(outside, self.number)
        if any(line.strip() for line in self.lines[start:resume]):
            self.number = resume
        else:
            self.partial = True
