"""The one writer of source text, in the canonical style."""

from collections.abc import Sequence

from sublang.base.text.labels import column_label

INDENT = "  "


def indented(lines: Sequence[str], depth: int = 1) -> list[str]:
    return [INDENT * depth + line if line else "" for line in lines]


def block_lines(opening: str, body: Sequence[str]) -> list[str]:
    return [f"{opening} {{", *indented(body), "}"]


def grid_lines(rows: Sequence[str]) -> list[str]:
    """The inside of a grid, from a string of glyphs for each row: letters, then numbered rows."""
    labels = [column_label(x) for x in range(len(rows[0]))]
    cell_width, number_width = len(labels[-1]), len(str(len(rows)))

    def line(number: object, cells: Sequence[str]) -> str:
        return " ".join([f"{number:>{number_width}}", *(cell.rjust(cell_width) for cell in cells)])

    return [line("", labels), *(line(y, row) for y, row in enumerate(rows, 1))]


def text_lines(opening: str, text: str) -> list[str]:
    """A statement that ends in a text, in the long form where one line cannot hold it."""
    if '"' not in text and "\n" not in text:
        return [f'{opening} "{text}"']
    return [f'{opening} """', *indented([*text.split("\n"), '"""'])]


def map_lines(
    rows: Sequence[str], mode: str | None = None, sector_size: tuple[int, int] | None = None
) -> list[str]:
    """A drawn map, for one mode or for both."""
    sectors = [f"sector-size {sector_size[0]}x{sector_size[1]}"] if sector_size else []
    opening = f"map {mode}" if mode else "map"
    return block_lines(opening, [*sectors, *block_lines("grid", grid_lines(rows))])
