"""Reads a gettext catalogue as `msgfmt` does, or refuses it with the line of its fault.

Babel writes and checks catalogues, and a test holds this reader to it. It is not used here because
it takes longer over one catalogue than a whole `check` does. A refusal is in English, since its
translation would be in the file that is refused.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_ESCAPE = r"""\\(?:[abfnrtv\\"\n]|[0-7]{1,3}|x[0-9a-fA-F]{1,2}(?![0-9a-fA-F]))"""
_STRING = rf'"(?:[^"\\\n]++|{_ESCAPE})*+"'
_STRINGS = rf"(?:\s*+{_STRING})++\s*+"
_COMMENTS = r"\s*+(?:#.*+\s*+)*+"
_INDEX = r"msgstr\s*+\[\s*+([0-9]{1,3})\s*+\]"
# It matches as much of an entry as there is, so a fault stands where the match ends.
_ENTRY = re.compile(
    rf"(?P<comments>{_COMMENTS})(?:msgctxt(?P<context>{_STRINGS}))?"
    rf"(?:msgid(?P<sentence>{_STRINGS})(?:msgstr(?P<form>{_STRINGS})"
    rf"|msgid_plural{_STRINGS}(?P<forms>(?:{_INDEX}{_STRINGS})++)?)?)?",
    re.ASCII,
)


class Entry(NamedTuple):
    context: str
    sentence: str  # Empty for the header.
    forms: list[str]
    line: int


class CatalogueFault(Exception):
    """Its arguments are the line and the cause."""


def translated_entries(path: str, mentioning: str = "") -> list[Entry]:
    """A catalogue's entries, less the empty and the fuzzy. One with a fault is reported, and empty.

    With `mentioning`, only those in a context that holds this text, which is quicker.
    """
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            return list(_entries(file.read(), mentioning))
    except CatalogueFault as fault:
        report_fault(path, *fault.args)
        return []


@cache
def report_fault(path: str, line: int, cause: str) -> None:
    """Says once, on standard error, that a catalogue is not used."""
    import logging

    logging.getLogger("sublang").error(f"{path}:{line}: error: {cause}; English is used instead")


def _entries(text: str, mentioning: str) -> Iterator[Entry]:
    seen, line, counted = set(), 1, 0
    for found in _ENTRY.finditer(text):
        start = found.end("comments")
        if start == len(text):
            return
        line, counted = line + text.count("\n", counted, start), start
        if not (found["form"] or found["forms"]):
            line += text.count("\n", start, min(found.end(), len(text.rstrip())))
            raise CatalogueFault(line, "a keyword or a quoted text is missing or damaged here")
        context = _text_of(found["context"], line) if found["context"] else ""
        if mentioning not in context:
            continue
        sentence = _text_of(found["sentence"], line)
        if (context, sentence) in seen:
            raise CatalogueFault(line, "this entry is there twice")
        seen.add((context, sentence))
        forms = [_text_of(each, line) for each in _quoted_forms(found, line)]
        if all(forms) and not (sentence and _is_fuzzy(found["comments"])):
            yield Entry(context, sentence, forms, line)


def _quoted_forms(entry: re.Match[str], line: int) -> list[str]:
    if entry["form"]:
        return [entry["form"]]
    forms = re.findall(rf"{_INDEX}({_STRINGS})", entry["forms"])
    if [int(index) for index, _ in forms] != list(range(len(forms))):
        raise CatalogueFault(line, "the plural forms of this entry are not numbered from 0 on")
    return [quoted for _, quoted in forms]


def _is_fuzzy(comments: str) -> bool:
    """Whether an entry has this flag. Flags above a line with #~ belong to that obsolete entry."""
    own = re.split(r"(?m)^\s*#~.*", comments)[-1] if "fuzzy" in comments else ""
    return bool(own and re.search(r"(?m)^\s*#,(?:.*[\s,])?fuzzy(?![^\s,])", own))


def _text_of(quoted: str, line: int) -> str:
    """The text of some adjacent quoted strings. Their escapes are those of C, and give bytes."""
    pieces = re.findall(_STRING, quoted) if quoted.count('"') > 2 else [quoted.strip()]
    data = [piece[1:-1].encode(errors="surrogateescape") for piece in pieces]
    try:
        if "\\" in quoted:
            data = [re.sub(_ESCAPE.encode(), _byte_of, each) for each in data]
        return b"".join(data).decode()
    except ValueError:
        raise CatalogueFault(line, "this entry is not in UTF-8") from None


def _byte_of(escape: re.Match[bytes]) -> bytes:
    code = escape[0][1:]
    if code.isdigit() or code.startswith(b"x"):
        return bytes([int(code, 8) if code.isdigit() else int(code[1:], 16)])
    return escape[0].decode("unicode_escape").encode()
