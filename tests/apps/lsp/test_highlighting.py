"""The grammar that is shipped, run by VS Code's own tokeniser."""

import json
import os
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest
from support import ROOT, SCENARIOS, require_program

from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.tree import walk
from sublang.rules.model.vocabulary import FILE_KINDS, MODES

EXTENSION = ROOT / "grammar" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
GRAMMAR = json.loads((EXTENSION / "sublang.tmLanguage.json").read_text(encoding="utf-8"))
STEPS = {row.name for row in BLOCKS["example"].values() if row.kind == "step"}
ROWS = [row for table in BLOCKS.values() for row in table.values()]
KEYWORDS = {*FILE_KINDS, *(row.name for row in ROWS if row.kind != "step")}


@pytest.fixture(scope="module")
def tokenise(tmp_path_factory):
    folder = tmp_path_factory.mktemp("textmate")
    wanted = MANIFEST["devDependencies"]
    packages = [f"{name}@{wanted[name]}" for name in ("vscode-textmate", "vscode-oniguruma")]
    install = [require_program("npm"), "install", "--prefer-offline", "--no-audit", *packages]
    done = subprocess.run([*install, "--prefix", folder], capture_output=True, timeout=300)
    if done.returncode and not os.environ.get("SUBLANG_REQUIRE_TOOLS"):
        pytest.skip("npm could not install vscode-textmate")
    assert done.returncode == 0, done.stderr

    def tokens_of(*texts):
        output = subprocess.check_output(
            [require_program("node"), Path(__file__).with_name("tokenise.js")],
            input=json.dumps({"grammar": GRAMMAR, "texts": texts}).encode(),
            env=os.environ | {"NODE_PATH": str(folder / "node_modules")},
            timeout=60,
        )
        return [
            [
                (words.strip(), scope.removesuffix(".sublang"))
                for words, scope in tokens
                if words.strip() and not scope.startswith(("source", "punctuation.section"))
            ]
            for tokens in json.loads(output)
        ]

    return tokens_of


def test_its_keywords_are_the_languages(tokenise):
    near_misses = {f"{word}s" for word in KEYWORDS} | {f"{word}-x" for word in KEYWORDS}
    words = sorted(KEYWORDS | near_misses)
    for written in (words, [f"x {{ {word.upper()} }}" for word in words]):
        coloured = {
            word
            for word, tokens in zip(words, tokenise(*written), strict=True)
            if any(scope.startswith("keyword") for _, scope in tokens)
        }
        assert coloured == KEYWORDS
    for step, tokens in zip(STEPS, tokenise(*(f"u96 {step}" for step in STEPS)), strict=True):
        assert tokens == [("u96", "variable.other.team"), (step, "keyword.other")]


def test_every_choice_is_coloured(tokenise):
    pairs = [(row.name, word) for row in ROWS for word in row.choices]
    for (_, word), tokens in zip(pairs, tokenise(*map(" ".join, pairs)), strict=True):
        assert tokens[-1] == (word, "variable.other.enummember") or word in MODES


def test_it_agrees_with_the_parser_on_the_shipped_files(tokenise):
    paths = [*SCENARIOS.glob("*.sonar"), *ROOT.glob("sublang/rules/rulesets/*.sonar")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    for text, tokens in zip(texts, tokenise(*texts), strict=True):
        tree = parse("", text)
        statements = list(walk(tree.statements))
        data = [line for each in statements if each.keyword.word == "data" for line in each.body]
        keywords = [
            (each.keyword if each.keyword.word in KEYWORDS else each.values[0]).text
            for each in statements
            if each not in data
        ]
        drawn = "".join(row for each in statements if each.grid for row in each.grid.glyphs)

        def words(*scopes, tokens=tokens):
            return [word for word, scope in tokens if scope in scopes]

        assert words("keyword.control", "keyword.other") == keywords
        assert len(words("comment.line.double-slash")) == len(tree.comments)
        glyphs = words("keyword.control.island", "punctuation.water", "entity.name.type.marker")
        assert "".join(glyphs) == drawn


def test_what_looks_like_something_else(tokenise):
    samples = {
        'title fr "hull // 😀" // "no"': [
            ("title", "keyword.other"),
            ('"hull // 😀"', "string.quoted.double"),
            ('// "no"', "comment.line.double-slash"),
        ],
        'note """\n  hull 2 // """\n  """\nhull 2': [
            ("note", "keyword.other"),
            ('"""', "string.quoted.triple"),
            ('hull 2 // """', "string.quoted.triple"),
            ('"""', "string.quoted.triple"),
            ("hull", "keyword.other"),
            ("2", "constant.numeric"),
        ],
        'title "open\ngauge\u00a0turn-by-turn,slow//x': [
            ("title", "keyword.other"),
            ('"open', "string.quoted.double"),
            ("gauge", "keyword.other"),
            ("turn-by-turn", "storage.modifier.mode"),
            ("slow", "variable.other.enummember"),
            ("//x", "comment.line.double-slash"),
        ],
        "given yellow at A1\nexpect blast none": [
            ("given", "keyword.other"),
            ("yellow", "variable.other.team"),
            ("at", "variable.other.enummember"),
            ("A1", "constant.numeric.cell"),
            ("expect", "keyword.other"),
            ("blast", "variable.other.enummember"),
            ("none", "variable.other.enummember"),
        ],
        "deck tide { when start }\nmove ice toward port": [
            ("deck", "keyword.control"),
            ("tide", "entity.name.type"),
            ("when", "keyword.other"),
            ("start", "variable.other.enummember"),
            ("move", "keyword.other"),
            ("toward", "variable.other.enummember"),
        ],
        "data { hull fast-food }\nisland e5..F6": [
            ("data", "keyword.control"),
            ("hull", "variable.other.key"),
            ("island", "keyword.other"),
            ("e5..F6", "constant.numeric.cell"),
        ],
        "map { grid { x~é } }\nsize 15 × 15": [
            ("map", "keyword.control"),
            ("grid", "keyword.control"),
            ("x", "keyword.control.island"),
            ("~", "punctuation.water"),
            ("é", "entity.name.type.marker"),
            ("size", "keyword.other"),
            ("15 × 15", "constant.numeric"),
        ],
    }
    assert dict(zip(samples, tokenise(*samples), strict=True)) == samples


def test_the_manifest_fits_its_files_and_this_version():
    [language], [grammar] = (MANIFEST["contributes"][key] for key in ("languages", "grammars"))
    assert (grammar["scopeName"], grammar["language"]) == (GRAMMAR["scopeName"], language["id"])
    for name in (MANIFEST["main"], language["configuration"], grammar["path"]):
        assert (EXTENSION / name).is_file()
    assert MANIFEST["version"] == version("sublang")
