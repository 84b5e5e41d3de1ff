import json
from pathlib import Path

import pytest
from support import CORPUS, check_names, needs_corpus
from tools.importers.foreign_maps import REEF, grid_of, joined, source_of

import sublang


@needs_corpus
def test_the_corpus_comes_in_island_for_island(cli):
    expected = json.loads((CORPUS / "import-expected.json").read_text())
    assert sorted(expected["flags"]) == sorted(path.name for path in (CORPUS / "import").iterdir())
    for name, flags in expected["flags"].items():
        result = cli(
            "import", CORPUS / "import" / name, *flags.split(), "-o", "map.sonar", "--force"
        )
        assert result.exit_code == 0, result.stderr
        assert sublang.check("map.sonar") == []
        chart = sublang.compile_file("map.sonar")["modes"][0]["map"]
        assert (chart["width"], chart["height"]) == (expected["width"], expected["height"]), name
        assert [island["cell"] for island in chart["islands"]] == expected["islands"], name


def test_the_result_goes_out_and_the_reading_to_standard_error(cli):
    Path("Île 2.txt").write_text(joined(REEF))
    result = cli("import", "Île 2.txt")
    assert result.stdout.startswith('scenario ile-2\ntitle "Île 2"\n')
    assert grid_of(result.stdout) == REEF
    assert result.stderr == (
        "Read Île 2.txt as a text grid, 10x5.\n"
        "  water: 44 cells, from '.'\n"
        "  island: 6 cells, from '#'\n"
    )


def test_the_result_is_formatted():
    source = source_of(joined([*REEF[:4], "O..#....W."]), wreck="W", hole="O")
    assert sublang.format_source(source) == source


@pytest.mark.parametrize("side", [2, 7, 12, 13, 14, 22, 26, 27, 61, 64])
def test_sectors_divide_any_map(side):
    assert check_names(source_of(joined(["." * side] * 10))) == []


def test_no_file_is_replaced_unasked(cli):
    Path("reef.txt").write_text(joined(REEF))
    Path("reef.sonar").write_text("mine")
    refused = cli("import", "reef.txt", "-o", "reef.sonar")
    assert refused.exit_code == 2 and "--force" in refused.stderr
    assert Path("reef.sonar").read_text() == "mine"
    assert cli("import", "reef.txt", "-o", "reef.txt", "--force").exit_code == 2
    assert cli("import", "-", "-o", "reef.sonar", "--force", input=joined(REEF)).exit_code == 0
    assert grid_of(Path("reef.sonar").read_text()) == REEF


def test_a_doubt_writes_nothing_and_its_advice_works(cli):
    text = joined(REEF).replace(".", "*").replace("#", "-")
    result = cli("import", "-", "-o", "reef.sonar", input=text)
    assert result.exit_code == 1 and not Path("reef.sonar").exists()
    assert "--island -," in result.stderr
    assert grid_of(cli("import", "-", "--island", "-", input=text).stdout) == REEF


def test_findings_of_check_follow_the_result(cli):
    pocket = cli("import", "-", input=joined([".#........", "#.........", *REEF[2:]]))
    assert pocket.exit_code == 0 and "warning[disconnected-water]" in pocket.stderr
    stuck = cli("import", "-", input=".#.\n#.#\n.#.\n")
    assert stuck.exit_code == 1 and "error[no-legal-move]" in stuck.stderr
    assert grid_of(stuck.stdout) == [".#.", "#.#", ".#."]


@pytest.mark.parametrize(
    "arguments",
    [
        ["none.txt"],
        ["."],
        ["-", "--size", "65x5"],
        ["-", "--marker", "O"],
        ["-", "--marker", "O=any"],
    ],
)
def test_wrong_usage(cli, arguments):
    assert cli("import", *arguments, input=joined(REEF)).exit_code == 2


def test_a_title_stays_text(cli):
    result = cli("import", "-", input='The "deep" {end} \x1b[2J // x\n' + joined(REEF))
    assert "title \"The 'deep' {end} [2J // x\"" in result.stdout
    assert "\x1b" not in result.output and check_names(result.stdout) == []
