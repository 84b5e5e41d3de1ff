import pytest
from own_rules import event
from support import scenario

pytestmark = pytest.mark.asyncio(loop_scope="session")

TRACKS = 'track air {\ntitle "Air"\nmax 12\n}\ntrack fuel'


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (event("when ‸"), "start move enter surface use hit after every"),
        (event("when hit ‸"), "mine torpedo archer kraken kaos asgard"),
        (event("when hit", "attacker gain ‸"), "air fuel"),
        (event("when move", "unless team ‸"), "yellow blue"),
        ("marker fog { hides-from drone ‸ }", "sonar"),
        ("victory { after 3 turns most ‸ }", "air fuel"),
        ("system real-time sonar { costs ‸ }", "air fuel none"),
    ],
)
async def test_what_is_offered(editor, demo, typed, offered):
    assert set(await editor.completions(demo, scenario(TRACKS, typed))) == set(offered.split())


async def test_a_track_shows_its_values_and_leads_to_its_block(editor, demo):
    source = scenario(TRACKS, event("when move", "lose a‸ir 1"))
    text = (await editor.hover(demo, source)).contents.value
    assert text.startswith("`track air`: Air")
    assert "`max 12`" in text
    (found,) = await editor.definitions(demo, source)
    assert found.range.start.line == 2


async def test_an_event_shows_its_sentence(editor, demo):
    source = scenario(event("when surface", "repair 1", name="po‸rt"))
    assert "when you surface: mend 1 damage" in (await editor.hover(demo, source)).contents.value
