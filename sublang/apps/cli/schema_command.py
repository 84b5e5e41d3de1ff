from typing import Literal

import click

import sublang
from sublang.apps.cli.console import print_bytes


@click.command("schema")
@click.argument(
    "kind",
    type=click.Choice(["scenario", "pack", "game"]),
    default="scenario",
    metavar="[scenario|pack|game]",
)
def command(kind: Literal["scenario", "pack", "game"]) -> None:
    """Print the JSON Schema of a compiled scenario, a pack or a hosted game."""
    from sublang.compiler.document.serialising import encode

    print_bytes(encode(sublang.json_schema(kind)))
