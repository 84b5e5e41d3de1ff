"""Legal scenarios with random tracks, events and decks, and the parameters that came with them."""

import random
import re
from functools import cache
from typing import get_args

from host.game.random_scenarios import MARKERS, block, random_source
from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.event_traits import (
    BLASTS,
    CONDITIONS,
    EFFECTS,
    GAINING,
    HITS,
    RESHAPING,
    TRIGGERS,
)
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.steps import RevealKind
from sublang.rules.model.vocabulary import SYMBOL_KINDS

TRACKS = ("air", "gold", "doom")  # All share the last.
DECKS = ("weather", "fate")
SYSTEMS = ("torpedo", "mine", "silence", "sonar", "flare", "lobber")


# What a line says for each field of its kind. A new field needs its entry.
WORDS = {
    "marker": lambda rng: rng.choice(MARKERS),
    "other_marker": lambda rng: rng.choice(MARKERS),
    "direction": lambda rng: rng.choice(DIRECTIONS),
    "deck": lambda rng: rng.choice(DECKS),
    "track": lambda rng: rng.choice(TRACKS),
    "amount": lambda rng: str(rng.choice([1, 1, 2])),
    "system": lambda rng: rng.choice(SYSTEMS[:4]),
    "teams": lambda _: "blue",
    "symbol_kind": lambda rng: rng.choice(SYMBOL_KINDS),
    "reveals": lambda rng: rng.choice(get_args(RevealKind)),
}


def _timed_lines(rng, opening):
    """A line for each mode."""
    count = rng.randint(1, 3)
    return [f"{opening} {count} {unit}" for unit in ("turns", "minutes")]


def trigger_lines(rng, kind):
    fields = TRIGGERS[kind].fields
    if "turns" in fields:
        return _timed_lines(rng, f"when {kind}")
    if kind in HITS:
        words = rng.choice([[], [], ["torpedo", "lobber"]])
    elif "systems" in fields:
        words = rng.sample(SYSTEMS, 3)
    else:
        words = [WORDS[name](rng) for name in fields]
    return [" ".join(["when", kind.replace("enemy-", "enemy "), *words])]


def condition_line(rng, kind, **given):
    traits, opening = CONDITIONS[kind], f"{rng.choice(['if', 'unless'])} {kind}"
    if "turns" in traits.fields:
        return f"{opening} {rng.randint(1, 8)} {rng.choice(['turns', 'turns', 'minutes'])}"
    if traits.reads == "die":
        return f"{opening} {rng.randint(2, 6)}"
    return " ".join([opening, *(given.get(name) or WORDS[name](rng) for name in traits.fields)])


def effect_line(rng, kind, **given):
    traits = EFFECTS[kind]
    words = {name: given.get(name) or WORDS[name](rng) for name in traits.fields}
    if traits.link:
        other = rng.choice([name for name in MARKERS if name != words["marker"]])
        words["other_marker"] = f"{traits.link} {other}"
    if traits.last_word and ("amount" not in words or rng.random() < 0.4):
        words["amount"] = traits.last_word
    return " ".join([traits.keyword or kind, *words.values()])


def _boat_line(rng, may_blame, blasted):
    if rng.random() < 0.3:
        return condition_line(rng, rng.choice([*CONDITIONS]))
    if blasted and rng.random() < 0.5:
        return f"remove {blasted} hit"
    kinds = [kind for kind, traits in EFFECTS.items() if not traits.needs_blast]
    kind = rng.choice([*kinds, *sorted(GAINING), *(k for k in kinds if k not in RESHAPING)])
    is_blamed = may_blame and kind not in RESHAPING and rng.random() < 0.4
    return "attacker " * is_blamed + effect_line(rng, kind)


def _boat_event(rng):
    kinds = dict.fromkeys(rng.choices([*TRIGGERS, *sorted(HITS) * 2], k=rng.randint(1, 2)))
    whens = {kind: trigger_lines(rng, kind) for kind in kinds}
    blasted = next((lines[0].split()[-1] for kind, lines in whens.items() if kind in BLASTS), None)
    body = [_boat_line(rng, not HITS.isdisjoint(kinds), blasted) for _ in range(rng.randint(1, 4))]
    return [*(line for lines in whens.values() for line in lines), *body]


def _sea_event(rng):
    def some(table):
        return rng.choice([kind for kind, traits in table.items() if not traits.needs_boat])

    body = [
        condition_line(rng, some(CONDITIONS), track="doom")
        if rng.random() < 0.3
        else effect_line(rng, some(EFFECTS), track="doom")
        for _ in range(rng.randint(1, 3))
    ]
    return ["happens-to sea", *trigger_lines(rng, rng.choice(["every", some(TRIGGERS)])), *body]


def _events_and_decks(rng):
    """Each deck that an event names is there, with one more card."""
    makers = rng.choices([_boat_event, _sea_event], [3, 1], k=rng.randint(3, 9))
    events = [make(rng) for make in makers]
    for deck in DECKS:
        if any(f"when drawn {deck}" in lines for lines in events):
            kind = rng.choice(["every", "every", "after", "start"])
            yield block(f"deck {deck}", trigger_lines(rng, kind))
            events.append([f"when drawn {deck}", _boat_line(rng, False, None)])
    for number, lines in enumerate(events):
        yield block(f"event rule-{number}", lines)


def _as_mission(rng, source):
    """The source with one team alone, or two as allies."""
    crews = rng.choice(["blue", "yellow blue"])
    source = re.sub("(?m)^allies .*\n", "", source.partition("\nteam ")[0])
    side = f"teams {crews}" + f"\nallies {crews}" * (" " in crews)
    goals = ["have gold 5", "after 20 turns lose", "after 3 minutes lose", "lose-at doom 6"]
    source = re.sub("(?m)^teams .*", side, source)
    return f"{source}\n{block('victory', goals)}\n"


def random_event_source(rng):
    source = random_source(rng).replace(" most\n", " most gold\n")
    if rng.random() < 0.3:
        source = source.replace("movement {", "movement {\nturn move-or-use")
    goals = ["have gold 9", "after 12 turns most air\nafter 2 minutes most air"]
    if rng.random() < 0.6:
        goal = rng.choice(goals[: 1 if "after" in source else 2])
        source = source.replace("sink all", f"sink all\n{goal}", rng.randint(1, 2))
    source = source.replace("victory {", "victory {\nsecret yes", rng.choice([0, 0, 1, 8]))
    if rng.random() < 0.12:
        source = _as_mission(rng, source)
    for name in rng.sample(["buoy", "port"], rng.choice([0, 1, 1, 1, 2])):
        source = source.replace(f"\nmarker {name}\n", f"\nmarker {name} {{ blocks yes }}\n")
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
        block("track gold", ["max 9", f"shared {rng.choice(['no', 'no', 'side', 'side', 'all'])}"]),
        block("track doom", ["max 6", "shared all"]),
        block("define flare", flare),
        block("define lobber", [*lobber, "blocked-by none"]),
        block("system sonar", sonar),
        "system drone { gauge 1 }",
        "surfacing {" not in source.partition("\nteam ")[0] and "surfacing { reveals cell }",
        block("event breathe", ["when surface", "gain air all", "gain gold 1"]),
        *_events_and_decks(rng),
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
