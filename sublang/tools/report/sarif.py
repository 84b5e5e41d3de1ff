"""Diagnostics as a SARIF 2.1.0 log, with all that GitHub's code scanning asks for."""

import os
import re
from importlib.metadata import version
from textwrap import indent, shorten
from urllib.parse import quote

from sublang.base.diagnostics import Check, Diagnostic, Fix, Location
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import say
from sublang.base.text.phrases import printable
from sublang.compiler.checks.discovery import all_checks
from sublang.compiler.syntax.edits import certain_fix
from sublang.rules.model.scenario import Json
from sublang.tools.report.findings import Findings
from sublang.tools.report.findings_json import as_json

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "hint": "note", "off": "note"}
_LONGEST_DESCRIPTION = 1024


def sarif_log(findings: Findings) -> str:
    names = sorted({found.check for found in findings.diagnostics})
    # A finding may come from a worker, and its check from a module that only the worker loaded.
    rules = [_rule(all_checks()[name], findings.language) for name in names]
    run = {
        "tool": {"driver": {"name": "sublang", "version": version("sublang"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(findings, f, names.index(f.check)) for f in findings.diagnostics],
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _message(text: str) -> Json:
    return {"text": _escaped(text)}


def _escaped(text: str, *, among_links: bool = False) -> str:
    """The text escaped for SARIF, where `{0}` is a placeholder and `[words](target)` a link."""
    if among_links or "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    text = "\n".join(map(printable, text.split("\n")))
    return text.replace("{", "{{").replace("}", "}}")


def _rule(check: Check, language: str) -> Json:
    bad, good = (indent(example, "    ") for example in (check.bad, check.good))
    told = check.summary, check.why, say("Example"), say("Instead")
    summary, why, example, instead = (translate(each, language) for each in told)
    return {
        "id": check.name,
        "shortDescription": _message(summary),
        "fullDescription": {"text": shorten(_escaped(why), _LONGEST_DESCRIPTION)},
        "help": _message(f"{why}\n\n{example}:\n\n{bad}\n\n{instead}:\n\n{good}"),
        "defaultConfiguration": {"enabled": check.level != "off", "level": _LEVELS[check.level]},
    }


def _result(findings: Findings, found: Diagnostic, rule_index: int) -> Json:
    headline = _escaped(
        "\n".join(findings.explanation(found, related=False)), among_links=bool(found.related)
    )
    # GitHub shows a related place only where the message links to it.
    links = [
        f"[{_escaped(message, among_links=True)}]({number})"
        for number, (message, _) in enumerate(found.related, 1)
    ]
    result: Json = {
        "ruleId": found.check,
        "ruleIndex": rule_index,
        "level": _LEVELS[found.severity],
        "message": {"text": "\n".join([headline, *links])},
        "locations": [_location(findings, found.location)],
        "relatedLocations": [
            {"id": number, "message": _message(message), **_location(findings, location)}
            for number, (message, location) in enumerate(found.related, 1)
        ],
    }
    if fix := certain_fix(found):
        result["fixes"] = [_fix(findings, found.path, fix)]
    return result


def _fix(findings: Findings, path: str, fix: Fix) -> Json:
    replacements = [
        {"deletedRegion": _region(location), "insertedContent": {"text": text}}
        for location, text in fix.edits
    ]
    change = {"artifactLocation": _artifact(findings, path), "replacements": replacements}
    return {"description": _message(fix.title), "artifactChanges": [change]}


def _location(findings: Findings, location: Location) -> Json:
    artifact = _artifact(findings, location.path)
    return {"physicalLocation": {"artifactLocation": artifact, "region": _region(location)}}


def _artifact(findings: Findings, path: str) -> Json:
    return {"uri": quote(os.fsencode(findings.from_root(path)))}


def _region(location: Location) -> Json:
    return {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
