"""Writes what is generated in the docs. Run it with `make docs`.

Each module of generators/ has a `generate()` that maps a path to its content, or `PAGE#BLOCK` to
the text between `<!-- generated: BLOCK -->` and `<!-- end generated -->`.
"""

import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parent.parent
GENERATORS = sorted(ROOT.glob("docs/generators/*.py"))


def with_block(page, block, content):
    marks = rf"(?s)(?<=<!-- generated: {block} -->\n).*?(?=<!-- end generated -->)"
    before, after = re.split(marks, page, maxsplit=1)
    return before + content.strip("\n") + "\n" + after


def files_of(generator):
    files = {}
    for target, content in runpy.run_path(str(generator))["generate"]().items():
        name, _, block = target.partition("#")
        path = ROOT / name
        if block:
            page = files.get(path) or path.read_text(encoding="utf-8")
            content = with_block(page, block, content)
        files[path] = content
    return files


if __name__ == "__main__":
    for generator in GENERATORS:
        for path, content in files_of(generator).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
