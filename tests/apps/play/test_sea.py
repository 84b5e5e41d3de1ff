"""A sea that acts, secret goals and missions, as a player sees them."""

import re

import pytest
from apps.play.player import PHONE, Player, staged
from apps.play.seas import MISSION, SEALED, TIDE

import sublang

local_only = pytest.mark.parametrize("play_kind", ["local"])

PEOPLE = {"yellow": "person", "blue": "person"}
_PLACES = """(all) => all.map((each) => {
  const { e, f } = each.ownerSVGElement.getCTM().inverse().multiply(each.getCTM());
  return String.fromCharCode(65 + Math.floor(e)) + (Math.floor(f) + 1);
})"""


def places(player, selector):
    return player[f"#chart {selector}"].evaluate_all(_PLACES)


def tide_after_a_round(document):
    """A save in which yellow has crossed the reef, and the sea has rolled well enough to ebb."""
    for seed in range(99):
        game = sublang.Game(document, seed=seed)
        wishes = {"yellow": ["A1", "east"], "blue": ["A6", "east"]}
        while game.round < 2:
            choices, wanted = game.view(game.waiting_for)["choices"], wishes[game.waiting_for]
            liked = (x for x in choices if x.get("cell", x.get("direction")) in wanted)
            ends = (x for x in choices if x["kind"] == "end")
            game.choose(next(ends, None) or next(liked, choices[0]))
        if game.waiting_for == "yellow" and game.view("yellow")["markers"]["sand"]:
            return game
    raise AssertionError


@local_only
def test_the_sea_is_drawn_told_and_foretold(open_play):
    player = Player(open_play(TIDE, **PHONE))
    game = tide_after_a_round(player.play.document)
    player.open(game.save())
    view = game.view("yellow")
    open_roll, own_roll = (
        next(each["value"] for each in view[log] if each["kind"] == "roll")
        for log in ("heard", "felt")
    )
    assert player["#log .the-sea span"].all_text_contents()[::-1] == [
        f"The sea rolls {open_roll} for “Ebb”.",
        "The sea: “Ebb”. The gulls land.",
        "“Sand” appears on C1.",
        "“Whale” moves from F6 to F4.",
    ]
    assert f"You roll {own_roll} for “Scrape”." in player.text("#log .secret")
    assert places(player, "rect.disc") == ["C1"]
    assert sorted(places(player, "circle.disc")) == ["B1", "C1", "F4"]
    times = player["#outlook .times > *"].all_text_contents()
    assert times == ["After this round", "Sky", "After round 4", "Flood"]
    assert player.text("#outlook .deck > *") == "Sky Left: Sun · Rain"

    player.tap("C1")
    assert player.text("#hint") == "C1 is blocked by “Sand”."
    player.press("south")
    if player["#end"].count():
        player.press("end")
    drawn = player.text("#outlook .drawn")
    (left,) = {"Sun", "Rain"} - {drawn}
    assert f"The card “{drawn}” is drawn from “Sky”." in player.text("#log")
    assert player.text("#outlook .deck > span") == f"Left: {left}"
    assert "Storms (shared)" in player.text("#mate") and "Storms" not in player.text(".others")
    player.press("outlook")
    assert player.text(".laid-aside b") == drawn


@local_only
def test_a_live_game_counts_down_to_a_card_and_hides_its_seed(open_play):
    player = Player(open_play(TIDE))
    player.begin()
    seed = player.saved()["seed"]
    assert seed > 2**24  # Of 53 random bits.
    game = sublang.Game(player.play.document, seed=seed, live=True)
    while not game.round:
        game.choose(game.view(game.waiting_for)["choices"][-1], game.waiting_for)
    game.tick(37)
    player.open(game.save())
    assert player.text("#outlook .times > *") == "In 0:23 Sky"
    player.press("show-rules")
    assert str(seed) not in player.page.content() + player.page.url


@local_only
def test_secret_goals_are_shown_to_their_crews_alone_until_the_end(open_play):
    player = Player(open_play(SEALED))

    def goals_shown():
        player.press("show-rules")
        text = player.text("#play")
        player.press("close")
        signs = {"yellow": r"Goal for Yellow|marked “Port”", "blue": r"\b17\b"}
        return {team for team, sign in signs.items() if re.search(sign, text)}

    assert goals_shown() == set()
    player.open(staged(player.play.document, {"cell": "D1"}, {"cell": "A6"}, seats=PEOPLE))
    assert goals_shown() == set()
    player.press("uncover")
    assert goals_shown() == {"yellow"}
    player.press("east", "hand-over")
    assert goals_shown() == set()
    player.press("uncover")
    assert goals_shown() == {"blue"}
    assert player.text("#clock") == "Round 1 of 17"
    player.press("east", "hand-over", "uncover", "east")
    assert "Won by Yellow." in player.text("#result")
    assert re.search("marked “Port”.*17", player.text("#debrief .rows"), re.S)


@local_only
def test_one_person_plays_both_boats_of_a_mission(open_play):
    player = Player(open_play(MISSION + "allies yellow blue\n"))
    assert not player["#aid-belief"].count()
    player.open(staged(player.play.document, {"cell": "A1"}, {"cell": "A6"}, seats=PEOPLE))
    assert places(player, ".partner") == ["A6"]
    player.press("east", "hand-over")
    assert places(player, ".partner") == ["B1"]
    assert "Yellow brings “Crates” to 1." in player.text("#log")
    assert not re.search("Radio Operator|Tracing|they can be", player.text("#stations"))
    player.press("east")
    assert player.text("#result") == "The mission is won!"
    assert player.text(".crews").count("Crates: 2") == 1
    assert not player[".believer"].count()


@local_only
def test_a_mission_for_one_crew_is_lost_and_never_drawn(open_play):
    player = Player(open_play(MISSION + "teams yellow\n", locale="fr"))
    player.begin()
    player.tap("D4", "D4")
    player.press("show-menu", "resign", "do-resign")
    assert player.text("#result") == "La mission est perdue."
    assert places(player, ".token") == ["D4"]
