"""Keeps what a release accepts and offers, for every later one to be held to.

Run it on the commit that is released, with Chromium installed:
PYTHONPATH=tests python -m promises.record
"""

import inspect
import json
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

import click
from click.testing import CliRunner
from promises.archives import FOLDER
from promises.games import record_games

import sublang
from sublang.apps.cli import main
from sublang.tools.commands.reference import checks

HERE = Path(__file__).absolute().parent
ROOT = HERE.parent.parent
FAULTY = "scenario faulty\nmap { size 10x10 }\nhull 3\nhull 4\nequipment imposed krakken\n"
# Commands whose output programs read.
REPORTS = [
    "check --format json faulty.txt",
    "analyze --format json sources/scenarios/convoy.sonar",
]


def describe_option(option):
    return {
        "is_flag": getattr(option, "is_flag", False),
        "choices": list(getattr(option.type, "choices", [])),
    }


def describe_command(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    return {
        "arguments": [{"nargs": each.nargs, **describe_option(each)} for each in arguments],
        "options": {flag: describe_option(each) for each in options for flag in each.opts},
        "required": [each.name for each in command.params if each.required],
    }


def describe_callable(thing):
    parameters = inspect.signature(thing).parameters.values()
    public = [each for each in parameters if not each.name.startswith("_")]
    return {
        "positional": [each.name for each in public if each.kind < each.KEYWORD_ONLY],
        "keywords": [each.name for each in public if each.kind == each.KEYWORD_ONLY],
        "required": [each.name for each in public if each.default is each.empty],
        "attributes": [name for name in dir(thing) if not name.startswith("_")],
    }


def surface():
    """All that a program can name."""
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {
        "commands": {name: describe_command(each) for name, each in {"": main, **commands}.items()},
        "checks": {check.name: check.level for check in checks()},
        "api": {name: describe_callable(getattr(sublang, name)) for name in sublang.__all__},
    }


def report(command):
    return json.loads(CliRunner().invoke(main, command.split(), catch_exceptions=False).stdout)


def sources():
    for folder in (ROOT / "scenarios", HERE / "unusual"):
        for path in sorted(folder.rglob("*.sonar")):
            yield path.relative_to(folder.parent), path.read_bytes()
    for check in checks():
        for side in ("good", "bad"):
            for name, text in check.example_files(getattr(check, side)).items():
                data = text.encode("utf-8", "surrogateescape")
                yield Path("checks", f"{check.name}-{side}", name), data
    accented = 'scenario recif\r\ntitle "Récif « Œuf » à 5 €"\r\nmap { size 10x10 }\r\n'
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        yield (
            Path("saved", f"marked-{encoding}", "recif.sonar"),
            f"\ufeff{accented}".encode(encoding),
        )
    for encoding in ("cp1252", "utf-16-le", "utf-16-be"):
        yield Path("saved", encoding, "recif.sonar"), accented.encode(encoding)


def write(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(data)


def record():
    for name, data in sources():
        write("sources" / name, data)
    accepted = []
    for path in sorted(Path("sources").rglob("*.sonar")):
        found = sublang.check(path)
        if not any(each.severity == "error" for each in found):
            accepted.append(path.as_posix())
            with suppress(sublang.SublangError):  # Packs and rulesets compile to nothing.
                document = json.dumps(sublang.compile_file(path)).encode()
                write(Path("documents", *path.parts[1:]).with_suffix(".json"), document)
    CliRunner().invoke(main, ["compile", "sources/scenarios", "-o", "pack"])
    write("faulty.txt", FAULTY.encode())
    reports = {command: report(command) for command in REPORTS}
    write(
        "release.json", json.dumps({**surface(), "accepted": accepted, "reports": reports}).encode()
    )


def pack_up(archive):
    """Packs the current folder, with no owner or date. As one stream, alike files cost little."""
    with tarfile.open(archive, "x:xz") as kept:
        for path in sorted(filter(Path.is_file, Path().rglob("*"))):
            member = tarfile.TarInfo(path.as_posix())
            member.size = path.stat().st_size
            with path.open("rb") as file:
                kept.addfile(member, file)


if __name__ == "__main__":
    from promises.browser import record_studio  # The tests that import this need no browser.

    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=ROOT, text=True)
    archive = FOLDER / f"{commit.strip()}.tar.xz"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        record()
        record_games()
        record_studio()
        pack_up(archive)
    print(archive, file=sys.stderr)
