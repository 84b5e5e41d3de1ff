"""No keyword of the sea is reserved: a thing called like one works as under any other name."""

import json

import pytest
from support import compiled

WORDS = [
    "sea", "boat", "deck", "dice", "enemy", "hit", "all", "near", "meets", "roll", "draw", "drawn",
    "toward", "lose", "lose-at", "blocks", "blocked", "blast", "spread", "move", "shared", "side",
    "secret", "happens-to", "after", "on", "map", "north", "use", "surface",
]  # fmt: skip
# These were no team's name before either.
RESERVED = {("team", word) for word in ("all", "draw", "blast", "map")}
SOURCES = {
    "team": """map { size 10x10 }
teams NAME blue green
allies NAME green
team NAME { hull 3 }
team blue { victory { sink NAME } }
event toll {
  when surface
  if team NAME
  unless team blue NAME
  damage 1
}
example "Steps" {
  given NAME at C3
  given blue at H8
  given NAME charge drone full
  given blue charge drone full
  NAME move north
  NAME use drone sector 4 on blue
  blue use drone on NAME sector 1
  NAME surface
  expect NAME at C2
  given blue damage 4
  expect winner NAME
}""",
    "marker": """map {
  size 10x10
  mark NAME C2 H8
  unmark NAME H8
  mark dock C3
}
marker NAME { entry-damage 1 }
marker dock
start dock
surfacing {
  damage 1
  safe NAME
}
define gun like torpedo {
  role standard
  aim marker NAME
  only-on NAME dock
}
victory { reach NAME surfaced }
event toll {
  when enter NAME
  when hit
  if on NAME
  remove NAME
  attacker place NAME
  attacker remove NAME
  place NAME
  jump NAME
}
example "Steps" {
  map { mark NAME C4 }
  given yellow at C3
  yellow move north
  expect yellow damage 1
}""",
    "track": """map { size 10x10 }
track NAME { start 1 }
team blue { track NAME { max 5 } }
system sonar { costs NAME 1 }
victory {
  have NAME 5
  after 9 turns most NAME
}
event toll {
  when move
  if have NAME 1
  gain NAME all
  lose NAME all
  gain NAME 2
}
example "Steps" {
  given yellow at C3
  given yellow has NAME 3
  yellow move north
  expect yellow has NAME 2
}""",
    "event": """map { size 10x10 }
event NAME {
  when after 2 turns
  damage 1
}
example "Steps" {
  mode turn-by-turn
  after 2 turns
  expect yellow damage 1
}""",
    "system": """map { size 10x10 }
define NAME like torpedo { role standard }
system NAME { range 5 }
system minos { stops NAME }
system trident { targets NAME }
event toll {
  when use NAME
  when hit NAME
  when hit mine NAME
  charge NAME 1
}
example "Steps" {
  given yellow at C3
  given blue at C7
  given blue carries trident
  given blue charge trident full
  given yellow charge NAME full
  yellow use NAME C7
  expect blue damage 2
  yellow move north charge NAME
  expect yellow charge NAME 2
  blue use trident NAME
  expect yellow charge NAME 0
}""",
}


def source_for(kind, word):
    return f"scenario demo\n{SOURCES[kind]}\n".replace("NAME", word)


def game_of(kind, word):
    document = compiled(source_for(kind, word))
    return json.dumps([document["modes"], document["examples"]])


@pytest.mark.parametrize("kind", SOURCES)
def test_the_game_and_its_examples_are_the_same(kind):
    plain = game_of(kind, "zzz")
    for word in (each for each in WORDS if (kind, each) not in RESERVED):
        assert game_of(kind, word) == plain.replace("zzz", word), word
