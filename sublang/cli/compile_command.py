import os

import click

from sublang.cli.console import (
    PATH,
    Refusal,
    open_project,
    progress,
    reporting_errors,
    show_diagnostics,
    tell,
    write_result,
)
from sublang.model.vocabulary import SUFFIX
from sublang.text.phrases import counted


@click.command("compile")
@click.argument("path", type=PATH)
@click.option(
    "-o", "--output", "out", type=PATH, metavar="OUT", help="A file, or for a pack a folder."
)
def command(path: str, out: str | None) -> None:
    """Turn a scenario or a pack into JSON for frontends.

    A scenario goes to standard output unless OUT is given. A pack or folder becomes ID.json for
    each scenario and an index, pack.json. Nothing is written if there is any error.
    """
    from sublang.commands import compiling
    from sublang.document.serialising import encode

    project, (name,) = open_project([path])
    if out and out.lower().endswith(SUFFIX):
        raise Refusal(f"{out} would be a source file; give the result a name that ends in .json")
    if (folder := compiling.pack_folder(project, name)) is None:
        with reporting_errors(project):
            document, diagnostics = compiling.compile_scenario(project, name)
        show_diagnostics(project, diagnostics)
        if out and (os.path.isdir(out) or out.endswith(("/", os.sep))):
            out = os.path.join(out, f"{document['id']}.json")
        write_result(encode(document), out)
        return
    if out is None or out == "-" or os.path.isfile(out):
        raise Refusal("a pack compiles to several files; name a folder for them with -o")
    with (
        reporting_errors(project),
        progress(len(project.packs.members(folder)), "Compiling") as advance,
    ):
        try:
            index, diagnostics = compiling.compile_into(
                project, folder, out, parallel=True, advance=advance
            )
        except compiling.NothingToCompile as nothing:
            raise Refusal(
                f"there is no scenario in {folder}; {nothing.diagnostics[0].help}"
            ) from None
    show_diagnostics(project, diagnostics)
    tell(f"Compiled {counted(len(index['scenarios']), 'scenario')} into {out}.")
