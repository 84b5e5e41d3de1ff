"""What a host guards against, resigning, and live games, as docs/games.md has them."""

import pytest
from host.game.test_turns import DECOY, QUICK, asked, begun, move, order_of_play, pick, turn
from support import compiled, scenario

import sublang

DIVE = {"kind": "dive", "cell": "A1", "x": 0, "y": 0}
EAST = {"kind": "move", "direction": "east"}
THREE = "teams yellow blue green"


def test_a_choice_sent_twice_is_refused():
    game = sublang.Game(compiled(scenario("rules classic")), seed=1)
    game.choose(DIVE, "yellow", 0)
    with pytest.raises(sublang.IllegalChoice, match="yellow is not asked now"):
        game.choose(DIVE, "yellow", 0)
    with pytest.raises(sublang.IllegalChoice, match="not for the decision that is due"):
        game.choose(DIVE, "blue", 1)
    for decision in 0, 1:  # Only the first is blue's count, which the refusal must not tell.
        with pytest.raises(sublang.IllegalChoice, match="none of the choices that are open"):
            game.choose(EAST, decision=decision)
    with pytest.raises(ValueError, match="decision must be a whole number, not '0'"):
        game.choose(DIVE, "blue", "0")
    assert [game.view(team)["decision"] for team in game.teams] == [1, 0]
    assert game.view("blue")["boat"]["cell"] is None


def refusals(game, team):
    found = []
    for named in None, team:
        with pytest.raises(sublang.IllegalChoice) as refused:
            game.choose(DIVE, named)
        found.append(str(refused.value))
    return found


def test_an_attacker_cannot_tell_whether_its_enemy_could_have_countered():
    seen, offered = [], []
    for charged in "decoy", "torpedo":
        game = begun(*QUICK, DECOY, first="blue")
        turn(game, charged), move(game, "torpedo"), pick(game, "strike", cell="B2")
        seen.append((game.view("yellow"), game.waiting, refusals(game, "yellow")))
        offered.append([choice["kind"] for choice in game.view("blue")["choices"]])
    assert seen[0] == seen[1]
    assert offered == [["counter", "pass"], ["pass"]]


def test_no_refusal_tells_what_another_crew_is_asked():
    game = begun(*QUICK, first="blue")
    game.choose(EAST)
    while_charging = asked(game), refusals(game, "yellow")
    pick(game, "charge")
    assert (while_charging[0], asked(game)) == (("blue", "charge"), ("blue", "act"))
    assert refusals(game, "yellow") == while_charging[1]


def test_a_wait_that_an_enemys_surfacing_ends_no_longer_bars_a_counter():
    game = begun(*QUICK, DECOY, THREE)
    turn(game, "decoy"), order_of_play(game, "mmss")
    assert [game.view(team)["boat"]["waits"] for team in game.teams] == [0, 3, 0]
    move(game, "torpedo"), pick(game, "strike")
    assert asked(game) == ("yellow", "counter")


def test_resigning_sinks_the_boat():
    game = begun()
    game.resign("blue")
    *_, resigned, damage = game.view("yellow")["heard"]
    assert (resigned["kind"], damage["damage"], game.winners) == ("resign", 4, ["yellow"])
    with pytest.raises(sublang.IllegalChoice, match="the game has ended"):
        game.resign("yellow")


def test_the_others_play_on_after_a_resignation():
    game = begun(*QUICK, THREE)
    game.choose(EAST), game.resign("yellow")
    assert order_of_play(game, "mmm") == "b1 g1 b2"
    with pytest.raises(sublang.IllegalChoice, match="yellow has sunk already"):
        game.resign("yellow")


def test_a_resignation_takes_back_a_step_that_waits_for_a_crew():
    game = begun(*QUICK, DECOY, THREE)
    move(game, "torpedo"), pick(game, "strike"), game.resign("blue")
    assert asked(game) == ("yellow", "act")
    assert game.view("yellow")["boat"]["charges"]["torpedo"] == 1


