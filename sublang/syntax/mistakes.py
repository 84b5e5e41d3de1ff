"""The checks that reading a file's text can fail."""

from sublang.diagnostics import Diagnostic, Location, declare


def _grid(*rows: str) -> str:
    body = "".join(f"    {row}\n" for row in rows)
    return f"map {{\n  sector-size 3x2\n  grid {{\n{body}  }}\n}}"


UNREADABLE_FILE = declare(
    "unreadable-file",
    "error",
    "A file cannot be opened, or is not plain text.",
    why="A scenario is plain text. A word processor's document or a picture is not, whatever its "
    "name, and a file that mixes two encodings has no one right reading.",
    bad="scenario demo\x00",
    good="scenario demo\nmap { size 10x10 }",
)
GUESSED_ENCODING = declare(
    "guessed-encoding",
    "warning",
    "A file is not UTF-8, so its accents were guessed.",
    why="Bytes that are not UTF-8 are read as Windows-1252, which is right for French and German "
    "from older editors and wrong for Polish or Russian. Save the file as UTF-8.",
    bad='title "R\udce9cif"',
    good='title "Récif"',
)
LIMIT_EXCEEDED = declare(
    "limit-exceeded",
    "error",
    "A file, map, number or list is larger than the language allows.",
    why="The limits keep every check quick and every compiled file small enough for a browser.",
    bad="map { size 100x100 }",
    good="map { size 60x60 }",
)
INVALID_SYNTAX = declare(
    "invalid-syntax",
    "error",
    "A line is not a keyword followed by values, or a brace is out of place.",
    why="Each statement has its own line. A block opens at the end of a line and closes on a line "
    "of its own, unless all of it fits on one.",
    bad="map { size 10x10\n}",
    good="map {\n  size 10x10\n}",
)
HASH_COMMENT = declare(
    "hash-comment",
    "error",
    "A comment starts with # instead of //.",
    why="# draws an island, so it cannot also start a comment.",
    bad="hull 3 # a short game",
    good="hull 3 // a short game",
)
STRAY_SEPARATOR = declare(
    "stray-separator",
    "error",
    "An = or : stands between a keyword and its value.",
    why="A space is all that a statement needs.",
    bad="hull = 3",
    good="hull 3",
)
CURLY_QUOTES = declare(
    "curly-quotes",
    "error",
    "Text is wrapped in curly quotes or guillemets.",
    why="Word processors swap straight quotes for typographic ones. Those are welcome inside a "
    "text, so only straight ones can start and end it.",
    bad="title « Le Lagon »",
    good='title "Le Lagon"',
)
QUOTE_IN_TEXT = declare(
    "quote-in-text",
    "error",
    "A one-line text holds a straight quote.",
    why="The second straight quote ends the text, and there are no escapes.",
    bad='title "The "Deep" End"',
    good='title "The “Deep” End"',
)
UNCLOSED_TEXT = declare(
    "unclosed-text",
    "error",
    "A text has no closing quote.",
    why='Text in " ends on its own line. For several lines, end the first with """ and '
    'close the text with """ on a line of its own.',
    bad='title "The Lagoon',
    good='title "The Lagoon"',
)
UNCLOSED_BLOCK = declare(
    "unclosed-block",
    "error",
    "A block has no closing }.",
    why="Without it, the lines that follow would count as part of the block.",
    bad="map {\n  size 10x10\nhull 3",
    good="map {\n  size 10x10\n}\nhull 3",
)
ELLIPSIS = declare(
    "ellipsis",
    "error",
    "Dots were turned into the single character ….",
    why="Word processors do this as you type. In a grid it hides three cells of water.",
    bad=_grid(".#.", "…"),
    good=_grid(".#.", "..."),
)
UNKNOWN_GLYPH = declare(
    "unknown-glyph",
    "error",
    "A grid holds a character that is not water, an island or a marker's glyph.",
    why="Each character of a row is one cell, so an unknown or invisible one cannot be skipped.",
    bad=_grid(". I .", ". . ."),
    good=_grid(". # .", ". . ."),
)
RAGGED_GRID = declare(
    "ragged-grid",
    "error",
    "The rows of a grid differ in length.",
    why="A cell too many or too few moves every island to its right.",
    bad=_grid(". # .", ". ."),
    good=_grid(". # .", ". . ."),
)
GRID_LABEL_MISMATCH = declare(
    "grid-label-mismatch",
    "error",
    "The letters above a grid, or its row numbers, do not match its cells.",
    why="Stale labels usually mean that a row or column was added or lost, and they would have "
    "you read the wrong coordinates off the drawing.",
    bad=_grid("  A B C", "1 . # .", "3 . . ."),
    good=_grid("  A B C", "1 . # .", "2 . . ."),
)


def too_many(location: Location, subject: str, limit: int, unit: str, help: str = "") -> Diagnostic:
    return LIMIT_EXCEEDED.at(location, f"{subject} has more than {limit:,} {unit}", help or None)
