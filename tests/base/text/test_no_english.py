"""In a marked language, only keywords, the names of checks and users' own words stay plain.

It stands in for French, so that the built-in rulesets have titles and notes in it.
"""

import json
import re
import shutil
import unicodedata
from functools import cache
from pathlib import Path

import pytest
from base.text.pseudo_language import PSEUDO, is_marked, plain_words
from lsprotocol import types
from pygls.workspace import TextDocument
from support import ROOT, SCENARIOS

from sublang import json_schema
from sublang.apps.lsp import findings
from sublang.apps.lsp.completion import completions
from sublang.apps.lsp.snapshot import Snapshot, markup_content
from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.base.diagnostics import span
from sublang.base.text import catalogues
from sublang.compiler.checks.discovery import all_checks
from sublang.compiler.language.builtin import RULESET_FOLDER, builtin_names
from sublang.compiler.language.table import BLOCKS
from sublang.rules.stealth.published import PUBLISHED
from sublang.tools.commands.explaining import explainable
from sublang.tools.queries.cursor import spot_at
from sublang.tools.queries.hover import hover
from sublang.tools.queries.markup import Markup

RICH = """scenario demo
teams rouge bleu
marker recif { entry-damage 1 }
map {
  size 8x8
  sector-size 4x4
  island C3 F6
  mark recif B7
  mark hole G2
}
define harpon like asgard { range 8 }
equipment choice harpon kaos minos
system torpedo { gauge turn-by-turn 2 }
surfacing {
  damage 1
  safe hole
}
team rouge {
  hull 2
  victory { reach hole }
}
example "Essai" {
  given rouge at A1
  given bleu at H8
  rouge move south
  expect rouge at A2
}
"""
MAP_NAMES = {name for by_name in PUBLISHED.values() for name in by_name}
WRONG = RICH.replace("at A2", "at A3").replace("range 8", "rnage 8") + "title “Essai”\n"


@pytest.fixture(autouse=True)
def marked(monkeypatch):
    monkeypatch.setattr(catalogues, "catalogue", lambda _: PSEUDO)
    monkeypatch.setenv("SUBLANG_LANGUAGE", "fr")


def without_english_texts(source):
    source = re.sub(r'(?s)(title|note|briefing) (de )?(""".*?"""|"[^"\n]*")', "", source)
    return re.sub("//.*", "", source)


@cache
def keywords():
    grammar = re.findall(r'"([\w-]+)"i', (ROOT / "grammar" / "sublang.lark").read_text("utf-8"))
    rulesets = [path.read_text("utf-8") for path in Path(RULESET_FOLDER).iterdir()]
    fields = [name for kind in ("scenario", "pack") for name in json_schema(kind)["required"]]
    usages = [row.synopsis for block in BLOCKS.values() for row in block.values()]
    words = [
        *grammar,
        *usages,
        *all_checks(),
        *builtin_names(),
        *map(without_english_texts, rulesets),
    ]
    return plain_words(" ".join([*words, *MAP_NAMES, *fields, "sublang demo json my-scenario"]))


def english_in(text, *own):
    return plain_words(text) - keywords() - plain_words(" ".join(own))


def require_no_english(text, *own):
    assert is_marked(text), text
    left = english_in(text, *own)
    assert not left, [line for line in text.split("\n") if plain_words(line) & left][:8]


def test_the_mark_lets_english_show():
    assert english_in("Ｃｈｅｃｋｅｄ 1 file: 'range', unknown-system") == {"file"}


def test_every_finding(cli, tmp_path, monkeypatch):
    for check in all_checks().values():
        (tmp_path / check.name).mkdir()
        monkeypatch.chdir(tmp_path / check.name)
        files = check.example_files(check.bad)
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(text.encode(errors="surrogateescape"))
        characters = {"é", *(each for each in check.bad if each > "~")}
        by_unicode = {unicodedata.name(each, "").lower() for each in characters}
        output = cli("check", next(iter(files))).output
        require_no_english(output, *files, *files.values(), *by_unicode)


def test_explain(cli):
    require_no_english(cli("explain").output)
    for name in (*explainable(), *builtin_names()):
        check = all_checks().get(name)
        examples = [check.bad, check.good, *check.beside, *check.beside.values()] if check else []
        assert not english_in(cli("explain", name).output, *examples)


