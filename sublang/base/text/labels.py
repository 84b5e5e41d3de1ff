"""Column letters, as on the sheets: A to Z, then AA, AB."""

from functools import cache


@cache
def column_label(x: int) -> str:
    """The letters of column `x`, counted from 0."""
    leading, last = divmod(x, 26)
    return (column_label(leading - 1) if leading else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    """The inverse of `column_label`, for ASCII letters of either case."""
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