def live(*lines, **options):
    """The boats start on A1, A2, A3 and so on."""
    game = sublang.Game(compiled(scenario("rules classic", *lines)), live=True, **options)
    assert game.waiting == game.teams
    for row, team in reversed(list(enumerate(game.teams))):
        choose(game, team, "dive", x=0, y=row)
    return game


def choose(game, team, kind, **fields):
    wanted = {"kind": kind, **fields}.items()
    game.choose(next(c for c in game.view(team)["choices"] if wanted <= c.items()), team)


def questions(game):
    return [game.view(team)["asked"] for team in game.teams]


def test_live_boats_move_as_often_as_they_like_and_mark_at_once():
    game = live(*QUICK)
    game.choose(EAST, "yellow"), game.choose(EAST, "blue")
    assert (questions(game), game.view("blue")["step"]) == (["charge", "charge"], EAST)
    for _ in range(2):
        choose(game, "blue", "charge"), game.choose(EAST, "blue")
    choose(game, "yellow", "charge", system="torpedo")
    assert [game.view(team)["boat"]["cell"] for team in game.teams] == ["B1", "C2"]
    choose(game, "yellow", "strike", cell="C2")
    assert (questions(game), game.view("blue")["boat"]["damage"]) == (["move", "charge"], 2)
    with pytest.raises(sublang.IllegalChoice, match="must name its team"):
        game.choose(EAST)


def test_a_counter_stops_everyone_and_the_time():
    game = live(*QUICK, DECOY, THREE, "allies yellow green")
    game.choose(EAST, "green"), game.choose(EAST, "yellow"), game.tick(4)
    choose(game, "yellow", "charge", system="torpedo"), choose(game, "yellow", "strike")
    game.tick(60)
    assert (game.waiting, game.seconds) == (["blue"], 4)
    choose(game, "blue", "pass")
    assert questions(game) == ["move", "move", "charge"]


def test_ten_seconds_end_a_round_and_the_clock_ends_the_game():
    game = live("victory {", "sink all", "after 1 minutes draw", "}")
    for _ in range(100):
        assert game.round == 1
        game.tick(0.1)
    game.tick(49.999)
    assert (game.round, game.winners) == (6, None)
    game.tick(500)
    assert (game.round, game.seconds, game.winners, game.waiting) == (6, 60, [], [])


@pytest.mark.parametrize(("options", "drill"), [({}, 30), ({"drill": 7.5}, 7.5)])
def test_a_surfaced_boat_does_nothing_during_its_drill(options, drill):
    game = live(**options)
    choose(game, "yellow", "surface"), game.tick(drill - 1)
    assert (game.waiting, game.view("blue")["others"]["yellow"]["waits"]) == (["blue"], 1)
    game.tick(1)
    assert game.waiting == ["yellow", "blue"]


def test_a_move_whose_marks_an_event_spoils_is_asked_for_again():
    game = live("event power {", "when after 1 minutes", "charge torpedo full", "}")
    game.choose(EAST, "yellow"), game.choose(EAST, "blue")
    (
        choose(game, "yellow", "charge", system="torpedo"),
        choose(game, "blue", "charge", system="mine"),
    )
    game.tick(60)
    assert questions(game) == ["move", "break"]
    assert [each["event"] for each in game.view("blue")["felt"][1:]] == ["power"]


@pytest.mark.parametrize("seconds", [-1, float("nan"), "1", None, 10**9])
def test_time_that_cannot_pass_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds must be a number from 0 to 86,400"):
        live().tick(seconds)


def test_only_real_time_is_live_and_only_a_live_game_ticks():
    document = compiled(scenario())
    with pytest.raises(ValueError, match="only a game in real time"):
        sublang.Game(document, "turn-by-turn", live=True)
    with pytest.raises(ValueError, match="only a live game"):
        sublang.Game(document, "real-time").tick(1)
