"""Most of a check of one file is importing, so what it has no use for must stay unloaded."""

import re
import subprocess
import sys

from support import ROOT, scenario

UNUSED = {
    *("jsonschema", "multiprocessing", "difflib", "sublang.rules.referee"),
    *(
        "sublang.compiler.checks.own_rules.events",
        "sublang.compiler.examples.verdicts",
        "sublang.compiler.document.scenario",
    ),
    *("sublang.compiler.project.exclusions", "sublang.compiler.project.saving"),
    *("sublang.compiler.syntax.salvage", "sublang.base.text.po_files"),
}


def printed_by(program, *arguments):
    return subprocess.check_output([sys.executable, "-c", program, *arguments], text=True).split()


def test_a_clean_file_loads_nothing_for_mistakes_examples_events_or_writing(tmp_path):
    (tmp_path / "demo.sonar").write_text(scenario("system torpedo { range 6 }"))
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
        "from sublang.apps.cli import main; main()"
    )
    loaded = printed_by(program, "check", tmp_path)
    assert "sublang.compiler.checks.maps" in loaded
    assert UNUSED.intersection(loaded) == set()


def test_the_list_of_checks_has_those_whose_modules_load_late():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "sublang").rglob("*.py"))
    declared = {name for text in sources for name in re.findall(r'= declare\(\s*"(.*?)"', text)}
    listed = printed_by(
        "from sublang.compiler.checks.discovery import all_checks; print(*all_checks())"
    )
    assert set(listed) == declared
