"""Diagnostics as a GitLab Code Quality report."""

import json
from collections import Counter
from functools import lru_cache
from hashlib import sha256

from sublang.tools.report.findings import Findings
from sublang.tools.report.findings_json import as_json

_SEVERITIES = {"error": "major", "warning": "minor", "hint": "info"}


def code_quality(findings: Findings) -> str:
    lines_of = lru_cache(maxsize=1)(findings.lines_of)
    seen: Counter[str] = Counter()
    issues = []
    for found in findings.diagnostics:
        path = findings.from_root(found.path)
        # GitLab tells new findings from old by the fingerprint, so it has the line's words, not its
        # number, nor the message, which may quote one.
        words = "".join(lines_of(found.path)[found.line - 1 : found.line]).split()
        kind = json.dumps([path, found.check, words])
        seen[kind] += 1
        lines = {"begin": found.line, "end": found.end_line}
        issue = {
            "description": "; ".join(findings.explanation(found)),
            "check_name": found.check,
            "fingerprint": sha256(f"{kind}{seen[kind]}".encode()).hexdigest(),
            "severity": _SEVERITIES[found.severity],
            "location": {"path": path.encode(errors="replace").decode(), "lines": lines},
        }
        issues.append(issue)
    return as_json(issues)
