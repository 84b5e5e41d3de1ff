"""Legal scenarios with random maps and invented rules, and random play. Seeded by a number."""

import random
from functools import cache

from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.geometry import DIRECTIONS, Cell
from sublang.rules.model.vocabulary import ACTIONS, COLOURS, OUTCOMES, RANGED_AIMS, WEAPONS

TEAMS = ("yellow", "blue", "green", "red", "black", "white", "pink", "grey")
MARKERS = ("reef", "drift", "hole", "buoy", "port", "dock")
_OUTCOMES = [each for each in OUTCOMES if each != "lose"]  # Only a mission can be lost.
_QUICK_COUNTER = ("role standard", "action counter", "gauge 1", "blocked-by none", "stops attacks")


def block(head, lines):
    return "\n".join([f"{head} {{", *filter(None, lines), "}"])


def random_map(rng, head="map", markers=MARKERS):
    across, down = rng.randint(2, 4), rng.randint(2, 3)
    width, height = across * rng.randint(2, 3), down * rng.randint(2, 3)
    cells = [Cell(x, y).name for x in range(width) for y in range(height)]
    islands = rng.sample(cells, rng.randint(1, len(cells) // 6))
    water = [cell for cell in cells if cell not in islands]
    marks = [f"mark {name} {' '.join(rng.sample(water, rng.randint(1, 4)))}" for name in markers]
    sizes = f"size {width}x{height}", f"sector-size {across}x{down}"
    return block(head, [*sizes, f"island {' '.join(islands)}", *marks])


def _weapon(rng, action):
    aim = rng.choice([*RANGED_AIMS, "around", "anywhere", "marker buoy"])
    effects = ["ignore", "destroy", "detonate"]
    lines = [f"aim {aim}", f"damage {rng.randint(1, 2)}", f"on-mine {rng.choice(effects)}"]
    if aim in RANGED_AIMS:
        lines += [f"min-range {rng.randint(0, 2)}", f"range {rng.choice([2, 3, 5, 'any'])}"]
    if rng.random() < 0.3:
        lines += ["blast cross"]
    else:
        lines += ["blast area", f"radius {rng.randint(1, 2)}", f"splash {rng.randint(0, 1)}"]
        lines += [f"splash-on-mine {rng.choice(effects)}"]
    if action == "lay":
        lines += ['glyph "X"', f"trigger-blocked-by {rng.choice(['none', *COLOURS])}"]
        lines += [f"erased-on-swap {rng.choice(['yes', 'no'])}"]
    return lines


def _invention(rng, action):
    repeat = rng.choice(["yes", "once-per-hacker", "once-per-victim"])
    own = {
        "dash": [f"min-range {rng.randint(0, 2)}", f"range {rng.choice([2, 3, 'any'])}"],
        "hack": ["targets mine torpedo sonar", f"repeat {repeat}"],
        "counter": [f"stops {rng.choice(['attacks', 'attacks', 'torpedo'])}"],
        "repair": [f"amount {rng.randint(1, 2)}", f"sacrifice {rng.choice(['yes', 'no'])}"],
    }
    lines = [
        f"action {action}",
        f"role {rng.choice(['standard', 'standard', 'upgrade'])}",
        f"gauge {rng.randint(1, 3)}",
        f"blocked-by {rng.choice(['none', 'none', *COLOURS])}",
        f"uses {rng.choice(['any', 'any', 2])}",
        *(_weapon(rng, action) if action in WEAPONS else own.get(action, ())),
    ]
    return block(f"define my-{action}", lines)


def _team(rng, name):
    goal = rng.random() < 0.25 and f"reach port{rng.choice(['', ' surfaced'])}"
    clock = rng.random() < 0.2 and rng.choice(_OUTCOMES)
    clocks = [f"after {rng.choice([12, 20])} turns {clock}", f"after 3 minutes {clock}"]
    lines = [
        f"hull {rng.randint(2, 6)}",
        rng.random() < 0.3 and "start dock",
        rng.random() < 0.2 and "swap no",
        f"surfacing {{ free-turns {rng.randint(0, 4)} }}",
        block("victory", ["sink all", goal, *(clocks if clock else ())]),
    ]
    return block(f"team {name}", lines)


def random_source(rng):
    teams = TEAMS[: rng.choice([2, 2, 2, 3, 3, 4, 5, 8])]
    movement = [
        f"blocked-by {rng.choice(['route mines', 'route mines', 'route', 'mines', 'none'])}",
        f"move-between-uses {rng.choice(['yes', 'yes', 'no'])}",
    ]
    lines = [
        "scenario demo",
        f"rules {rng.choice(['classic', 'upgrade-one', 'upgrade-one-de'])}",
        f"teams {' '.join(teams)}",
        len(teams) > 2 and rng.random() < 0.6 and f"allies {' '.join(rng.sample(teams, 2))}",
        f"equipment any{rng.choice(['', ' optional'])}",
        rng.random() < 0.3 and "engineer none",
        f"marker reef {{ entry-damage {rng.randint(0, 1)} }}",
        f"marker drift {{ push {rng.choice(DIRECTIONS)} }}",
        *(f"marker {name}" for name in MARKERS[2:]),
        random_map(rng),
        block("movement", movement),
        rng.random() < 0.3 and block("surfacing", ["damage 1", "safe hole"]),
        *(_invention(rng, action) for action in rng.sample(ACTIONS, rng.randint(3, 6))),
        rng.random() < 0.25 and block("define net", _QUICK_COUNTER),
        rng.random() < 0.5 and block("system mine", ["gauge 1", "splash-on-mine detonate"]),
        *(_team(rng, name) for name in teams),
    ]
    return "\n".join(filter(None, lines)) + "\n"


@cache
def random_document(seed):
    """It has both modes. Do not change it."""
    rng = random.Random(seed)
    for _ in range(20):  # Islands may cut off a goal, for one.
        try:
            return compiled(random_source(rng))
        except sublang.SublangError as error:
            refusal = error
    raise refusal


@cache
def random_mode(seed):
    """The model of `random_document(seed)["modes"][seed % 2]`."""
    return load_scenario(random_document(seed)).modes[seed % 2]


def lively_choice(rng, choices):
    """A kind, then a JSON choice of it. It mostly moves and uses systems, so much happens."""
    kinds = list(dict.fromkeys(choice["kind"] for choice in choices))
    weights = [0.1 if kind in ("surface", "end", "trigger") else 1 for kind in kinds]
    (kind,) = rng.choices(kinds, weights)
    return rng.choice([choice for choice in choices if choice["kind"] == kind])
