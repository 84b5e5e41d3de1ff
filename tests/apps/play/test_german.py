import re

from base.text.catalogue_upkeep import CATALOGUES, PACKAGE, PAGE, extracted, key_of, read


def test_play_says_ihr_to_a_crew_as_its_sheets_do():
    said = extracted("javascript", sorted(PAGE.glob("play*/*.js")))
    said |= extracted("python", [PACKAGE / "tools" / "hosting" / "hindrances.py"])
    [german] = (read(path) for path in CATALOGUES if path.stem == "de")
    sentences = [str(message.string) for message in german if key_of(message) in said]
    assert len(sentences) == len(said)
    assert [each for each in sentences if re.search(r"(?i)\b(du|dich|dir|dein\w*)\b", each)] == []
