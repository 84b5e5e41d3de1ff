"""Diagnostics as a JSON array."""

import json
from dataclasses import asdict

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.phrases import inert_json
from sublang.rules.model.scenario import Json
from sublang.tools.report.findings import Findings


def diagnostic_json(found: Diagnostic) -> Json:
    return {
        "check": found.check,
        "severity": found.severity,
        "message": found.message,
        **asdict(found.location),
        "help": found.help,
        "related": [{"message": message, **asdict(place)} for message, place in found.related],
    }


def json_array(findings: Findings) -> str:
    return as_json([diagnostic_json(found) for found in findings.diagnostics])


def as_json(report: object) -> str:
    return inert_json(json.dumps(report, indent=2)) + "\n"
