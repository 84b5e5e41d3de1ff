"""The page, in a real Chromium: of the local studio, and of the static one."""

import json

import pytest
from apps.studio.hands import islands
from apps.studio.studio_page import DRAWN, Held, local_only
from playwright.sync_api import expect
from support import compiled, scenario, systems_of, team_of

import sublang
from sublang.tools.commands.starters import starter_scenario


def test_paint_impose_mend_and_save(open_studio, path):
    studio = open_studio(DRAWN.replace("\n", "\r\n"))
    studio.drag("A5", "C5")
    studio.click("E1", "C3")
    studio.choose("brush", "mark hole")
    studio.click("B2")
    studio.choose("tab", "rules")
    studio.choose("scenario-equipment", "imposed")
    studio.choose("scenario-equipment-imposed", "asgard")
    studio.settle()

    studio["#source"].press("Control+End")
    studio.page.keyboard.type("surfacing {\n  damage 1\n  safe hoel\n}\n")
    finding = studio["[data-check=unknown-marker]"]
    expect(finding).to_contain_text("did you mean 'hole'?")
    finding.locator(".finding").click()
    assert (
        studio["#source"].evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "hoel"
    )
    finding.locator(".fix").click()
    expect(studio["#all-clear"]).to_be_visible()
    studio.save()

    assert path.read_bytes().decode().replace("\r\n", "|") == (
        '// Drawn on a train.|scenario demo|title "Lagoon" // working title||map {|  grid {|'
        "    ~~~~x // the north shore|    ~o~~~|    ~~~~~|    // deep water from here|    ~~~~~|"
        "    xxx~~|  }|}||equipment imposed asgard|surfacing {|  damage 1|  safe hole|}|"
    )
    document = sublang.compile_file(str(path))
    for mode in document["modes"]:
        assert mode["map"]["rows"] == ["....#", ".....", ".....", ".....", "###.."]
        assert [each["cell"] for each in mode["map"]["markers"][0]["cells"]] == ["B2"]
    assert team_of(document)["equipment"]["options"] == ["asgard"]


def test_markup_in_a_title_stays_text_and_nothing_comes_from_elsewhere(open_studio, studio_kind):
    markup = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"
    studio = open_studio(
        scenario(
            f'title "{markup}"',
            f'marker m {{ title "{markup}" }}',
            f'system mine {{ title "{markup}" }}',
            "<script>",
        )
    )
    expect(studio["h1"]).to_have_text(markup)
    for tab in ("rules", "systems", "try", "map"):
        studio.choose("tab", tab)
        expect(studio["#side"]).to_contain_text(markup)
    expect(studio["#findings"]).to_contain_text("<script>")
    own_scripts = {"local": 2, "static": 4}[studio_kind]
    assert studio.page.evaluate(
        "[window.ran, document.scripts.length, document.images.length]"
    ) == [None, own_scripts, 1]
    loaded = studio.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded and all(name.startswith(studio.page.url) for name in loaded)


def test_a_finding_shows_on_its_cell_and_goes_when_it_is_painted_over(open_studio):
    studio = open_studio()
    studio.drag("A2", "B1")
    flag = studio["#chart .flags .warning"]
    expect(studio["[data-check=disconnected-water]"]).to_be_visible()
    box, (x, y) = flag.bounding_box(), studio.point("A1")
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(
        (x, y), abs=2
    )
    studio.click("A1")
    expect(flag).to_have_attribute("d", "")


def test_the_stealth_that_a_pack_requires_is_judged_after_the_other_findings(open_studio, path):
    path.with_name("pack.sonar").write_text("pack seas\nrequire stealth 1 20\n")
    studio = open_studio(scenario())
    expect(studio["[data-check=stealth-out-of-range]"]).to_be_visible()
    held = Held(studio, "stealth")
    studio["#source"].fill(scenario("hul 3", size="5x5"))
    expect(studio["[data-check=unknown-statement]"]).to_be_visible()
    held.release()
    expect(studio["[data-check=stealth-out-of-range]"]).to_have_count(0)


