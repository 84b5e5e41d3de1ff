import pytest
from own_rules import event
from support import scenario

pytestmark = pytest.mark.asyncio(loop_scope="session")

TRACKS = 'track air {\ntitle "Air"\nmax 12\n}\ntrack fuel'


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (event("when ‸"), "start move enter surface use hit after every blast enemy drawn"),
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


SEA = "happens-to sea"
WEATHER = "\n".join(
    [
        'deck weather {\ntitle "Weather"\nwhen every 2 turns\n}',
        event(SEA, "when drawn weather", "spread hole", name="frost"),
        event("when move", "damage 1", name="leak"),
    ]
)


def example(line):
    return f'example "x" {{\n{line}\n}}'


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (event("when drawn ‸"), "weather"),
        (event("when enemy ‸"), "use surface"),
        (event("when move", "move hole ‸"), "north east south west toward"),
        (event(SEA, "when ‸"), "start after every drawn"),
        (event(SEA, "when start", "unless ‸"), "have after meets roll"),
        (event(SEA, "when start", "remove hole ‸"), "on all"),
        ("deck tide { ‸ }", "title note when allow"),
        ("deck tide { when ‸ }", "start after every"),
        ("victory { lose-at turn-by-turn ‸ }", "air fuel"),
        (example("after 4 turns ‸"), "draw"),
        (example("after 4 turns draw frost ‸"), "frost"),
    ],
)
async def test_what_is_offered_for_the_sea(editor, demo, typed, offered):
    found = await editor.completions(demo, scenario(TRACKS, WEATHER, typed))
    assert set(found) == set(offered.split())


async def test_the_sea_is_offered_no_effect_on_a_boat(editor, demo):
    found = {*await editor.completions(demo, scenario(event(SEA, "when start", "‸")))}
    assert {"spread", "move", "gain", "if", "note"} <= found
    assert found.isdisjoint({"damage", "reveal", "attacker"})


@pytest.mark.parametrize(
    ("typed", "told", "opening"),
    [
        (event("when drawn wea‸ther"), "Its cards: `frost` and `rule`", "deck weather"),
        (example("after 2 turns draw fr‸ost"), "spread “hole”", "event frost"),
        ("marker ice\n" + example("expect map i‸ce none"), "`blocks no`", "marker ice"),
        ("marker ice\n" + event("when move", "place hole on i‸ce"), "`marker ice`", "marker ice"),
    ],
)
async def test_a_name_of_the_sea_is_explained_and_found(editor, demo, typed, told, opening):
    source = scenario(WEATHER, typed)
    assert told in (await editor.hover(demo, source)).contents.value
    (found,) = await editor.definitions(demo, source)
    assert source.split("\n")[found.range.start.line].startswith(opening)
