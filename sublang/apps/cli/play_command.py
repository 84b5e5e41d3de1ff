import json
import os

import click

from sublang.apps.cli.console import PATH, Refusal
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.project_input import open_project, reporting_errors
from sublang.apps.cli.serving import no_browser_option, port_option, refusing_busy_port, serve
from sublang.base.text.messages import say
from sublang.rules.model.scenario import Json, Scenario


@click.command("play")
@click.argument("file", type=PATH)
@port_option
@no_browser_option
def command(file: str, port: int, no_browser: bool) -> None:
    """Play a scenario in the browser, against computer crews or people.

    FILE is a scenario, as a source or compiled. The page is served to this computer alone, and
    writes none of your files. Ctrl-C ends it, and the next start goes on with the game.
    """
    from sublang.apps.studio.file import OpenFile

    with needing_extra("editor", say("Playing in the browser")):
        from sublang.apps.studio.drafts import Drafts, drafts_folder
        from sublang.apps.studio.play_server import PlayServer

    document = _document(file)
    with refusing_busy_port(port):
        server = PlayServer(
            document, Drafts(drafts_folder(), OpenFile(os.path.abspath(file))), port
        )
    greeting = say("Playing {path} at this address. Ctrl-C stops, and keeps the game.", path=file)
    serve(server, greeting, no_browser)


def _document(file: str) -> Json:
    from sublang.compiler.project.loader import is_compiled
    from sublang.tools.commands.compiling import compile_scenario, pack_folder

    project, (path,) = open_project([file])
    with reporting_errors(project):
        if not is_compiled(path) and pack_folder(project, path) is None:
            return compile_scenario(project, path).document
        if is_compiled(path) and isinstance(project.load_compiled(path).model, Scenario):
            document: Json = json.loads(project.loader.read(path).text)
            return document
    raise Refusal(say("{path} is a pack or a folder; name a scenario in it", path=file))
