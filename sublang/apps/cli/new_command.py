import os
import re
import sys
from pathlib import Path

import click

from sublang.apps.cli.console import Refusal, require_absent, tell, write_result
from sublang.apps.cli.language import language_for
from sublang.base.text.messages import joined, say

_WORKFLOW = os.path.join(".github", "workflows", "sublang.yml")


@click.command("new")
@click.argument("name")
@click.option("--pack", is_flag=True, help="Make a folder with a pack and its first scenario.")
@click.option(
    "--workflow",
    metavar="OWNER/sublang@REVISION",
    help="Give the pack, new or not, a GitHub workflow that checks and publishes it with that "
    "copy of sublang.",
)
@click.option("--force", is_flag=True, help="Replace files that already exist.")
def command(name: str, pack: bool, workflow: str | None, force: bool) -> None:
    """Start a scenario or a pack from a commented example.

    Writes NAME.sonar, or with --pack the folder NAME. The id and the title are made from NAME.
    """
    from sublang.compiler.project.packs import is_pack_file
    from sublang.rules.model.vocabulary import PACK_FILE, SUFFIX
    from sublang.tools.commands.starters import starter_pack, starter_scenario, starter_workflow

    language = language_for(sys.stdout)
    stem = name[: -len(SUFFIX)] if name.lower().endswith(SUFFIX) else name
    if workflow is not None and not re.fullmatch(r"\w[\w.-]*/[\w.-]+@[\w./-]+", workflow):
        message = say("--workflow takes the GitHub repository of sublang and a tag or commit")
        raise Refusal(joined([message, "OWNER/sublang@REVISION"], "\n  "))
    if pack or workflow:
        if stem.strip() in ("", "-") or stem != name or os.path.isfile(name):
            message = say("a pack is a folder; name one, as in: sublang new northern-waters --pack")
            raise Refusal(message)
        texts = starter_pack(os.path.basename(os.path.abspath(name)), language)
        if workflow:
            is_new = not any(Path(name).rglob(f"*{SUFFIX}"))
            texts = (texts if is_new else {}) | {_WORKFLOW: starter_workflow(workflow)}
        files = {os.path.join(name, file): text for file, text in texts.items()}
    elif name == "-":
        write_result(starter_scenario("untitled", language).encode(), None)
        return
    elif not os.path.basename(stem).strip(". "):
        raise Refusal(say("give the scenario a name, as in: sublang new lagoon"))
    elif is_pack_file(stem + SUFFIX):
        message = say("{name} is a pack's own file; choose another name, or use --pack")
        raise Refusal(message.fill(name=PACK_FILE))
    else:
        files = {stem + SUFFIX: starter_scenario(os.path.basename(stem), language)}
    # Before anything is written, so that a pack is never left half made.
    for path in () if force else files:
        require_absent(path)
    for path, text in files.items():
        write_result(text.encode(), path)
        tell(say("Wrote {path}.", path=path))
    if workflow:
        tell(
            say("Make this folder a GitHub repository; the workflow's first lines say what to set.")
        )
        return
    tell(say("Open it in a text editor or with 'sublang studio'; 'sublang check' finds mistakes."))
    if pack:
        tell(say("To have GitHub check and publish the pack, run this again with --workflow."))
