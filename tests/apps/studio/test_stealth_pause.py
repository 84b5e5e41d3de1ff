from apps.studio.studio_page import local_only
from playwright.sync_api import expect
from support import scenario


@local_only
def test_a_large_map_is_not_measured_between_strokes(open_studio):
    studio = open_studio(scenario(size="40x40"))
    expect(studio["#stealth"]).to_have_attribute("aria-busy", "false")
    clock, asked = studio.page.clock, []
    clock.install(time=0)
    clock.pause_at(3600)
    studio.page.on("request", lambda each: asked.append(each.url.rpartition("/")[2]))
    for cell in ("C3", "E5", "G7"):
        with studio.page.expect_response("**/api/examine"):
            studio.click(cell)
        studio.settle()
        clock.run_for(500)
    assert "stealth" not in asked
    clock.run_for(500)
    expect(studio["#stealth"]).to_have_attribute("aria-busy", "false")
    assert asked.count("stealth") == 1
