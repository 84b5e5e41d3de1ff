"""`exclude`, held against git itself."""

import os
import random
import subprocess
from itertools import product
from pathlib import Path

import pytest
from support import require_program, scenario

import sublang
from sublang.compiler.project.exclusions import Exclusions

NAMES = ["a", "b", "ab", "a b", "B1", "[a]", "#a", "!a", "a-"]
FILES = [
    (*folders, f"{name}.sonar")
    for depth in range(3)
    for folders in product(NAMES[:3], repeat=depth)
    for name in NAMES
]
# Not "a**": before a slash git lets it cross folders, against its own manual.
PIECES = [
    *("a", "b", "ab", "*", "*", "**", "**", "***", "?", "a*", "*b", "*.sonar", "a.sonar", "?b*"),
    *("[ab]", "[!a]*", "[^a]*", "[a-b]*", "[]a]*", "*[a-]*", "[A-Z][0-9]*"),
    *(r"\[a]*", r"\#a*", "#a*", r"\!a*", r"a\ b*", "a ", "?**", "*a*b*"),
]


def some_pattern(chance):
    body = "/".join(chance.choices(PIECES, k=chance.choice([1, 1, 2, 2, 3])))
    return chance.choice(["", "", "/", "!", "!", "!/"]) + body + chance.choice(["", "", "/"])


def test_patterns_mean_what_they_do_to_git(tmp_path):
    git, chance = require_program("git"), random.Random(1)
    lists = [["a/", "!a/b.sonar"], ["a/*", "!a/b.sonar"], ["a/**", "!a/b/a.sonar"]]
    lists += [["a/**", "!a/b.sonar"], ["a/**/"], ["a/b/", "!a"], ["a", "!a/"], ["[a"], ["/a /"]]
    lists += [[some_pattern(chance) for _ in range(chance.randint(1, 4))] for _ in range(150)]
    ours = {}
    for number, patterns in enumerate(lists):
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / ".gitignore").write_text("\n".join(patterns) + "\n")
        exclusions = Exclusions(patterns)
        ours |= {"/".join([str(number), *names]): exclusions.cover(names) for names in FILES}
    subprocess.run([git, "init", "-q"], cwd=tmp_path, check=True)
    settings = ["-c", "core.ignoreCase=false", "-c", f"core.excludesFile={os.devnull}"]
    command = [git, *settings, "check-ignore", "-z", "--stdin"]
    listed = subprocess.check_output(command, cwd=tmp_path, input="\0".join(ours), text=True)
    ignored = set(listed.split("\0"))
    assert 0.1 < len(ignored) / len(ours) < 0.9
    wrong = [path for path, is_excluded in ours.items() if is_excluded != (path in ignored)]
    assert [(lists[int(path.split("/")[0])], path) for path in wrong[:5]] == []


@pytest.mark.parametrize(
    ("pattern", "checks"),
    [
        ("**/*-*-*-*.*", []),
        ("./drafts/[[]old]*", []),
        ("**/*-*-*-*-*.*", ["limit-exceeded"]),
        ("*a" * 100 + "*b", ["limit-exceeded"]),
        ("**/a/" * 50 + "b", ["limit-exceeded"]),
        *((each, ["invalid-value"]) for each in ("!", "a\\/b", "[z-a]*", "[[:digit:]]*")),
    ],
)
def test_a_pattern_with_a_fault_is_refused_and_never_tried(cli, pattern, checks):
    Path("a" * 100 + ".sonar").write_text(scenario())
    Path("pack.sonar").write_text(f'pack p\nexclude "{pattern}"')
    assert [(each.check, each.line) for each in sublang.check(".")] == [(c, 2) for c in checks]


def test_a_pattern_may_start_from_the_packs_folder_with_a_dot():
    exclusions = Exclusions(["./a.sonar"])
    assert (exclusions.cover(("a.sonar",)), exclusions.cover(("b", "a.sonar"))) == (True, False)


def test_an_exception_in_an_excluded_folder_is_a_warning(cli):
    Path("drafts").mkdir()
    Path("a.sonar").write_text(scenario())
    Path("drafts/keep.sonar").write_text(scenario().replace("demo", "keep"))
    outcomes = []
    for first in ("drafts/", "drafts/*"):
        Path("pack.sonar").write_text(f'pack p\nexclude "{first}" "!drafts/keep.sonar"')
        found = [(each.check, each.severity) for each in sublang.check(".")]
        outcomes.append((found, "keep.json" in sublang.compile_pack(".")))
    assert outcomes == [([("idle-exception", "warning")], False), ([], True)]
