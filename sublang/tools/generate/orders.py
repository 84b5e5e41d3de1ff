"""What can be asked of the generator.

With a map for each mode, a stealth figure is for real time, and the smaller map gets the same share
of the stealth of open water.
"""

from typing import NamedTuple

from sublang.rules.model.vocabulary import MODES, PRINTED_SIDES, REAL_TIME

BOTH = "both"
SYMMETRIES = ("mirror", "rotate")


class Share(NamedTuple):
    """An order by the stealth of open water of that size. It takes the nearest map there is."""

    of_open_water: float


# On 15x15 they come near Alpha, Echo and Charlie.
PRESETS = {"easy": Share(0.16), "medium": Share(0.3), "hard": Share(0.5)}


class Order(NamedTuple):
    stealth: float | str  # A figure or a preset.
    seed: int
    size: tuple[int, int] | None = None
    mode: str | None = None  # None for one map that serves both modes; BOTH for a map each.
    symmetry: str | None = None
    holes: bool = False
    mines: bool = False

    @property
    def modes(self) -> tuple[str | None, ...]:
        return MODES if self.mode == BOTH else (self.mode,)

    def size_for(self, mode: str | None) -> tuple[int, int]:
        side = PRINTED_SIDES[mode or REAL_TIME]
        return self.size or (side, side)

    @property
    def command(self) -> str:
        words = ["sublang generate"]
        words += [f"--size {self.size[0]}x{self.size[1]}"] if self.size else []
        words += [f"--stealth {self.stealth}".removesuffix(".0"), f"--seed {self.seed}"]
        words += [f"--mode {self.mode}"] if self.mode else []
        words += [f"--symmetry {self.symmetry}"] if self.symmetry else []
        return " ".join([*words, *["--holes"] * self.holes, *["--mines"] * self.mines])
