"""Excel workbooks: the text and the fill colour of each cell."""

import colorsys
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.stylesheet import apply_stylesheet  # type: ignore[attr-defined,unused-ignore]

# load_workbook makes an object for every cell of a range that a file merely declares, and its
# read-only mode hides merged cells and the fills of rows and columns. The parser under both yields
# just what the file holds.
from openpyxl.worksheet._reader import WorkSheetParser

from sublang.base import limits
from sublang.base.text.messages import Message, joined, say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.bare_tables import find_bare
from sublang.tools.importers.labelled_tables import find_labelled
from sublang.tools.importers.meanings import count_symbols
from sublang.tools.importers.refusals import OWN_FILE, XML_ENTITIES, Unimportable, require_at_most
from sublang.tools.importers.sketch import EMPTY, WATER, Candidate, Options, Read, Sketch
from sublang.tools.importers.tables import Table, cell_text, require_small

UNPACKED_BYTES = 4 * limits.FILE_BYTES
_MOST_PARTS = 1_000
_MOST_COLUMNS = 256  # Whose fill is looked up; one fill may span all 16,384.
_WHITE = "#FFFFFF"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
# Cells count the theme's colours in this order, which is not the theme's own.
_ACCENTS = [f"accent{n}" for n in range(1, 7)]
_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *_ACCENTS, "hlink", "folHlink")


class _SheetParser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """A cell as openpyxl reads it, but with its formula where it has no result.

        Scripts save formulas without their results, and such a cell must not pass as empty.
        """
        found: Any = super().parse_cell(element)
        formula = element.find("{*}f")
        if formula is not None and found["value"] is None and element.get("t") != "str":
            found["value"] = f"={formula.text or ''}"
        return found


def find_sheets(data: bytes) -> list[Candidate]:
    with _reading():
        sheets = list(_sheets(_unpacked(data)))
    found = []
    for sheet, table, notes in sheets:
        for each in find_labelled(table) or find_bare(table):
            read = partial(_coloured, each.read, notes)
            whole = each.whole and len(sheets) == 1 and partial(_coloured, each.whole, notes)
            label = joined(filter(None, [sheet, each.name]))
            found.append(Candidate(label, read, whole=whole or None))
    return found


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Unimportable:
        raise
    except DefusedXmlException:
        raise Unimportable(XML_ENTITIES) from None
    except Exception:  # Neither zipfile nor openpyxl limits what damage can make it raise.
        help = say("open it in a spreadsheet program, and save it as .xlsx or .csv")
        raise Unimportable(say("this archive is damaged, or is no .xlsx workbook"), help) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """The XML parts alone, no longer compressed. The sizes that an archive states may be lies."""
    plain, left = io.BytesIO(), UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as target:
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
        require_at_most(len(parts), _MOST_PARTS, say("this workbook has more than {limit:,} parts"))
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # The other methods cannot be stopped at a size.
            with source.open(part) as file:
                content = file.read(left + 1)
            if (left := left - len(content)) < 0:
                message = say("this workbook unpacks to more than {n} MiB", n=UNPACKED_BYTES >> 20)
                raise Unimportable(message, OWN_FILE)
            if content:
                next(iterparse(io.BytesIO(content), ["start"], forbid_dtd=True))
            target.writestr(part.filename, content)
    return plain


