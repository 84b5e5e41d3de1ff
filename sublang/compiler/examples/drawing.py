"""A small drawing of the boats and of what the last step hit."""

from collections.abc import Iterator

from sublang.base.text.labels import column_label
from sublang.base.text.messages import joined, say
from sublang.compiler.describe.text_chart import grid_lines
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.referee.position import Position

_WINDOW = 15  # The printed map fits whole.
_MARGIN = 2


def drawing(position: Position, about: str | None, aimed: Cell | None) -> Iterator[str]:
    """The lines of the drawing and its key. The team that it is `about` is kept in view."""
    board, boats, chain = position.board, position.boats, position.chain
    placed = {name: board.first(boat.spot) for name, boat in boats.items() if boat.spot}
    first = placed.get(about or "") or aimed or next(iter(placed.values()), None)
    if first is None:
        return
    initials = [name[0].upper() for name in boats]
    distinct = len(set(initials)) == len(initials) and "X" not in initials
    letters = dict(zip(boats, initials if distinct else "12345678", strict=False))
    mined = routes = 0
    for boat in boats.values():
        mined, routes = mined | boat.mined, routes | boat.route
    layers = [  # The first that has a cell draws it.
        *((letters[name], "", boats[name].spot) for name in placed),
        ("X", say("explosion"), board.bits(explosion.cell for explosion in chain.explosions)),
        ("#", say("island"), board.islands),
        ("m", say("mine"), mined),
        ("*", say("direct hit"), chain.blast.direct),
        ("+", say("indirect hit"), chain.blast.indirect),
        ("?", say("aimed at"), board.bit(aimed) if aimed else 0),
        ("-", say("route"), routes),
    ]
    shown = board.bits([first, *placed.values(), *filter(None, [aimed])]) | chain.blast.cells
    columns, rows = _window(board, shown, first)
    width, drawn = len(column_label(columns[-1])), set()

    def draw(cell: Cell) -> str:
        drawn.add(glyph := next((g for g, _, cells in layers if cells & board.bit(cell)), "."))
        return glyph.rjust(width)

    sentence = say("{letter} is {team} at {cell}")
    where = (sentence.fill(letter=letters[n], team=n, cell=cell.name) for n, cell in placed.items())
    yield joined(where, ", ") or say("no boat has a cell")
    yield from grid_lines(columns, rows, draw, width=width)
    if key := [joined((g, meaning)) for g, meaning, _ in layers if meaning and g in drawn]:
        yield joined(key, ", ")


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
