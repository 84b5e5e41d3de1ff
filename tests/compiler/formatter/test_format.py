"""The canonical style, and that it changes nothing else."""

import re

import pytest
from compiler.formatter.untidy import TIDY, damaged, untidy
from hypothesis import assume, given, settings
from support import ROOT, SCENARIOS, check_names, compiled, scenario

from sublang import SublangError, format_source
from sublang.base import limits
from sublang.compiler.document.serialising import encode
from sublang.compiler.syntax import writer
from sublang.compiler.syntax.parser import parse
from sublang.tools.commands import formatting

SHIPPED = sorted([*ROOT.glob("sublang/rules/rulesets/*.sonar"), *SCENARIOS.rglob("*.sonar")])


def body(text):
    return format_source(f"scenario demo\n{text}").removeprefix("scenario demo\n").rstrip("\n")


def comments_in(text):
    lines = re.split("\r\n|\r|\n", re.sub(r'title "A //.*?"|// Still the text\.', "", text))
    return [line[line.index("//") :].rstrip() for line in lines if "//" in line]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("HULL   3//short", "hull 3 //short"),
        ('Title PT-br "Mixed, Case"', 'title pt-BR "Mixed, Case"'),
        ("note FR None", "note fr none"),
        ("teams U96,Blue,", "teams u96 blue"),
        ("map{size 15 × 15}", "map { size 15x15 }"),
        ("map Real-Time {island e5 .. f6,aa2}", "map real-time { island E5..F6 AA2 }"),
        ("map { island NONE }", "map { island none }"),
        ("map { mark U2 u2 }", "map { mark u2 U2 }"),
        ("DECK Sea{WHEN Every 2, Turns}", "deck sea { when every 2 turns }"),
        ("event e { REMOVE A1 ON B2 }", "event e { remove a1 on b2 }"),
        ("event e { Move North Toward U2 }", "event e { move north toward u2 }"),
        ("victory { LOSE-AT Real-Time A1 3 }", "victory { lose-at real-time a1 3 }"),
        ("map { unmark u2 u3 }", "map { unmark U2 U3 }"),
        ("marker u2 {}\nmap { unmark U2 u3 }", "marker u2 { }\nmap { unmark u2 U3 }"),
        ("map { grid {.#.} }", "map { grid { 1 . # . } }"),
        ("engineer { circuit w1, e3 }", "engineer { circuit W1 E3 }"),
        ("data { SIZE 15 X 15, c2 }", "data { size 15 X 15 c2 }"),
        ("data { island e5 .. f6 }", "data { island e5 .. f6 }"),
        ("\n\n\nspeeds {\n\nfast 3\n\n\nslow 5\n\n}\n\n", "\nspeeds {\n  fast 3\n\n  slow 5\n}"),
        ('note """\n\n\t a\n\n\n\t  b\n"""', 'note """\n  a\n\n\n   b\n  """'),
        ('note """\n"""', 'note """\n  """'),
    ],
)
def test_the_style(typed, canonical):
    assert body(typed) == canonical


@pytest.mark.parametrize(
    "line",
    [
        "given u96 laid k2 C2 D3",
        "given u96 breakdown W2 E1",
        "expect map u2 U2 A1..B2",
        "after 5 turns draw a1 draw",
        "dice 5 2",
        "dice move north break N1",
        "dice use torpedo C3",
        "expect blast A1..B2",
        "expect winner u96",
        "u96 move north charge k2 break N2",
        "u96 use k2 C2 on u47 countered-by u47",
        "u96 use sonar column L sector 6",
        "u96 surface swap k2",
        "u96 trigger I10",
    ],
)
def test_in_examples_only_cells_are_in_capitals(line):
    for typed in (line.lower(), line.upper()):
        assert body(f'example "x" {{ {typed} }}') == f'example "x" {{ {line} }}'


def test_a_packs_languages_and_ids():
    typed = "PACK Demos\nrequire Languages EN, pt-br\norder A1 b2"
    assert format_source(typed) == "pack demos\nrequire languages en pt-BR\norder a1 b2\n"


@pytest.mark.parametrize(
    "line", ["title Hello, World", "extends Base.sonar", "Tittle The,  End", "map { island 2c }"]
)
def test_a_statement_that_cannot_be_understood_keeps_its_words(line):
    assert body(f"   {line}") == line


def test_a_comment_survives_in_every_place():
    typed = (
        '//1\nscenario demo//2\nnote """//3\nx\n"""//4\nmap {//5\n//6\ngrid {//7\n//8\nAB//9\n\n\n'
        "//10\n.#//11\n..\n//12\n}//13\n\n//14\n}//15\n//16"
    )
    assert format_source(typed) == (
        '//1\nscenario demo //2\nnote """ //3\n  x\n  """ //4\nmap { //5\n  //6\n  grid { //7\n'
        "    //8\n      A B //9\n\n    //10\n    1 . # //11\n    2 . .\n    //12\n  } //13\n\n"
        "  //14\n} //15\n//16\n"
    )


