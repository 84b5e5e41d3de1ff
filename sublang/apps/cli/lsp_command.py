import click

from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.language import ASKED
from sublang.base.text.messages import say


@click.command("lsp")
@click.option("--stdio", is_flag=True, help="Changes nothing; many editors pass it.")
@click.pass_context
def command(context: click.Context, stdio: bool) -> None:
    """Run the language server, on standard input and output.

    Your editor starts this command itself.
    """
    with needing_extra("editor", say("the language server")):
        from sublang.apps.lsp.server import serve

    context.exit(serve(ASKED.get()))
