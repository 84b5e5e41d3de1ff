"""The limit on a compiled scenario, where examples make up most of it."""

import pytest
from support import DEMO, SCENARIOS, check_names, compiled, scenario, unsaved

from sublang.base import limits
from sublang.compiler.document.serialising import encode
from sublang.compiler.document.size import may_be_too_large, sizes
from sublang.compiler.project.pipeline import Project
from sublang.compiler.resolve.scenario import printed_rules
from sublang.tools.commands.compiling import compile_resolved

BULKY = """example "Größe {0}" {{
  map {{
    size {1}
    sector-size {2}
    island A2..AF11 C3
    mark hole A12..AF14
    mark archer A1
    allow duplicate-cell
  }}
  given yellow laid mine A1..AF13
  given yellow route none
  given blue route B12..AC15
  expect blast none
}}"""


def bulky(count, size="64x64", sectors="8x8"):
    return scenario(*(BULKY.format(number, size, sectors) for number in range(count)))


@pytest.mark.parametrize(
    "text",
    [
        scenario(),
        bulky(1, "32x15", "1x1"),
        bulky(2, "33x20", "11x4"),
        (SCENARIOS / "training.sonar").read_text(encoding="utf-8"),
        (SCENARIOS / "conformance" / "markers.sonar").read_text(encoding="utf-8"),
    ],
    ids=["empty", "small-sectors", "two", "training", "markers"],
)
def test_the_counted_size_is_that_of_the_file(text, monkeypatch):
    resolved = Project(unsaved(text)).examine(DEMO).playable()
    size = len(encode(compile_resolved(resolved)))
    assert sum(sizes(resolved.scenario, printed_rules(resolved))) == size
    monkeypatch.setattr(limits, "COMPILED_BYTES", size - 1)
    assert may_be_too_large(resolved.scenario, len(text))


def test_the_limit_holds_to_the_byte(monkeypatch):
    size = len(encode(compiled(bulky(1))))
    monkeypatch.setattr(limits, "COMPILED_BYTES", size)
    assert check_names(bulky(1)) == []
    monkeypatch.setattr(limits, "COMPILED_BYTES", size - 1)
    assert check_names(bulky(1)) == ["limit-exceeded"]


def test_many_large_maps_are_refused():
    assert check_names(bulky(300)) == ["limit-exceeded"]
