"""Builds the site: `make site`."""

from pathlib import Path

import click

from sublang.apps.studio.site.building import build


@click.command()
@click.argument("gallery", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
def main(gallery: Path, out: Path) -> None:
    """Builds the studio in OUT, with the scenarios of the folder GALLERY to start from.

    What it downloads is kept beside OUT, in site-downloads.
    """
    if out.exists() and any(out.iterdir()) and not (out / "setup.json").exists():
        raise click.UsageError(f"{out} holds other files than a site, and would be replaced")
    build(gallery, out, out.absolute().with_name("site-downloads"))


main()
