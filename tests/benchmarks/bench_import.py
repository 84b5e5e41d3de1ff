"""Importing the largest map, beside checking the result."""

import json
import tempfile
from pathlib import Path

from timing import command, row, seconds


def run():
    cells = [[int((7 * x + 3 * y) % 23 == 0) for x in range(64)] for y in range(64)]
    with tempfile.TemporaryDirectory() as folder:
        matrix, result = Path(folder, "sea.json"), Path(folder, "sea.sonar")
        matrix.write_text(json.dumps(cells))
        imports, checks, shows = seconds(
            command("sublang", "import", matrix, "-o", result, "--force"),
            command("sublang", "check", result),
            command("sublang", "show", result),
        )
    for name, took in (("import", imports), ("show", shows)):
        row(f"{name} of a 64x64 map, from cold", f"{took:.2f} s, {took / checks:.1f}x check")
