"""The TypeScript types of the three schemas, for sublang.js. As a script, it takes their folder."""

import json
import sys
import tempfile
from pathlib import Path

import sublang
from sublang.apps.studio.site.programs import downloads, run_deno

_GENERATOR = "npm:json-schema-to-typescript@15.0.4"


def write_types(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as schemas:
        for kind in ("scenario", "pack", "game"):
            Path(schemas, f"{kind}.json").write_text(json.dumps(sublang.json_schema(kind)))
        rights = "--allow-read", "--allow-write", "--allow-env", "--allow-sys"
        options = "--input", schemas, "--output", folder.absolute(), "--unreachableDefinitions"
        run_deno("run", *rights, _GENERATOR, *options, home=downloads() / "types")


if __name__ == "__main__":
    write_types(Path(sys.argv[1]))
