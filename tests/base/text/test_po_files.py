"""Catalogues as translators' tools and hands write them, held against Babel."""

from io import BytesIO

import pytest
from babel.messages import pofile
from base.text.catalogue_upkeep import translated

from sublang.base.text import catalogues
from sublang.base.text.po_files import translated_entries

HEADER = r"""msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=n > 1;\n"

"""
ENTRIES = r"""# A comment with "quotes"
msgid "island"
msgstr "île"

#, fuzzy, python-brace-format
msgid "reef"
msgstr "récit"

msgctxt "a verb"
msgid ""
"mine "
"it"
msgstr "a \"mine\"\n\t\\n"

#, fuzzy
#~ msgid "gone"
#~ msgstr "parti"

msgid "{n} boat"
msgid_plural "{n} boats"
msgstr[0] "{n} bateau"
msgstr[1] "{n} bateaux"

# Not fuzzy.
msgid "sea"
msgstr "mer"

msgid "untranslated"
msgstr ""
"""
CLEAN = HEADER + ENTRIES
SPELLINGS = {
    "clean": CLEAN,
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "blank lines everywhere": CLEAN.replace("\n", "\n\n"),
    "indented": CLEAN.replace("\n", " \n\t"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no spaces": CLEAN.replace('msgid "', 'msgid"').replace('msgstr "', 'msgstr"').rstrip(),
    "one line": CLEAN.replace('"island"\nmsgstr "île"', '"is" "land" msgstr "île" # Done.'),
    "escaped bytes": CLEAN.replace("île", r"\303\256l\x65"),
    "continued": CLEAN.replace("île", "î\\\nle"),
}


@pytest.fixture
def catalogue_of(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", str(tmp_path))

    def read(text):
        (tmp_path / "it.po").write_bytes(text.encode(errors="surrogateescape"))
        return catalogues.catalogue.__wrapped__("it")

    return read


@pytest.mark.parametrize("how", SPELLINGS)
def test_each_spelling_gives_what_babel_reads_in_the_clean_file(how, tmp_path):
    (path := tmp_path / "it.po").write_bytes(SPELLINGS[how].encode())
    expected = [
        (each.context or "", each.id[0], list(each.string))
        if each.pluralizable
        else (each.context or "", each.id, [each.string])
        for each in translated(pofile.read_po(BytesIO(CLEAN.encode())))
    ]
    assert len(expected) == 4
    assert [entry[:3] for entry in translated_entries(str(path)) if entry.sentence] == expected


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"île"', '"île', 7, "missing or damaged"),
        ('"île"', '"î"le"', 7, "missing or damaged"),
        ('"île"', r'"\île"', 7, "missing or damaged"),
        ('msgstr "île"', 'msgtsr "île"', 7, "missing or damaged"),
        ('msgid "island"\n', "", 6, "missing or damaged"),
        ('"untranslated"\nmsgstr ""', '"untranslated"', 32, "missing or damaged"),
        ("île", "\udceele", 6, "not in UTF-8"),
        ('"sea"', '"island"', 29, "twice"),
        ("msgstr[1]", "msgstr[2]", 23, "not numbered"),
        ("n > 1", "n >", 1, "no valid rule"),
        ("n > 1", "1 / n", 1, "no valid rule"),
        ("n > 1", "n % 3", 23, "lacks a plural form"),
    ],
)
def test_a_fault_is_told_with_its_line_and_english_is_used(
    catalogue_of, caplog, old, new, line, cause
):
    assert catalogue_of(CLEAN).entries[""]["island"] == ["île"]
    assert catalogue_of(CLEAN.replace(old, new)).entries == {}
    (told,) = caplog.messages
    assert f"it.po:{line}: error: " in told
    assert cause in told
