"""The stealth of the base game's maps, measured on players' transcriptions of them."""

import math

PUBLISHED = {
    (15, 15): {"Alpha": 20.7, "Delta": 28.6, "Echo": 39.0, "Bravo": 54.0, "Charlie": 66.0},
    (10, 10): {"Alpha": 8.5, "Delta": 10.0, "Bravo": 14.4, "Charlie": 15.8, "Echo": 19.5},
}
_ALIKE = 1.1  # Two maps within this factor hide about as well.


def verdict(width: int, height: int, stealth: float | None) -> str:
    """'hides about as well as Bravo'."""
    if stealth is None:
        return "boxes in every boat before its tenth move"
    figures, beside = PUBLISHED.get((width, height)), ""
    if not figures:
        across, down = min(PUBLISHED, key=lambda size: _apart(size[0] * size[1], width * height))
        figures, beside = PUBLISHED[across, down], f" of size {across}x{down}"
    closest = min(figures, key=lambda name: _apart(figures[name], stealth))
    if _apart(figures[closest], stealth) <= math.log(_ALIKE):
        return f"hides about as well as {closest}{beside}"
    worse = [name for name in figures if figures[name] < stealth]
    better = [name for name in figures if figures[name] > stealth]
    if not better:
        return f"hides better than every published map{beside}"
    if not worse:
        return f"hides worse than every published map{beside}"
    return f"hides better than {worse[-1]} and worse than {better[0]}{beside}"


def _apart(one: float, other: float) -> float:
    return abs(math.log(one / other))
