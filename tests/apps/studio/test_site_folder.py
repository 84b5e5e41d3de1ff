"""How the static studio lays out its files. The command line, on real folders, is the measure."""

import json
from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from apps.studio.studio_page import DRAWN

import sublang
from sublang.apps.studio.site import worker_handlers
from sublang.apps.studio.site.bundles import zipped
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

    def asked(handler, name, files, is_declined=False, **fields):
        others = json.dumps({each: text for each, text in files.items() if each != name})
        request = json.dumps({"text": files[name], **fields})
        is_done, body = worker_handlers.answer(handler, name, request, others)
        assert is_done != is_declined, body
        return body if handler in ("bundle", "encoded") and is_done else json.loads(body)

    return asked


every_naming = pytest.mark.parametrize(
    "named",
    [
        lambda path: f"my pack/{path}",
        lambda path: path.rpartition("/")[2],
        lambda path: f"seas/{path}" if "variants" in path else path.rpartition("/")[2],
    ],
    ids=["folder", "loose", "both"],
)


@every_naming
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


def in_base64(data):
    return b64encode(data).decode()


@every_naming
def test_a_saved_variant_compiles_where_it_is_unpacked_and_opens_again(ask, tmp_path, named):
    files = {named(path): text for path, text in ON_DISK.items()}
    expected = ask("download", named(CHILD), files, kind="json")
    contents = {name: in_base64(text.encode()) for name, text in files.items()}
    saved = ask("bundle", named(CHILD), files | {"other.sonar": DRAWN}, contents=contents)
    ZipFile(BytesIO(saved)).extractall(tmp_path / "disk")
    [child] = (tmp_path / "disk").rglob("child.sonar")
    assert sublang.compile_file(child) == expected

    members = ask("unzipped", "a.sonar", {"a.sonar": ""}, bytes=in_base64(saved))["files"]
    again = {each["name"]: b64decode(each["bytes"]).decode() for each in members}
    assert sorted(again.values()) == sorted(ON_DISK.values())
    assert ask("download", members[0]["name"], again, kind="json") == expected


def test_a_zip_gives_only_sources_that_stay_inside_and_fit(ask):
    def unzip(data, **options):
        return ask("unzipped", "a.sonar", {"a.sonar": ""}, bytes=in_base64(data), **options)

    names = ["a/b.sonar", "../up.sonar", "/top.sonar", "__MACOSX/._b.sonar", "notes.txt"]
    whole = zipped(dict.fromkeys(names, b"scenario b"))
    assert [each["name"] for each in unzip(whole)["files"]] == ["a/b.sonar"]
    assert unzip(whole[:-30], is_declined=True)["reason"] == "bad-zip"
    many = zipped({f"{number}.sonar": b"" for number in range(201)})
    assert unzip(many, is_declined=True)["reason"] == "large-folder"


@every_naming
@pytest.mark.parametrize("path", [path for path in ON_DISK if path != CHILD])
def test_a_renamed_file_is_still_found_by_those_that_name_it(ask, named, path):
    files = {named(each): text for each, text in ON_DISK.items()}
    expected = ask("download", named(CHILD), files, kind="json")
    answer = ask("renamed", named(path), files, typed="Île 2")
    assert answer["name"].rpartition("/")[2] == "Île 2.sonar" and len(answer["texts"]) == 1
    files[answer["name"]] = files.pop(named(path))
    assert ask("download", named(CHILD), files | answer["texts"], kind="json") == expected


def test_renaming_leaves_comments_texts_and_namesakes_alone(ask):
    lines = 'scenario c\ntitle "r.sonar"\nrules "r.sonar" "x/r.sonar" "./r.sonar" // "r.sonar"\n'
    files = {"p/c.sonar": lines, "p/r.sonar": "ruleset r", "p/x/r.sonar": "ruleset x"}
    mended = (
        'scenario c\ntitle "r.sonar"\nrules "new.sonar" "x/r.sonar" "./new.sonar" // "r.sonar"\n'
    )
    answer = ask("renamed", "p/r.sonar", files, typed="new.sonar")
    assert answer == {"name": "p/new.sonar", "texts": {"p/c.sonar": mended}}


@pytest.mark.parametrize("typed", ["B", "pack", "../a", 'a"b', " ", "a\nb"])
def test_a_name_that_is_taken_or_no_files_name_is_declined(ask, typed):
    files = {"a.sonar": DRAWN, "b.sonar": DRAWN}
    answer = ask("renamed", "a.sonar", files, is_declined=True, typed=typed)
    assert answer["reason"] == ("name-taken" if typed == "B" else "bad-name")


def test_a_guessed_encoding_is_a_finding_and_changes_only_when_agreed(ask):
    data = DRAWN.replace("Lagoon", "Лодка").encode("cp1251")
    files, original = {"a.sonar": data.decode("cp1252")}, in_base64(data)
    findings = ask("examine", "a.sonar", files, original=original)["view"]["findings"]
    assert [each["check"] for each in findings] == ["guessed-encoding"]
    assert ask("encoded", "a.sonar", files, original=original) == data
    files["a.sonar"] += "// да"
    assert ask("examine", "a.sonar", files, original=original)["view"]["findings"] == findings
    question = ask("encoded", "a.sonar", files, is_declined=True, original=original)
    assert question["reason"] == "guessed-letters" and "Ëîäêà" in question["detail"]
    agreed = ask("encoded", "a.sonar", files, original=original, recode=True)
    assert agreed == files["a.sonar"].encode()


def test_misread_letters_are_an_error_until_they_are_typed_anew(ask):
    data = 'scenario a\nlanguage ru\ntitle "Лодка" // й\nmap { size 5x5 }\n'.encode("cp1251")
    text, original = data.decode("cp1252"), in_base64(data)

    def found(name, files, **fields):
        return [each["check"] for each in ask("examine", name, files, **fields)["view"]["findings"]]

    misread = ["unreadable-file", "guessed-encoding"]
    assert found("a.sonar", {"a.sonar": text + "// да"}, original=original) == misread
    family = {"a.sonar": [text, original], "b.sonar": 'scenario b\nextends "a.sonar"\n'}
    assert found("b.sonar", family) == misread
    retyped = text.replace("Ëîäêà", "Лодка")
    assert found("a.sonar", {"a.sonar": retyped}, original=original) == ["guessed-encoding"]
    assert found("a.sonar", {"a.sonar": retyped.replace("é", "й")}, original=original) == []
