"""What each station shows, and the orders that it gives."""

import pytest
from apps.play.player import PHONE, Player, staged
from apps.play.seas import ARSENAL, DUEL, OCEAN, SALVAGE, SHIELDS

import sublang

pytestmark = pytest.mark.parametrize("play_kind", ["local"])

PEOPLE = {"yellow": "person", "blue": "person", "green": "person"}
BY_HAND = {"charge": False, "break": False}
DIVES = {"cell": "B3"}, {"cell": "F6"}
_VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [
  { name: "far", lang: "fr-FR", localService: false },
  { name: "near", lang: "fr-CA", localService: true },
  { name: "far", lang: "de-DE", localService: false },
];
speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
"""


def at_sea(open_play, source=DUEL, choices=DIVES, options=None, **frontend):
    player = Player(open_play(source, **options or {}))
    player.open(staged(player.play.document, *choices, **frontend))
    return player


def orders(player, team="yellow"):
    return [each["choice"] for each in player.saved()["log"] if each["team"] == team]


def test_a_move_is_three_keys_and_what_cannot_be_done_says_why(open_play):
    player = at_sea(open_play, aids=BY_HAND)
    player.keys("ArrowRight")
    assert "island" in player.text("#hint")
    player.keys("2")
    assert "Torpedo" in player.text("#hint")
    player.keys("ArrowUp", "2", "3")
    assert orders(player)[1:] == [
        {"kind": "move", "direction": "north"},
        {"kind": "charge", "system": "torpedo"},
        {"kind": "break", "symbol": "N3"},
    ]
    assert player[".lamp.crossed"].get_attribute("id") == "symbol-N3"
    assert player[".gauge.full"].get_attribute("id") == "gauge-torpedo"

    player.keys("2", "ArrowRight")
    assert player.cells(".aim .direct") == {"C2"}
    assert player.cells(".aim .indirect") == {"B1", "C1", "D1", "B2", "D2", "B3", "D3"}
    assert "Damage to your own boat: 1" in player.text("#captain")
    player.keys("ArrowRight", "Enter")
    assert "Yellow fires Torpedo at D2." in player.text("#log")
    assert "D2" in player.cells(".burst .direct")


def test_a_course_ends_the_turn_but_is_not_sailed_past_news(open_play):
    north, end = {"direction": "north"}, {"kind": "end"}
    turn = [north, {"system": "torpedo"}, {"symbol": "N1"}]
    player = at_sea(open_play, choices=[{"cell": "A6"}, {"cell": "F6"}, *turn])
    assert player.text("#prompt") == "Use a system, or sail on."
    player.press("north")
    assert orders(player)[4:6] == [end, {"kind": "move", **north}]

    # A boat in the corner that has come round in a hook must surface.
    player.open(staged(player.play.document, *hooked()))
    player.press("north")
    assert "Blue surfaces in sector 4." in player.text("#log")
    assert "has not moved yet" in player.text("#hint")
    assert orders(player)[-1] == end


def hooked():
    def turn(direction, symbol, system):
        return [{"direction": direction}, {"system": system}, {"symbol": symbol}, {"kind": "end"}]

    yellow = [("east", "E2", "torpedo"), ("north", "N1", "mine"), ("north", "N3", "mine")]
    blue = [("west", "W1", "silence"), ("south", "S1", "silence"), ("east", "E1", "silence")]
    turns = [
        step for pair in zip(yellow, blue, strict=True) for each in pair for step in turn(*each)
    ]
    return [{"cell": "A6"}, {"cell": "F5"}, *turns, *turn("north", "N4", "drone")[:-1]]


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "finger"])
def test_a_double_click_gives_one_order(open_play, options):
    player = at_sea(open_play, choices=[{"cell": "A6"}, {"cell": "F1"}], options=options)
    box = player["#north"].bounding_box()
    spot = box["x"] + 9, box["y"] + 9
    if options:
        player.page.touchscreen.tap(*spot)
        player.page.touchscreen.tap(*spot)
    else:
        # The first click has long been answered when the second comes.
        player.page.mouse.click(*spot)
        player.play.settle()
        player.page.mouse.move(*spot)
        player.page.mouse.down(click_count=2)
        player.page.mouse.up(click_count=2)
    player.play.settle()
    assert [each["kind"] for each in orders(player)].count("move") == 1


def test_every_kind_of_action_can_be_ordered(open_play):
    upgrades = [{"system": name} for name in ("trident", "minos", "minos")]
    set_up = [*upgrades, {"cell": "B2"}, {"cell": "H8"}, {"cell": "A8"}]
    player = at_sea(open_play, ARSENAL, set_up, seats=PEOPLE)
    start = player.saved()

    def ordered(system, *cells, enemy=None, option=None):
        player.open(start)
        player.press("uncover", f"use-{system}")
        if enemy:
            player.choose("enemy", enemy)
        if option:
            player["#option"].get_by_text(option).click(force=True)
        player.tap(*cells)
        blast = player.cells(".aim .direct")
        player.press("confirm")
        return orders(player)[2] | {"blast": blast}

    lance = ordered("lance", "C2")
    assert lance["blast"] == {"A2", "B2", *(f"C{row}" for row in range(1, 9))}
    dash = ordered("silence", "B5")
    assert (dash["direction"], dash["distance"]) == ("south", 3)
    dash = ordered("silence", option="West")
    assert (dash["direction"], dash["distance"]) == ("west", 0)
    drone = ordered("drone", "F6", enemy="green")
    assert (drone["enemy"], str(drone["sector"])) == ("green", "4")
    hack = ordered("trident", enemy="green", option="Drone")
    assert (hack["enemy"], hack["target"]) == ("green", "drone")
    assert ordered("horn")["kind"] == "event"
    assert "Yellow reveals: row 2." in player.text("#log")
    assert ordered("mine", "C3")["kind"] == "lay"
    player.press("trigger", "confirm")
    assert orders(player)[3]["cell"] == "C3"

    ordered("sonar", enemy="blue")
    player.press("hand-over", "uncover")
    player.select("truth", "column H")
    player.select("lie", "row 1")
    player.press("confirm")
    assert "Blue answers: row 1 and column H." in player.text("#log")
    assert "Your ally" in player.text(".others")


def test_advice_is_shown_and_played_only_once_it_is_confirmed(open_play):
    player = at_sea(open_play, choices=[])
    player.keys("a")
    assert orders(player) == []
    advised = player.text("#confirm")
    player.press("confirm")
    assert f"Dive on {orders(player)[0]['cell']}" in advised
    player.press("advice")
    assert "A veteran would set this course" in player.text("#hint")
    assert len(orders(player)) == 1


def test_the_game_can_be_ended_once_its_people_have_sunk(open_play):
    player = at_sea(open_play, DUEL.replace("sink all", "").replace("6 turns", "9000 turns"))
    player.press("show-menu", "resign")
    player["#do-resign"].click()
    player["#cut-short"].click(force=True)
    player.play.settle()
    assert player.play_to_the_end().winners == []


def test_a_person_counters(open_play):
    east, end = {"direction": "east"}, {"kind": "end"}
    choices = [{"cell": "A1"}, {"cell": "A3"}, east, {"system": "minos"}, end]
    choices += [east, {"system": "torpedo"}, {"kind": "strike", "cell": "B1"}]
    player = at_sea(open_play, SHIELDS, choices)
    assert player.text("#prompt") == "Blue attacks with Torpedo!"
    assert "B1" not in player.text("#log")
    player.press("counter")
    assert "Yellow stops it with" in player.text("#log")
    assert not player[".burst, .alarm"].count()


def test_the_radio_operator_slides_a_tracing_and_is_shown_where_they_can_be(open_play):
    player = at_sea(open_play, choices=hooked()[:-3])
    game = player.in_python()
    crew = sublang.Crew(player.play.document, game.mode, "yellow")
    assert player.cells(".belief") == set(crew.belief(game.view("yellow"))["blue"])
    player.press("aid-belief")
    assert not player["#chart .belief"].count()

    def traced():
        return player["#tracing-sheet polyline"].get_attribute("points")

    player.press("trace-blue")
    assert traced() == "3.5,2.5 2.5,2.5 2.5,3.5 3.5,3.5"
    assert player["#tracing-sheet .aground"].count() == 1
    player.play.drag("B2", "C3")
    player.keys("Shift+ArrowRight")
    assert traced() == "5.5,3.5 4.5,3.5 4.5,4.5 5.5,4.5"
    assert not player["#tracing-sheet .aground"].count()
    player.reload()
    player.press("trace-blue")
    assert traced() == "5.5,3.5 4.5,3.5 4.5,4.5 5.5,4.5"
    assert player.in_python().save()["log"] == game.save()["log"]


def test_only_a_voice_of_the_device_speaks_and_only_the_enemys_news(open_play):
    player = at_sea(open_play, choices=hooked())
    player.page.add_init_script(_VOICES)
    player.reload()
    player.press("show-menu")
    player.select("language", "de")
    assert not player["#aid-speech"].count()
    player.select("language", "fr")
    player.press("aid-speech", "close", "end")
    spoken = ["Les annonces sont lues à voix haute.", "Bleu fait surface dans le secteur 4."]
    assert player.page.evaluate("spoken") == [["near", each] for each in spoken]


def test_the_largest_game_keeps_its_boat_in_sight_on_a_phone(open_play):
    player = Player(open_play(OCEAN, **PHONE))
    seed = sublang.Game(player.play.document)
    while seed.round == 0:
        seed.choose({"kind": "dive", "cell": "BK63", "x": 62, "y": 62})
    player.open(seed.save())
    assert player[".other"].count() == 7
    player.tap("BK62")
    assert orders(player, "a")[1] == {"kind": "move", "direction": "north"}
    assert player.page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_route_begins_at_a_dive_that_follows_announced_upgrades(open_play):
    player = Player(open_play(SHIELDS))
    player.begin()
    player.tap("A1", "A1", "B1")
    assert player["#chart .wake:not(.carried)"].get_attribute("d") == "M0.5 0.5L1.5 0.5"


def test_a_computers_turn_is_one_request(open_play):
    turn = [{"direction": "north"}, {"system": "torpedo"}, {"symbol": "N1"}]
    player = at_sea(open_play, choices=[*DIVES, *turn])
    sent = []
    player.page.on("request", lambda each: sent.append(each.post_data_json.get("request")))
    player.press("end")
    kinds = [each["kind"] for each in sent if each]
    assert sorted(kinds) == ["belief", "choose", "play", "save", "save", "view", "why"]
    assert "Blue heads" in player.text("#log")


def test_a_phone_shows_the_score_and_all_the_news_below_the_orders(open_play):
    phone = PHONE | {"viewport": {"width": 390, "height": 844}, "locale": "fr"}
    player = at_sea(open_play, SALVAGE, [{"cell": "A1"}, {"cell": "F6"}], phone)
    compass = player[".compass"].bounding_box()
    player.press("east")
    assert player["#tallies"].inner_text().endswith("0 sur 4 · Crates\xa0: 1")
    assert player["#news li"].count() >= 4
    frame, lines = (player[each].bounding_box() for each in ("#news", "#news ol"))
    assert frame["y"] <= lines["y"] <= frame["y"] + frame["height"] - lines["height"] < 844
    assert player[".compass"].bounding_box() == compass


def test_the_debrief_keeps_the_routes_that_a_surfacing_has_erased(open_play):
    player = at_sea(open_play, choices=[*hooked(), {"kind": "end"}, {"kind": "surface"}])
    player.press("show-menu", "resign", "do-resign")
    erased = player["#chart .crew-blue .erased .wake:not(.carried)"].get_attribute("d")
    assert erased == "M5.5,4.5L4.5,4.5M4.5,4.5L4.5,5.5M4.5,5.5L5.5,5.5"
