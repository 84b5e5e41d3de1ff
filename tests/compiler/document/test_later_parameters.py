"""A row in the table and a field in the model are all that a parameter needs, up to the referee."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def later():
    release = HERE.parents[1] / "promises" / "releases" / "f42327a.zip"
    command = [sys.executable, "-P", HERE / "later_release.py", release]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def values(document, name):
    """What the systems, markers, surfacing and movement have for a parameter."""
    records = []
    for mode in document["modes"]:
        records += [mode["movement"], *mode["map"]["markers"]]
        for team in mode["teams"]:
            records += [team["surfacing"], *team["systems"]]
    return {record.get(name, "unwritten") for record in records}


def test_the_documents_of_a_release_open_with_the_default(later):
    assert len(later["opened"]) > 5
    for document in (*later["opened"], later["plain"]):
        assert values(document, "noise") == {2}


def test_a_parameter_can_be_written_only_where_it_is_used(later):
    assert values(later["plain"], "wake") == {"unwritten"}
    assert values(later["used"], "wake") == {5, "unwritten"}
    added = set(later["used"]["requires"]) - set(later["plain"]["requires"])
    assert added == {"system:wake", "marker:wake", "surfacing:wake", "movement:wake"}


def test_diff_tells_of_it(later):
    subjects = ["marker hole wake", "surfacing wake", "movement wake", "system mine wake"]
    assert later["diff"] == [[subject, "2", "5"] for subject in subjects]
