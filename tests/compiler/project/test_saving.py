"""No command loses or changes a file that is not its to write, or reads one through a link."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import run, scenario

import sublang

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs links and owners")

NOTES = "Secret   words\n"
UNTIDY = scenario("HULL    3", size="5x5")


@pytest.fixture(autouse=True)
def maps(cli):
    Path("maps").mkdir()
    Path("out").mkdir()
    Path("maps/a.sonar").write_text(UNTIDY)
    Path("notes.txt").write_text(NOTES)


@pytest.mark.parametrize(
    ("source", "name"),
    [("maps", "demo.json"), ("maps", "pack.json"), ("maps/a.sonar", "demo.json")],
)
def test_compile_replaces_no_foreign_file_in_a_folder(cli, source, name):
    Path("out", name).write_text('{"theme": "dark"}')
    result = cli("compile", source, "-o", "out")
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert {p.name: p.read_text() for p in Path("out").iterdir()} == {name: '{"theme": "dark"}'}


@pytest.mark.parametrize("edit", [lambda _: "{}", lambda text: text.replace("Demo", "Mine") + " "])
def test_compile_removes_no_file_that_has_changed_since(cli, edit):
    cli("compile", "maps", "-o", "out")
    Path("out/demo.json").write_text(mine := edit(Path("out/demo.json").read_text()))
    Path("maps/a.sonar").write_text(UNTIDY.replace("demo", "other"))
    assert cli("compile", "maps", "-o", "out").exit_code == 0
    assert Path("out/demo.json").read_text() == mine


@pytest.mark.parametrize(
    ("command", "name"), [("compile", "m.txt"), ("analyze", "m.txt"), ("render", "m.svg")]
)
def test_a_result_never_replaces_its_source(cli, command, name):
    Path(name).write_text(UNTIDY)
    os.link(name, f"twin-{name}")
    assert [cli(command, name, "-o", out).exit_code for out in (name, f"twin-{name}")] == [2, 2]
    assert Path(name).read_text() == UNTIDY


@pytest.mark.parametrize(
    "command",
    [
        "fmt maps",
        "fmt --diff maps",
        "check --fix maps",
        "check maps/n.json",
        "show maps/n.sonar",
        "new maps/n --force",
        "compile maps/a.sonar -o maps/n.json",
    ],
)
def test_a_link_to_a_foreign_file_is_neither_shown_nor_written(cli, command):
    for name in ("n.sonar", "n.json"):
        os.symlink("../notes.txt", f"maps/{name}")
    result = cli(*command.split())
    assert (result.exit_code > 0, "link to another kind of file" in result.output) == (True, True)
    assert "Secret" not in result.output
    assert Path("notes.txt").read_text() == NOTES


def test_a_link_to_a_scenario_of_any_name_still_compiles():
    Path("stored").write_text(UNTIDY)
    os.symlink("stored", "n.sonar")
    assert sublang.compile_file("n.sonar")["id"] == "demo"


def test_fmt_leaves_what_is_only_called_sonar(cli):
    Path("n.sonar").write_text(NOTES)
    assert cli("fmt", "n.sonar").exit_code == 1
    assert Path("n.sonar").read_text() == NOTES


def test_a_linked_folder_with_sources_is_a_warning(cli):
    Path("more").mkdir()
    Path("more/b.sonar").write_text("oops")
    for name, target in {"more": "../more", "no-sources": "../out", "itself": "."}.items():
        os.symlink(target, f"maps/{name}")
    found = json.loads(cli("check", "--format=json", "maps").stdout)
    assert [(each["path"], each["severity"]) for each in found] == [("maps/more", "warning")]
    for command in ("compile maps -o out", "fmt maps", "test maps"):
        result = cli(*command.split())
        assert (result.exit_code, result.stderr.count("link to a folder")) == (0, 1)
    Path("maps/pack.sonar").write_text('pack p\nexclude "more/"')
    assert sublang.check("maps") == []


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize(
    ("command", "path"), [("fmt maps", "maps/a.sonar"), ("compile maps -o out", "out/demo.json")]
)
def test_a_rewrite_keeps_mode_owner_and_hard_links(cli, command, path, is_linked):
    cli("compile", "maps", "-o", "out")
    Path("maps/a.sonar").write_text(UNTIDY.replace("3", "2"))
    old = Path(path).read_bytes()
    owner = (1234, 5678) if os.geteuid() == 0 else (os.getuid(), os.getgid())
    os.chown(path, *owner)
    os.chmod(path, 0o640)
    os.utime(path, (0, 0))
    if is_linked:
        os.link(path, "twin")
    assert cli(*command.split()).exit_code == 0
    status = os.stat(path)
    assert (status.st_mode & 0o777, status.st_uid, status.st_gid) == (0o640, *owner)
    assert (status.st_nlink, status.st_mtime > 0) == (1 + is_linked, True)
    assert Path(path).read_bytes() != old
    assert sublang.check(path) == []


def test_a_full_disk_leaves_a_hard_linked_file_whole():
    import resource

    from sublang.compiler.project.saving import put_in_place

    Path("draft").write_bytes(bytes(20_000))
    os.link("notes.txt", "twin")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match="too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
        try:
            put_in_place("draft", "notes.txt")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert Path("twin").read_text() == NOTES


def test_standard_output_by_its_name_may_be_a_file():
    with open("result.json", "w") as file:
        run("compile", "maps/a.sonar", "-o", "/dev/stdout", capture_output=False, stdout=file)
    assert json.loads(Path("result.json").read_text())["id"] == "demo"
