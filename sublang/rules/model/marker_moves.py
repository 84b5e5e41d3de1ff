"""Where a marker's cells go when an event moves them. Cells that meet become one."""

from functools import lru_cache

from sublang.rules.model.geometry import DIRECTIONS, Board, Cells

_OPPOSITE = dict(zip(DIRECTIONS, DIRECTIONS[2:] + DIRECTIONS[:2], strict=True))


def shifted(board: Board, cells: Cells, direction: str) -> Cells:
    """The cells one step on, but for those that would leave the water."""
    free = cells & board.shift(board.water, _OPPOSITE[direction])
    return board.shift(free, direction) | cells ^ free


@lru_cache(maxsize=1024)  # Crews that forecast ask for the same steps many times.
def stepped_toward(board: Board, cells: Cells, goals: Cells) -> tuple[Cells, int]:
    """The cells one step nearer to a goal by water, and how far out the search had to go."""
    moved, waiting = cells & goals, cells & ~goals
    # Cells that touch differ in distance by one at most, so its remainder by 3 tells the nearer.
    bands, unfound, distance = [goals, 0, 0], waiting, 0
    for ring in board.spread(goals, board.water):
        if not unfound:
            break
        distance += 1
        bands[distance % 3] |= ring
        unfound ^= unfound & ring
    for index, band in enumerate(bands):
        for direction in DIRECTIONS if band & waiting else ():
            going = band & waiting & board.shift(bands[index - 1], _OPPOSITE[direction])
            moved, waiting = moved | board.shift(going, direction), waiting ^ going
    return moved | waiting, distance
