"""The stealth of the base game's maps, measured on players' transcriptions of them."""

import math

from sublang.base.text.messages import Message, say

PUBLISHED = {
    (15, 15): {"Alpha": 20.7, "Delta": 28.6, "Echo": 39.0, "Bravo": 54.0, "Charlie": 66.0},
    (10, 10): {"Alpha": 8.5, "Delta": 10.0, "Bravo": 14.4, "Charlie": 15.8, "Echo": 19.5},
}
_ALIKE = 1.1  # Two maps within this factor hide about as well.


def verdict(width: int, height: int, stealth: float | None) -> Message:
    """A comparison with the published maps, such as 'hides about as well as Bravo'."""
    if stealth is None:
        return say("boxes in every boat before its tenth move")
    size = width, height
    if size not in PUBLISHED:
        size = min(PUBLISHED, key=lambda other: _apart(other[0] * other[1], width * height))

    def sized(name: str) -> str:
        other = say("{map} of size {width}x{height}", map=name, width=size[0], height=size[1])
        return name if size == (width, height) else other

    figures, every = PUBLISHED[size], sized(say("every published map"))
    closest = min(figures, key=lambda name: _apart(figures[name], stealth))
    if _apart(figures[closest], stealth) <= math.log(_ALIKE):
        return say("hides about as well as {map}", map=sized(closest))
    worse = [name for name in figures if figures[name] < stealth]
    better = [sized(name) for name in figures if figures[name] > stealth]
    if not better:
        return say("hides better than {map}", map=every)
    if not worse:
        return say("hides worse than {map}", map=every)
    return say("hides better than {one} and worse than {other}", one=worse[-1], other=better[0])


def _apart(one: float, other: float) -> float:
    return abs(math.log(one / other))
