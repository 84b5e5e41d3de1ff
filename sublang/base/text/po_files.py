"""Reads a gettext catalogue.

Babel writes and checks them, and a test holds this reader to it. It is not used here because it
takes longer over one catalogue than a whole `check` does.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_FIELD = re.compile(r'^(msg[\w\[\]]+) +((?:".*"\s*)+)', re.MULTILINE)
_BETWEEN_LINES = re.compile(r'"\s*\n\s*"')
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)


class Entry(NamedTuple):
    context: str
    sentence: str  # Empty for the header.
    forms: list[str]


def translated_entries(path: str, mentioning: str = "") -> Iterator[Entry]:
    """With `mentioning`, only those that hold this text, which is much quicker."""
    from json import loads  # Its strings have the same escapes.

    with open(path, encoding="utf-8-sig") as file:
        paragraphs = re.split(r"\n\s*\n", file.read())
    for paragraph in (each for each in paragraphs if mentioning in each):
        fields = {
            name: loads(_BETWEEN_LINES.sub("", text), strict=False)
            for name, text in _FIELD.findall(paragraph)
        }
        forms = [text for name, text in fields.items() if name.startswith("msgstr")]
        if forms and all(forms) and not (fields["msgid"] and _FUZZY.search(paragraph)):
            yield Entry(fields.get("msgctxt", ""), fields["msgid"], forms)
