"""Island cells to coastlines."""

from collections.abc import Iterator
from hashlib import blake2b

from sublang.compiler.describe.svg import number
from sublang.rules.model.geometry import Board

Point = tuple[float, float]
Edge = tuple[int, int, int, int]  # A corner of a cell and a step from it, land on the right hand.
_ROUNDING = 0.11  # Cells by which a headland is cut back, and a bay filled.


def shores(board: Board) -> list[list[Edge]]:
    """Each closed line between land and water. Land that only touches at a corner stays apart."""
    land = set(board.cells(board.islands))
    edges = {
        edge: None
        for x, y in sorted(land)
        for beside, edge in (
            ((x, y - 1), (x, y, 1, 0)),
            ((x + 1, y), (x + 1, y, 0, 1)),
            ((x, y + 1), (x + 1, y + 1, -1, 0)),
            ((x - 1, y), (x, y + 1, 0, -1)),
        )
        if beside not in land
    }
    loops: list[list[Edge]] = []
    seen: set[Edge] = set()
    for edge in edges:
        loop = []
        while edge not in seen:
            seen.add(edge)
            loop.append(edge)
            x, y, dx, dy = edge
            onward = ((x + dx, y + dy, *step) for step in ((-dy, dx), (dx, dy), (dy, -dx)))
            edge = next(each for each in onward if each in edges)
        if loop:
            loops.append(loop)
    return loops


def coastline(loops: list[list[Edge]], cell: float, inset: float, roughness: float) -> str:
    """Path data for a smooth line `inset` cells inland, and up to `roughness` further."""
    parts = []
    for loop in loops:
        points = [(x * cell, y * cell) for x, y in _controls(loop, inset, roughness)]
        parts.append(f"M{_between(points[-1], points[0])}")
        for point, following in zip(points, [*points[1:], points[0]], strict=True):
            parts.append(f"Q{_between(point, point)} {_between(point, following)}")
        parts.append("Z")
    return "".join(parts)


def _between(a: Point, b: Point) -> str:
    return f"{number((a[0] + b[0]) / 2)} {number((a[1] + b[1]) / 2)}"


def _controls(loop: list[Edge], inset: float, roughness: float) -> Iterator[Point]:
    for (_, _, px, py), edge in zip([loop[-1], *loop], loop, strict=False):
        x, y, dx, dy = edge
        # From the place alone, so that editing one island leaves the others as they were.
        noise = [byte / 255 for byte in blake2b(f"{edge}{inset}".encode()).digest()[:3]]
        turn = px * dy - py * dx
        depth = inset + roughness * noise[0] * 0.7 + _ROUNDING * turn * (1 - 2 * inset)
        nx, ny = (-dy - py, dx + px) if turn else (-dy, dx)
        yield x + nx * depth, y + ny * depth
        for along, bump in zip((0.36, 0.64), noise[1:], strict=True):
            depth = inset + roughness * bump
            along = 0.5 + (along - 0.5) * (1 - 2 * inset)
            yield x + dx * along - dy * depth, y + dy * along + dx * depth
