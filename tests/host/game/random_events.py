"""Legal scenarios with random tracks and events, and the parameters that came with them."""

import random
from functools import cache
from typing import get_args

from host.game.random_scenarios import MARKERS, block, random_source
from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, GAINING, HITS, TRIGGERS
from sublang.rules.model.steps import RevealKind
from sublang.rules.model.vocabulary import SYMBOL_KINDS

TRACKS = ("air", "gold")
SYSTEMS = ("torpedo", "mine", "silence", "sonar", "flare", "lobber")


# What a line says for each field of its kind. A new field needs its entry.
WORDS = {
    "marker": lambda rng: rng.choice(MARKERS),
    "track": lambda rng: rng.choice(TRACKS),
    "amount": lambda rng: str(rng.choice([1, 1, 2])),
    "system": lambda rng: rng.choice(SYSTEMS[:4]),
    "teams": lambda _: "blue",
    "symbol_kind": lambda rng: rng.choice(SYMBOL_KINDS),
    "reveals": lambda rng: rng.choice(get_args(RevealKind)),
}


def trigger_lines(rng, kind):
    """A timed trigger has a line for each mode."""
    fields = TRIGGERS[kind].fields
    if "turns" in fields:
        count = rng.randint(1, 3)
        return [f"when {kind} {count} {unit}" for unit in fields]
    if kind in HITS:
        words = rng.choice([[], [], ["torpedo", "lobber"]])
    elif "systems" in fields:
        words = rng.sample(SYSTEMS, 3)
    else:
        words = [WORDS[name](rng) for name in fields]
    return [" ".join(["when", kind, *words])]


def condition_line(rng, kind):
    words = (WORDS[name](rng) for name in CONDITIONS[kind].fields)
    return " ".join([rng.choice(["if", "unless"]), kind, *words])


def effect_line(rng, kind):
    traits = EFFECTS[kind]
    words = {name: WORDS[name](rng) for name in traits.fields}
    if traits.last_word and ("amount" not in words or rng.random() < 0.4):
        words["amount"] = traits.last_word
    return " ".join([traits.keyword or kind, *words.values()])


def _body_line(rng, may_blame):
    if rng.random() < 0.25:
        return condition_line(rng, rng.choice([*CONDITIONS]))
    effect = effect_line(rng, rng.choice([*EFFECTS, *sorted(GAINING)]))
    return "attacker " * (may_blame and rng.random() < 0.4) + effect


def _event(rng, number):
    kinds = dict.fromkeys(rng.choices([*TRIGGERS, *sorted(HITS) * 2], k=rng.randint(1, 2)))
    whens = [line for kind in kinds for line in trigger_lines(rng, kind)]
    body = [_body_line(rng, not HITS.isdisjoint(kinds)) for _ in range(rng.randint(1, 4))]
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
