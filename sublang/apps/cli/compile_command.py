import os

import click

from sublang.apps.cli.console import PATH, Refusal, file_in, progress, tell, write_result
from sublang.apps.cli.project_input import open_project, reporting_errors, show_diagnostics
from sublang.base.text.messages import say, say_count
from sublang.rules.model.vocabulary import SUFFIX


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
    from sublang.compiler.document.serialising import encode
    from sublang.tools.commands import compiling

    project, (name,) = open_project([path])
    if out and out.lower().endswith(SUFFIX):
        message = say("{path} would be a source file; give the result a name that ends in .json")
        raise Refusal(message.fill(path=out))
    if (folder := compiling.pack_folder(project, name)) is None:
        with reporting_errors(project):
            document, diagnostics = compiling.compile_scenario(project, name)
        show_diagnostics(project, diagnostics)
        if out and out != "-" and (path := file_in(out, f"{document['id']}.json")) != out:
            compiling.require_ours(out := path)
        write_result(encode(document), out)
        return
    if out is None or out == "-" or os.path.isfile(out):
        raise Refusal(say("a pack compiles to several files; name a folder for them with -o"))
    with (
        reporting_errors(project),
        progress(len(project.packs.members(folder)), say("Compiling")) as advance,
    ):
        try:
            index, diagnostics = compiling.compile_into(
                project, folder, out, parallel=True, advance=advance
            )
        except compiling.NothingToCompile as nothing:
            raise Refusal(nothing.in_one_line()) from None
    show_diagnostics(project, diagnostics)
    n = len(index["scenarios"])
    done = say_count(
        "Compiled {n:,} scenario into {path}.", "Compiled {n:,} scenarios into {path}.", n
    )
    tell(done.fill(path=out))
