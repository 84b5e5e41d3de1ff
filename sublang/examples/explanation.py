"""How an outcome came about, in words and in a small drawing."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sublang.model.examples import CELL_FACTS, Fact
from sublang.model.geometry import Board, Cell, Cells
from sublang.model.scenario import Mode
from sublang.referee.blasts import Chain, Explosion
from sublang.referee.position import Outcome, Position
from sublang.text.labels import column_label
from sublang.text.phrases import counted

_MOST_LINES = 6
_MOST_CELLS = 12
_WINDOW = 15  # The printed map fits whole.
_MARGIN = 2


def value_words(mode: Mode, fact: Fact, value: Any) -> str:
    if fact.kind == "at":
        return str(value.name) if value else "nowhere"
    if fact.kind in CELL_FACTS:
        return _cell_words(mode.map.board, value)
    return " ".join(sorted(value)) or "none" if isinstance(value, frozenset) else str(value)


def _cell_words(board: Board, cells: Cells) -> str:
    names = " ".join(cell.name for cell in islice(board.cells(cells), _MOST_CELLS))
    more = cells.bit_count() - _MOST_CELLS
    return f"{names} and {more:,} more" if more > 0 else names or "none"


def account(
    mode: Mode, before: Position, outcome: Outcome, about: str | None, aimed: Cell | None
) -> Iterator[str]:
    """`about` is the team in question, which is kept in the picture."""
    board, chain = mode.map.board, outcome.chain
    links = (_link(chain, explosion) for explosion in chain.explosions)
    yield from _some(links, len(chain.explosions), "explosion")
    for team, system, cells in chain.destroyed[:_MOST_LINES]:
        yield f"{team}'s {system.id} at {_cell_words(board, cells)} is destroyed, unexploded"
    for crew in mode.teams:
        if chain.explosions and about in (None, crew.id) and before.is_afloat(crew):
            yield from _hits(board, chain, crew.id, before)
    yield from outcome.events
    yield from _drawing(mode, outcome, about, aimed)


def _some(lines: Iterable[str], count: int, noun: str) -> Iterator[str]:
    yield from islice(lines, _MOST_LINES)
    if count > _MOST_LINES:
        yield f"and {counted(count - _MOST_LINES, f'more {noun}')}"


def _name(explosion: Explosion) -> str:
    return f"{explosion.team}'s {explosion.system.id} at {explosion.cell.name}"


def _link(chain: Chain, explosion: Explosion) -> str:
    if explosion.cause is None:
        return f"{_name(explosion)} goes off"
    return f"{_name(chain.explosions[explosion.cause])} sets off {_name(explosion)}"


def _hits(board: Board, chain: Chain, team: str, before: Position) -> Iterator[str]:
    boat = before.boats[team]
    if boat.cell is None:
        yield f"{team} is out of every blast, because it has no 'at'"
        return
    spot, who = board.bit(boat.cell), f"{team} at {boat.cell.name}"
    hits = [explosion for explosion in chain.explosions if explosion.blast.cells & spot]
    if not hits:
        yield f"{who} is not hit"
    elif boat.damage:
        yield f"{team} had {boat.damage} damage before"
    lines = (
        f"{who} takes {hit.damage_at(spot)} from {_name(hit)}"
        f" ({'direct' if hit.blast.direct & spot else 'indirect'})"
        for hit in hits
    )
    yield from _some(lines, len(hits), "hit")


def _drawing(mode: Mode, outcome: Outcome, about: str | None, aimed: Cell | None) -> Iterator[str]:
    board, boats, blast = mode.map.board, outcome.position.boats, outcome.chain.blast
    placed = {name: boat.cell for name, boat in boats.items() if boat.cell}
    first = placed.get(about or "") or aimed or next(iter(placed.values()), None)
    if first is None:
        return
    initials = [name[0].upper() for name in boats]
    distinct = len(set(initials)) == len(initials) and "X" not in initials
    letters = dict(zip(boats, initials if distinct else "12345678", strict=False))
    mined = routes = 0
    for boat in boats.values():
        mined, routes = mined | boat.mined, routes | boat.route
    bursts = board.bits(explosion.cell for explosion in outcome.chain.explosions)
    layers = [  # The first that has a cell draws it.
        *((letters[name], "", board.bit(cell)) for name, cell in placed.items()),
        ("X", "explosion", bursts),
        ("#", "island", board.islands),
        ("m", "mine", mined),
        ("*", "direct hit", blast.direct),
        ("+", "indirect hit", blast.indirect),
        ("?", "aimed at", board.bit(aimed) if aimed else 0),
        ("-", "route", routes),
    ]
    shown = board.bits([first, *placed.values(), *filter(None, [aimed])]) | blast.cells
    columns, rows = _window(board, shown, first)
    width = len(column_label(columns[-1])) + 1
    yield (
        ", ".join(f"{letters[name]} is {name} at {cell.name}" for name, cell in placed.items())
        or "no boat has a cell"
    )
    yield "  " + "".join(f"{column_label(x):>{width}}" for x in columns)
    drawn = set()
    for y in rows:
        spots = (board.bit(Cell(x, y)) for x in columns)
        glyphs = [next((glyph for glyph, _, cells in layers if cells & s), ".") for s in spots]
        drawn.update(glyphs)
        yield f"{y + 1:2}" + "".join(f"{glyph:>{width}}" for glyph in glyphs)
    if key := [f"{glyph} {meaning}" for glyph, meaning, _ in layers if meaning and glyph in drawn]:
        yield ", ".join(key)


def _window(board: Board, shown: Cells, centre: Cell) -> tuple[range, range]:
    """The columns and rows around what is to be shown, or as many as fit around `centre`."""
    cells = list(board.cells(shown))
    spans = []
    for axis, side in enumerate((board.width, board.height)):
        low = max(min(cell[axis] for cell in cells) - _MARGIN, 0)
        high = min(max(cell[axis] for cell in cells) + _MARGIN + 1, side)
        low = max(low, min(centre[axis] - _WINDOW // 2, high - _WINDOW))
        spans.append(range(low, min(high, low + _WINDOW)))
    return spans[0], spans[1]
