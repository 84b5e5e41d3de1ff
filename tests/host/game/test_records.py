"""A record replays, whenever it is taken."""

import random
from contextlib import suppress

import pytest
from host.game.random_events import random_event_source
from host.game.random_scenarios import lively_choice
from rules.referee.naive_runner import first_failure
from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.compiler.examples.playing import run_example

WAYS = [("turn-by-turn", False), ("real-time", False), ("real-time", True)]
REQUESTS = 90
# Each boat has enough to win until the start, which takes it from all, from some or from none.
TAX = "event tax {\nwhen start\n%s\nlose gold all\n}\n"


def taxed_document(rng):
    while True:
        source = random_event_source(rng).replace("have gold 9\n", "")
        if rng.random() < 0.6:
            source = source.replace("track gold {", "track gold {\nstart 9")
            source = source.replace("sink all", "sink all\nhave gold 9")
            source += TAX % rng.choice(["", "", "", "unless on hole", "unless team blue"])
        try:
            return compiled(source)
        except sublang.SublangError:
            continue


def assert_replay(document, records):
    replay = load_scenario(document | {"examples": records})
    for record, example in zip(records, replay.examples, strict=True):
        assert run_example(replay.mode(record["mode"]), example) is None
        assert first_failure(document, record) is None


def go_on(game, rng, resigning):
    if rng.random() < resigning:
        with suppress(sublang.IllegalChoice):  # It has sunk.
            game.resign(rng.choice(game.teams))
    elif game.seconds is not None and (not game.waiting or rng.random() < 0.2):
        game.tick(rng.choice([3, 40]))
    else:
        team = rng.choice(game.waiting)
        game.choose(lively_choice(rng, game.view(team)["choices"]), team)


@pytest.mark.parametrize("seed", range(12))
def test_the_record_after_any_request_replays_on_both_engines(seed):
    rng, (mode, live) = random.Random(seed), WAYS[seed % 3]
    document, resigning = taxed_document(rng), rng.choice([0, 0.02, 0.1])
    game = sublang.Game(document, mode, seed, live=live)
    records = [game.record()]
    for _ in range(REQUESTS):
        if game.winners is None:
            go_on(game, rng, resigning)
            records += [record for record in [game.record()] if record != records[-1]]
    assert_replay(document, records)