@pytest.mark.parametrize("width", [1, 9, 27, 64])
def test_what_the_writer_writes_is_canonical(width):
    rows = [("#" + "." * width)[:width]] * width
    lines = [*writer.text_lines("note", 'a "b"\n\n c'), *writer.map_lines(rows, None, (1, 1))]
    written = scenario(*lines)
    assert format_source(written) == written
    packed = scenario(*lines[:7], "grid {", *rows, "}", "}")
    assert format_source(packed) == written


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_shipped_files_are_canonical(path):
    text = path.read_text(encoding="utf-8")
    assert format_source(text) == text


def test_letters_that_may_be_markers_are_not_settled_by_numbering_the_rows():
    markers = 'marker p { glyph "a" }\nmarker q { glyph "b" }'
    text = scenario(markers, "map {\nsector-size 1x1\ngrid {\na b\n. .\n}\n}")
    assert "invalid-value" in check_names(text)
    assert check_names(format_source(text)) == check_names(text)


def test_a_hash_comment_as_long_as_a_row_is_not_spelt_out_as_cells():
    text = scenario("map {\nsector-size 1x1\ngrid {\n.....\n# a bay\n#xx..\n}\n}")
    assert "\n    # a bay\n" in format_source(text)
    assert " 2 # x x . .\n" in format_source(text.replace("# a bay\n", ""))


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("scenario demo\nhull = 3", "stray-separator"),
        ("scenario demo\nmap {", "unclosed-block"),
        ("scenario demo\nmap {\ngrid {\n..\n.\n}\n}", "ragged-grid"),
        ("scenario demo\0", "unreadable-file"),
        ("a {\n" * 1000, "limit-exceeded"),
        ("map {\ngrid {\n.\n}\n}\n" + "//\n" * (limits.LINES - 5), "limit-exceeded"),
    ],
    ids=range(6),
)
def test_what_cannot_be_formatted_is_refused(text, check):
    with pytest.raises(SublangError) as refusal:
        format_source(text)
    assert {found.check for found in refusal.value.diagnostics} == {check}


def test_an_empty_text_and_a_byte_order_mark():
    assert format_source(" \n\n") == ""
    assert format_source("\ufeffScenario a") == "\ufeffscenario a\n"


@pytest.mark.parametrize(
    ("fault", "harm"),
    [
        (lambda line: line.replace("hull 3", "hull 4"), "change what it says"),
        (lambda line: line.replace("Lagoon", "lagoon"), "change what it says"),
        (lambda line: line.replace(". #", "# ."), "change what it says"),
        (lambda line: line.replace("1 x 2", "1x2"), "change what it says"),
        (lambda line: line.partition("//")[0], "change its comments"),
        (lambda line: line.swapcase() if "ull" in line.lower() else line, None),
    ],
)
def test_the_proof_catches_a_faulty_layout(fault, harm, monkeypatch):
    lay_out, runs = formatting.lay_out, []

    def faulty(*arguments):
        runs.append(lay_out(*arguments))
        return runs[-1] if len(runs) > 1 else [fault(line) for line in runs[-1]]

    monkeypatch.setattr(formatting, "lay_out", faulty)
    with pytest.raises(SublangError, match=harm or "the second time"):
        body('hull 3\ntitle "Lagoon" // why\nmap { grid { .# } }\ndata { size 1 x 2 }')


TIDY_BYTES = encode(compiled(TIDY))


@settings(max_examples=60)
@given(untidy())
def test_any_typing_gives_the_one_style_with_the_same_bytes_and_comments(sample):
    typed, comments = sample
    formatted = format_source(typed)
    assert format_source(formatted) == formatted
    assert encode(compiled(typed)) == encode(compiled(formatted)) == TIDY_BYTES
    assert comments_in(formatted) == comments
    (end,) = set(re.findall("\r\n|\r|\n", typed))
    tree = parse("", formatted)
    assert formatted == end.join(tree.lines)
    code = [line[: tree.comments.get(n, 999) - 1].rstrip() for n, line in enumerate(tree.lines, 1)]
    assert list(filter(None, code)) == list(filter(None, TIDY.split("\n")))


@settings(max_examples=100)
@given(damaged())
def test_without_a_syntax_error_any_text_is_formatted_and_keeps_its_findings(text):
    assume(not parse("", text).diagnostics)
    formatted = format_source(text)
    assert format_source(formatted) == formatted
    assert sorted(check_names(formatted)) == sorted(check_names(text))
