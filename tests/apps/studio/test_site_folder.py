"""How the static studio lays out its files. The command line, on real folders, is the measure."""

import json

import pytest
from apps.studio.studio_page import DRAWN

import sublang
from sublang.apps.studio.site import worker_handlers
from sublang.apps.studio.site.folder import Folder

ON_DISK = {
    "base.sonar": DRAWN.replace("scenario demo", 'scenario base\nrules "rules/house.sonar"'),
    "rules/house.sonar": 'ruleset house\nextends "../common/core.sonar"\nhull 3\n',
    "common/core.sonar": "ruleset core\nsystem torpedo { range 6 }\n",
    "variants/hard/child.sonar": 'scenario child\nextends "../../base.sonar"\n',
}
CHILD = "variants/hard/child.sonar"


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.setattr(worker_handlers, "FOLDER", Folder(str(tmp_path / "browser")))

    def asked(handler, name, files, **fields):
        others = json.dumps({each: text for each, text in files.items() if each != name})
        request = json.dumps({"text": files[name], **fields})
        is_done, body = worker_handlers.answer(handler, name, request, others)
        assert is_done, body
        return json.loads(body)

    return asked


@pytest.mark.parametrize(
    "named",
    [
        lambda path: f"my pack/{path}",
        lambda path: path.rpartition("/")[2],
        lambda path: f"seas/{path}" if "variants" in path else path.rpartition("/")[2],
    ],
    ids=["folder", "loose", "both"],
)
def test_paths_lead_where_they_do_on_a_disk_and_do_so_in_a_link(ask, tmp_path, named):
    for path, text in ON_DISK.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    expected = sublang.compile_file(tmp_path / CHILD)
    files = {named(path): text for path, text in ON_DISK.items()}
    opened = files | {"other.sonar": DRAWN}
    assert ask("download", named(CHILD), opened, kind="json") == expected
    shared = ask("foundations", named(CHILD), opened)["files"]
    assert shared[0]["name"] == named(CHILD)
    assert {each["name"]: each["text"] for each in shared} == files


@pytest.mark.parametrize(
    ("line", "others", "missing"),
    [
        ('extends "../base.sonar"', {}, ["base.sonar"]),
        ('extends "../base.sonar"', {"base.sonar": ON_DISK["base.sonar"]}, ["house.sonar"]),
        ('// extends "../base.sonar"', {}, []),
        # A file of a folder is where it is, and no file stands in for itself or for two.
        ('extends "../base.sonar"', {"seas/base.sonar": DRAWN}, ["base.sonar"]),
        ('extends "../mine.sonar"', {}, ["mine.sonar"]),
        ('rules "a/r.sonar" "b/r.sonar"', {"r.sonar": "ruleset r"}, ["r.sonar"]),
        (f'extends "{"../" * 20}base.sonar"', {"base.sonar": DRAWN}, ["base.sonar"]),
    ],
)
def test_the_page_learns_which_file_to_open(ask, line, others, missing):
    view = ask("examine", "mine.sonar", {"mine.sonar": f"scenario mine\n{line}\n", **others})[
        "view"
    ]
    assert view["missing"] == missing
    assert any(each["check"] == "missing-file" for each in view["findings"]) == bool(missing)


def test_a_file_that_has_gone_no_longer_stands_in(ask):
    child = {"child.sonar": 'scenario child\nextends "sub/base.sonar"\n'}
    assert not ask("examine", "child.sonar", child | {"base.sonar": DRAWN})["view"]["findings"]
    assert ask("examine", "child.sonar", child)["view"]["missing"] == ["base.sonar"]
