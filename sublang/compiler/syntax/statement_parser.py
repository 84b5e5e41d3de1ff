"""One statement, parsed by Lark with the rule of its block."""

from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput

from sublang.compiler.syntax.grammar import lark_parser, terminal
from sublang.compiler.syntax.lines import LONGEST_CACHED
from sublang.compiler.syntax.tree import Statement

END, BLOCK = "$END", "{"
# Python's regexes take these for i, k and s where case is ignored. No keyword is spelt with them.
_LOOKALIKES = str.maketrans("\u0130\u0131\u212a\u017f", "????")
_LOOKING_AHEAD = {"CELL", "TARGET"}
_MORE = "_"  # A word that is no keyword, name or number.
# Lark finds what it accepts by trying each terminal. The rules of a line have few stacks of states.
_ACCEPTED: dict[tuple[object, ...], dict[str, str]] = {}


class Piece(NamedTuple):
    """A token of Lark's, as a run of a statement's values. Its keyword is at -1."""

    terminal: str  # Empty for a keyword.
    first: int
    last: int


def has_block(statement: Statement) -> bool:
    return statement.body is not None or statement.grid is not None


def _words(statement: Statement) -> str:
    """The statement with one space between words. The rule `line` has read the inside of texts."""
    values = [value.text if value.word else '""' for value in statement.values]
    text = " ".join([statement.keyword.text, *values])
    return text if text.isascii() else text.translate(_LOOKALIKES)


def _keyword(lark: Lark, name: str) -> str:
    """The keyword or the brace that a terminal stands for, or else nothing."""
    pattern = lark.get_terminal(name).pattern
    return pattern.value if pattern.type == "str" else ""


def _piece(lark: Lark, token: Token, first: int) -> Piece:
    return Piece("" if _keyword(lark, token.type) else token.type, first, first + token.count(" "))


def _parse(start: str, words: str, block: bool) -> tuple[Piece, ...] | None:
    lark = lark_parser(start)
    try:
        tree = lark.parse(words + " {}" * block, start)
    except UnexpectedInput:
        return None
    pieces: list[Piece] = []
    for token in tree.scan_values(lambda leaf: leaf not in ("{", "}")):
        pieces.append(_piece(lark, token, pieces[-1].last + 1 if pieces else -1))
    return tuple(pieces[1:])


_parse_cached = lru_cache(maxsize=4096)(_parse)


def parse_statement(start: str, statement: Statement) -> tuple[Piece, ...] | None:
    """The leaves of Lark's tree after the keyword, or None if the rule refuses the statement.

    Its block counts as empty, since each line in there is parsed by itself.
    """
    words = _words(statement)
    parse = _parse_cached if len(words) <= LONGEST_CACHED else _parse
    return parse(start, words, has_block(statement))


def is_statement_of(start: str, words: str) -> bool:
    """Whether the rule takes these words, which have single spaces between them and no block."""
    return _parse(start, words, False) is not None


class StepwiseParser:
    """Lark's interactive parser on a statement that is wrong, or still being typed."""

    def __init__(self, start: str, statement: Statement) -> None:
        self.text = f"{_words(statement)} {_MORE}"
        self.words = self.text.split(" ")
        self.offsets = [0, *accumulate(len(word) + 1 for word in self.words)]
        self.lark = lark_parser(start)
        self.parser: Any = self.lark.parse_interactive(self.text, start)
        self.index = -1  # Of the next value.
        self.count = len(statement.values)

    def next_piece(self) -> Piece | None:
        """The next token that Lark takes; None at the end, or at a word that does not fit."""
        if self.index >= self.count:
            return None
        token = self._lex() or self._word_alone()
        if token is None:
            return None
        self.parser.feed_token(token)
        piece = _piece(self.lark, token, self.index)
        self.index = piece.last + 1
        return piece

    def _lex(self) -> Token | None:
        lexer = self.parser.lexer_thread
        lexer.state.line_ctr.char_pos = self.offsets[self.index + 1]
        try:
            token: Token = next(lexer.lex(self.parser.parser_state))
        except UnexpectedInput:
            return None
        is_whole = self.text[token.end_pos or 0] == " "  # Not the `yes` of `yess`.
        return token if is_whole and token.type in self._accepted().values() else None

    def _word_alone(self) -> Token | None:
        """A token that was refused only for the word after it, which is then the one to blame."""
        word, names = self.words[self.index + 1], self.accepts() & _LOOKING_AHEAD
        return next((Token(n, word) for n in sorted(names) if terminal(n).fullmatch(word)), None)

    def _accepted(self) -> dict[str, str]:
        """Lark's names for the terminals that may come next, by their keyword if they have one."""
        key = (self.lark, *self.parser.parser_state.state_stack)
        if key not in _ACCEPTED:
            names = self.parser.accepts()
            _ACCEPTED[key] = {(n != END and _keyword(self.lark, n)) or n: n for n in names}
        return _ACCEPTED[key]

    def accepts(self) -> set[str]:
        """What may come next: keywords, the names of other terminals, BLOCK and END."""
        return set(self._accepted())

    def pass_over(self, meant: str, index: int) -> None:
        """Goes on at a later value, as if the words up to it had been this keyword or terminal."""
        self.parser.feed_token(Token(self._accepted()[meant], ""))
        self.index = index
