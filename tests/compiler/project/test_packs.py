"""Packs: what they govern, what they ask, and how they compile."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import SCENARIOS, SUBLANG, check_names, run, scenario

import sublang

DEAD_END = "map {\n size 5x5\n island B1\n}"
POCKET = "map {\n size 5x5\n island B1 A2\n}"
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def put(path, *lines, name=None):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.name == "pack.sonar":
        path.write_text("\n".join(["pack demos", *lines]))
    else:
        path.write_text(scenario(*lines).replace("demo", name or path.stem, 1))


def reported(cli, *arguments):
    found = json.loads(cli("check", "--format=json", *arguments).stdout)
    return [(Path(each["path"]).name, each["check"], each["severity"]) for each in found]


def snapshot(folder):
    return {str(p): p.read_bytes() if p.is_file() else None for p in Path(folder).rglob("*")}


def test_the_shipped_pack_is_clean_and_compiles():
    assert sublang.check(SCENARIOS) == []
    assert len(sublang.compile_pack(SCENARIOS)["pack.json"]["scenarios"]) >= 8


def test_a_file_finds_its_pack_from_anywhere(cli, monkeypatch):
    put("maps/pack.sonar", "severity dead-end error")
    put("maps/deep/er/a.sonar", DEAD_END)
    expected = [("a.sonar", "dead-end", "error")]
    assert reported(cli, "maps/deep/er/a.sonar") == reported(cli) == expected
    monkeypatch.chdir("maps/deep/er")
    assert reported(cli, "a.sonar") == expected


def test_a_pack_governs_up_to_the_next_one(cli):
    put("pack.sonar", "severity dead-end hint")
    put("inner/pack.sonar")
    put("a.sonar", DEAD_END)
    put("inner/a.sonar", DEAD_END)
    assert reported(cli) == [("a.sonar", "dead-end", "hint")]
    assert reported(cli, "inner") == []
    assert list(sublang.compile_pack(".")) == ["a.json", "pack.json"]


@pytest.mark.parametrize(
    "pattern", ["drafts/**", "drafts", "drafts/", "./drafts/*", "**/wip.sonar"]
)
def test_excluded_files_are_skipped_unless_asked_for(pattern, cli):
    put("pack.sonar", f'exclude "{pattern}"', "ban kraken")
    put("a.sonar", "equipment none")
    put("drafts/wip.sonar", "oops", name="a")
    own_mistake = [("wip.sonar", "unknown-statement", "error")]
    assert reported(cli) == reported(cli, "--force-exclude", "drafts/wip.sonar") == []
    assert reported(cli, "drafts/wip.sonar") == reported(cli, "drafts") == own_mistake
    assert list(sublang.compile_pack("pack.sonar")) == ["a.json", "pack.json"]


def test_hidden_and_installed_files_are_not_looked_at(cli):
    put("a.sonar")
    for path in (".git/b.sonar", "._a.sonar", "node_modules/c.sonar"):
        put(path, "oops")
    assert reported(cli) == []


def test_ids_are_unique_across_a_pack_even_for_a_file_checked_alone(cli):
    put("pack.sonar")
    put("a.sonar", name="reef")
    put("sub/b.sonar", name="REEF")
    assert reported(cli) == [("b.sonar", "duplicate-scenario-id", "error")]
    assert reported(cli, "a.sonar") == [("a.sonar", "duplicate-scenario-id", "error")]


def test_loose_files_may_share_an_id_until_they_compile_together(cli):
    put("a.sonar", name="reef")
    put("b.sonar", name="reef")
    assert reported(cli) == [("b.sonar", "duplicate-scenario-id", "warning")]
    assert "duplicate-scenario-id" in cli("compile", ".", "-o", "out").stderr


@pytest.mark.parametrize(
    ("lines", "banned"),
    [
        ("", True),
        ("equipment choice kaos ulysses", True),
        ("equipment none\nteam blue { equipment turn-by-turn imposed ulysse }", True),
        ("equipment choice kaos asgard", False),
        ("system ulysses { enabled no }", False),
        ("rules classic", False),
    ],
)
def test_ban_fires_where_any_team_could_carry_one(lines, banned):
    assert check_names(scenario(lines), pack="pack p\nban ulysse") == ["banned-equipment"] * banned


def test_a_pack_never_changes_a_scenario(cli):
    put("a.sonar", DEAD_END)
    alone = sublang.compile_file("a.sonar")
    put("pack.sonar", "language fr", 'author "Crew A"', "severity dead-end hint")
    assert sublang.compile_pack(".")["a.json"] == alone


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("severity unknown-system off", ("invalid-value", "error")),
        ("severity dead-ends hint", ("unknown-check", "warning")),
        ("require stealth 15 to 70", ("invalid-value", "error")),
        ("require stealth 70 15", ("invalid-value", "error")),
        ("require balance 60 40", ("invalid-value", "error")),
        ("require balance real-time 40 101", ("invalid-value", "error")),
        ("ban krakken", ("unknown-system", "error")),
        ("require modes realtime", ("unknown-mode", "error")),
        ("map { size 5x5 }", ("unknown-statement", "error")),
    ],
)
def test_a_packs_own_mistakes_are_reported_once(line, expected, cli):
    put("pack.sonar", line)
    put("a.sonar")
    put("b.sonar")
    assert reported(cli) == [("pack.sonar", *expected)]


@pytest.mark.parametrize(
    ("lines", "level", "expected"),
    [
        (POCKET, "off", []),
        (f"{POCKET}\nallow disconnected-water", "warning", []),
        (f"{POCKET}\nallow disconnected-water", "off", []),
        (f"{POCKET}\nallow disconnected-water", "error", ["disconnected-water", "unused-allow"]),
        (
            f"{POCKET}\nspeeds {{ allow disconnected-water }}",
            "hint",
            ["disconnected-water", "unused-allow"],
        ),
        ("oops\nallow unknown-statement", "hint", ["unknown-statement", "unused-allow"]),
        ("allow disconnected-water unused-allow", "hint", []),
    ],
)
def test_allow_silences_its_block_and_never_an_error(lines, level, expected):
    pack = f"pack p\nseverity disconnected-water {level}"
    assert check_names(scenario(lines), pack=pack) == expected


def test_the_index_is_in_order_and_has_each_files_hash(cli):
    put("in/pack.sonar", "order thaw patrol", 'version "1.2.0"')
    put("in/house.sonar")
    Path("in/house.sonar").write_text("ruleset house\nhull 3")
    for name in ("zulu", "patrol", "alpha", "thaw"):
        put(f"in/{name[::-1]}.sonar", name=name)
    assert cli("compile", "in", "-o", "out/json").exit_code == 0
    index = json.loads(Path("out/json/pack.json").read_text())
    assert [entry["id"] for entry in index["scenarios"]] == ["thaw", "patrol", "alpha", "zulu"]
    assert (index["id"], index["version"]) == ("demos", "1.2.0")
    for entry in index["scenarios"]:
        assert (
            hashlib.sha256(Path("out/json", entry["file"]).read_bytes()).hexdigest()
            == entry["sha256"]
        )


def test_a_pack_compiles_all_or_nothing(cli):
    put("in/a.sonar")
    cli("compile", "in", "-o", "out")
    put("in/a.sonar", "hull 3")
    put("in/b.sonar", "oops")
    before = snapshot(".")
    assert [cli("compile", "in", "-o", out).exit_code for out in ("out", "new/out")] == [1, 1]
    assert cli("compile", "in/b.sonar", "-o", "b.json").exit_code == 1
    assert snapshot(".") == before


def test_a_rebuild_removes_only_what_its_earlier_index_listed(cli):
    put("in/a.sonar")
    put("in/b.sonar")
    cli("compile", "in", "-o", "out")
    for path in ("out/mine.json", "out/notes.txt", "outside.json"):
        Path(path).write_text("{}")
    index = json.loads(Path("out/pack.json").read_text())
    index["scenarios"] += [{"file": "../outside.json"}, {"file": "notes.txt"}]
    Path("out/pack.json").write_text(json.dumps(index))
    Path("in/b.sonar").unlink()
    assert cli("compile", "in", "-o", "out").exit_code == 0
    assert sorted(os.listdir("out")) == ["a.json", "mine.json", "notes.txt", "pack.json"]
    assert Path("outside.json").exists()


def test_compile_refuses_wrong_usage(cli):
    put("in/a.sonar")
    Path("empty").mkdir()
    lines = ["in", "empty -o out", "in/a.sonar -o in/a.sonar", "in/a.sonar -o in/a.sonar/x.json"]
    before = snapshot(".")
    assert [cli("compile", *line.split()).exit_code for line in lines] == [2] * 4
    assert snapshot(".") == before


def test_workers_give_the_same_report_as_one_process(tmp_path):
    put(tmp_path / "base.sonar", "oops")
    for n in range(150):
        put(tmp_path / f"s{n}.sonar", 'extends "base.sonar"' if n % 2 else POCKET)
    found = json.loads(run("check", "--format=json", tmp_path).stdout)
    assert [(each["path"], each["check"]) for each in found] == [
        (d.path, d.check) for d in sublang.check(tmp_path)
    ]
    assert len(found) == 76


@posix_only
@pytest.mark.parametrize("source", ["in", "in/a.sonar"])
def test_a_full_disk_leaves_the_old_files(source, cli):
    import resource

    put("in/a.sonar")
    cli("compile", "in", "-o", "out")
    put("in/a.sonar", "hull 3")
    before = snapshot(".")
    result = run(
        "compile",
        source,
        "-o",
        "out",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert (result.returncode, result.stderr.startswith("error: cannot write out")) == (2, True)
    assert snapshot(".") == before


def alive_in_group(group):
    states = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        states += [state] if int(its_group) == group and state != "Z" else []
    return states


@posix_only
@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_an_interrupted_compile_leaves_no_file_and_no_worker(send, number, tmp_path):
    for n in range(1500):
        put(tmp_path / "in" / f"s{n}.sonar")
    process = subprocess.Popen(
        [*SUBLANG, "compile", "in", "-o", "out"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(list(tmp_path.glob(".sublang-*/*"))) < 5 and process.poll() is None:
        time.sleep(0.01)
    send(process.pid, number)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
    assert os.listdir(tmp_path) == ["in"]
    assert alive_in_group(process.pid) == []
