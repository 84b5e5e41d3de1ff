"""Messages in another language, from its one gettext catalogue."""

import os
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sublang.base.text.messages import Message, filled, listing, say, say_in
from sublang.base.text.phrases import quote

FOLDER = os.path.join(os.path.dirname(__file__), "locales")
ENGLISH = "en"
_COUNTS_TRIED = 200  # Enough for any plural rule to name each of its forms.
_SIGNS = {
    ",": say_in("between thousands", ","),
    ".": say_in("before decimals", "."),
    "%": say_in("after a percentage", "%"),
}


@cache
def languages() -> tuple[str, ...]:
    names = (name.removesuffix(".po") for name in os.listdir(FOLDER) if name.endswith(".po"))
    return ENGLISH, *sorted(names)


def path_of(language: str) -> str:
    return os.path.join(FOLDER, f"{language}.po")


def language_of(tag: str) -> str | None:
    """Which of `languages()` serves a tag or a locale, such as 'de-CH' or 'fr_CA.UTF-8'."""
    wanted = re.split("[.@]", tag.strip().lower().replace("-", "_"))[0]
    offered = {each.lower(): each for each in languages()}
    return offered.get(wanted) or offered.get(wanted.partition("_")[0])


def not_spoken(tag: str) -> Message:
    message = say("sublang does not speak {tag}; choose {languages}")
    return message.fill(tag=quote(tag), languages=listing(languages()))


class Catalogue(NamedTuple):
    entries: dict[str, dict[str, list[str]]]  # By context and English sentence: its plural forms.
    form_for: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    """The translations of a language other than English; none if its file has a fault."""
    from gettext import c2py

    from sublang.base.text.po_files import report_fault, translated_entries

    found = translated_entries(path_of(language))
    entries: dict[str, dict[str, list[str]]] = {}
    for context, sentence, forms, _ in found:
        entries.setdefault(context, {})[sentence] = forms
    rule = re.search(r"\bplural=([^;\n]+)", entries.get("", {}).pop("", [""])[0])
    try:
        form_for = c2py(rule[1] if rule else "n != 1")
        last_form = max(map(form_for, range(_COUNTS_TRIED)))
    except (ValueError, ArithmeticError):
        header = next(entry for entry in found if not entry.sentence)
        report_fault(path_of(language), header.line, "the header's Plural-Forms has no valid rule")
        return Catalogue({}, int)
    for entry in (each for each in found if 1 < len(each.forms) <= last_form):
        report_fault(path_of(language), entry.line, "this entry lacks a plural form")
        return Catalogue({}, int)
    return Catalogue(entries, form_for)


def translations(message: str) -> dict[str, str]:
    """A message by language: in English, and in each language where it differs from that."""
    said = {language: translate(message, language) for language in languages()}
    return {each: text for each, text in said.items() if each == ENGLISH or text != message}


def translate(message: str, language: str) -> str:
    """A message in one of `languages()`. A mere `str` is a user's text, and stays as it is."""
    if language == ENGLISH or not isinstance(message, Message):
        return str(message)
    (entries, form_for), count = catalogue(language), message.values.get("n")
    sentence = message.plural if message.plural and count != 1 else message.sentence
    if forms := entries.get(message.context or "", {}).get(message.sentence):
        sentence = forms[form_for(count) if forms[1:] and isinstance(count, int) else 0]

    def show(value: object, form: str) -> str:
        if not isinstance(value, int | float):
            return translate(value if isinstance(value, str) else str(value), language)
        return "".join(translate(_SIGNS.get(c, c), language) for c in format(value, form))

    return filled(sentence, message.values, show)
