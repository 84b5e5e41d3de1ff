import os
import sys
import threading
from contextlib import suppress

import click

from sublang.apps.cli.console import Refusal, print_text, tell, write_result
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.language import ASKED, language_for
from sublang.apps.cli.project_input import open_project, reporting_errors
from sublang.base.text.messages import say


@click.command("studio")
@click.argument("file", type=click.Path(readable=False))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on. By default, or with 0, a free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(file: str, port: int, no_browser: bool) -> None:
    """Paint a scenario's map and tune its rules in the browser.

    Starts FILE from a commented example if it does not exist. The page is served to this
    computer alone, and FILE is the only one of your files that it can write. Ctrl-C ends it.
    """
    import webbrowser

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
    try:
        studio = Studio(opened, Drafts(drafts_folder(), opened), port)
    except OSError as error:
        # os.strerror does not know the numbers of Windows' sockets.
        reason = (error.strerror or "").partition(" (")[0].lower()
        message = say("cannot listen on port {port}: {reason}; --port 0 picks a free one")
        raise Refusal(message.fill(port=port, reason=reason)) from None
    if is_new:
        name = os.path.splitext(os.path.basename(path))[0]
        text = starter_scenario(name, language_for(sys.stderr), in_studio=True)
        write_result(text.encode(), path)
        tell(say("Wrote {path}.", path=path))
    # Ctrl-C is how the studio is meant to end, so it is no failure.
    with suppress(KeyboardInterrupt):
        tell(say("Editing {path} at this address. Ctrl-C ends the studio.", path=path))
        address = studio.address + (f"?language={ASKED.get()}" if ASKED.get() else "")
        print_text(address)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        studio.serve_until_stopped()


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
