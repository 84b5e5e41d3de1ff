"""The letters and numbers along the edges of a drawn map."""

from collections.abc import Iterable, Sequence
from itertools import count, takewhile

from sublang.base.text.labels import column_label
from sublang.base.text.messages import Message, say

FEWEST_LABELS = 3  # Shorter runs turn up in maps by chance.


def label_run(words: Iterable[str]) -> int:
    """How many of the first words count on from A, 1 or 0."""
    rest = iter(words)
    first = next(rest, "").upper()
    if first not in ("A", "0", "1", "00", "01"):
        return 0
    expected = map(column_label, count(1)) if first == "A" else map(str, count(int(first) + 1))
    pairs = zip(rest, expected, strict=False)
    return 1 + sum(1 for _ in takewhile(lambda p: p[0].upper().lstrip("0") == p[1], pairs))


def are_labels(words: Sequence[str]) -> bool:
    """Whether the words are a run of labels, either way: some programs count from the south."""
    return len(words) > 1 and len(words) in (label_run(words), label_run(reversed(words)))


def relabelling(columns: Sequence[str], rows: Sequence[str]) -> list[Message]:
    """A note, where cells will not keep the names that they have in the file."""
    if (not columns or columns[0].upper() == "A") and (not rows or rows[0].lstrip("0") == "1"):
        return []
    return [say("the map stays as drawn, but is labelled afresh: A1 is its top left cell")]
