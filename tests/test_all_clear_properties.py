"""Whatever passes `check`, as a source, a pack or a document, also compiles, shows and renders."""

import json
import tempfile
from pathlib import Path

from click.testing import CliRunner
from compiler.document.edits import changed, paths_in, value_at
from compiler.language.test_properties import statements
from hypothesis import given, settings
from hypothesis import strategies as st
from support import compiled, scenario

import sublang
from sublang.apps.cli import main
from sublang.apps.cli.render_input import read_printable
from sublang.base.diagnostics import has_errors
from sublang.compiler.project.pipeline import Project
from sublang.tools import render

SEA = "map {\n size 5x5\n mark hole B1\n mark archer D1\n}"
DOCUMENT = compiled(
    scenario(SEA, "surfacing {\ndamage 1\nsafe hole\n}", "equipment choice kaos minos")
)
PLACES = list(paths_in(DOCUMENT))


def succeeds(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def renders(path):
    """Up to the typesetter, which gets users' text only as data."""
    printable = read_printable(Project(), str(path))
    assert render.kit_data(printable.scenarios)
    for each in printable.scenarios:
        assert all("<svg" in render.map_svg(each, mode.id) for mode in each.modes)


@settings(max_examples=40)
@given(st.lists(statements("scenario"), max_size=3))
def test_a_source(lines):
    with tempfile.TemporaryDirectory() as folder:
        source, document = Path(folder, "demo.sonar"), Path(folder, "demo.json")
        source.write_text(scenario(SEA, *lines), encoding="utf-8")
        if not has_errors(sublang.check(source)):
            succeeds("compile", source, "-o", document)
            succeeds("show", source)
            assert sublang.check(document) == []
            renders(document)


MEMBERS = st.dictionaries(
    st.sampled_from(["a.sonar", "b.sonar", "sub/c.sonar"]),
    st.sampled_from(
        [f"scenario {name}\nmap {{ size 5x5 }}" for name in "aab"] + ["ruleset r", "scenario c"]
    ),
    min_size=1,
)
PACKS = st.sampled_from([None, "", 'exclude "sub/"', "order b a", 'title "Demos"'])


@settings(max_examples=40)
@given(MEMBERS, PACKS, st.booleans())
def test_a_pack(members, pack, by_its_file):
    if pack is None and not any(text.startswith("scenario") for text in members.values()):
        return  # A folder of rulesets is right, and has nothing to compile.
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "demos"), Path(scratch, "out")
        (folder / "sub").mkdir(parents=True)
        files = members if pack is None else {**members, "pack.sonar": f"pack demos\n{pack}"}
        for name, text in files.items():
            (folder / name).write_text(text + "\n")
        path = folder / "pack.sonar" if by_its_file and pack is not None else folder
        if not sublang.check(path):
            succeeds("compile", path, "-o", out)
            assert sublang.check(out / "pack.json") == []
            renders(out / "pack.json")


@st.composite
def edited(draw):
    place = draw(st.sampled_from(PLACES))
    kin = [value_at(DOCUMENT, other) for other in PLACES if other[-1] == place[-1]]
    values = st.sampled_from([..., None, 0, 1, 9_999, "", "x", [], {}]) | st.sampled_from(kin)
    return changed(DOCUMENT, place, draw(values))


@settings(max_examples=100)
@given(edited())
def test_a_document(document):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "demo.json")).write_text(json.dumps(document))
        if not has_errors(sublang.check(path)):
            renders(path)
