"""Builds the studio and sublang.js without a pack's pages, for frontends."""

from pathlib import Path

import click

from sublang.apps.studio.site.building import build
from sublang.apps.studio.site.programs import NoRuntime


@click.command()
@click.argument("gallery", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
def main(gallery: Path, out: Path) -> None:
    """Builds the studio in OUT, with the scenarios of the folder GALLERY to start from."""
    if out.exists() and any(out.iterdir()) and not (out / "setup.json").exists():
        raise click.UsageError(f"{out} holds other files than a site, and would be replaced")
    try:
        build(gallery, out)
    except NoRuntime as problem:
        raise click.ClickException(problem.args[0]) from None


main()