def test_the_keyboard_paints_and_saves(open_studio, path):
    studio = open_studio()
    studio["#linked"].focus()
    keys = "Tab Space ArrowDown ArrowDown ArrowRight ArrowRight Delete ArrowDown Shift+ArrowRight"
    for key in [*keys.split(), "3", "ArrowDown", "Enter", "Control+s"]:
        studio.page.keyboard.press(key)
    expect(studio["#cell"]).to_contain_text("D5 Water · Hole in the ice")
    studio.settle()
    assert islands(path.read_text()) == {"A1", "C4", "D4"}


def test_a_finger_paints(open_studio):
    studio = open_studio(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True)
    studio.page.touchscreen.tap(*studio.point("C3"))
    screen = studio.context.new_cdp_session(studio.page)
    for kind, cells in (("Start", ["E1"]), ("Move", ["E2"]), ("Move", ["E4"]), ("End", [])):
        points = [dict(zip("xy", studio.point(cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert islands(studio.source) == {"E1", "E2", "E3", "E4"}


def test_strokes_and_typing_during_a_slow_answer_are_all_kept_and_undone_in_turn(open_studio):
    studio = open_studio()
    held = Held(studio, "examine")
    studio.drag("A1", "E1")
    studio.drag("A5", "B5")
    studio.page.mouse.move(*studio.point("D1"))
    expect(studio["#cell"]).to_contain_text("D1 Island")  # Before any answer.
    studio["#source"].press("Control+End")
    studio.page.keyboard.insert_text("hull 2 // typed")
    held.release()
    painted = studio.source
    assert islands(painted) == {"A1", "B1", "C1", "D1", "E1", "C3", "A5", "B5"}
    assert painted.endswith("hull 2 // typed")

    history = []
    for key in ["Control+z"] * 3 + ["Control+Shift+z"] * 3:
        studio.page.keyboard.press(key)
        history.append(studio.source)
    assert [len(islands(text)) for text in history] == [6, 1, 1, 1, 6, 8]
    assert (history[2], history[-1]) == (DRAWN, painted)


def test_undo_and_save_wait_for_the_stroke_before_them(open_studio, path):
    studio = open_studio()
    held = Held(studio, "examine")
    studio.click("A1", "E5")
    studio.page.keyboard.press("Control+z")
    studio.page.keyboard.press("Control+s")
    held.release()
    studio.settle()
    assert islands(path.read_text()) == {"A1", "C3"}


def test_quick_clicks_in_a_form_all_count(open_studio):
    studio = open_studio(scenario("equipment choice kraken kaos"))
    studio.choose("tab", "rules")
    studio.settle()
    held = Held(studio, "examine")
    for upgrade in ("minos", "kraken", "asgard"):
        studio.choose("scenario-equipment-options", upgrade)
    held.release()
    assert "equipment choice kaos asgard minos\n" in studio.source


def test_a_form_shows_the_inherited_value_and_goes_back_to_it(open_studio, path):
    studio = open_studio()
    studio.choose("tab", "systems")
    studio.choose("system", "torpedo")
    expect(studio["#system-torpedo-range-field"]).to_contain_text("from classic")
    studio.enter("#system-torpedo-range", 6)
    expect(studio["#system-torpedo-range-reset"]).to_have_text("4 (classic)")
    studio["#system-torpedo-range-reset"].click()
    assert studio.source == DRAWN
    expect(studio["#system-torpedo-range"]).to_have_value("4")

    studio["#scope"].select_option("turn-by-turn")
    studio.settle()
    studio["#system-torpedo-damage"].fill("3")
    studio.page.keyboard.press("Control+s")  # With the caret still in the field.
    studio.settle()
    document = sublang.compile_file(str(path))
    modes = ("real-time", "turn-by-turn")
    assert [systems_of(document, mode=mode)["torpedo"]["damage"] for mode in modes] == [2, 3]


def test_one_mode_is_resized_generated_and_measured_on_its_own(open_studio):
    studio = open_studio(starter_scenario("demo"))
    before = islands(studio.source)
    studio.choose("mode", "turn-by-turn")
    studio["#linked"].uncheck()
    studio.enter("#width", 10)
    studio.enter("#height", 10)
    cropped = islands(studio.source, "turn-by-turn")
    assert cropped == {cell for cell in before if cell[0] <= "J" and int(cell[1:]) <= 10}

    held = Held(studio, "generate")
    studio["#generate"].click()
    studio.click("A1")  # Painting goes on meanwhile.
    assert islands(studio.source, "turn-by-turn") == cropped | {"A1"}
    held.release()
    expect(studio["#generate"]).to_have_text("Generate islands")
    assert islands(studio.source, "turn-by-turn") not in (set(), cropped, cropped | {"A1"})
    assert "A1" in islands(studio.source, "turn-by-turn")
    assert islands(studio.source) == before

    studio["#heat"].check()
    expect(studio["#stealth"]).to_have_attribute("aria-busy", "false")
    expect(studio["#chart .heat .shade-7"]).to_be_visible()


def test_trying_a_weapon_leaves_the_file_alone_and_downloads_work(open_studio):
    studio = open_studio()
    studio.choose("tab", "try")
    for tool, cell in (("boat", "A1"), ("yellow mine", "B2")):
        studio.choose("try-tool", tool)
        studio.click(cell)
    studio.choose("weapon", "yellow torpedo")
    studio.click("E5")
    expect(studio["#outcome"]).to_have_text("E5 is out of reach.")
    studio.click("B2")
    expect(studio["#outcome"]).to_contain_text("Destroyed without going off: B2")
    expect(studio["#outcome"]).to_contain_text("Damage to your own boat: 1")
    assert studio.source == DRAWN

    download = studio.download("json")
    assert download.suggested_filename == "demo.json"
    assert json.loads(download.path().read_bytes()) == compiled(DRAWN)


@local_only
def test_a_change_on_the_disk_is_loaded_or_asked_about(open_studio, path):
    studio = open_studio()
    path.write_text(DRAWN.replace("Lagoon", "Second"))
    expect(studio["h1"]).to_have_text("Second")

    studio.click("A1")
    studio.settle()
    path.write_text(theirs := DRAWN.replace("Lagoon", "Third"))
    studio["#save"].click()
    expect(studio["#banner"]).to_contain_text("Another program has changed demo.sonar")
    assert path.read_text() == theirs
    studio["#take-theirs"].click()
    assert studio.source == theirs

    studio["#undo"].click()
    path.unlink()
    expect(studio["#banner"]).to_contain_text("moved or deleted")
    studio["#keep-mine"].click()
    expect(studio["#banner"]).to_be_empty()
    assert islands(path.read_text()) == {"A1", "C3"}


@local_only
def test_leaving_warns_only_of_unsaved_work(open_studio):
    studio, dialogs = open_studio(), []
    studio.page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    studio.click("A1")
    studio.save()
    studio.page.reload()
    studio.settle()
    assert dialogs == []
    studio.click("B1")
    studio.page.reload()
    assert dialogs == ["beforeunload"]


def test_it_speaks_the_browsers_language_and_every_control_has_a_name(open_studio):
    studio = open_studio(scenario("hul 3"), locale="fr-CA")
    expect(studio["#save"]).to_have_text("Enregistrer")
    studio["#language"].select_option("de")
    expect(studio["#findings"]).to_contain_text("meintest du 'hull'?")
    for tab in ("map", "rules", "systems", "story", "try"):
        studio.choose("tab", tab)
        studio.settle()
        tree = studio.context.new_cdp_session(studio.page).send("Accessibility.getFullAXTree")
        controls = [
            node
            for node in tree["nodes"]
            if any(
                p["name"] == "focusable" and p["value"]["value"] for p in node.get("properties", ())
            )
        ]
        assert len(controls) > 15
        assert [node["role"]["value"] for node in controls if not node["name"]["value"]] == []