@pytest.mark.parametrize(
    "line",
    [
        "check --fix wrong.sonar",
        "check --format concise wrong.sonar",
        "check nowhere",
        "test demo.sonar wrong.sonar",
        "fmt --check demo.sonar wrong.sonar",
        "show demo.sonar",
        "show wrong.sonar",
        "diff plain.sonar demo.sonar",
        "diff demo.sonar plain.sonar",
        "analyze demo.sonar --routes 5",
        "playtest demo.sonar --games 2 --skill random --mode turn-by-turn",
        "compile demo.sonar -o demo.sonar",
        "import grille -o nowhere.sonar",
        "import demo.sonar",
        "new nowhere",
    ],
)
def test_a_command(cli, line):
    files = {"demo.sonar": RICH, "wrong.sonar": WRONG, "grille": "..#..\n" + ".....\n" * 4}
    files["plain.sonar"] = "scenario plain\nmap { size 5x5 }\n"
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")
    require_no_english(cli(*line.split()).output, "nowhere", *files, *files.values())


def test_the_shipped_scenarios_are_shown(cli):
    shutil.copytree(SCENARIOS, "all")
    for path in sorted(Path("all").glob("*/*.sonar")):
        own = "".join(each.read_text("utf-8") for each in path.parent.glob("*.sonar"))
        if path.name != "pack.sonar" and path.parent.name != "conformance":
            texts = re.findall(r'(?s)""".*?"""|"[^"\n]*"', own)
            require_no_english(
                cli("show", path).output, without_english_texts(own), *texts, str(path)
            )


def test_the_page_of_a_playtest_and_the_picture_of_an_analysis(cli):
    Path("demo.sonar").write_text(RICH, "utf-8")
    cli(
        *[
            "playtest",
            "demo.sonar",
            "--games",
            "2",
            "--skill",
            "random",
            "--mode",
            "real-time",
            "-o",
            "page.html",
        ]
    )
    cli(*["analyze", "demo.sonar", "--routes", "5", "-o", "picture.svg"])
    for name in ("page.html", "picture.svg"):
        markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", Path(name).read_text("utf-8"))
        labels = re.findall(r'(?:aria-label|title)="([^"]*)"', markup)
        require_no_english("\n".join([re.sub(r"<[^>]*>|&\w+;", "\n", markup), *labels]), RICH)


@pytest.mark.parametrize("text", [RICH, WRONG], ids=["right", "wrong"])
def test_the_language_server(tmp_path, text):
    path, markup, said = tmp_path / "demo.sonar", Markup(False, "fr"), []
    snapshot = Snapshot([TextDocument(path.as_uri(), text)], "utf-16", "fr")
    path, examined = str(path), snapshot.examine(str(path))
    for number, line in enumerate(text.split("\n"), 1):
        for word in re.finditer(r"[\w-]+", line):
            at = span(path, number, word.start() + 1)
            if spot := spot_at("scenario", examined.layer.tree.statements, number, at.column):
                paragraphs = hover(snapshot.project, examined, spot, at, markup)[1]
                said.append(markup_content(markup, *paragraphs).value)
            for item in completions(snapshot, at, markup):
                said += [item.detail, item.documentation and item.documentation.value]
    for found in snapshot.findings(path):
        shown = findings.as_lsp_diagnostic(snapshot, path, found)
        said += [shown.message, *(each.message for each in shown.related_information)]
    everything = types.Range(types.Position(0, 0), types.Position(99, 0))
    fixes = [*findings.quick_fixes(snapshot, path, everything), *findings.fix_all(snapshot, path)]
    require_no_english("\n".join(filter(None, [*said, *(fix.title for fix in fixes)])), text)


def test_the_studio(tmp_path):
    file = OpenFile(str(tmp_path / "demo.sonar"))

    def ask(handler, text, **fields):
        answer = handler(file, Fields({"text": text, "language": "fr", **fields}))
        return json.loads(json.dumps(answer))

    def shown(node):
        if isinstance(node, dict):
            return shown(node["children"]) + shown(node["attributes"].get("title"))
        return [text for each in node for text in shown(each)] if isinstance(node, list) else [node]

    found = ask(handlers.examine, WRONG)["view"]["findings"]
    said = [each[key] for each in found for key in ("message", "help", "fix")]
    game = {"mode": "real-time", "skill": "random"}
    played = ask(handlers.playtest, RICH, play=True, **game)
    said += shown([played[key] for key in ("played", "assumptions", "cards", "caveats")])
    said += [title for _, title in played["replays"]]
    require_no_english("\n".join(filter(None, said)), WRONG)

    slip = next(each for each in found if each["check"] == "unknown-parameter")
    edit = {"kind": "fix", "check": slip["check"], "title": slip["fix"], "line": slip["place"][0]}
    assert "range 8" in ask(handlers.examine, WRONG, edit=edit)["text"]
