"""What only shows in a running process: --watch, the progress bar, colour and completion."""

import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from snippets import snippets_of
from support import ROOT, SUBLANG, require_program, scenario

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def save(path, text):
    """As editors do: by renaming a new file over the old one."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


@contextmanager
def watching(*arguments):
    """A function that gives the output of the next run."""
    command = [*SUBLANG, "check", "--watch", "--format=concise", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    lines = queue.Queue()

    def next_run(timeout=30):
        output = ""
        while "Waiting for changes" not in (line := lines.get(timeout=timeout)):
            output += line
        return output

    with subprocess.Popen(command, **options) as process:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            yield next_run
        finally:
            process.send_signal(signal.SIGINT)
            reader.join()
    assert process.returncode == 130


def test_watch_follows_parents_rulesets_and_packs_outside_the_named_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("pack/maps/a.sonar", 'scenario a\nextends "../../lib/base.sonar"\n')
    with watching("pack/maps/a.sonar") as next_run:
        assert "missing-file" in next_run()
        save("draft/base.sonar", scenario('rules "../house/rules.sonar"'))
        save("house/rules.sonar", "ruleset house\nhull 0\n")
        os.rename("draft", "lib")
        assert "house/rules.sonar:2:6: error" in next_run()
        save("house/rules.sonar", "ruleset house\nhull 2\n")
        assert "all clear" in next_run()
        save("pack/pack.sonar", "pack demos\nban kraken\n")
        assert "banned-equipment" in next_run()
        save("pack/twin.sonar", "scenario a\n")
        assert "duplicate-scenario-id" in next_run()
        os.remove("pack/pack.sonar")
        assert "all clear" in next_run()


def test_watch_sees_files_come_and_go_and_not_its_own_fixes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("maps")
    with watching("--fix", "maps") as next_run:
        assert "there is no .sonar file" in next_run()
        save("maps/new/a.sonar", scenario("hull = 3"))
        assert next_run() == "Fixed 1 slip in 1 file.\nChecked 1 file: all clear.\n"
        save("maps/notes.txt", "")
        save("elsewhere.sonar", "")
        with pytest.raises(queue.Empty):
            next_run(timeout=0.5)
        os.rename("maps", "gone")
        assert "there is no file or folder maps" in next_run()
        os.rename("gone", "maps")
        assert "all clear" in next_run()


def test_polling_sees_a_second_save_within_the_same_second(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    save("a.sonar", scenario("hull 3"))
    os.utime("a.sonar", (1000.1, 1000.1))
    with watching("a.sonar") as next_run:
        assert "all clear" in next_run()
        with pytest.raises(queue.Empty):
            next_run(timeout=0.5)
        Path("a.tmp").write_text(scenario("hull 0"))
        os.utime("a.tmp", (1000.9, 1000.9))
        os.replace("a.tmp", "a.sonar")
        assert "1 error" in next_run()


@pytest.mark.parametrize("path", ["-", "missing"])
def test_watch_refuses_what_it_cannot_watch(cli, path):
    assert cli("check", "--watch", path).exit_code == 2


def in_terminal(folder, *arguments, patience=60, stdin=None, **environment):
    """All that a command shows. A run counts as long after `patience` seconds."""
    import pty

    program = f"from sublang.apps import cli; cli.console.PATIENCE = {patience}; cli.main()"
    screen, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    options = {"stdout": device, "stderr": device, "cwd": folder, "env": environment}
    shown = b""
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdin=stdin, **options):
        os.close(device)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(("command", "label"), [("check", "Checking"), ("fmt", "Formatting")])
def test_only_a_long_run_shows_a_progress_bar(tmp_path, command, label):
    for name in "abc":
        save(tmp_path / f"{name}.sonar", scenario())
    long = in_terminal(tmp_path, command, patience=0)
    assert label in long
    assert "100%" in long
    assert label not in in_terminal(tmp_path, command)


@pytest.mark.parametrize("command", [["fmt", "--diff"], ["diff", "b.sonar"]])
def test_colour_is_for_terminals_and_never_the_files_own(tmp_path, command):
    save(tmp_path / "a.sonar", scenario('title  "\x1b[2J"'))
    save(tmp_path / "b.sonar", scenario())
    coloured = in_terminal(tmp_path, *command, "a.sonar")
    assert "\x1b[32m+" in coloured
    assert "\x1b[2J" not in coloured
    assert "\x1b" not in in_terminal(tmp_path, *command, "a.sonar", NO_COLOR="1")


@pytest.mark.parametrize("command", ["compile -", "fmt -", "check --fix -", "show -", "analyze -"])
def test_no_result_sends_control_characters_to_a_terminal(tmp_path, command):
    save(tmp_path / "a.sonar", scenario('title "a\x1b[8m\x9b\u202eb"', size="5x5"))
    with open(tmp_path / "a.sonar") as source:
        shown = in_terminal(tmp_path, *command.split(), stdin=source)
    assert "202e" in shown.lower()
    assert not any(each in shown for each in ("\x1b[8m", "\x9b", "\u202e"))


@pytest.mark.parametrize(
    ("words", "offered"), [("fm", ["fmt"]), ("check --format git", ["github", "gitlab"])]
)
def test_completion_in_bash_as_the_docs_set_it_up(words, offered):
    (setup,) = (each.text for each in snippets_of(ROOT / "docs/ci.md") if each.kind == "bash")
    script = f"""{setup}
        COMP_WORDS=(sublang {words}) COMP_CWORD={len(words.split())}
        _sublang_completion sublang; echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    bash = [require_program("bash"), "-c", script]
    shown = subprocess.check_output(bash, env=os.environ | {"PATH": path}, text=True)
    assert shown.split() == offered
