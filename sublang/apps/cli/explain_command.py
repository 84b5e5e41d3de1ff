import sys

import click

from sublang.apps.cli.console import Refusal, print_text
from sublang.apps.cli.language import language_for
from sublang.base.text.guesses import likely
from sublang.base.text.messages import joined, say
from sublang.base.text.phrases import quote


@click.command("explain")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Explain a check, a statement, a parameter or a system.

    With no NAME, lists them all.
    """
    from sublang.tools.commands.explaining import explain, explainable, overview
    from sublang.tools.commands.reference import builtin_titles

    language = language_for(sys.stdout)
    text = overview(language) if name is None else explain(name.lower(), language)
    if name is not None and text is None:
        advice = say("'sublang explain' lists all names")
        if guess := likely(name, explainable(), builtin_titles()):
            advice = say("did you mean '{word}'?", word=guess)
        raise Refusal(joined([say("nothing is called {name}", name=quote(name)), advice], "; "))
    print_text(text or "")
