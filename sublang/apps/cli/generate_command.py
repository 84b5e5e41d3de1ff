import os
import re
from typing import Any

import click

from sublang.apps.cli.console import (
    PATH,
    Refusal,
    file_in,
    progress,
    require_absent,
    require_outputs,
    tell,
    write_result,
)
from sublang.base import limits
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.rules.model.vocabulary import MODES, PACK_FILE, SUFFIX
from sublang.tools.generate.orders import BOTH, PRESETS, SYMMETRIES, Order

_MOST_SEED = 2**64 - 1
_DERIVED_SUFFIXES = (".json", ".svg", ".png", ".pdf")


def _parse_size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        message = say("{text} is not a size; write columns, an x, rows: 15x15", text=quote(text))
        raise click.BadParameter(message)
    width, height = map(int, match.groups())
    if not 1 <= min(width, height) <= max(width, height) <= limits.MAP_SIDE:
        raise click.BadParameter(say("a side has 1 to {limit} cells", limit=limits.MAP_SIDE))
    return width, height


def _parse_stealth(_: click.Context, __: click.Parameter, text: str) -> float | str:
    if text.lower() in PRESETS:
        return text.lower()
    # A decimal comma too, but not one that could set off thousands.
    if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+|,[0-9]{1,2})?", text):
        return float(text.replace(",", "."))
    message = say("{text} is neither a number nor {presets}", presets=listing(PRESETS))
    raise click.BadParameter(message.fill(text=quote(text)))


def _destination(out: str, order: Order, force: bool) -> str:
    """The path to write to, checked before the drawing, which can take long."""
    from sublang.compiler.project.packs import is_pack_file
    from sublang.tools.generate.scenarios import scenario_id

    out = file_in(out, scenario_id(order) + SUFFIX)
    if is_pack_file(out):
        raise Refusal(say("{name} is a pack's own file; choose another name", name=PACK_FILE))
    if out.lower().endswith(_DERIVED_SUFFIXES):
        message = say(
            "this writes a {suffix} file; 'sublang compile' and 'sublang render' then make "
            "JSON and pictures of it"
        )
        raise Refusal(message.fill(suffix=SUFFIX))
    if not force:
        require_absent(out)
    return out


@click.command("generate")
@click.option(
    "--size", metavar="WxH", callback=_parse_size, help="By default the mode's printed size."
)
@click.option(
    "--stealth",
    metavar="N|easy|medium|hard",
    default="medium",
    show_default=True,
    callback=_parse_stealth,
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
def command(seed: int | None, out: str | None, force: bool, **wishes: Any) -> None:
    """Draw a new scenario to order.

    Stealth is the figure that 'sublang analyze' gives; the published 15x15 maps have 21 to 66.
    """
    from sublang.tools.generate.boards import PROGRESS_STEPS, Unreachable
    from sublang.tools.generate.scenarios import generate_scenario

    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    order = Order(seed=seed, **wishes)
    out = _destination(out, order, force) if out and out != "-" else None
    require_outputs(out)
    try:
        with progress(PROGRESS_STEPS * len(order.modes), say("Drawing")) as advance:
            source = generate_scenario(order, advance)
    except Unreachable as error:
        raise Refusal(error.args[0]) from None
    write_result(source.encode(), out, replace=force)
    if out:
        tell(say("Wrote {path} with seed {seed}.", path=out, seed=seed))
