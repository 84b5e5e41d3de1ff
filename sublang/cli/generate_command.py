import os
import re

import click

from sublang import limits
from sublang.cli.console import PATH, Refusal, progress, tell, write_result
from sublang.generate.orders import BOTH, PRESETS, SYMMETRIES, Order
from sublang.model.vocabulary import MODES
from sublang.text.messages import listing
from sublang.text.phrases import quote

_MOST_SEED = 2**64 - 1
_DERIVED = (".json", ".svg", ".png", ".pdf")


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise click.BadParameter(f"{quote(text)} is not a size; write columns, an x, rows: 15x15")
    width, height = map(int, match.groups())
    if not 1 <= min(width, height) <= max(width, height) <= limits.MAP_SIDE:
        raise click.BadParameter(f"a side has 1 to {limits.MAP_SIDE} cells")
    return width, height


def _stealth(_: click.Context, __: click.Parameter, text: str) -> float | str:
    if text.lower() in PRESETS:
        return text.lower()
    # A decimal comma too, but not one that could set off thousands.
    if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+|,[0-9]{1,2})?", text):
        return float(text.replace(",", "."))
    raise click.BadParameter(f"{quote(text)} is neither a number nor {listing(PRESETS)}")


def _destination(out: str, order: Order, force: bool) -> str:
    """Settled before the drawing, which can take long."""
    from sublang.generate.scenarios import scenario_id
    from sublang.model.vocabulary import PACK_FILE, SUFFIX
    from sublang.project.packs import is_pack_file

    if os.path.isdir(out) or out.endswith(("/", os.sep)):
        out = os.path.join(out, scenario_id(order) + SUFFIX)
    if is_pack_file(out):
        raise Refusal(f"{PACK_FILE} is a pack's own file; choose another name")
    if out.lower().endswith(_DERIVED):
        raise Refusal(
            f"this writes a {SUFFIX} file; 'sublang compile' and 'sublang render' then make "
            "JSON and pictures of it"
        )
    if not force and os.path.lexists(out):
        raise Refusal(f"{out} already exists; add --force to replace it")
    return out


@click.command("generate")
@click.option("--size", metavar="WxH", callback=_size, help="By default the mode's printed size.")
@click.option(
    "--stealth",
    metavar="N|easy|medium|hard",
    default="medium",
    show_default=True,
    callback=_stealth,
    help="How well boats hide. On an easy map they are easy to find.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, _MOST_SEED),
    metavar="N",
    help="The same seed gives the same file. By default a new one.",
)
@click.option(
    "--mode",
    type=click.Choice([*MODES, BOTH], case_sensitive=False),
    help="A map for one mode, or one each. By default one map serves both.",
)
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES, case_sensitive=False),
    help="East mirrors west, or the map is the same upside down.",
)
@click.option("--holes", is_flag=True, help="Under ice: surfacing hurts, except in holes.")
@click.option("--mines", is_flag=True, help="With Archer mines that any crew can fire.")
@click.option("-o", "--output", "out", type=PATH, metavar="OUT", help="A file or a folder.")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def command(
    size: tuple[int, int] | None,
    stealth: float | str,
    seed: int | None,
    mode: str | None,
    symmetry: str | None,
    holes: bool,
    mines: bool,
    out: str | None,
    force: bool,
) -> None:
    """Draw a new scenario to order.

    Stealth is the figure that 'sublang analyze' gives; the published 15x15 maps have 21 to 66.
    """
    from sublang.generate.boards import PROGRESS_STEPS, Unreachable
    from sublang.generate.scenarios import generate_scenario

    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    order = Order(stealth, seed, size, mode, symmetry, holes, mines)
    out = _destination(out, order, force) if out and out != "-" else None
    try:
        with progress(PROGRESS_STEPS * len(order.modes), "Drawing") as advance:
            source = generate_scenario(order, advance)
    except Unreachable as error:
        raise Refusal(str(error)) from None
    write_result(source.encode(), out, replace=force)
    if out:
        tell(f"Wrote {out} with seed {seed}.")
