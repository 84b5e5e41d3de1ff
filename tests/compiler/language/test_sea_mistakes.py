"""What designers type for the sea's lines: each mistake gets one message that leads on."""

import pytest
from own_rules import block, event, sea
from support import findings, scenario

from sublang.base.diagnostics import fix_of

MARKERS = 'marker ice { blocks yes }\nmarker port { note "Safe." }'
CARDS = [event("when drawn fate", f"reveal {kind}", name=kind) for kind in ("row", "column")]
AROUND = {
    "event": lambda line: event("when every 2 turns", line, "reveal row"),
    "sea": lambda line: event(line, "when every 2 turns", "spread ice"),
    "of the sea": lambda line: event("happens-to sea", "when every 2 turns", line, "spread ice"),
    "deck": lambda line: "\n".join([block("deck fate", "when start", line), *CARDS]),
    "track": lambda line: block("track gold", 'note "Kept."', line),
    "victory": lambda line: "\n".join(
        ['teams yellow\ntrack air { note "Kept." }', block("victory", "have air 9", line)]
    ),
}


def source_with(where, line):
    chart = sea("mark ice A1", "mark port J10", mode="turn-by-turn")
    return scenario(MARKERS, chart, AROUND[where](line))


def only_finding(where, line):
    source = source_with(where, line)
    (found,) = findings(source)
    assert source.split("\n")[found.line - 1] == line.split("\n")[0]
    return found


@pytest.mark.parametrize(
    ("where", "typed", "meant", "is_certain"),
    [
        ("sea", "happens to sea", "happens-to sea", True),
        ("sea", "happens-to mer", "happens-to sea", False),
        ("of the sea", "move ice towards port", "move ice toward port", True),
        ("of the sea", "move ice to port", "move ice toward port", False),
        ("of the sea", "move ice nach port", "move ice toward port", False),
        ("of the sea", "remove all ice", "remove ice all", False),
        ("of the sea", "place ice at port", "place ice on port", False),
        ("event", "when every 3 rounds", "when every 3 turns", True),
        ("event", "if before 3 turns", "unless after 3 turns", False),
        ("event", "near ice", "if near ice 1", False),
        ("event", "roll 4", "if roll 4", False),
        ("event", "if dice 4", "if roll 4", False),
        ("event", "when ice hit", "when blast ice", False),
        ("event", "enemy surface", "when enemy surface", False),
        ("deck", "every 3 turns", "when every 3 turns", False),
        ("track", "shared team", "shared side", False),
        ("victory", "lose at air 3", "lose-at air 3", True),
        ("victory", "lose-at 3 air", "lose-at air 3", False),
        ("victory", "after 20 turns lost", "after 20 turns lose", False),
        ("victory", "lose after 20 turns", "after 20 turns lose", False),
    ],
)
def test_its_fix_gives_the_line_that_was_meant(where, typed, meant, is_certain):
    fix = fix_of(only_finding(where, typed))
    ((place, text),) = fix.edits
    assert typed[: place.column - 1] + text + typed[place.end_column - 1 :] == meant
    assert fix.certain == is_certain
    assert findings(source_with(where, meant)) == []


@pytest.mark.parametrize(
    ("where", "typed", "told"),
    [
        ("event", "roll 7", "write it as: if roll N"),
        ("event", "if roll 7", "a die shows 1 to 6"),
        ("event", "if near ice", "write it as: if near MARKER N"),
        ("event", "when hit ice", "write 'when blast ice'"),
        ("event", "draw fate", "only a deck draws cards"),
        ("of the sea", "place ice C3", "put 'mark zone C3' in the map"),
        ("of the sea", "remove ice", "as in 'remove ice all'"),
        ("of the sea", "if on port\ndamage 1", "to a second event"),
        ("of the sea", "when move", "remove 'happens-to sea'"),
        ("deck", "card squall", "a card is an event of its own"),
        ("deck", "event squall { damage 1 }", "a card is an event of its own"),
        ("track", "shared yes", "'shared side'"),
        ("victory", "lose-at air 0", "count what has been used"),
    ],
)
def test_it_is_told_what_to_write(where, typed, told):
    found = only_finding(where, typed)
    assert told in f"{found.message} {found.help}"


def test_a_deck_cannot_be_called_like_a_mode():
    (found,) = findings(scenario("deck real-time { when start }"))
    assert found.check == "reserved-name"
