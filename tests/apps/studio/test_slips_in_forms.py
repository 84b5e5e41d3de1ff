"""What a hasty hand does in the forms, and what the page says meanwhile."""

from apps.studio.studio_page import Held, local_only
from playwright.sync_api import expect
from support import compiled, scenario

NOTES = scenario('note "one"\nnote "two"\nnote "three"\nnote "four"\nnote "five"')


def notes_of(studio):
    return [note["en"] for note in compiled(studio.source)["notes"]]


@local_only
def test_only_the_note_that_was_pointed_at_is_deleted(open_studio):
    studio = open_studio(NOTES)
    studio.choose("tab", "story")
    studio["#scenario-note-delete"].dblclick()
    assert notes_of(studio) == ["two", "three", "four", "five"]

    held = Held(studio, "examine")
    studio["#scenario-note"].fill("")
    studio["#scenario-note-3"].fill("FOUR")
    studio["#scenario-note-2-delete"].click()
    held.release()
    assert notes_of(studio) == ["FOUR", "five"]


@local_only
def test_the_bar_does_not_call_refused_words_saved(open_studio):
    studio = open_studio(scenario("track air { start 3 }"))
    studio.choose("tab", "rules")
    studio.choose("section", "tracks")
    studio.enter("#track-air-start", 50)
    expect(studio["#saved"]).to_have_text("saved, except a refused entry")
    studio["#track-air-start-discard"].click()
    expect(studio["#saved"]).to_have_text("saved")

    studio.enter("#track-air-start", 50)
    studio["#delete-track"].click()
    studio["#deleting-confirm"].click()
    studio.settle()
    studio.save()
    expect(studio["#saved"]).to_have_text("saved")


@local_only
def test_the_painted_marker_is_shown_first_and_teams_are_ordered(open_studio):
    reef = 'map {\n  size 10x10\n  mark reef B2\n}\nmarker reef { glyph "r" }'
    studio = open_studio(scenario(reef, "teams yellow blue red"))
    studio.choose("tab", "rules")
    studio.choose("section", "markers")
    studio.enter("#marker-reef-glyph", "k")
    studio.choose("section", "teams")
    studio["#team-later"].click()
    studio.settle()
    studio["#team-later"].click()
    assert 'glyph "k" }\nteams blue red yellow' in studio.source
