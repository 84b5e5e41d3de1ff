"""Texts that are legal, but will not read as their writer thinks."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.marks import MARKS_ON_A_LETTER, without_surplus_marks
from sublang.base.text.messages import say
from sublang.base.text.phrases import describe_character, printable, quote
from sublang.compiler.language.layer import Place
from sublang.compiler.syntax.tree import Statement

EMPTY_TEXT = declare(
    "empty-text",
    "warning",
    say("A title, a briefing or a note has no words."),
    why=say("Players would see a gap."),
    bad='title ""',
    good='title "Fog"',
)
HIDDEN_CHARACTER = declare(
    "hidden-character",
    "warning",
    say("A text holds a control character, a change of direction or a heap of accents."),
    why=say("The text may then show differently to players than to whoever reviews the file."),
    bad='title "Fog\u2066"',
    good='title "Fog"',
)
DOUBTFUL_LANGUAGE = declare(
    "doubtful-language",
    "warning",
    say("A word before a text counts as its language, but looks like its first word."),
    why=say("Any two or three letters before the quotes are a language code."),
    bad='title The "Reef"',
    good='title "The Reef"',
)

_ARTICLES = ("the", "le", "les", "un", "une", "der", "die", "das", "ein")
_FAMILIAR = ("en", "fr", "de")


def odd_texts(statement: Statement, *, is_for_players: bool) -> Iterator[Diagnostic]:
    for value in (each for each in statement.values if each.quoted):
        text = value.text.replace("\n", " ").replace("\t", " ")
        if is_for_players and not text.strip():
            help = say("write something between the quotes, or remove the line")
            yield EMPTY_TEXT.at(statement.locate(value, value), say("this text is empty"), help)
        elif printable(text) != text:
            hidden = next(each for each in text if printable(each) != each)
            message = say("this text holds {character}", character=describe_character(hidden))
            help = say("delete this invisible character")
            yield HIDDEN_CHARACTER.at(statement.locate(value, value), message, help)
        elif not text.isascii() and without_surplus_marks(text) != text:
            message = say("a letter of this text has more than {limit} accents")
            message = message.fill(limit=MARKS_ON_A_LETTER)
            help = say("remove them; a PNG or a PDF leaves the rest out")
            yield HIDDEN_CHARACTER.at(statement.locate(value, value), message, help)


def doubtful_language(tag: Place) -> Iterator[Diagnostic]:
    written = tag.first.text
    is_capitalised = written.isalpha() and written.istitle() and tag.word not in _FAMILIAR
    if is_capitalised or tag.word in _ARTICLES:
        message = say("{word} is taken for the language of this text", word=quote(written))
        help = say("move it inside the quotes; a language is a code such as fr or pt-BR")
        yield DOUBTFUL_LANGUAGE.at(tag.location, message, help)
