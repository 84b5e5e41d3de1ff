"""Turns, free turns, counters and the clock, as docs/games.md has them."""

import pytest
from host.game.dealing import dealt
from support import compiled, model, scenario

import sublang
from sublang.host.game.match import Match
from sublang.rules.model.scenario import After
from sublang.rules.model.steps import Choice

QUICK = ("engineer none", "system torpedo { gauge 1 }", "system silence { gauge 1 }")
DECOY = "define decoy {\nrole standard\naction counter\ngauge 1\nstops attacks\n}"


def begun(*lines, mode="turn-by-turn", first="yellow"):
    """The boats start on A1, A2, A3 and so on."""
    document = compiled(scenario("rules classic", *lines, size="20x10"))
    for seed in range(50):
        game = sublang.Game(document, mode, seed)
        for row in range(len(game.teams)):
            pick(game, "dive", x=0, y=row)
        if game.waiting_for == first:
            return game
    raise AssertionError(f"the lot never falls on {first}")


def choices(game):
    return game.view(game.waiting_for)["choices"]


def asked(game):
    return game.waiting_for, game.view(game.waiting_for)["asked"]


def pick(game, kind, **fields):
    wanted = {"kind": kind, **fields}.items()
    game.choose(next(choice for choice in choices(game) if wanted <= choice.items()))


def mark(game, system=None):
    while game.waiting_for and (question := asked(game)[1]) in ("charge", "break"):
        pick(game, question, **({"system": system} if system and question == "charge" else {}))


def move(game, charge=None):
    pick(game, "move", direction="east")
    mark(game, charge)


def turn(game, charge=None):
    move(game, charge)
    pick(game, "end")


def order_of_play(game, turns):
    """Takes an `m` for a move and an `s` for a surfacing; gives each turn's team and round."""
    played = []
    for letter in turns:
        played.append(f"{game.waiting_for[0]}{game.round}")
        pick(game, "surface") if letter == "s" else turn(game)
    return " ".join(played)


def heard_since(game, before):
    return [(each["kind"], each["team"]) for each in game.view("blue")["heard"][before:]]


def test_the_lot_can_fall_on_any_team_and_play_goes_on_in_order():
    game = begun("teams yellow blue green", first="green")
    assert order_of_play(game, "mmmm") == "g1 y1 b1 g2"


def test_upgrades_are_announced_only_when_all_have_picked():
    game = sublang.Game(compiled(scenario()), seed=1)
    pick(game, "equip", system="kraken")
    assert (asked(game), game.view("blue")["heard"]) == (("blue", "equip"), [])
    pick(game, "equip", system="minos")
    assert [each["system"] for each in game.view("blue")["heard"]] == ["kraken", "minos"]
    assert (asked(game), game.round) == (("yellow", "dive"), 0)


@pytest.mark.parametrize(
    ("free", "expected"),
    [(0, "y1 b1 y2 b2 y3"), (1, "y1 b1 y2 b2 y3"), (2, "y1 b1 b2 y3 b3"), (3, "y1 b1 b2 b3 y4")],
)
def test_the_enemy_plays_its_free_turns_in_a_row(free, expected):
    assert order_of_play(begun(f"surfacing {{ free-turns {free} }}"), "smmmm") == expected


def test_surfacing_gives_up_the_rest_of_ones_free_turns():
    assert order_of_play(begun(), "ssmmmm") == "y1 b1 y2 y3 y4 b4"


def test_surfacing_does_not_end_the_wait_of_an_ally():
    game = begun("teams yellow blue green", "allies yellow blue")
    assert order_of_play(game, "ssmmmmm") == "y1 b1 g1 g2 g3 y4 b4"


def test_in_real_time_a_surfacing_gives_four_free_turns_whatever_the_enemy_does():
    assert order_of_play(begun(mode="real-time"), "smmmmm") == "y1 b1 b2 b3 b4 y5"
    assert order_of_play(begun(mode="real-time"), "ssmm") == "y1 b1 y5 b5"


def test_a_dash_is_the_one_use_of_its_turn():
    game = begun(*QUICK)
    turn(game, "torpedo"), turn(game)
    assert {choice["kind"] for choice in choices(game)} == {"move", "surface"}
    move(game, "silence")
    assert {choice["kind"] for choice in choices(game)} == {"end", "strike", "dash"}
    pick(game, "dash", distance=1)
    mark(game, "silence")
    assert choices(game) == [{"kind": "end"}]


def test_with_no_move_between_uses_each_system_works_once_a_turn():
    game = begun(*QUICK, "movement { move-between-uses no }")
    turn(game, "torpedo"), turn(game), move(game, "silence")
    pick(game, "dash", distance=1)
    mark(game, "silence")
    assert {choice["kind"] for choice in choices(game)} == {"end", "strike"}


