import os
import sys

import click

from sublang.apps.cli.console import Refusal, tell, write_result
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.language import language_for
from sublang.apps.cli.project_input import open_project, reporting_errors
from sublang.apps.cli.serving import no_browser_option, port_option, refusing_busy_port, serve
from sublang.base.text.messages import say


@click.command("studio")
@click.argument("file", type=click.Path(readable=False))
@port_option
@no_browser_option
def command(file: str, port: int, no_browser: bool) -> None:
    """Paint a scenario's map and tune its rules in the browser.

    Starts FILE from a commented example if it does not exist. The page is served to this
    computer alone, and FILE is the only one of your files that it can write. Ctrl-C ends it.
    """
    from sublang.apps.studio.file import OpenFile
    from sublang.tools.commands.starters import starter_scenario

    with needing_extra("editor", say("The studio")):
        from sublang.apps.studio.drafts import Drafts, drafts_folder
        from sublang.apps.studio.server import Studio

    path = _scenario_path(file)
    opened = OpenFile(os.path.abspath(path))
    is_new = not os.path.exists(path)
    if not is_new:
        with reporting_errors(open_project([path])[0]):
            opened.read()
    with refusing_busy_port(port):
        studio = Studio(opened, Drafts(drafts_folder(), opened), port)
    if is_new:
        name = os.path.splitext(os.path.basename(path))[0]
        text = starter_scenario(name, language_for(sys.stderr), in_studio=True)
        write_result(text.encode(), path)
        tell(say("Wrote {path}.", path=path))
    greeting = say("Editing {path} at this address. Ctrl-C ends the studio.", path=path)
    serve(studio, greeting, no_browser)


def _scenario_path(name: str) -> str:
    from sublang.compiler.project.packs import is_pack_file
    from sublang.rules.model.vocabulary import PACK_FILE, SUFFIX

    stem, suffix = os.path.splitext(os.path.basename(name))
    if os.path.isdir(name) or stem.strip(". ") in ("", "-"):
        raise Refusal(say("name one scenario, as in: sublang studio lagoon.sonar"))
    if suffix.lower() != SUFFIX and (suffix or os.path.lexists(name)):
        raise Refusal(say("the studio edits .sonar files; 'sublang import' makes one from a map"))
    path = name if suffix else name + SUFFIX
    if is_pack_file(path):
        message = say("{file} is a pack's own file and has no map; name one of its scenarios")
        raise Refusal(message.fill(file=PACK_FILE))
    return path
