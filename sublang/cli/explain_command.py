import click

from sublang.cli.console import Refusal
from sublang.text.phrases import nearest, quote


@click.command("explain")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Explain a check, a statement, a parameter or a system.

    With no NAME, lists them all.
    """
    from sublang.commands.explaining import explain, explainable, overview

    text = overview() if name is None else explain(name.lower())
    if name is not None and text is None:
        guess = nearest(name, explainable())
        advice = f"did you mean '{guess}'?" if guess else "'sublang explain' lists all names"
        raise Refusal(f"nothing is called {quote(name)}; {advice}")
    click.echo(text)
