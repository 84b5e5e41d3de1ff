"""`exclude`, held against git itself."""

import os
import random
import subprocess
from itertools import product
from pathlib import Path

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
    *("[ab]", "[!a]*", "[^a]*", "[a-b]*", "[]a]*", "*[a-]*", "[[:upper:]][[:digit:]]*", "[a"),
    *(r"\[a]*", r"\#a*", "#a*", r"\!a*", r"a\ b*", "a ", "?**", "*a*b*", "[z-a]*"),
]


def some_pattern(chance):
    body = "/".join(chance.choices(PIECES, k=chance.choice([1, 1, 2, 2, 3])))
    return chance.choice(["", "", "/", "!", "!", "!/"]) + body + chance.choice(["", "", "/"])


def test_patterns_mean_what_they_do_to_git(tmp_path):
    git, chance = require_program("git"), random.Random(1)
    lists = [["a/", "!a/b.sonar"], ["a/*", "!a/b.sonar"], ["a/**", "!a/b/a.sonar"]]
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


def test_many_stars_are_no_search_through_every_way_to_split_a_name():
    exclusions = Exclusions(["*a" * 100 + "*b", "**/a/" * 50 + "b"])
    assert not exclusions.cover(("a" * 250,))
    assert exclusions.cover(("a" * 250 + "b",))
    assert not exclusions.cover(("a",) * 100)
    assert exclusions.cover((*("a",) * 100, "b"))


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


def test_a_malformed_pattern_is_an_error(cli):
    Path("a.sonar").write_text(scenario())
    Path("pack.sonar").write_text('pack p\nexclude "!"')
    assert [each.check for each in sublang.check(".")] == ["invalid-value"]
