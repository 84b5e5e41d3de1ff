"""`fmt` on real files, and what it shares with `check --fix`: saving without loss."""

import errno
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import SUBLANG, require_program, run, scenario

from sublang.compiler.project.pipeline import Project
from sublang.tools.commands.formatting import format_file

CLEAN = scenario('title "Récif"', "hull 3")
# A command, and a text that it turns into CLEAN.
EACH_WRITER = pytest.mark.parametrize(
    ("command", "typed"),
    [
        (["fmt"], CLEAN.replace("hull", "  HULL")),
        (["check", "--fix"], CLEAN.replace("hull", "hull:")),
    ],
    ids=["fmt", "fix"],
)
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def write(name, text):
    Path(name).write_bytes(text.encode())


def contents(folder="."):
    return {path.name: path.read_bytes().decode() for path in Path(folder).iterdir()}


@EACH_WRITER
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", ""),
        ("cp1252", ""),
    ],
)
def test_encoding_mark_and_line_ends_are_kept(cli, command, typed, encoding, mark, end):
    before, after = ((mark + text.replace("\n", end)).encode(encoding) for text in (typed, CLEAN))
    Path("a.sonar").write_bytes(before)
    assert cli(*command).exit_code == 0
    assert Path("a.sonar").read_bytes() == after
    assert cli(*command, "-", input=before).stdout_bytes == after


def test_a_file_that_would_be_read_in_another_encoding_is_left(cli):
    # Without its first no-break space, the rest happens to be valid UTF-8.
    data = scenario('title\u00a0"OHÉ\u00a0!"').encode("cp1252")
    Path("a.sonar").write_bytes(data)
    assert "another encoding" in cli("fmt").stderr
    assert Path("a.sonar").read_bytes() == data


def test_a_broken_or_foreign_file_is_named_and_the_others_are_formatted(cli):
    files = {"a.sonar": "Scenario a", "b.sonar": "Scenario b\nmap {", "notes.txt": "Dear All"}
    for name, text in {**files, "c.sonar": CLEAN}.items():
        write(name, text)
    stamp = Path("c.sonar").stat().st_mtime_ns
    result = cli("fmt", *files, "c.sonar")
    assert contents() == {**files, "a.sonar": "scenario a\n", "c.sonar": CLEAN}
    assert (result.exit_code, result.stdout, Path("c.sonar").stat().st_mtime_ns) == (1, "", stamp)
    assert "b.sonar:2:1" in result.stderr
    assert result.stderr.endswith("1 file reformatted, 1 already formatted, 2 left alone.\n")


def test_check_names_what_would_change_and_writes_nothing(cli):
    write("a.sonar", "Scenario a")
    write("b.sonar", CLEAN)
    result = cli("fmt", "--check")
    assert (result.exit_code, result.stdout) == (1, "Would reformat a.sonar\n")
    assert contents()["a.sonar"] == "Scenario a"
    assert cli("fmt", "--check", "b.sonar").exit_code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_patch_takes_the_diff(cli, encoding, end):
    path = Path("île 1.sonar")
    path.write_bytes(CLEAN.replace("ti", "  Ti").rstrip().replace("\n", end).encode(encoding))
    result = cli("fmt", "--diff")
    assert result.exit_code == 1
    patch = [require_program("patch"), "--binary", "--batch", "-p0"]
    subprocess.run(patch, input=result.stdout_bytes, check=True)
    assert path.read_bytes() == CLEAN.replace("\n", end).encode(encoding)


def test_the_diff_of_a_long_file_holds_just_the_changed_lines(cli):
    lines = [f"// {number}" for number in range(1000)]
    typed = [f" {line}" if number % 97 == 50 else line for number, line in enumerate(lines)]
    write("a.sonar", scenario(*typed) + "\n\n")
    patch = cli("fmt", "--diff").stdout
    assert (patch.count("\n@@"), patch.count("\n+//"), patch.count("\n-")) == (11, 10, 12)
    subprocess.run([require_program("patch"), "-p0", "--fuzz=0"], input=patch.encode(), check=True)
    assert contents() == {"a.sonar": scenario(*lines)}


def test_standard_input(cli):
    assert cli("fmt", "-", input=CLEAN).stdout == CLEAN
    broken = cli("fmt", "-", input="scenario a\nmap {")
    assert (broken.exit_code, broken.stdout) == (1, "")
    assert cli("fmt", "-", ".", input=CLEAN).exit_code == 2
    write("pack.sonar", 'pack demos\nexclude "wip.sonar"\n')
    excluded = cli("fmt", "-", "--force-exclude", "--stdin-filename=wip.sonar", input="Scenario a")
    assert (excluded.exit_code, excluded.stdout) == (0, "Scenario a")


