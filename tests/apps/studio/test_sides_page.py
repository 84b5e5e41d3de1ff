"""The forms for teams, victory and the Engineer's sheet, in a browser."""

from playwright.sync_api import expect
from support import compiled, scenario, team_of

SEA = "map {\n  size 10x10\n  mark hole C3\n}"


def section(studio, name):
    studio.choose("tab", "rules")
    studio.settle()
    studio.choose("section", name)


def click(studio, *selectors):
    for selector in selectors:
        studio[selector].click()
        studio.settle()


def test_a_designer_adds_an_ally_with_a_goal_of_its_own(open_studio):
    studio = open_studio(scenario(SEA))
    section(studio, "teams")
    studio["#new-team"].fill("<b>Груз")
    studio["#new-team"].press("Enter")
    studio.settle()
    click(studio, '#allies [data-value="blue"] input')
    expect(studio["#allies-sides"]).to_have_text("<b>Груз + Blue against Yellow")
    click(studio, "#team-to-victory")
    studio.select("#victory-add", "Reach a marker")
    studio.select("#victory-1-2", "By surfacing there")
    studio.select("#victory-add", "End the game by the clock")
    studio.enter("#victory-2-1-number", 12)
    expect(studio["#victory-2"]).to_contain_text("After 12 rounds, the least damaged boat wins.")
    studio["#victory-0-cross"].dblclick()
    *_, cargo = compiled(studio.source)["modes"][1]["teams"]
    assert [line["kind"] for line in cargo["victory"]] == ["reach", "after"]
    assert (cargo["victory"][0]["surfaced"], cargo["allies"]) == (True, ["blue"])

    studio.select("#scope-team", "All teams")
    click(studio, "#victory-0-cross")
    expect(studio["#victory-refusal"]).to_contain_text("could never win")
    studio.choose("section", "teams")
    expect(studio["#team-differences"]).to_contain_text(
        "Surface on a cell marked “Hole in the ice”."
    )
    click(studio, "#delete-team", "#deleting-confirm")
    assert studio.source == scenario(SEA)


def test_the_sheet_is_changed_with_the_keyboard_and_goes_back(open_studio):
    studio = open_studio(scenario())
    section(studio, "engineer")
    expect(studio["#engineer-E3"]).to_have_accessible_name("E3, Red, Circuit A")
    click(studio, "#engineer-W1")
    studio["#engineer-remove"].dblclick()
    expect(studio["#engineer-west-add"]).to_be_focused()
    studio.page.keyboard.press("Enter")
    expect(studio["#engineer-W6"]).to_be_focused()
    studio.choose("engineer-colour", "green")
    studio.settle()
    click(studio, "#engineer-new-circuit")
    expect(studio["#engineer-done"]).to_be_disabled()
    click(studio, "#engineer-W6", "#engineer-N1", "#engineer-done")
    sheet = team_of(compiled(studio.source))["engineer"]
    kinds = [symbol["kind"] for symbol in sheet["panels"][0]["symbols"]]
    assert kinds == ["yellow", "green", "green", "radiation", "radiation", "green"]
    assert [" ".join(each) for each in sheet["circuits"]] == [
        "W1 W2 E3",
        "N2 N3 E1",
        "S1 S2 S3 E2",
        "W6 N1",
    ]
    click(studio, "#engineer-on")
    lines = studio.source.splitlines(keepends=True)
    assert "// when switched on: panel west yellow green green radiation radiation green\n" in lines
    assert "".join(each for each in lines if each[:2] != "//") == scenario("", "engineer none")
    click(studio, "#engineer-reset")
    assert studio.source == scenario()
