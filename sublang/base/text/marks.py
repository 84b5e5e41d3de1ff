"""Accents and other marks that pile up on one letter, which typesetting is very slow at."""

import re
from itertools import groupby, islice
from unicodedata import category

MARKS_ON_A_LETTER = 30  # As in Unicode's stream-safe text.
_NOT_ASCII = rf"[^\0-\x7f]{{{MARKS_ON_A_LETTER + 1},}}"


def _is_mark(character: str) -> bool:
    return category(character) in ("Mn", "Mc", "Me", "Cf")


def without_surplus_marks(text: str) -> str:
    def thinned(stretch: re.Match[str]) -> str:
        runs = groupby(stretch[0], _is_mark)
        kept = (islice(run, MARKS_ON_A_LETTER if marks else None) for marks, run in runs)
        return "".join(map("".join, kept))

    return re.sub(_NOT_ASCII, thinned, text)
