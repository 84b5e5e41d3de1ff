"""The hooks, the action, and the snippets of docs/ci.md, each run as its service would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from snippets import snippets_of
from support import ROOT, require_program, scenario

from sublang.tools.commands.starters import starter_workflow

BIN = Path(sys.executable).parent
SNIPPETS = {each.options.get("file"): each.text for each in snippets_of(ROOT / "docs/ci.md")}
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
WORKFLOW = ".github/workflows/scenarios.yml"
WARNED = scenario("map {", "  size 10x10", "  island C2 C2", "}")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PATH", os.pathsep.join([str(BIN), os.environ["PATH"]]))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def call(program, *arguments, **environment):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [require_program(program), *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, **options)


def test_the_hooks_find_the_pack_and_skip_its_drafts():
    """With the installed sublang in place of the copy that pre-commit would install."""
    from pre_commit.clientlib import load_config, load_manifest

    write("documented.yaml", SNIPPETS[".pre-commit-config.yaml"])
    documented = load_config("documented.yaml")["repos"][0]["hooks"]
    offered = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    assert {hook["id"] for hook in documented} == {hook["id"] for hook in offered}
    hooks = [{**hook, "language": "system"} for hook in HOOKS]
    write(".pre-commit-config.yaml", yaml.dump({"repos": [{"repo": "local", "hooks": hooks}]}))
    write("pack.sonar", 'pack demos\nexclude "drafts/**"\nban kraken\n')
    write("maps/a.sonar", scenario("HULL 3"))
    write("drafts/wip.sonar", "Not, Yet")
    call("git", "init")
    call("git", "add", ".")
    result = call("pre-commit", "run", "--files", "maps/a.sonar", "drafts/wip.sonar")
    assert (result.returncode, "banned-equipment" in result.stdout) == (1, True)
    assert "wip.sonar" not in result.stdout
    assert Path("maps/a.sonar").read_text() == scenario("hull 3")
    assert call("pre-commit", "run", "--files", "drafts/wip.sonar").returncode == 0


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_takes_a_name_with_a_dash_for_a_file(hook):
    write("-old.sonar", scenario())
    result = call(*hook["entry"].split(), "-old.sonar")
    assert (result.returncode, " 1 " in result.stdout) == (0, True)


def run_action(**inputs):
    step = ACTION["runs"]["steps"][2]
    values = {
        f"inputs.{key}": inputs.get(key, it["default"]) for key, it in ACTION["inputs"].items()
    }
    values["steps.install.outputs.command"] = str(BIN / "sublang")
    values["steps.install.outputs.libraries"] = os.environ.get("LD_LIBRARY_PATH", "")
    environment = {name: values[template.strip("${ }")] for name, template in step["env"].items()}
    return call("bash", "-eo", "pipefail", "-c", step["run"], **environment)


def test_the_action_annotates_and_fails_as_asked():
    write("my maps/a.sonar", WARNED)
    write("b.sonar", scenario("HULL 3"))
    lenient = run_action()
    assert (lenient.returncode, "::warning " in lenient.stdout) == (0, True)
    strict = run_action(
        paths="my maps\n\n b.sonar\n", strict="true", **{"sarif-file": "out/a.sarif"}
    )
    assert (strict.returncode, "Checked 2 files" in strict.stdout) == (1, True)
    assert len(json.loads(Path("out/a.sarif").read_text())["runs"][0]["results"]) == 1
    assert run_action(paths="b.sonar", fmt="true").returncode == 1
    assert run_action(strict="yes").returncode == 2


def test_the_action_publishes_a_pack_only_if_it_passes():
    write("my pack/a.sonar", WARNED)
    inputs = {"paths": "my pack", "publish": "-site", "publish-url": "https://example.org/club"}
    assert run_action(**inputs, strict="true").returncode == 1
    assert run_action(**inputs | {"paths": "my pack\n."}).returncode == 2
    assert os.listdir() == ["my pack"]
    assert run_action(**inputs).returncode == 0
    assert "https://example.org/club/scenarios/" in Path("-site/index.html").read_text("utf-8")
    assert Path("-site/play.html").exists()


def test_the_action_installs_without_running_the_repositorys_code(tmp_path):
    """With a Python that, as on a self-hosted runner, starts only if it finds its library."""
    python, output = tmp_path / "tool/bin/python", tmp_path / "output"
    (tmp_path / "tool/lib").mkdir(parents=True)
    write(
        python,
        f"""#!/bin/bash
        [[ ${{LD_LIBRARY_PATH%%:*}} -ef {tmp_path}/tool/lib ]] || exit 127
        exec {sys.executable} "$@" --without-pip""",
    )
    python.chmod(0o755)
    write("venv.py", "open('ran', 'w')")
    write("pip.py", "open('ran', 'w')")
    environment = {"PYTHON": python, "RUNNER_TEMP": tmp_path, "GITHUB_OUTPUT": output}
    result = call("bash", "-ec", ACTION["runs"]["steps"][1]["run"], **environment)
    assert "No module named pip" in result.stdout
    assert not os.path.exists("ran")


def test_the_actions_inputs_are_never_code_or_options():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    names = ['$(touch x)"; touch x; ".sonar', "--fix"]
    for name in names:
        write(name, scenario("hull = 3"))
    assert "Checked 2 files: 2 errors" in run_action(paths="\n".join(names)).stdout
    assert sorted(os.listdir()) == names


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_passes_the_documented_workflow_with_the_action():
    write(WORKFLOW, SNIPPETS[WORKFLOW].replace("OWNER/sublang@REVISION", "./"))
    write(".github/workflows/offered.yml", starter_workflow("./"))
    shutil.copy(ROOT / "action.yml", ".")
    call("git", "init")
    result = call("actionlint")
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ("github-actions", yaml.dump(ACTION)),
        ("github-workflows", SNIPPETS[WORKFLOW]),
        ("github-workflows", starter_workflow("someone/sublang@v1")),
        ("gitlab-ci", SNIPPETS[".gitlab-ci.yml"]),
    ],
    ids=["action", "workflow", "offered", "gitlab"],
)
def test_the_services_schemas_accept_the_files(schema, text):
    write("file.yml", text)
    result = call("check-jsonschema", "--builtin-schema", f"vendor.{schema}", "file.yml")
    assert result.returncode == 0, result.stdout


def test_the_gitlab_job_leaves_its_report_when_it_fails():
    (job,) = yaml.safe_load(SNIPPETS[".gitlab-ci.yml"]).values()
    write("a.sonar", WARNED)
    result = call("bash", "-ec", "\n".join(job["script"]))
    assert (result.returncode, "a.sonar:4:13" in result.stdout) == (1, True)
    (issue,) = json.loads(Path(job["artifacts"]["reports"]["codequality"]).read_text())
    assert issue["check_name"] == "duplicate-cell"
