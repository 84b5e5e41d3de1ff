"""The TypeScript types of the three schemas, for sublang.js."""

import json
import tempfile
from pathlib import Path

import sublang
from sublang.apps.studio.site.runtime import run_tool

GENERATOR = "json-schema-to-typescript@15.0.4"


def write_types(folder: Path, downloads: Path) -> None:
    with tempfile.TemporaryDirectory() as schemas:
        for kind in ("scenario", "pack", "game"):
            Path(schemas, f"{kind}.json").write_text(json.dumps(sublang.json_schema(kind)))
        options = ("--input", schemas, "--output", folder, "--unreachableDefinitions")
        run_tool("node", _generator_in(downloads), *options)


def _generator_in(downloads: Path) -> Path:
    """The generator's script, installed once for each pin."""
    if not (folder := downloads / GENERATOR).exists():
        with tempfile.TemporaryDirectory(dir=downloads) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            run_tool("npm", "install", "--silent", "--ignore-scripts", "--prefix", draft, GENERATOR)
            if not folder.exists():  # Another build may have been quicker.
                draft.rename(folder)
    return folder / "node_modules" / GENERATOR.partition("@")[0] / "dist" / "src" / "cli.js"
