"""The fenced blocks of a Markdown page."""

import re
from typing import NamedTuple


class Snippet(NamedTuple):
    kind: str
    options: dict
    text: str


def snippets_of(page):
    fenced = re.findall(r"^```(\S*)(.*)\n((?s:.*?))^```$", page.read_text(encoding="utf-8"), re.M)
    return [
        Snippet(kind, dict(option.partition("=")[::2] for option in options.split()), text)
        for kind, options, text in fenced
    ]
