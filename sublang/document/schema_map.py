"""The schema's definitions for a map."""

from sublang import limits
from sublang.document.schema_parameters import parameter_fields
from sublang.document.shapes import (
    CELL_NAME,
    CELLS,
    NAME,
    STRING,
    TEXT,
    array,
    enum,
    integer,
    nullable,
    pattern,
    record,
    ref,
)
from sublang.language.table import BLOCKS
from sublang.model.geometry import DIRECTIONS
from sublang.model.scenario import Json

_SIDE = integer(1, limits.MAP_SIDE)
_X = (integer(0, limits.MAP_SIDE - 1), "The column, from 0 in the west.")
_Y = (integer(0, limits.MAP_SIDE - 1), "The row, from 0 in the north.")
_WIDTH, _HEIGHT = (_SIDE, "The number of columns."), (_SIDE, "The number of rows.")
_MARKER = BLOCKS["marker"]
_EFFECTS = parameter_fields("marker") | {
    "glyph": (nullable(STRING), "The character that draws it, if it has one."),
    "push": (nullable(ref("Direction")), _MARKER["push"].help),
}

MAP_DEFINITIONS: dict[str, Json] = {
    "SeaMap": record(
        "A map. Every list of cells is in reading order.",
        width=_WIDTH,
        height=_HEIGHT,
        column_labels=(array(pattern("[A-Z]{1,2}")), "The letters of the columns, by x."),
        row_labels=(array(pattern("[1-9][0-9]?")), "The numbers of the rows, by y."),
        rows=(array(pattern("[.#]+")), "The terrain alone, by y and x: . is water, # an island."),
        islands=(CELLS, "The same islands as in rows."),
        sectors=(array(ref("Sector")), "The sectors, row by row from the north-west."),
        markers=(array(ref("Marker")), "The markers that lie on this map. They may share cells."),
    ),
    "Cell": record("A cell.", cell=(CELL_NAME, "Its name, as players say it."), x=_X, y=_Y),
    "Sector": record(
        "A part of the map, as drones, sonars and surfacing name it.",
        id=(pattern("[1-9][0-9]*"), "Its number, as players say it."),
        bounds=(ref("Bounds"), "The rectangle around it, for drawing."),
        cells=(array(CELL_NAME), "Its cells, islands included. This list is authoritative."),
    ),
    "Bounds": record(
        "A rectangle, by its north-west cell.", x=_X, y=_Y, width=_WIDTH, height=_HEIGHT
    ),
    "Direction": {"description": "A heading; north is towards row 1.", **enum(DIRECTIONS)},
    "Marker": record(
        "A kind of marked cell, with the water that it lies on.",
        id=(NAME, "The name by which teams and systems refer to it."),
        title=(TEXT, _MARKER["title"].help),
        notes=(array(TEXT), "Its rules that people, not programs, enforce."),
        **_EFFECTS,
        cells=(CELLS, "Where it lies."),
    ),
}
