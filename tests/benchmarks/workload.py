"""The same two-sided scenarios twice: as .sonar, and as YAML with a schema."""

import json
import random

from sublang.compiler.syntax.writer import block_lines, map_lines
from sublang.tools.commands.reference import builtin_systems

UPGRADES = [
    name for name, modes in builtin_systems().items() if modes["real-time"].role == "upgrade"
]
SIDES = {"real-time": 15, "turn-by-turn": 10}


def draw(chance, side):
    """Islands never touch, so the water is one body and no file has a finding."""
    rows = [["."] * side for _ in range(side)]
    for y in range(1, side, 2):
        for x in range(1, side, 2):
            rows[y][x] = chance.choices("#.", (45, 55))[0]
    return ["".join(row) for row in rows]


def write_workload(folder, count):
    """Returns the folder of sources, and the arguments for check-jsonschema."""
    chance = random.Random(count)
    for kind in ("sonar", "yaml"):
        (folder / kind).mkdir(parents=True)
    for n in range(count):
        maps = {mode: draw(chance, side) for mode, side in SIDES.items()}
        upgrade = chance.choice(UPGRADES)
        tuning = {
            "torpedo": ("range", chance.choice((3, 5, 6))),
            "mine": ("gauge", chance.choice((4, 5))),
        }
        sonar = [
            f"scenario sea-{n}",
            f'title "Sea {n}"',
            f'title fr "Mer {n}"',
            'author "Benchmark"',
        ]
        yaml = [
            f"id: sea-{n}",
            "title:",
            f"  en: Sea {n}",
            f"  fr: Mer {n}",
            "author: Benchmark",
            "maps:",
        ]
        for mode, rows in maps.items():
            sonar += map_lines(rows, mode)
            yaml += [f"  {mode}:", *(f'    - "{row}"' for row in rows)]
        sonar.append(f"equipment imposed {upgrade}")
        yaml += [f"imposed: {upgrade}", "systems:"]
        for system, (parameter, value) in tuning.items():
            sonar += block_lines(f"system {system}", [f"{parameter} {value}"])
            yaml += [f"  {system}:", f"    {parameter}: {value}"]
        for kind, lines in (("sonar", sonar), ("yaml", yaml)):
            (folder / kind / f"sea-{n}.{kind}").write_text("\n".join(lines) + "\n")
    (folder / "schema.json").write_text(json.dumps(_schema()))
    return folder / "sonar", ["--schemafile", folder / "schema.json", *folder.glob("yaml/*")]


def _closed(fields):
    return {"type": "object", "additionalProperties": False, "properties": fields}


def _schema():
    string = {"type": "string"}
    system = _closed({key: {"type": "integer", "minimum": 1} for key in ("range", "gauge")})
    rows = {"type": "array", "items": string | {"pattern": "^[.#]+$"}}
    return _closed(
        {
            "id": string,
            "title": _closed(dict.fromkeys(("en", "fr"), string)),
            "author": string,
            "maps": _closed(dict.fromkeys(SIDES, rows)),
            "imposed": {"enum": UPGRADES},
            "systems": _closed(dict.fromkeys(("torpedo", "mine"), system)),
        }
    )
