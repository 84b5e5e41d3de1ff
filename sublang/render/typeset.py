"""Typst, which makes the PNG and PDF files. Users' text reaches it as data, never as markup."""

import json
import re
from pathlib import Path
from typing import Any

from sublang.render.values import Json

TEMPLATES = Path(__file__).parent / "templates"
# Latin, Greek, Cyrillic and punctuation are in Typst's own fonts.
_NEEDS_OTHER_FONTS = re.compile("[^\0-\u052f\u1e00-\u206f\u20ac]")


def typeset(template: str, data: Json, **options: Any) -> Any:
    """Raises ModuleNotFoundError without the `print` extra."""
    import typst

    encoded = json.dumps(data, ensure_ascii=False)
    return typst.compile(
        str(TEMPLATES / template),
        root=str(TEMPLATES),
        sys_inputs={"data": encoded},
        # Left out where possible, so that the same scenario gives the same pages everywhere.
        ignore_system_fonts=not _NEEDS_OTHER_FONTS.search(encoded),
        **options,
    )
