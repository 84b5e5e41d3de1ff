"""Files as people really save them."""

import json
import unicodedata
from pathlib import Path

import pytest

import sublang
from sublang.compiler.syntax.decoding import decode

CLEAN = '''scenario recif
title "Récif d'Œil"
briefing """
  Plongez.

    Vite.
  """
map {
  sector-size 3x2
  grid {
      A B C
    1 . # .
    2 . . .
  }
}
hull 3
'''


def outside_texts(text, space):
    return "\n".join(
        line if line.startswith("title") else line.replace(" ", space) for line in text.split("\n")
    ).replace(space * 2 + "Vite", "  Vite")


SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "tabs": outside_texts(CLEAN, "\t").encode(),
    "no-break spaces": outside_texts(CLEAN, "\u00a0").encode(),
    "narrow no-break spaces": outside_texts(CLEAN, "\u202f").encode(),
    "trailing spaces": CLEAN.replace("\n", " \n").encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "end-of-file mark": CLEAN.encode() + b"\x1a",
    "guessed Windows-1252": CLEAN.encode("cp1252"),
    "guessed UTF-16": CLEAN.encode("utf-16-le"),
    "guessed UTF-32": CLEAN.encode("utf-32-be"),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_gives_the_same_json_as_the_clean_file(how, cli):
    Path("clean.sonar").write_bytes(CLEAN.encode())
    Path("saved.sonar").write_bytes(SAVED[how])
    result = cli("compile", "saved.sonar")
    assert result.stdout_bytes == cli("compile", "clean.sonar").stdout_bytes
    assert json.loads(result.stdout)["briefing"] == {"en": "Plongez.\n\n  Vite."}
    warnings = [found.check for found in sublang.check("saved.sonar")]
    assert warnings == ["guessed-encoding"] * how.startswith("guessed")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.encode() + 'author "Zoé"'.encode("cp1252"), "mixes UTF-8 with another"),
        (b'scenario a\ntitle "\x81"', "neither UTF-8 nor Windows-1252"),
        (CLEAN.encode("utf-16")[:-1], "marked as UTF-16"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not a plain text file"),
        (rb"{\rtf1\ansi scenario a}", "not a plain text file"),
    ],
)
def test_what_has_no_one_reading_gets_a_message_naming_the_cause(data, cause, tmp_path):
    (tmp_path / "a.sonar").write_bytes(data)
    (found,) = sublang.check(tmp_path / "a.sonar")
    assert (found.check, cause in found.message) == ("unreadable-file", True)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["où", "Straße", "Île", "für 5 €", "« Œil »", "# . # .\n" * 99, "~ x ~\n" * 9]
)
def test_a_few_words_are_read_and_written_back_as_saved(text, encoding):
    decoded = decode("a.sonar", data := text.encode(encoding))
    assert (decoded.text, decoded.encode(text)) == (text, data)


@pytest.mark.parametrize(
    ("lines", "page", "cause"),
    [
        ('language ru\ntitle "Подводная лодка"', "cp1251", "text in 'ru'"),
        ('title "Boat"\ntitle pl "Łódź"', "cp1250", "text in 'pl'"),
        ('language el\nbriefing """\n  Θάλασσα\n  """', "cp1253", "text in 'el'"),
        ('language ru\ntitle "Риф «Восток», Вёсла"', "cp1251", "neither UTF-8 nor Windows-1252"),
        ('language cs\ntitle "Hloubka záliv"', "cp1250", None),  # The same bytes in both.
        ('language pl\ntitle "Rafa"\ntitle fr "Mère"', "cp1252", None),
    ],
)
def test_a_guess_that_the_language_shows_to_be_wrong_is_an_error(lines, page, cause, tmp_path):
    (path := tmp_path / "a.sonar").write_bytes(
        f"scenario a\n{lines}\nmap {{ size 10x10 }}".encode(page)
    )
    errors = [found.message for found in sublang.check(path) if found.severity == "error"]
    assert [cause in each for each in errors] == ([True] if cause else [])
