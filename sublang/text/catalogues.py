"""Messages in another language, from its one gettext catalogue."""

import gettext
import os
from functools import cache
from io import BytesIO

from sublang.text.messages import Message, filled, say_in

FOLDER = os.path.join(os.path.dirname(__file__), "locales")
ENGLISH = "en"
_SEPARATORS = {",": say_in("between thousands", ","), ".": say_in("before decimals", ".")}


@cache
def languages() -> tuple[str, ...]:
    names = (name.removesuffix(".po") for name in os.listdir(FOLDER) if name.endswith(".po"))
    return ENGLISH, *sorted(names)


@cache
def _catalogue(language: str) -> gettext.GNUTranslations:
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with open(os.path.join(FOLDER, f"{language}.po"), "rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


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
