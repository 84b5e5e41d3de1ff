"""Titles, briefings and notes in several languages, and the names made from titles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEMO, SCENARIOS, by_id, check_names, compiled, scenario, systems_of

from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.story import story, text_field
from sublang.tools.commands.formatting import format_text
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts
from sublang.tools.queries.subjects import Subject

CONVOY = (SCENARIOS / "convoy.sonar").read_text("utf-8")
TORPEDO = {"block": "system", "name": "torpedo"}


def changed(text, page="en", path=DEMO, **edit):
    fields = Fields({"block": "scenario", "name": "", **edit})
    return edited(Source(str(path), text), fields, page).text


def typed(text, parameter, tag, words, index=0, **more):
    return changed(
        text, kind="text", parameter=parameter, tag=tag, words=words, index=index, **more
    )


def test_each_language_has_its_own_line():
    assert story(Source(DEMO, CONVOY), "de")["usual"] == "de"
    assert typed(CONVOY, "title", "de", "Der Konvoi") == CONVOY.replace("Geleitzug", "Konvoi")
    spanish = typed(CONVOY, "title", "es", "Carguero", block="team", name="freighter")
    assert spanish == CONVOY.replace('"Frachter"\n', '"Frachter"\n  title es "Carguero"\n')
    assert typed(spanish, "title", "es", "", block="team", name="freighter") == CONVOY


@pytest.mark.parametrize(
    ("lines", "page", "title"),
    [
        ('title "Fog"', "de", {"de": "Riff", "en": "riff"}),
        ('language de\ntitle "Nebel"', "de", {"de": "Riff"}),
        ('language de-CH\ntitle "Nebel"', "de", {"de-CH": "Riff"}),
        ('language es\ntitle "Niebla"', "en", {"es": "Riff"}),
    ],
)
def test_a_new_name_is_in_the_language_that_its_designer_types(lines, page, title):
    text = changed(scenario(lines), page, kind="create", title="Riff", like="torpedo")
    assert systems_of(compiled(text))["riff"]["title"] == title


def test_a_translated_title_leaves_the_other_inherited_ones_and_has_a_way_back():
    text = typed(scenario(), "title", "de", "Aal", **TORPEDO)
    title = systems_of(compiled(text))["torpedo"]["title"]
    assert title == {"en": "Torpedo", "fr": "Torpille", "de": "Aal"}
    field = text_field(Texts(Source(DEMO, text), Subject("system", "torpedo"), "title"))
    assert (field["own"], field["from"], field["inherited"][0]["de"]) == (
        True,
        "classic",
        "Torpedo",
    )
    assert changed(text, kind="text", parameter="title", **TORPEDO) == scenario()


NOTES = [
    ("", []),
    (
        'note "a"\nnote "b"\nnote fr "A"\nnote fr "B"',
        [{"en": "a", "fr": "A"}, {"en": "b", "fr": "B"}],
    ),
    ('note "a" // mine\nnote "b"\nnote de "B"', [{"en": "a"}, {"en": "b", "de": "B"}]),
]
TAGS, WORDS = st.sampled_from(["en", "fr", "de"]), st.sampled_from(["", "a", "x", 'y "z"\nw'])


@settings(max_examples=40)
@given(
    st.sampled_from(NOTES),
    st.lists(st.tuples(st.integers(0, 2), st.none() | TAGS, WORDS), max_size=5),
)
def test_every_translation_stays_with_its_note(start, changes):
    text, expected = scenario('title "T"', *filter(None, start[:1])), [dict(n) for n in start[1]]
    for index, tag, words in changes:
        index = min(index, len(expected))
        text = typed(text, "note", tag, words, index)
        expected.append({})
        expected[index] = {**expected[index], tag: words} if tag else {}
        expected = [kept for note in expected if (kept := {k: v for k, v in note.items() if v})]
        assert Texts(Source(DEMO, text), Subject(), "note").entries == expected
        notes = compiled(text)["notes"]
        assert all(
            ours.items() <= theirs.items() for ours, theirs in zip(expected, notes, strict=True)
        )
        assert format_text(text) == text
        assert text.count("// mine") == start[0].count("// mine")


def test_an_inherited_note_is_translated_joined_by_another_and_removed():
    def notes(text):
        return systems_of(compiled(text))["torpedo"]["notes"]

    printed = {"en": notes(scenario())[0]["en"]}  # The file has no other language.
    text = typed(scenario(), "note", "es", "Boom", **TORPEDO)
    assert notes(text) == [printed | {"es": "Boom"}]
    assert typed(text, "note", "es", "", **TORPEDO) == scenario()
    assert notes(typed(scenario(), "note", "en", "Loud", 1, **TORPEDO)) == [printed, {"en": "Loud"}]
    silent = typed(scenario(), "note", None, "", **TORPEDO)
    assert notes(silent) == []
    assert notes(typed(silent, "note", "en", "Loud", **TORPEDO)) == [{"en": "Loud"}]


def test_what_is_untranslated_is_counted_wherever_it_stands():
    text = scenario(
        'title "Fog"\ntitle fr "Brume"',
        'team blue { system mine { title "Egg" } }',
        'victory real-time {\n  sink all\n  note "Be loud"\n}',
    )
    told = story(Source(DEMO, text), "fr")
    assert told["lacking"] == {"en": 0, "fr": 2}
    for each in told["texts"][1:]:
        text = typed(text, each["field"]["name"], "fr", "Oh", **each["subject"])
    assert story(Source(DEMO, text), "fr")["lacking"] == {"en": 0, "fr": 0}
    assert "missing-translation" not in check_names(text)


def test_copies_stand_in_for_what_a_pack_requires_until_it_is_translated(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack seas\nrequire languages en fr de\n")
    path, reef = tmp_path / "convoy.sonar", {"block": "marker", "name": "riff"}
    text = changed(CONVOY, "de", path, kind="create", title="Riff")
    assert '  title "Riff" // to translate\n  title de "Riff"\n  title fr "Riff" // to' in text
    text = typed(text, "note", "en", "Keep off", path=path, **reef)
    text = typed(text, "title", "en", "Reef", path=path, **reef)
    assert 'title fr "Reef" // to translate' in text
    source = Source(str(path), text)
    assert [found for found in source.examined.diagnostics if found.severity == "error"] == []
    assert story(source, "en")["lacking"] == {"en": 0, "fr": 2, "de": 1}
    assert [found.check for found in source.examined.diagnostics].count("untranslated-text") == 3
    text = typed(text, "title", "fr", "Reef", path=path, **reef)
    assert '  title "Reef"\n  title de "Riff"\n  title fr "Reef"\n' in text
    assert format_text(text) == text


def test_a_language_is_removed_whole_but_no_text_is_lost_with_it():
    text = changed(CONVOY, kind="remove-language", tag="fr")
    assert Source(DEMO, text).layer.languages == ["de", "en"]
    assert compiled(text)["title"] == {"en": "The Convoy", "de": "Der Geleitzug"}
    assert format_text(text) == text
    with pytest.raises(Declined, match=r"only-language.*Récif"):
        changed(scenario('marker reef { title fr "Récif" }'), kind="remove-language", tag="fr")


def test_another_main_language_leaves_every_text_in_its_own():
    text = changed(CONVOY, kind="main-language", tag="de")
    assert 'title en "The Convoy"\ntitle fr "Le convoi"\ntitle "Der Geleitzug"' in text
    untagged = {"examples": None}  # Their titles cannot name a language.
    assert compiled(text) | untagged == compiled(CONVOY) | untagged | {"language": "de"}


def test_texts_that_were_taken_for_english_can_be_declared_german():
    text = changed(scenario('title "Nebel"'), kind="main-language", tag="de")
    assert compiled(text)["title"] == {"de": "Nebel"}


def test_half_translated_notes_are_not_mixed_up_by_another_main_language():
    with pytest.raises(Declined, match="translate-first"):
        changed(scenario(NOTES[2][0]), kind="main-language", tag="de")


def test_authors_are_set_and_taken_away():
    before, names = scenario('title "Fog"'), ['Ann "Nemo" Lee', "Jörg"]
    text = changed(before, kind="set", parameter="author", words=names)
    assert compiled(text)["authors"] == names
    assert changed(text, kind="set", parameter="author") == before


def test_names_in_any_script_get_ids_of_their_own_and_keep_their_title():
    titles = {
        "Риф": "rif", "Ύφαλος": "yfalos", "さんご": "sango", "サンゴ": "sango-2", "rif!": "rif-2",
        "?": "my-marker", "!": "my-marker-2", "ice-floe": "ice-floe",
    }  # fmt: skip
    text = scenario()
    for title in titles:
        text = changed(text, kind="create", title=title)
    marks = (f"mark {name} A{row}" for row, name in enumerate(titles.values(), 1))
    text = text.replace("{ size 10x10 }", "\n".join(["{", "size 10x10", *marks, "}"]))
    markers = by_id(compiled(text)["modes"][0]["map"]["markers"])
    assert {marker["title"]["en"]: name for name, marker in markers.items()} == titles
    with pytest.raises(Declined, match="name-taken"):
        changed(text, kind="create", title="サンゴ")


def test_notes_that_an_error_hides_are_not_written_over():
    twice = scenario('marker reef { note "a" }', 'marker reef { note "b" }')
    with pytest.raises(Declined, match="mend-first"):
        typed(twice, "note", "en", "c", block="marker", name="reef")


def test_a_rulesets_own_title_is_shown():
    text = typed('ruleset house\nextends classic\ntitle "House"\n', "title", "fr", "Maison")
    assert Texts(Source(DEMO, text), Subject(), "title").entries == [
        {"en": "House", "fr": "Maison"}
    ]


def test_no_copy_stands_in_for_an_inherited_translation(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack seas\nrequire languages en fr de\n")
    before = CONVOY + '\nsystem torpedo { title en "Fish" }\n'
    text = typed(before, "title", "en", "Eel", path=tmp_path / "convoy.sonar", **TORPEDO)
    assert text == before.replace("Fish", "Eel")
