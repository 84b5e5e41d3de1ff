"""Scenarios that are hard to lay out."""

import random

from support import scenario

from sublang.base.text.labels import column_label

COMPOUND = "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft"
GERMAN_TITLE = f"Die verhängnisvolle letzte Fahrt der {COMPOUND} durch das nördliche Eismeer"
MARKUP = "<b>R&D</b> #x *y*"
EIGHT = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"]
KINDS = ["red", "green", "yellow", "radiation"]


def _islands(width, height, count):
    chance = random.Random(1)
    cells = {(chance.randrange(width), chance.randrange(height)) for _ in range(count)}
    cells |= {(x + 1, y) for x, y in sorted(cells)[::2] if x + 1 < width}
    return "island " + " ".join(f"{column_label(x)}{y + 1}" for x, y in sorted(cells))


def _map(width, height, *lines):
    return "\n".join(["map real-time {", f"size {width}x{height}", *lines, "}"])


def _panels(count):
    return [
        f"panel {direction} {' '.join(KINDS[(n + shift) % 4] for n in range(count))}"
        for shift, direction in enumerate(["west", "north", "south", "east"])
    ]


EXTREMES = {
    "vast": scenario(_map(64, 64, "sector-size 16x16", _islands(64, 64, 300))),
    "narrow": scenario(_map(5, 20, _islands(5, 20, 7))),
    "wide": scenario(_map(40, 10, _islands(40, 10, 25)), "engineer none", "equipment none"),
    "tiny": scenario(_map(2, 2, "sector-size 1x1"), "equipment none"),
    "eight": scenario(
        _map(15, 15, _islands(15, 15, 14)),
        f"teams {' '.join(EIGHT)}",
        "allies alpha bravo",
        *(f"team {name} {{ hull {hull * 3} }}" for hull, name in enumerate(EIGHT, 1)),
    ),
    "german": scenario(
        "language de",
        f'title "{GERMAN_TITLE}"',
        f'author "{COMPOUND * 3}"',
        f'briefing "{("Die Boote tauchen, und niemand weiß, wo. " * 250)[:10_000]}"',
        f'note "{"W" * 400}"',
        f'team yellow {{ title "{COMPOUND}" }}',
        f'system kraken {{ title "{COMPOUND}" }}',
        f'system torpedo {{ title "{COMPOUND}" }}',
        f'system kaos {{ note "{"Sie liegt sehr lange still. " * 350}" }}',
        f'marker wreck {{ title "{GERMAN_TITLE}" }}',
        _map(15, 15, "island C3..D4", "mark wreck H8"),
    ),
    "huge": scenario(
        "hull 9999",
        "system torpedo {\ngauge 9999\nrange 9999\nradius 64\ndamage 9999\nsplash 9999\n}",
        "system mine {\ngauge 40\nuses 9999\n}",
        "system drone {\ngauge 12\nuses 30\n}",
        "system silence { range any }",
        "system asgard {\nmin-range 5000\nrange 9999\ngauge 9999\n}",
        "system ulysses { amount 9999 }",
        "team blue { hull 40 }",
        "engineer {",
        *_panels(24),
        "circuit W1 N14 E24\ncircuit W2 W20\ncircuit S3 S4\ncircuit E1 E2 N1 S24",
        "}",
        _map(15, 15, "island C3"),
    ),
    "wiring": scenario(
        "engineer {",
        *_panels(24),
        *(f"circuit {a}{n} {b}{n}" for a, b in ("WN", "SE") for n in range(1, 25)),
        "}",
        _map(10, 10),
    ),
    "markers": scenario(
        *(f'marker m{n} {{ title "Marker number {n}" }}' for n in range(28)),
        "marker drift { push east }\nmarker surge { push east }\nmarker reef { entry-damage 2 }",
        _map(
            10,
            10,
            *(f"mark m{n} {column_label(n % 10)}{n // 10 + 1} J10" for n in range(28)),
            "mark drift B6 C6 D6\nmark surge B7\nmark reef C6 D6 E6\nmark hole D6 E6",
        ),
    ),
    "markup": scenario(
        f'title "{MARKUP}"',
        f'briefing "{MARKUP} $x$ @y _z_ `q` -- ~ \\ // ]"',
        f'team yellow {{ title "{MARKUP}" }}',
        f'marker wreck {{ title "{MARKUP}" }}',
        _map(10, 10, "mark wreck B2"),
    ),
}
