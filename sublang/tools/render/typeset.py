"""Typst, which makes the PNG and PDF files. Users' text reaches it as data, never as markup."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sublang.base.text.marks import without_surplus_marks
from sublang.rules.model.scenario import Json

Warn = Callable[[list[str]], None]

TEMPLATES = Path(__file__).parent / "templates"
# Latin, Greek, Cyrillic and all but three marks of punctuation are in Typst's own fonts.
_NEEDS_OTHER_FONTS = re.compile("[^\0-\u04ff\u1e00-\u206f\u20ac]|[\u2041\u2043\u2053]")
_LACKING = re.compile('the text `"(.+?)"` could not be displayed')


def _unprintable(text: str) -> list[str]:
    """The characters that no font on this computer has. Typst prints them as empty boxes."""
    import typst

    if not (rare := list(dict.fromkeys(_NEEDS_OTHER_FONTS.findall(text)))):
        return []
    try:
        # Only an archival PDF objects to a missing glyph.
        typeset("letters.typ", {"letters": rare}, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        lacking = "".join(_LACKING.findall(error.diagnostic))
        # Its message spells out accents, and characters that are for private use.
        return [each for each in rare if each in lacking or f"\\u{{{ord(each):x}}}" in lacking]
    return []


def _encoded(data: Json) -> str:
    return without_surplus_marks(json.dumps(data, ensure_ascii=False))


def warn_of_missing_letters(data: Json, warn: Warn | None) -> None:
    if warn and (lacking := _unprintable(_encoded(data))):
        warn(lacking)


def forget_layouts() -> None:
    """Frees Typst's cache, which keeps a layout until ten further documents have been set."""
    import typst

    for _ in range(11):
        typst.compile(b"", ignore_system_fonts=True)


def typeset(template: str, data: Json, **options: Any) -> Any:
    """Compiles a Typst template with this data.

    Raises ModuleNotFoundError without the `print` extra.
    """
    import typst

    encoded = _encoded(data)
    return typst.compile(
        str(TEMPLATES / template),
        root=str(TEMPLATES),
        sys_inputs={"data": encoded},
        # Left out where possible, so that the same scenario gives the same pages everywhere.
        ignore_system_fonts=not _NEEDS_OTHER_FONTS.search(encoded),
        **options,
    )
