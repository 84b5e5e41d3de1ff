"""What only a browser shows of the plain forms and the Story tab."""

from apps.studio.studio_page import local_only
from playwright.sync_api import expect
from support import SCENARIOS, compiled, scenario, systems_of

CONVOY = (SCENARIOS / "convoy.sonar").read_text("utf-8")
# A list is measured by its longest choice, and a text box by its placeholder.
_CUT_OFF = """(side) => {
  const pen = document.createElement("canvas").getContext("2d");
  const isCut = (element) => {
    const style = getComputedStyle(element);
    pen.font = style.font;
    const exceeds = (text, margin) => pen.measureText(text).width > element.clientWidth - margin;
    if (element.getBoundingClientRect().right > side.getBoundingClientRect().right) return true;
    const choices = style.fieldSizing === "content" ? element.selectedOptions : element.options;
    if (choices) return [...choices].some(({ text }) => exceeds(text, 20));
    if (element.matches("input[placeholder]")) return exceeds(element.placeholder, 16);
    return style.overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1;
  };
  const all = [...side.querySelectorAll(":not(svg, svg *, option)")];
  return all.filter(isCut).map((element) => element.id || element.textContent);
}"""


def test_a_story_is_written_in_the_pages_language_and_translated(open_studio):
    studio = open_studio(CONVOY, locale="de-DE")
    studio.choose("tab", "story")
    expect(studio["#scenario-title"]).to_have_value("Der Geleitzug")
    studio.enter("#scenario-title", "Der Konvoi")
    assert studio.source == CONVOY.replace("Geleitzug", "Konvoi")

    studio["#add-language"].select_option("es")
    expect(studio["#untranslated"]).to_contain_text("7")
    studio.enter("#marker-harbour-title", "Puerto")
    expect(studio["#untranslated"]).to_contain_text("6")
    studio["#remove-language"].click()
    assert studio.source == CONVOY.replace("Geleitzug", "Konvoi")

    studio.enter("#scenario-note", "Be quiet.")
    studio.enter("#scenario-note-2", "Be quick.")
    studio["#scenario-note-delete"].click()
    studio.enter("#scenario-author", "Ann\nJörg")
    document = compiled(studio.source)
    assert (document["notes"], document["authors"]) == ([{"en": "Be quick."}], ["Ann", "Jörg"])


def test_refused_words_stay_and_a_name_in_any_script_serves(open_studio):
    studio = open_studio(scenario())
    studio.choose("tab", "systems")
    studio["#new-system"].fill("Torpedo")
    studio["#new-system"].press("Enter")
    expect(studio["#new-system-refusal"]).to_contain_text("is taken")
    expect(studio["#new-system"]).to_have_value("Torpedo")
    studio["#new-system"].fill("Гарпун")
    studio["#new-system"].press("Enter")
    assert 'define garpun like mine {\n  title "Гарпун"' in studio.source

    studio.enter("#system-garpun-radius", 999)
    studio.enter("#system-garpun-damage", 3)
    expect(studio["#system-garpun-radius"]).to_have_value("999")
    studio["#system-garpun-radius-discard"].click()
    expect(studio["#system-garpun-radius"]).to_have_value("1")


@local_only
def test_a_briefing_outlives_a_server_that_does_not_answer(open_studio):
    studio = open_studio(scenario())
    studio.choose("tab", "story")
    studio.settle()
    studio.page.route("**/api/examine", lambda route: route.abort())
    studio["#scenario-briefing"].fill("A long story.")
    with studio.page.expect_event("requestfailed"):
        studio.leave_field()
    expect(studio["#saved"]).to_have_text("not saved yet")
    expect(studio["#scenario-briefing"]).to_have_value("A long story.")
    studio.page.unroute("**/api/examine")
    assert 'briefing "A long story."' in studio.source
    expect(studio[".refusal"]).to_have_count(0)


@local_only
def test_a_change_that_fails_an_example_can_be_made_all_the_same(open_studio):
    studio = open_studio(
        scenario('example "Tough" {', "given blue damage 3", "expect winner none", "}")
    )
    studio.choose("tab", "rules")
    studio.enter("#scenario-hull", 2)
    expect(studio["#scenario-hull-refusal"]).to_contain_text("“Tough”")
    studio["#scenario-hull-anyway"].click()
    assert studio.source.split() == scenario("hull 2").split()


@local_only
def test_an_arrow_steps_from_the_value_of_its_own_mode_and_team(open_studio):
    studio = open_studio(scenario())
    studio.choose("tab", "systems")
    studio.choose("system", "silence")
    studio["#scope-team"].select_option("blue")
    studio.settle()
    for _ in range(2):  # On its way from 5 to 7, it passes the other mode's 6.
        studio["#system-silence-gauge-turn-by-turn"].press("ArrowUp")
        studio.settle()
    document = compiled(studio.source)
    views = [("blue", "real-time"), ("blue", "turn-by-turn"), ("yellow", "turn-by-turn")]
    assert [systems_of(document, *view)["silence"]["gauge"] for view in views] == [6, 7, 5]


@local_only
def test_nothing_in_french_is_cut_off_beside_the_source_on_a_small_screen(open_studio):
    text = (SCENARIOS / "sunken-cargo.sonar").read_text("utf-8").replace("rules classic", "")
    studio = open_studio(text, locale="fr-FR", viewport={"width": 1024, "height": 768})
    studio["#fold"].click()
    cut = []
    for tab, parts in (("story", None), ("rules", "section"), ("systems", "system")):
        studio.choose("tab", tab)
        studio.settle()
        for part in studio[f"#{parts} input" if parts else "#tab :checked"].all():
            part.click()
            studio.settle()
            cut += studio["#side"].evaluate(_CUT_OFF)
    assert cut == []
