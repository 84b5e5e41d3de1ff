"""What the schema cannot say: that the parts of a compiled scenario agree with each other."""

from collections.abc import Iterator

from sublang import limits
from sublang.model.geometry import DIRECTIONS, Board, Cell
from sublang.model.vocabulary import FEWEST_TEAMS, MODES, MOST_TEAMS
from sublang.render.values import Json, board_of, cells_of
from sublang.text.labels import column_label


def contradiction(document: Json) -> str | None:
    """The first, with its path, in a document that fits the schema."""
    return next(_in_document(document), None)


def _in_document(document: Json) -> Iterator[str]:
    yield from _in_list("modes", document["modes"], 1, len(MODES))
    for number, mode in enumerate(document["modes"]):
        yield from (f"modes[{number}].map.{found}" for found in _in_map(mode["map"]))
        yield from _in_list(f"modes[{number}].teams", mode["teams"], FEWEST_TEAMS, MOST_TEAMS)
        for index, team in enumerate(mode["teams"]):
            yield from (f"modes[{number}].teams[{index}].{found}" for found in _in_team(team, mode))


def _in_list(path: str, things: list[Json], least: int, most: int) -> Iterator[str]:
    if not least <= len(things) <= most:
        yield f"{path} must have {least} to {most} entries, not {len(things)}"
    if len({thing["id"] for thing in things}) < len(things):
        yield f"{path} has one id twice"


def _in_map(sea: Json) -> Iterator[str]:
    width, height = sea["width"], sea["height"]
    if len(sea["rows"]) != height:
        yield f"rows has {len(sea['rows'])} rows, but the height is {height}"
    for y, row in enumerate(sea["rows"]):
        if len(row) != width or row.strip(".#"):
            yield f"rows[{y}] must be {width} cells of . and #, by the width"
    if sea["column_labels"] != [column_label(x) for x in range(width)]:
        yield f"column_labels must run from A to {column_label(width - 1)}"
    if sea["row_labels"] != [str(y + 1) for y in range(height)]:
        yield f"row_labels must run from 1 to {height}"
    board = board_of(sea)
    listed = [(cell["cell"], cell["x"], cell["y"]) for cell in sea["islands"]]
    if odd := {(cell.name, *cell) for cell in board.cells(board.islands)} ^ set(listed):
        yield f"islands and rows disagree about {min(odd)[0]}"
    yield from _in_list("markers", sea["markers"], 0, limits.MARKERS)
    for index, marker in enumerate(sea["markers"]):
        if len(set(cells := cells_of(marker))) < len(cells):
            yield f"markers[{index}].cells has one cell twice"
        for named, cell in zip(marker["cells"], cells, strict=True):
            if named["cell"] != cell.name:
                yield f"markers[{index}].cells has {named['cell']} with the x and y of {cell.name}"
            if not board.is_water(cell):
                yield f"markers[{index}].cells has {cell.name}, which is no water of this map"
    yield from _in_sectors(sea["sectors"], board)


def _in_sectors(sectors: list[Json], board: Board) -> Iterator[str]:
    covered = 0
    for index, sector in enumerate(sectors):
        x, y, width, height = (sector["bounds"][key] for key in ("x", "y", "width", "height"))
        last = Cell(x + width - 1, y + height - 1)
        cells = board.rectangle(Cell(x, y), last)
        if sector["id"] != str(index + 1):
            yield f"sectors[{index}].id must be {index + 1}"
        if not board.holds(last) or cells & covered:
            yield f"sectors[{index}].bounds leaves the map or overlaps another sector"
        if set(sector["cells"]) != {cell.name for cell in board.cells(cells)}:
            yield f"sectors[{index}].cells are not the cells of its bounds"
        covered |= cells
    if covered != board.everything:
        yield f"sectors leave out {board.first(covered ^ board.everything).name}"


def _in_team(team: Json, mode: Json) -> Iterator[str]:
    yield from _in_list("systems", team["systems"], 0, limits.SYSTEMS)
    teams = {other["id"] for other in mode["teams"]}
    upgrades = {system["id"] for system in team["systems"] if system["role"] == "upgrade"}
    if odd := upgrades ^ set(team["equipment"]["options"]):
        yield f"equipment.options and the upgrades in systems disagree about '{min(odd)}'"
    if odd := set(team["allies"]) - teams:
        yield f"allies names '{min(odd)}', which is no team"
    for index, line in enumerate(team["victory"]):
        if odd := set(line.get("teams", ())) - teams:
            yield f"victory[{index}].teams names '{min(odd)}', which is no team"
        if line["kind"] == "after" and (line["turns"] is None) == (line["minutes"] is None):
            yield f"victory[{index}] must have either turns or minutes"
    for index, system in enumerate(team["systems"]):
        if (system.get("aim") == "marker") != bool(system.get("aim_marker")):
            yield f"systems[{index}].aim and its aim_marker disagree"
    if team["engineer"]:
        yield from (f"engineer.{found}" for found in _in_engineer(team["engineer"]))


def _in_engineer(engineer: Json) -> Iterator[str]:
    if sorted(panel["direction"] for panel in engineer["panels"]) != sorted(DIRECTIONS):
        yield "panels must have each direction once"
    unwired = set()
    for index, panel in enumerate(engineer["panels"]):
        symbols, initial = panel["symbols"], panel["direction"][0].upper()
        yield from _in_list(f"panels[{index}].symbols", symbols, 1, limits.PANEL_SYMBOLS)
        ids = [symbol["id"] for symbol in symbols]
        if ids != [f"{initial}{place + 1}" for place in range(len(ids))]:
            yield f"panels[{index}].symbols must be numbered from {initial}1"
        unwired.update(ids)
    for index, circuit in enumerate(engineer["circuits"]):
        if not circuit:
            yield f"circuits[{index}] is empty"
        for name in circuit:
            if name not in unwired:
                yield f"circuits[{index}] names {name}, which is on no panel or already wired"
            unwired.discard(name)
