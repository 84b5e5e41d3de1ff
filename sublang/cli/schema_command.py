import click

from sublang.cli.console import print_bytes


@click.command("schema")
@click.argument(
    "kind", type=click.Choice(["scenario", "pack"]), default="scenario", metavar="[scenario|pack]"
)
def command(kind: str) -> None:
    """Print the JSON Schema of a compiled scenario or pack."""
    from sublang.document.schema import build_schema
    from sublang.document.serialising import encode

    print_bytes(encode(build_schema(kind)))
