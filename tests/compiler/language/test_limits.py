"""Each limit: the last size that works, and one clear refusal past it, within 1 GiB of memory."""

import json
import sys

import pytest
from compiler.language.oversized import AT_THE_LIMIT, PAST_THE_LIMIT, write
from support import findings, run, scenario

pytestmark = pytest.mark.thorough


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("name", PAST_THE_LIMIT)
def test_past_a_limit_there_is_one_error(name, tmp_path):
    path = write(tmp_path, PAST_THE_LIMIT[name]())
    result = run("check", "--format=json", path, preexec_fn=cap_memory)
    errors = [found for found in json.loads(result.stdout) if found["severity"] == "error"]
    assert [found["check"] for found in errors] == ["limit-exceeded"]
    assert result.returncode == 1


@pytest.mark.parametrize("name", AT_THE_LIMIT)
def test_at_a_limit_all_is_well(name, tmp_path, cli):
    assert cli("compile", write(tmp_path, AT_THE_LIMIT[name]())).exit_code == 0


def test_a_hundred_findings_are_shown_with_errors_first_and_then_a_count():
    repeats = "map {\n size 10x10\n" + " island C3\n" * 51 + "}"
    found = findings(scenario(repeats, *["oops"] * 120))
    assert [each.check for each in found] == ["unknown-statement"] * 100 + ["limit-exceeded"]
    assert found[-1].message.startswith("70 more findings")
