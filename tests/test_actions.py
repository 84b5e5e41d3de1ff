"""A new action can fall into no `else` unseen."""

import ast
from pathlib import Path

import pytest

import sublang
from sublang.rules.model.vocabulary import ACTIONS

PACKAGE = Path(sublang.__file__).parent
# The others also name a block, an effect or a question, and count only beside the word "action".
UNMISTAKABLE = set(ACTIONS) - {"event", "repair", "counter"}
TABLES = {
    "host/crews/plans.py",  # Its keys are weights of a style, two of them named like actions.
    "compiler/document/schema_mode.py",  # What the first release wrote, which never grows.
    "tools/analysis/clues.py",  # test_clues.py holds its keys to the detectors.
}


def is_about_actions(subject, parts):
    nodes = (node for part in parts if part for node in ast.walk(part))
    words = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return bool(words & (set(ACTIONS) if "action" in subject else UNMISTAKABLE))


def dispatches(source):
    """How each place that tells actions apart does so."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and is_about_actions(ast.unparse(node), [node]):
            yield "comparison"
        elif isinstance(node, ast.Dict) and is_about_actions("", node.keys):
            yield "table"
        elif isinstance(node, ast.Match):
            subject, last = ast.unparse(node.subject), ast.unparse(node.cases[-1].body[0])
            patterns = [case.pattern for case in node.cases]
            if "family" not in subject and is_about_actions(subject, patterns):
                yield "match" if last.startswith("assert_never(") else "open match"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('a if system.action == "event" else b', ["comparison"]),
        ('step.kind in ("move", "dash")', ["comparison"]),
        ('{"hack": 1}.get(kind, 0)', ["table"]),
        ('match kind:\n case "lay": pass\n case _: pass', ["open match"]),
        ('match kind:\n case "lay": pass\n case _: assert_never(kind)', ["match"]),
        ('block == "event"', []),
    ],
)
def test_each_way_of_telling_actions_apart_is_seen(source, found):
    assert list(dispatches(source)) == found


def test_only_the_files_of_the_recipe_tell_actions_apart_and_mypy_checks_them():
    found = {
        (path.relative_to(PACKAGE).as_posix(), how)
        for path in PACKAGE.rglob("*.py")
        for how in dispatches(path.read_text(encoding="utf-8"))
    }
    assert found - {(file, "table") for file in TABLES} == {
        ("rules/model/vocabulary.py", "match"),
        ("rules/referee/steps.py", "match"),
        ("compiler/describe/parameters.py", "match"),
        ("host/crews/tactics.py", "match"),
        ("tools/hosting/hindrances.py", "match"),
    }
