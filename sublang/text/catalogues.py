"""Messages in another language, from its one gettext catalogue."""

import gettext
import os
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from sublang.text.messages import Message, filled, say_in

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = os.path.join(os.path.dirname(__file__), "locales")
ENGLISH = "en"
_SEPARATORS = {",": say_in("between thousands", ","), ".": say_in("before decimals", ".")}


@cache
def languages() -> tuple[str, ...]:
    names = (name.removesuffix(".po") for name in os.listdir(FOLDER) if name.endswith(".po"))
    return ENGLISH, *sorted(names)


@cache
def _read(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with open(os.path.join(FOLDER, f"{language}.po"), "rb") as source:
        return read_po(source)


@cache
def _catalogue(language: str) -> gettext.GNUTranslations:
    from babel.messages.mofile import write_mo

    write_mo(compiled := BytesIO(), _read(language))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def entries(language: str) -> dict[str, dict[str, object]]:
    """For the studio's page: by context and then by sentence, the translations without a plural."""
    found: dict[str, dict[str, object]] = {}
    for entry in () if language == ENGLISH else _read(language):
        if isinstance(entry.id, str) and entry.id and entry.string and not entry.fuzzy:
            found.setdefault(entry.context or "", {})[entry.id] = entry.string
    return found


def translations(message: str) -> dict[str, str]:
    """By language: the English, and those that differ from it."""
    said = {language: translate(message, language) for language in languages()}
    return {each: text for each, text in said.items() if each == ENGLISH or text != message}


def translate(message: str, language: str) -> str:
    """`language` is one of `languages()`. A mere `str` is a user's text, and stays as it is."""
    if language == ENGLISH or not isinstance(message, Message):
        return str(message)
    catalogue, sentence, count = _catalogue(language), message.sentence, message.values.get("n")
    if message.plural and isinstance(count, int):
        sentence = catalogue.ngettext(sentence, message.plural, count)
    elif message.context:
        sentence = catalogue.pgettext(message.context, sentence)
    elif sentence:  # gettext answers the empty sentence with the catalogue's header.
        sentence = catalogue.gettext(sentence)

    def show(value: object, form: str) -> str:
        if not isinstance(value, int | float):
            return translate(value if isinstance(value, str) else str(value), language)
        return "".join(translate(_SEPARATORS.get(c, c), language) for c in format(value, form))

    return filled(sentence, message.values, show)
