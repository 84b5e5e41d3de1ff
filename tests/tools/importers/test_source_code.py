"""Invented maps, in the forms that programs hold theirs in."""

import pytest
from tools.importers.foreign_maps import REEF, cells_of, imported, islands_of, refusal, source_of

MATRIX, PAIRS = cells_of(REEF, 0, 1), islands_of(REEF)
BRACES = str(MATRIX).replace("[", "{").replace("]", "}")
FLAT = "".join(REEF).replace(".", "0").replace("#", "X")


def each(pattern, items=REEF):
    return "".join(pattern.replace("ITEM", str(item)) + "\n" for item in items)


@pytest.mark.parametrize(
    "code",
    [
        "class Reef {\n  String rows =\n" + each('"ITEM\\n" + // a row') + '"";\n}',
        "const char *sea =\n" + each('"ITEM\\n"') + ";\nint main() {\n}",
        "void Setup()\n{\n" + each('  input.Add("ITEM");') + "  Scan(input);\n}",
        "rows = []\n" + each("rows.append(ITEM)", MATRIX),
        f"SEA = {MATRIX}\ndef sector(row):\n    return 3 * (row // 5)",
        f"SEA = {MATRIX}\nHALF = (10 // 2)",
        f"# old = {MATRIX[::-1]}\nSEA = {MATRIX}",
        f"// old = {MATRIX[::-1]}\nconst sea = {MATRIX};\nconst open = /[(]/;",
        f"-- it's old: {{{{1, 1, 0}}, {{0, 0, 0}}}}\nlocal sea = {BRACES}",
        f"fn name<'a>(s: &'a str) {{\n let sea = {MATRIX};\n}}",
        f"// A view\nconst sea = {MATRIX};\nconst view = () => (<b>{{sea}}</b>);",
        'var sea = @"\n' + each("ITEM") + '";',
        'String sea = """\n' + each("    ITEM") + '    """;',
        f"let steps = [[0, 1], [1, 0], [0, -1], [-1, 0]];\nconst sea = {MATRIX};\nseen[y][x] = 1;",
        f"const sea = {MATRIX};\nlet islands = [];\nline(x1, y1, x2, y2);\nmake('h1');",
        "sea = [" + ", ".join(f"“{row}”" for row in REEF) + "]",
        f"functor\ndefine\n  Map = {str(MATRIX).replace(',', '')}\n%%% Crews %%%\n  N = 2\nend",
    ],
)
def test_a_map_among_code(code):
    assert imported(code) == imported(code, size=(10, 5)) == REEF


@pytest.mark.parametrize(
    "code",
    [
        "const islands = [\n" + each("  ITEM,", map(list, PAIRS)) + "];",
        "void fill() {\n" + each("  land.add(new PointITEM);", PAIRS) + "}",
        f"def is_island(x, y):\n    return (x, y) in {PAIRS}",
        f"def main():\n    seas.append(Sea('Reef', {PAIRS}))",
    ],
)
def test_pairs_among_code(code):
    assert imported(code, size=(10, 5), base=0, map=1) == REEF


def test_all_rows_in_one_string():
    code = f"export default {{\n  sea: '{FLAT}'.split('').map(c => ({{land: c === 'X'}}))\n}}"
    assert "--size 10x5" in refusal(code)
    assert imported(code, size=(10, 5)) == REEF


@pytest.mark.parametrize("size", [None, (5, 5)])
@pytest.mark.parametrize(
    "code",
    [
        "{\n\n}",
        "class Sea\n{\n  void Fill()\n  {\n    go();\n  }\n}",
        "void Fill() {\n  cells = new int[5, 5];\n  cells[1, 1] = 1;\n}",
        "def make():\n    sea[2][1].is_water = False\n    return sea",
        f"const sea = {MATRIX};\nfor (const y of rows) sea[y][0] = 1;",
    ],
)
def test_code_is_no_drawing(code, size):
    message = refusal(code, size=size)
    assert "code is never run" in message and "--" not in message


def test_choices_have_their_names_and_lines():
    code = (
        f"void Setup() {{\n{each('input.Add(`ITEM`);')}}}\n"
        "void Test() {\n  Expect(List.of((2, 0), (3, 0), (4, 0)));\n"
        "  seas = {{'Bay', {'C2', 'C3', 'D4'}}};\n"
        "  torn = ['..#..', '....', '.....'];\n}"
    )
    message = refusal(code, size=(10, 5))
    assert "--map 1 (line 2, 'input'), 3 (line 9, 'Expect') or 4 (line 10, 'Bay')\n" in message
    assert "map 2 (line 11, 'torn'): row 2 has 4 cells" in message
    assert imported(code, map=1) == REEF


def test_lists_without_names_are_maps_of_their_own():
    code = "const n = 1;\nshow(['A1', 'B2', 'C3']);\nhide(['A2', 'B3', 'C4']);"
    assert "--map 1 (line 2, 'show') or 2 (line 3, 'hide')" in refusal(code)


def test_a_bracket_and_a_semicolon_make_no_code():
    assert imported("Reef (north);\n" + each("ITEM")) == REEF
    assert imported("size 10x5\n" + each("ITEM;", PAIRS), base=0) == REEF


def test_the_name_beside_a_map_is_its_title():
    assert 'title "Far Reef"' in source_of(f'class A {{\n name = "Far Reef";\n sea = {BRACES};\n}}')


def test_comments_left_open_get_a_refusal(monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: 0)
    assert "too long to read" in refusal("const sea = [[0]];" + " a /* " * 150_000)


def test_a_long_file_gets_the_same_answer_on_a_fast_machine(monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: 0)
    assert "too long to read" in refusal("const sea = [[0]];" + "/**/ " * 130_000)


def test_code_that_stalls_the_lexer_gets_a_refusal(monkeypatch):
    monkeypatch.setattr("sublang.tools.importers.tokens._SECONDS", 0.05)
    assert "too long to read" in refusal('def f():\n  g("' + "{a[" * 150_000 + '");\n')
