import os

import click

from sublang.apps.cli.console import Refusal, require_absent, tell, write_result
from sublang.base.text.messages import say


@click.command("new")
@click.argument("name")
@click.option("--pack", is_flag=True, help="Make a folder with a pack and its first scenario.")
@click.option("--force", is_flag=True, help="Replace files that already exist.")
def command(name: str, pack: bool, force: bool) -> None:
    """Start a scenario or a pack from a commented example.

    Writes NAME.sonar, or with --pack the folder NAME. The id and the title are made from NAME.
    """
    from sublang.compiler.project.packs import is_pack_file
    from sublang.rules.model.vocabulary import PACK_FILE, SUFFIX
    from sublang.tools.commands.starters import starter_pack, starter_scenario

    stem = name[: -len(SUFFIX)] if name.lower().endswith(SUFFIX) else name
    if pack:
        if stem.strip() in ("", "-") or stem != name or os.path.isfile(name):
            message = say("a pack is a folder; name one, as in: sublang new northern-waters --pack")
            raise Refusal(message)
        texts = starter_pack(os.path.basename(os.path.abspath(name)))
        files = {os.path.join(name, file): text for file, text in texts.items()}
    elif name == "-":
        write_result(starter_scenario("untitled").encode(), None)
        return
    elif not os.path.basename(stem).strip(". "):
        raise Refusal(say("give the scenario a name, as in: sublang new lagoon"))
    elif is_pack_file(stem + SUFFIX):
        message = say("{name} is a pack's own file; choose another name, or use --pack")
        raise Refusal(message.fill(name=PACK_FILE))
    else:
        files = {stem + SUFFIX: starter_scenario(os.path.basename(stem))}
    # Before anything is written, so that a pack is never left half made.
    for path in () if force else files:
        require_absent(path)
    for path, text in files.items():
        write_result(text.encode(), path)
        tell(say("Wrote {path}.", path=path))
    tell(say("Open it in a text editor or with 'sublang studio'; 'sublang check' finds mistakes."))
