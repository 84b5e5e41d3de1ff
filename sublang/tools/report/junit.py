"""Diagnostics as JUnit XML: a suite for each file, and a case for each finding or clean file."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.phrases import inert, printable
from sublang.tools.report.findings import Findings


def junit_xml(findings: Findings) -> str:
    by_file: dict[str, list[Diagnostic]] = {findings.from_root(path): [] for path in findings.files}
    for found in findings.diagnostics:
        by_file.setdefault(findings.from_root(found.path), []).append(found)
    root = Element("testsuites", name="sublang")
    for path, diagnostics in sorted(by_file.items()):
        name = printable(path)
        suite = SubElement(root, "testsuite", name=name, file=name)
        for found in diagnostics:
            _add_case(suite, findings, found)
        if not diagnostics:
            SubElement(suite, "testcase", name="check", classname=name)
        _count(suite)
    _count(root)
    indent(root)
    xml = inert(tostring(root, "unicode"), "&#{};")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def _add_case(suite: Element, findings: Findings, found: Diagnostic) -> None:
    """Adds a finding as a test case.

    It fails only if the run does, so that the report and the exit status agree.
    """
    path, name = suite.attrib["name"], f"{found.check} at {found.line}:{found.column}"
    # Jenkins xUnit's schema allows a case neither `file` nor `line`.
    case = SubElement(suite, "testcase", name=name, classname=path)
    lines = findings.explanation(found)
    if findings.fails(found):
        detail = SubElement(case, "failure", type=found.severity, message=lines[0])
    else:
        detail = SubElement(case, "system-out")
    detail.text = f"{findings.place(found.location)}: {found.severity}: " + "\n".join(lines)


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure")):
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
    element.set("errors", "0")
