"""Messages in another language, from its one gettext catalogue."""

import os
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sublang.text.messages import Message, filled, say_in

FOLDER = os.path.join(os.path.dirname(__file__), "locales")
ENGLISH = "en"
_SEPARATORS = {",": say_in("between thousands", ","), ".": say_in("before decimals", ".")}


@cache
def languages() -> tuple[str, ...]:
    names = (name.removesuffix(".po") for name in os.listdir(FOLDER) if name.endswith(".po"))
    return ENGLISH, *sorted(names)


class Catalogue(NamedTuple):
    entries: dict[str, dict[str, list[str]]]  # By context and English sentence: its plural forms.
    form_for: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    """What is translated. English has no file."""
    from gettext import c2py

    from babel.messages.pofile import read_po

    entries: dict[str, dict[str, list[str]]] = {}
    with open(os.path.join(FOLDER, f"{language}.po"), "rb") as source:
        read = read_po(source)
    for entry in read:
        sentence = entry.id if isinstance(entry.id, str) else entry.id[0]
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
        if sentence and all(forms) and not entry.fuzzy:
            entries.setdefault(entry.context or "", {})[sentence] = forms
    return Catalogue(entries, c2py(read.plural_expr))


def translations(message: str) -> dict[str, str]:
    """By language: the English, and those that differ from it."""
    said = {language: translate(message, language) for language in languages()}
    return {each: text for each, text in said.items() if each == ENGLISH or text != message}


def translate(message: str, language: str) -> str:
    """`language` is one of `languages()`. A mere `str` is a user's text, and stays as it is."""
    if language == ENGLISH or not isinstance(message, Message):
        return str(message)
    (entries, form_for), count = catalogue(language), message.values.get("n")
    sentence = message.plural if message.plural and count != 1 else message.sentence
    if forms := entries.get(message.context or "", {}).get(message.sentence):
        sentence = forms[form_for(count) if forms[1:] and isinstance(count, int) else 0]

    def show(value: object, form: str) -> str:
        if not isinstance(value, int | float):
            return translate(value if isinstance(value, str) else str(value), language)
        return "".join(translate(_SEPARATORS.get(c, c), language) for c in format(value, form))

    return filled(sentence, message.values, show)
