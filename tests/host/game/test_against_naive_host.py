"""Our host and one that is written from docs/games.md give the same views in random games."""

import random

import pytest
from host.game import naive_views
from host.game.naive_host import Host
from host.game.random_events import random_event_document
from host.game.random_scenarios import lively_choice, random_document
from host.game.tally import count_ending, start_tally
from host.game.test_records import WAYS, assert_replay
from support import by_id, compiled

import sublang
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, TRIGGERS
from sublang.tools.hosting.differences import differences

# The single seeds are picked so that all that the test asks for comes about.
SEEDS = [*range(5), *range(24, 36), 39, 40, 42, 44, 58, 94, 109, 115, 150, 163, 171]
REQUESTS = 220
# What invented rules seldom bring about: a swap that erases mines, and breakdowns that add up.
SWAPS = """\
scenario swaps
map { size 5x5 }
hull 9
equipment choice kaos minos
system kaos { gauge 1 }
system minos { gauge 1 }
system mine {
  gauge 1
  erased-on-swap yes
}
event rust {
  when use mine kaos
  break radiation
}
"""
# What they never have: a secret that allies share and pay from, and a card of two decks.
POOLED = """\
scenario pooled
rules classic
teams yellow blue green
allies yellow green
map { size 5x5 }
track gold {
  shared side
  secret yes
}
system drone {
  gauge 0
  costs gold 1
}
deck luck { when every 1 turns }
deck fate { when every 2 turns }
event find {
  when drawn luck
  when drawn fate
  if roll 3
  gain gold 1
}
event theft {
  when drawn luck
  lose gold 1
}
victory {
  after 6 turns most gold
  after 1 minutes most gold
}
"""
OF_EVENTS = {
    *(f"when:{kind}" for kind in TRIGGERS),
    *((f"if:{kind}", held) for kind in CONDITIONS for held in (True, False)),
    *(f"effect:{kind}" for kind in EFFECTS),
    *((kind, "sea") for kind in ("draw", "roll", "event", "map", "track")),
    *(("mission", end) for end in ("won", "lost at a limit", "lost by the clock")),
    *(("map", "crew"), ("shared", "side"), ("shared", "all"), "a card came again", "blocked"),
}


def play_both(document, seed, seen):
    """Plays a game on both hosts, compares each view after each request, and replays records."""
    rng, (mode, live) = random.Random(seed), WAYS[seed % 3]
    drill, resigning = rng.choice([0, 2.5, 30]), rng.choice([0, 0.005, 0.05])
    game = sublang.Game(document, mode, seed, live=live, drill=drill)
    host = Host(by_id(document["modes"])[mode], game.save()["first"], live, drill, seed)
    since, records = 0, []
    for number in range(REQUESTS):
        views = {team: game.view(team, since) for team in game.teams}
        for team, view in views.items():
            naive = naive_views.view(host, team, since)
            assert list(differences(view, naive)) == [], (seed, number, team)
            seen.update([view["asked"], *(each["kind"] for each in view["felt"])])
        since, asked = len(host.heard), {view["asked"] for view in views.values()}
        records += [game.record()] * (number % 40 == 3)
        if game.winners is not None:
            break
        unmarked = set(host.unmarked)
        is_rare = asked & {"counter", "answer", "break"}
        is_first_answer = "answer" in asked and not seen["resigned during answer"]
        if rng.random() < resigning * (6 if is_rare else 1) or is_first_answer:
            team = rng.choice([team for team in game.teams if host.game.afloat(team)])
            seen.update(f"resigned during {each}" for each in asked)
            game.resign(team), host.resign(team)
        elif live and (not game.waiting or rng.random() < 0.2):
            seconds = rng.choice([0.001, 0.7, 2.5, 10, 33])
            game.tick(seconds), host.tick(seconds)
        else:
            team = rng.choice(game.waiting)
            choice = lively_choice(rng, views[team]["choices"])
            seen["can only pass"] += views[team]["choices"] == [{"kind": "pass"}]
            game.choose(choice, team), host.choose(team, choice)
            seen["taken back"] += bool(unmarked - {team, *host.unmarked})
    count_ending(host, seen)
    assert_replay(document, [*records, game.record()])


@pytest.mark.thorough
def test_both_hosts_give_the_same_views(monkeypatch):
    seen = start_tally(monkeypatch)
    for seed in SEEDS:
        play_both((random_event_document if seed % 4 else random_document)(seed), seed, seen)
    for seed in range(6):
        play_both(compiled(SWAPS), seed, seen)
    play_both(compiled(POOLED), 0, seen)
    asked = {"equip", "dive", "move", "charge", "break", "act", "counter", "answer"}
    felt = {"sailed", "carried", "event", "marker", "overload", "circuit", "mines-lost", "roll"}
    rare = {"can only pass", "taken back", *(f"resigned during {each}" for each in asked)}
    assert {*asked, *felt, *rare, *OF_EVENTS} - set(+seen) == set()