def _sheets(archive: io.BytesIO) -> Iterator[tuple[Message, Table, list[Message]]]:
    reader: Any = ExcelReader(archive, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    reader.read_theme()
    apply_stylesheet(reader.archive, reader.wb)
    book, theme = reader.wb, _theme(reader.wb.loaded_theme)

    @cache
    def fill_of(style_id: int) -> str | None:
        style = book._cell_styles[style_id]
        border = book._borders[style.borderId]
        sides = (border.left, border.right, border.top, border.bottom)
        colour = _fill_colour(book._fills[style.fillId], theme, book._colors or COLOR_INDEX)
        is_ruled = any(side is not None and side.style for side in sides)
        return EMPTY if colour == _WHITE or (is_ruled and not colour) else colour

    targets = {rel.target: sheet for sheet, rel in reader.parser.find_sheets()}
    cells = 0
    for target, sheet in targets.items():
        table = Table(
            say("the sheet {sheet} of a workbook", sheet=quote(sheet.name)), {}, {}, is_sheet=True
        )
        parser: Any = _SheetParser(reader.archive.open(target), reader.shared_strings, True)
        saved = set()
        for _, row in parser.parse():
            require_small(cells := cells + len(row))
            for found in row:
                saved.add(cell := Cell(found["column"] - 1, found["row"] - 1))
                if found["value"] is not None and (text := cell_text(str(found["value"]))):
                    table.texts[cell] = text
                if (fill := fill_of(found["style_id"] or 0)) is not None:
                    table.fills[cell] = fill
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            require_small(cells := cells + merged.size["rows"] * merged.size["columns"])
            _spread(table, [Cell(column - 1, row - 1) for row, column in merged.cells])
        notes = [say("colours from conditional formatting are not read")] * bool(parser.formatting)
        name = say("sheet {name}") if sheet.state == "visible" else say("hidden sheet {name}")
        table = table._replace(backdrop=_backdrop(parser, saved, fill_of))
        yield name.fill(name=quote(sheet.name)), table, notes


def _backdrop(
    parser: Any, saved: set[Cell], fill_of: Callable[[int], str | None]
) -> Callable[[Cell], str | None] | None:
    """A lookup of the fill of cells that the file leaves out: their row's, else their column's."""
    rows = {
        int(number) - 1: fill_of(int(row.get("s", 0)))
        for number, row in parser.row_dimensions.items()
        if row.get("customFormat") in ("1", "true")
    }
    columns: dict[int, str | None] = {}
    for span in parser.column_dimensions.values():
        last = min(int(span.get("max", span["min"])), _MOST_COLUMNS)
        fill = fill_of(int(span.get("style", 0)))
        columns |= dict.fromkeys(range(int(span["min"]) - 1, last), fill)
    if not any(rows.values()) and not any(columns.values()):
        return None
    return lambda cell: None if cell in saved else rows.get(cell.y, columns.get(cell.x))


def _spread(table: Table, merged: list[Cell]) -> None:
    """Gives merged cells the fill and glyph of the first; a title across several stays one text."""
    if merged[0] in table.fills:
        table.fills.update(dict.fromkeys(merged, table.fills[merged[0]]))
    if len(text := table.texts.get(merged[0], EMPTY)) == 1:
        table.texts.update(dict.fromkeys(merged, text))


def _theme(xml: bytes | None) -> dict[int, str]:
    scheme = fromstring(xml).find(f".//{_DRAWING}clrScheme") if xml else None
    colours = {0: "FFFFFF", 1: "000000"}
    for index, slot in enumerate(_THEME_SLOTS):
        if scheme is not None and (colour := scheme.find(f"{_DRAWING}{slot}/*")) is not None:
            colours[index] = colour.get("lastClr") or colour.get("val", "")
    return colours


def _fill_colour(fill: Any, theme: dict[int, str], palette: Any) -> str | None:
    """A fill's colour as #RRGGBB, so that one colour is one symbol however it was picked."""
    if stops := getattr(fill, "stop", None):
        colour = stops[0].color
    elif getattr(fill, "patternType", None):
        colour = fill.fgColor
    else:
        return None
    if colour.type == "theme" and colour.theme not in theme:
        return f"theme-{colour.theme}"
    if colour.type == "theme":
        rgb = theme[colour.theme]
    elif colour.type == "indexed":
        # Past the palette come the system's own text and window colours.
        rgb = (*palette[:64], "000000", "FFFFFF")[min(colour.indexed, 65)]
    else:
        rgb = colour.rgb if colour.type == "rgb" else "000000"
    hue, light, saturation = _hls(rgb)
    light = light * (1 + colour.tint) if colour.tint < 0 else light + (1 - light) * colour.tint
    channels = colorsys.hls_to_rgb(hue, light, saturation)
    return "#" + bytes(round(channel * 255) for channel in channels).hex().upper()


def _hls(rgb: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(rgb[-6:])))


def _is_blue(symbol: str) -> bool:
    if len(symbol) != 7 or not symbol.startswith("#") or symbol[1:].strip("0123456789ABCDEF"):
        return False
    hue, _, saturation = _hls(symbol)
    return 170 <= hue * 360 <= 250 and saturation > 0.2


def _coloured(read: Read, notes: list[Message], options: Options) -> Sketch:
    """The sketch that is read, with blue as the sea where it covers most of the map.

    An unpainted cell is then something else.
    """
    sketch = read(options)
    sketch.notes += notes
    counts = count_symbols(sketch)
    blues = Counter({symbol: count for symbol, count in counts.items() if _is_blue(symbol)})
    if blues.total() * 2 > len(sketch.cells):
        # A second, rarer blue may be shallows or islands.
        sketch.stated = {**dict.fromkeys(blues), blues.most_common(1)[0][0]: WATER}
        for stack in sketch.cells.values():
            stack[:] = [symbol or _WHITE for symbol in stack]
    return sketch