def test_the_boat_changes_only_once_the_step_is_complete():
    game = begun()
    before = game.view("yellow")
    pick(game, "move", direction="east")
    pick(game, "charge", system="mine")
    now = game.view("yellow")
    assert (now["asked"], now["boat"], now["heard"]) == ("break", before["boat"], before["heard"])
    pick(game, "break", symbol="E1")
    boat = game.view("yellow")["boat"]
    assert (boat["cell"], boat["charges"]["mine"], boat["breakdowns"]) == ("B1", 1, ["E1"])


def test_defenders_are_asked_in_turn_order_until_one_counters():
    game = begun(*QUICK, DECOY, "teams yellow blue green red", first="green")
    for _ in range(4):
        turn(game, "decoy")
    move(game, "torpedo")
    before = len(game.view("blue")["heard"])
    pick(game, "strike", cell="B4")
    assert game.view("red")["attack"] == {"team": "green", "system": "torpedo"}
    assert (asked(game), heard_since(game, before)) == (("red", "counter"), [])
    pick(game, "pass"), pick(game, "counter")
    assert heard_since(game, before) == [("use", "green"), ("counter", "yellow")]
    assert asked(game) == ("green", "act")


@pytest.mark.parametrize(("free_turn", "counters"), [(1, False), (3, False), (4, True)])
def test_a_waiting_team_cannot_counter(free_turn, counters):
    game = begun(*QUICK, DECOY)
    turn(game, "decoy"), turn(game, "torpedo"), pick(game, "surface")
    order_of_play(game, "m" * (free_turn - 1 + counters))
    move(game)
    pick(game, "strike")
    assert asked(game) == (("yellow", "counter") if counters else ("blue", "act"))


def clock(team, line):
    return f"team {team} {{\nvictory {{\nsink all\nafter {line}\n}}\n}}"


@pytest.mark.parametrize(
    ("lines", "turns", "winners"),
    [
        ([clock("yellow", "2 turns win")], "mmmm", ["yellow"]),
        ([clock("yellow", "3 turns win")], "smmm", ["yellow"]),
        ([clock("yellow", "1 turns win"), clock("blue", "1 turns win")], "mm", []),
        ([clock("yellow", "1 turns draw"), clock("blue", "1 turns win")], "mm", ["blue"]),
        ([clock("yellow", "1 turns least-damage")], "mm", []),
        ([clock("yellow", "1 turns least-damage"), clock("blue", "1 turns draw")], "sm", ["blue"]),
        ([clock("yellow", "1 turns draw")], "sm", []),
    ],
)
def test_the_clock_is_tested_at_the_end_of_a_round(lines, turns, winners):
    game = begun("surfacing { damage 1 }", *lines)
    order_of_play(game, turns[:-1])
    assert game.winners is None
    order_of_play(game, turns[-1])
    assert (game.winners, game.waiting_for) == (winners, None)
    assert all(
        line.get("expectation", line)["kind"] != "winner" for line in game.record()["script"]
    )


def test_a_minute_is_six_rounds():
    game = begun(clock("blue", "2 minutes win"), "engineer none", mode="real-time")
    order_of_play(game, "mm" * 12)
    assert (game.winners, game.round) == (["blue"], 12)
    assert game._match.decided_by() == ("blue", After(None, 2, "win"))


@pytest.mark.parametrize(
    ("allies", "winners"), [("none", None), ("yellow blue", ["yellow", "blue"])]
)
def test_a_sunk_teams_clock_counts_only_for_an_ally_afloat(allies, winners):
    teams = "teams yellow blue green", f"allies {allies}"
    game = begun(*teams, "surfacing { damage 4 }", clock("yellow", "2 turns win"))
    assert (order_of_play(game, "smmmm"), game.winners) == ("y1 b1 g1 b2 g2", winners)


def test_an_upgrade_that_is_dealt_is_not_asked_for_and_cannot_be_swapped():
    match = Match(dealt(model(scenario()).modes[0], {"yellow": "kaos", "blue": None}), 1)
    for _ in range(2):
        match.choose(match.waiting.choices()[50])
    assert [boat.carries for boat in match.position.boats.values()] == ["kaos", None]
    assert match.waiting.asked == "move"
    assert not any(choice.swap for choice in match.waiting.choices())


@pytest.mark.parametrize("marks", [{"charge": "kraken"}, {"symbol": "W1"}])
def test_a_planned_move_needs_legal_marks(marks):
    match = begun()._match
    with pytest.raises(sublang.IllegalChoice):
        match.choose(Choice("move", direction="east", **marks))
    assert (match.log, match.waiting.asked) == ([], "move")
