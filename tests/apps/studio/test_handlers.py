"""The handlers, with no server around them."""

import json
import subprocess
import sys

from support import scenario

from sublang.apps.studio import forms, handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.compiler.language.table import BLOCKS


def test_they_need_no_web_server_and_no_processes():
    program = "import sys, sublang.apps.studio.handlers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"starlette", "uvicorn", "sublang.apps.studio.workers"} & set(loaded)


def test_an_edit_goes_from_json_to_json(tmp_path):
    edit = {"kind": "set", "block": "scenario", "name": "", "parameter": "hull", "words": ["3"]}
    request = Fields({"text": scenario(), "edit": edit, "forms": "both"})
    answer = json.loads(json.dumps(handlers.examine(OpenFile(str(tmp_path / "a.sonar")), request)))
    assert "\nhull 3" in answer["text"]
    (hull,) = (each for each in answer["view"]["forms"][0]["fields"] if each["name"] == "hull")
    assert (hull["values"]["real-time"], hull["inherited"]["real-time"]) == (["3"], ["4"])


def test_the_page_is_given_its_languages_and_the_tables_own_help(tmp_path):
    setup = json.loads(json.dumps(handlers.start(OpenFile(str(tmp_path / "a.sonar")), Fields({}))))
    assert setup["languages"].items() >= {"en": "English", "fr": "Français"}.items()
    assert setup["catalogues"]["fr"][""]["Save"] == ["Enregistrer"]
    help = setup["table"]["system"]["amount"]["help"]
    assert (help["en"], help["fr"]) == (BLOCKS["system"]["amount"].help, "Les dégâts réparés.")


def test_the_form_for_equipment_offers_the_four_policies():
    assert forms.table()["scenario"]["equipment"]["choices"] == ("any", "choice", "imposed", "none")
