import click

from sublang.cli.console import Refusal, print_text
from sublang.text.messages import joined, say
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
        advice = say("'sublang explain' lists all names")
        if guess := nearest(name, explainable()):
            advice = say("did you mean '{word}'?", word=guess)
        raise Refusal(joined([say("nothing is called {name}", name=quote(name)), advice], "; "))
    print_text(text or "")
