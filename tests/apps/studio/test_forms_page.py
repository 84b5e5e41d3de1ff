"""What only a browser shows of the forms: where letters land, what they say, and their offers."""

from apps.studio.hands import islands
from apps.studio.studio_page import Held, local_only
from playwright.sync_api import expect
from support import compiled, scenario, systems_of, team_of

EXAMPLE = 'example "Open water" {\n  given blue at B2\n  expect blue damage 0\n}'


@local_only
def test_the_forms_change_what_they_show_and_say_how_far_that_reaches(open_studio):
    studio = open_studio(scenario("system torpedo { range 6 }", "system mine { splash 3 }"))
    expect(studio["#findings"]).to_contain_text("“Mine” does 3 on a near miss")
    expect(studio["#findings"]).to_contain_text("raise “Damage” or lower “Splash”")

    studio.choose("tab", "rules")
    studio.choose("section", "teams")
    studio.settle()
    held = Held(studio, "examine")
    studio["#team-yellow-briefing"].fill("Hunt.")
    studio.choose("team", "blue")
    studio["#side textarea"].first.press_sequentially("Hide.")
    held.release()
    studio.choose("tab", "systems")
    briefings = [team_of(compiled(studio.source), team)["briefing"] for team in ("yellow", "blue")]
    assert briefings == [{"en": "Hunt."}, {"en": "Hide."}]

    studio.choose("system", "torpedo")
    studio["#system-torpedo-aim"].select_option("anywhere")
    expect(studio["#system-torpedo-aim-refusal"]).to_contain_text("lost: Torpedo › “Range”")
    studio["#system-torpedo-aim-anyway"].click()
    assert "range" not in studio.source
    studio["#system-torpedo-note-keep"].click()
    assert len(systems_of(compiled(studio.source))["torpedo"]["notes"]) == 1

    expect(studio[".for-all"]).to_have_count(0)
    studio["#scope-team"].select_option("blue")
    expect(studio["#system-torpedo-note-field .for-all"]).to_have_text("This applies to all teams.")
    expect(studio["#system-torpedo-damage-field .for-all"]).to_have_count(0)


@local_only
def test_the_map_tab_loses_nothing_and_offers_a_way_on(open_studio, tmp_path):
    studio = open_studio(scenario("map {\nsize 10x10\nisland H8\n}", EXAMPLE))
    text = studio.source
    studio["#width"].click()
    studio.page.mouse.wheel(0, 120)
    studio.page.wait_for_function("() => document.querySelector('#map-tab').scrollTop > 0")
    studio.leave_field()
    assert studio.source == text

    studio.click("B2")
    expect(studio["#example-offer"]).to_contain_text("“Open water”")
    expect(studio["#findings pre"]).to_be_hidden()
    studio["#findings summary"].click()
    expect(studio["#findings pre"]).to_contain_text("B2", use_inner_text=True)
    studio["#keep-examples"].click()
    assert studio.source == text
    studio.click("B2")
    studio["#drop-examples"].click()
    assert "example" not in studio.source

    studio.page.screenshot(path=(picture := tmp_path / "drawing.png"))
    with studio.page.expect_file_chooser() as chooser:
        studio["#trace"].click()
    chooser.value.set_files(picture)
    studio["#lined-up"].click()
    studio["#clear-now"].click()
    assert islands(studio.source) == set()
    studio["#remove-picture"].click()
    expect(studio["#sea"]).to_have_attribute("data-picture", "none")
    studio["#former-picture"].click()
    expect(studio["#sea"]).to_have_attribute("data-picture", "under")
