"""Cells listed in text, by name or as pairs, and several lists as one map or as many."""

import re
from collections.abc import Iterator, Sequence

from sublang.base import limits
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import parse_cell
from sublang.tools.importers.lines import stated_numbers, stated_size
from sublang.tools.importers.points import (
    COLUMN_KEYS,
    ISLANDS,
    ROW_KEYS,
    Point,
    sketch_points,
)
from sublang.tools.importers.refusals import Unimportable, require_at_most
from sublang.tools.importers.sketch import ISLAND, Candidate, Options, Size, Sketch
from sublang.tools.importers.vocabulary import named_terrain

_GAPS = re.compile(r"[\s,;\"']+")
_CELL = r"\b([A-Za-z]{1,2}[0-9]{1,4})\b"
_CELLS = re.compile(rf"{_CELL}(?:(?:\.\.|[-–:]){_CELL})?")
_HEADING = re.compile(r"\s*([^\W\d][^:=,;]{2,40}?)\s*[:=]")
_NUMBER = r"(-?(?:0?[0-9]|[1-9][0-9]{1,2}))"
_PAIR = re.compile(rf"{_NUMBER}(?: *[,;/\t] *| +){_NUMBER}")


def named_cells(text: str) -> list[Point] | None:
    """The cells of a text such as 'd1, h2 E5..F6'; None if it holds anything else."""
    points = []
    for word in filter(None, _GAPS.split(text.strip().rstrip("."))):
        if not (match := _CELLS.fullmatch(word)):
            return None
        columns, rows = _spanned(match)
        points += [Point(x, y, "cell") for y in rows for x in columns]
    return points


def _spanned(match: re.Match[str]) -> tuple[range, range]:
    corners = [cell for name in match.groups() if name and (cell := parse_cell(name))]
    (left, right), (top, bottom) = map(sorted, zip(corners[0], corners[-1], strict=True))
    if max(right, bottom) >= limits.MAP_SIDE:
        left, top = right, bottom  # Off any map: one cell is enough to say so.
    return range(left, right + 1), range(top, bottom + 1)


def require_few_cells(text: str) -> None:
    """Refuses a text that names too many cells, before any is made: a range can name thousands."""
    total = sum(len(columns) * len(rows) for columns, rows in map(_spanned, _CELLS.finditer(text)))
    require_at_most(total, limits.VALUES, say("this file lists more than {limit:,} cells"))


def bare_pairs(text: str) -> list[Point] | None:
    """The pairs of a text such as '3,0' or '(3, 0) (7, 1)'; None if it holds anything else."""
    bracketed = re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)
    if bracketed and re.sub(r"[(\[][^()\[\]]*[)\]]", "", text).strip(" ,;\t"):
        return None
    text = text.strip(" ,;\t")
    parts = bracketed or ([text] if _PAIR.fullmatch(text) else re.split(r";\s*|\s+", text))
    matches = [match for part in parts if (match := _PAIR.fullmatch(part.strip()))]
    if len(matches) < len(parts):
        return None
    return [Point(int(match[1]), int(match[2]), "nothing") for match in matches]


def find_lists(texts: list[str]) -> list[Candidate]:
    """The maps in lines of coordinates, which headings such as 'holes:' sort into kinds or maps."""
    lists: dict[str, list[Point]] = {}
    axes: list[str] = []
    heading, headers, stray, listed = "", [], [], 0
    for number, text in enumerate(texts, 1):
        if not text.strip(" ,;\t"):
            continue
        if re.search("[x×:=]", text.lower()) and stated_numbers(text):
            headers.append(text)
            continue
        if len(names := [*filter(None, _GAPS.split(text.lower()))]) == 2 and (
            {*names} & {*COLUMN_KEYS} and {*names} & {*ROW_KEYS}
        ):
            axes = names
            continue
        text = re.sub(r"^\s*[-*•] ", "", text)
        match = _HEADING.match(text)
        rest = text[match.end() :] if match else text
        points = (named_cells(rest) or bare_pairs(rest.replace('"', ""))) if rest.strip() else []
        if points is None:
            stray.append((number, text.strip()))
            word = text.strip(" ,;\t\"'")
            heading = word if word.isalpha() and (lists or named_terrain(word)) else heading
            continue
        heading = match[1] if match else heading
        points = [_under(axes, point)._replace(line=number) for point in points]
        lists.setdefault(heading, []).extend(points)
        listed += bool(points)
    every = [point for points in lists.values() for point in points]
    broken = [(number, text) for number, text in stray if not _is_remark(text)]
    # One pair above several other lines is the size of a drawing.
    is_header = len(every) == 1 and every[0].known == "nothing" and len(stray) > 1
    # A table may have decimal commas: 0,0 and 1,0.
    is_repetitive = len({point[:2] for point in every}) * 4 < len(every)
    if not every or is_header or is_repetitive or listed <= len(broken):
        return []
    if broken:
        number, text = broken[0]
        message = say("{text} is not a list of cells like the other lines", text=quote(text))
        raise Unimportable(message, say("write cells as C2, or pairs as 2,1"), number)
    notes = [say("words, not cells: line {number}", number=number) for number, _ in stray[:5]]
    filled = {name: points for name, points in lists.items() if points}
    return list(group_lists(filled, stated_size(headers), notes))


def _under(axes: list[str], point: Point) -> Point:
    """A pair as it is meant below a heading such as 'x,y' or 'row col'."""
    if not axes or point.known != "nothing":
        return point
    x, y = point[:2] if axes[0] in COLUMN_KEYS else point[1::-1]
    return Point(x, y, "habit" if "x" in axes else "order")


def _is_remark(text: str) -> bool:
    has_cells = re.search(r"\b[A-Za-z]{1,2}[0-9]+\b|[0-9][,;] ?[0-9]", text)
    is_comment = text.startswith(("# ", "//"))
    return bool(re.search(r"[^\W\d_]{3}", text) and (is_comment or not has_cells))


def group_lists(
    lists: dict[str, list[Point]],
    declared: Size | None,
    notes: Sequence[Message] = (),
) -> Iterator[Candidate]:
    """The maps that these lists make.

    Beside a list of islands, the others are markers. Without one, each list is a map.
    """

    def candidate(name: str, points: list[Point]) -> Candidate:
        def read(options: Options) -> Sketch:
            sketch = sketch_points(points, declared, options)
            sketch.notes += notes
            return sketch

        # A list that is called something else may hold starts, mines or a route.
        is_plain = all(point.symbol == ISLANDS for point in points)
        is_sure = name in islands or not is_plain
        return Candidate(name, read, points[0].line if points else None, is_sure=is_sure)

    # A second list without a name goes by a space and a number.
    islands = [name for name in lists if not name[:1].strip() or named_terrain(name) == ISLAND]
    if len(islands) == 1:
        yield candidate(islands[0], kinds_together(lists))
        return
    for name, points in lists.items():
        is_marked = named_terrain(name) or name.lower().rstrip("s") in ("hole", "mine")
        yield candidate(name, kinds_together({name: points}) if is_marked else points)


def kinds_together(lists: dict[str, list[Point]]) -> list[Point]:
    symbols = {n: ISLANDS if not n or named_terrain(n) == ISLAND else n for n in lists}
    named = [
        point._replace(symbol=symbols[name]) if point.symbol == ISLANDS else point
        for name, points in lists.items()
        for point in points
    ]
    return sorted(named, key=lambda point: point.symbol == ISLANDS)
