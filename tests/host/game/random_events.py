"""Legal scenarios with random tracks and events, and the parameters that came with them."""

import random
from functools import cache

from host.game.random_scenarios import MARKERS, block, random_source
from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario

TRACKS = ("air", "gold")
SYSTEMS = ("torpedo", "mine", "silence", "sonar", "flare", "lobber")


def _trigger(rng):
    clock = f"{rng.choice(['after', 'every'])} {rng.randint(1, 3)}"
    return rng.choice(
        [
            *(["start"], ["move"], ["surface"], ["hit"], [f"enter {rng.choice(MARKERS)}"]),
            *([f"use {' '.join(rng.sample(SYSTEMS, 3))}"], ["hit torpedo lobber"], ["hit"]),
            [f"{clock} turns", f"{clock} minutes"],
        ]
    )


def _line(rng, may_blame):
    track, marker, amount = rng.choice(TRACKS), rng.choice(MARKERS), rng.randint(1, 2)
    if rng.random() < 0.25:
        conditions = [f"on {marker}", "team blue", f"have {track} {amount}", f"damage {amount}"]
        return f"{rng.choice(['if', 'unless'])} {rng.choice(conditions)}"
    effects = [
        *("damage 1", f"repair {amount}", "clear breakdowns", f"jump {marker}"),
        *(f"{verb} {track} {rng.choice([1, 1, 2, 'all'])}" for verb in ("gain", "gain", "lose")),
        f"charge {rng.choice(SYSTEMS[:4])} {rng.choice([1, 'full', 'full', 'none'])}",
        f"break {rng.choice(['red', 'green', 'yellow', 'radiation'])}",
        f"reveal {rng.choice(['cell', 'sector', 'row', 'column'])}",
        *(f"{verb} {marker}" for verb in ("remove", "place")),
    ]
    return "attacker " * (may_blame and rng.random() < 0.4) + rng.choice(effects)


def _event(rng, number):
    triggers = {}
    for lines in (_trigger(rng) for _ in range(rng.randint(1, 2))):
        triggers.setdefault(lines[0].split()[0], lines)
    whens = [f"when {line}" for lines in triggers.values() for line in lines]
    body = [_line(rng, "hit" in triggers) for _ in range(rng.randint(1, 4))]
    return block(f"event rule-{number}", [*whens, *body])


def random_event_source(rng):
    source = random_source(rng)
    if rng.random() < 0.3:
        source = source.replace("movement {", "movement {\nturn move-or-use")
    goals = ["have gold 9", "after 12 turns most air\nafter 2 minutes most air"]
    if rng.random() < 0.6:
        goal = rng.choice(goals[: 1 if "after" in source else 2])
        source = source.replace("sink all", f"sink all\n{goal}", rng.randint(1, 2))
    fog = f"marker hole {{ hides-from {rng.choice(['sonar', 'drone', 'sonar drone'])} }}"
    source = source.replace("marker hole\n", f"{fog}\n")
    source = source.replace("team blue {", "team blue {\ntrack air { max 4 }")
    secret = rng.choice(["yes", "no"])
    flare = ["action event", "role standard", "gauge 1", rng.random() < 0.3 and "only-on buoy hole"]
    lobber = ["action strike", "role standard", "gauge 0", "aim sector", "damage 1", "costs air 2"]
    sonar = [
        "gauge 1",
        rng.random() < 0.5 and "answers one-true",
        rng.random() < 0.5 and f"kinds {rng.choice(['row column', 'column sector'])}",
    ]
    lines = [
        block("track air", ["max 5", f"start {rng.randint(2, 4)}", f"secret {secret}"]),
        "track gold { max 9 }",
        block("define flare", flare),
        block("define lobber", [*lobber, "blocked-by none"]),
        block("system sonar", sonar),
        "system drone { gauge 1 }",
        "surfacing {" not in source.partition("\nteam ")[0] and "surfacing { reveals cell }",
        block("event breathe", ["when surface", "gain air all", "gain gold 1"]),
        *(_event(rng, number) for number in range(rng.randint(3, 8))),
    ]
    return source + "\n".join(filter(None, lines)) + "\n"


@cache
def random_event_document(seed):
    """It has both modes. Do not change it."""
    rng = random.Random(seed)
    for _ in range(20):
        try:
            return compiled(random_event_source(rng))
        except sublang.SublangError as error:
            refusal = error
    raise refusal


@cache
def random_event_mode(seed):
    """The model of `random_event_document(seed)["modes"][seed % 2]`."""
    return load_scenario(random_event_document(seed)).modes[seed % 2]
