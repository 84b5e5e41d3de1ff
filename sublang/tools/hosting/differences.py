"""Where two views differ."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

# The lists whose order is part of the rules. Any other is compared as a set with repeats.
_ORDERED = re.compile(r"\$\.(heard|felt)|.*\.answers")
_ABSENT = object()


class Difference(NamedTuple):
    path: str
    ours: str | None  # As JSON; None if there is no such value.
    theirs: str | None


def differences(ours: Any, theirs: Any, path: str = "$") -> Iterator[Difference]:
    """The innermost places that differ. Of an unordered list, an item that each alone has."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for name in ours | theirs:
            inner = f"{path}.{name}"
            yield from differences(ours.get(name, _ABSENT), theirs.get(name, _ABSENT), inner)
    elif not (isinstance(ours, list) and isinstance(theirs, list)):
        # To Python, true is 1.
        if ours != theirs or isinstance(ours, bool) != isinstance(theirs, bool):
            yield Difference(path, _written(ours), _written(theirs))
    elif _ORDERED.fullmatch(path):
        for index, pair in enumerate(zip_longest(ours, theirs, fillvalue=_ABSENT)):
            yield from differences(*pair, f"{path}[{index}]")
    elif _written(ours) != _written(theirs):
        mine, others = Counter(map(_written, ours)), Counter(map(_written, theirs))
        for only_ours, only_theirs in zip_longest(mine - others, others - mine):
            yield Difference(f"{path}[*]", only_ours, only_theirs)


def _written(value: Any) -> str | None:
    return None if value is _ABSENT else json.dumps(value, sort_keys=True)