@on_posix
@EACH_WRITER
def test_permissions_and_links_are_kept(cli, command, typed):
    write("a.sonar", typed)
    os.chmod("a.sonar", 0o640)
    os.symlink("a.sonar", "link.sonar")
    result = cli(*command)
    assert "1 file" in result.stderr
    assert "meanwhile" not in result.stderr
    assert contents() == {"a.sonar": CLEAN, "link.sonar": CLEAN}
    assert (os.readlink("link.sonar"), os.stat("a.sonar").st_mode & 0o777) == ("a.sonar", 0o640)


@EACH_WRITER
def test_a_read_only_file_is_named_and_left(cli, command, typed, monkeypatch):
    write("a.sonar", typed)
    write("b.sonar", typed)
    monkeypatch.setattr(os, "access", lambda path, _: path != "a.sonar")  # Root may write anything.
    result = cli(*command)
    assert (result.exit_code, result.stderr.count("cannot write a.sonar: it is read-only")) == (
        2,
        1,
    )
    assert contents() == {"a.sonar": typed, "b.sonar": CLEAN}


def test_what_an_editor_saved_meanwhile_is_not_overwritten(tmp_path):
    write(path := tmp_path / "a.sonar", "Scenario a")
    rewrite = format_file(Project(), str(path))
    write(path, "Scenario newer")
    assert not rewrite.save()
    assert path.read_text() == "Scenario newer"


@EACH_WRITER
@pytest.mark.parametrize(
    ("mishap", "status"),
    [(OSError(errno.ENOSPC, "No space left on device"), 2), (KeyboardInterrupt(), 130)],
    ids=["full-disk", "ctrl-c"],
)
def test_a_mishap_in_mid_write_loses_nothing(cli, command, typed, mishap, status, monkeypatch):
    for name in "abc":
        write(f"{name}.sonar", typed)
    outcomes = [mishap, None]

    def fsync(_):
        if error := outcomes.pop():
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    result = cli(*command)
    assert result.exit_code == status
    assert ("cannot write b.sonar: no space left" in result.stderr) == (status == 2)
    assert contents() == {"a.sonar": CLEAN, "b.sonar": typed, "c.sonar": typed}


@on_posix
@EACH_WRITER
def test_a_write_that_the_system_cuts_short_loses_nothing(tmp_path, command, typed):
    import resource

    write(tmp_path / "a.sonar", typed)
    result = run(
        *command,
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert result.returncode == 2
    assert result.stderr == "error: cannot write a.sonar: file too large\n"
    assert contents(tmp_path) == {"a.sonar": typed}


@pytest.mark.skipif(not os.path.exists("/proc/thread-self/children"), reason="needs Linux's /proc")
@EACH_WRITER
@pytest.mark.parametrize("moment", ["reading", "writing"])
def test_ctrl_c_leaves_whole_files_and_no_worker(tmp_path, command, typed, moment):
    if moment == "reading" and len(os.sched_getaffinity(0)) < 2:
        pytest.skip("workers need two cores")
    for number in range(300):
        write(tmp_path / f"{number:03}.sonar", typed)
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([*SUBLANG, *command], **options) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        first = tmp_path / "000.sonar"
        has_come = children.read_text if moment == "reading" else lambda: first.read_text() == CLEAN
        while not has_come() and process.poll() is None:
            time.sleep(0.001)
        os.killpg(process.pid, signal.SIGINT)
        try:
            _, complaints = process.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 130
    assert b"Traceback" not in complaints
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert len(contents(tmp_path)) == 300
    assert set(contents(tmp_path).values()) <= {typed, CLEAN}


@pytest.mark.parametrize("command", [["check", "--fix"], ["fmt", "--diff"], ["diff", "b.sonar"]])
def test_output_under_cp1252_and_into_a_closed_pipe(tmp_path, command):
    text = scenario('title  "≥ 3"', "hull 3")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    fixing = "--fix" in command
    text += 'note ≥ 3\nbriefing: "≥"\n' * fixing
    write(tmp_path / "b.sonar", CLEAN)
    write(tmp_path / "a.sonar", text)
    piped = subprocess.run([*SUBLANG, *command, "a.sonar"], capture_output=True, **options)
    assert b">= 3" in piped.stdout or "≥".encode() in piped.stdout
    write(tmp_path / "a.sonar", text)
    reading, writing = os.pipe()
    os.close(reading)
    options |= {"stdout": writing, "stderr": subprocess.PIPE}
    closed = subprocess.run([*SUBLANG, *command, "a.sonar"], **options)
    os.close(writing)
    assert b"Error" not in piped.stderr + closed.stderr
    assert contents(tmp_path)["a.sonar"] == text.replace("briefing:", "briefing")
