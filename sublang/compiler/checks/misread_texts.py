"""Texts that were read as Windows-1252, although their language is saved in another code page."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import say
from sublang.compiler.checks.registry import finds
from sublang.compiler.resolve.scenario import Resolved
from sublang.compiler.syntax.decoding import GUESSED_ENCODING, SAVE_AS_UTF8, UNREADABLE_FILE
from sublang.compiler.syntax.tree import walk
from sublang.rules.model.vocabulary import TEXTS

_LANGUAGES_BY_PAGE = {
    1250: "bs cs hr hu pl ro sk sl",
    1251: "be bg kk ky mk mn ru sr tt uk",
    1253: "el",
    1254: "az tr",
    1255: "he",
    1256: "ar fa ur",
    1257: "et lt lv",
    1258: "vi",
    874: "th",
    932: "ja",
    936: "zh",
    949: "ko",
}
_PAGES = {tag: page for page, tags in _LANGUAGES_BY_PAGE.items() for tag in tags.split()}


@finds(UNREADABLE_FILE)
def _misread_texts(resolved: Resolved) -> Iterator[Diagnostic]:
    for layer in resolved.origins.layers:
        if not any(each.check == GUESSED_ENCODING.name for each in layer.diagnostics):
            continue
        for statement in walk(layer.tree.statements):
            if statement.keyword.word not in (*TEXTS, "author") or not statement.values:
                continue
            language = statement.values[0].word or resolved.scenario.language
            page = _PAGES.get(language.partition("-")[0])
            if page and any(_differs(value.text, page) for value in statement.values):
                message = say(
                    "this file is not UTF-8, and Windows-1252 cannot be right for a text in "
                    "'{language}'",
                    language=language,
                )
                yield UNREADABLE_FILE.at(statement.extent, message, SAVE_AS_UTF8)
                break


def _differs(text: str, page: int) -> bool:
    """Whether the bytes of the text mean something else in that code page."""
    try:
        return text.encode("cp1252").decode(f"cp{page}", "replace") != text
    except UnicodeEncodeError:  # It was not read from those bytes, but typed in the studio since.
        return False
