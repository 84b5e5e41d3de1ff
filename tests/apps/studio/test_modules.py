"""The pages' scripts are ES modules that fit together, also inside a playtest's report."""

import re
import subprocess
from pathlib import Path

from support import ROOT, require_program

from sublang.apps.studio.embedded_modules import modules_from


def link(*scripts):
    linker = Path(__file__).with_name("link_modules.mjs")
    command = [require_program("node"), "--experimental-vm-modules", linker, *scripts]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_import_names_something_that_is_exported():
    scripts = sorted(ROOT.glob("sublang/**/*.js"))
    assert "report.js" in [script.name for script in scripts]
    result = link(*scripts)
    assert result.returncode == 0, result.stderr


def test_no_script_of_the_studio_takes_an_id_that_its_page_has():
    static = ROOT / "sublang/apps/studio/static"
    fixed = set(re.findall(r' id="([^"]+)"', (static / "index.html").read_text("utf-8")))
    scripts = "".join(script.read_text("utf-8") for script in static.glob("*.js"))
    drawn = set(re.findall(r'\bid: "([^"]+)"', scripts))
    assert fixed and drawn and not fixed & drawn


def test_linking_names_an_import_that_is_not_exported(tmp_path):
    (tmp_path / "a.js").write_text('import { hidden } from "./b.js";')
    (tmp_path / "b.js").write_text("function hidden() {}")
    result = link(tmp_path / "a.js")
    assert result.returncode and "export named 'hidden'" in result.stderr


def test_an_entry_brings_all_that_it_imports_and_only_specifiers_change(tmp_path):
    sources = {
        "main.js": 'import {\n  a,\n} from "./parts/a.js";\nimport "./b.js";\nf("./unused.js");',
        "parts/a.js": 'export { b as a } from "../b.js";\nexport const name = "./unused.js";',
        "b.js": 'import * as main from "./main.js";\nexport const b = 1;',
        "unused.js": "",
    }
    (tmp_path / "parts").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    assert modules_from(tmp_path, "main.js") == {
        "main.js": 'import {\n  a,\n} from "parts/a.js";\nimport "b.js";\nf("./unused.js");',
        "parts/a.js": 'export { b as a } from "b.js";\nexport const name = "./unused.js";',
        "b.js": 'import * as main from "main.js";\nexport const b = 1;',
    }
