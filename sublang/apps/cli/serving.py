"""What `studio` and `play` share: their options, and a server that runs until Ctrl-C."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from sublang.apps.cli.console import Refusal, print_text, tell
from sublang.apps.cli.language import ASKED
from sublang.base.text.messages import Message, say

if TYPE_CHECKING:
    from sublang.apps.studio.local_server import LocalServer

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on. By default, or with 0, a free one.",
)
no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


@contextmanager
def refusing_busy_port(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # os.strerror does not know the numbers of Windows' sockets.
        reason = (error.strerror or "").partition(" (")[0].lower()
        message = say("cannot listen on port {port}: {reason}; --port 0 picks a free one")
        raise Refusal(message.fill(port=port, reason=reason)) from None


def serve(server: "LocalServer", greeting: Message, no_browser: bool) -> None:
    import webbrowser

    # Ctrl-C is how a server is meant to end, so it is no failure.
    with suppress(KeyboardInterrupt):
        tell(greeting)
        address = server.address + (f"?language={ASKED.get()}" if ASKED.get() else "")
        print_text(address)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_until_stopped()
