"""Scenarios for `show`, `analyze` and `diff`, which are needed most when a pack rejects one."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sublang.cli.console import Refusal, show_diagnostics
from sublang.diagnostics import SublangError, has_errors
from sublang.text.messages import say

if TYPE_CHECKING:
    from sublang.model.scenario import Scenario
    from sublang.project.pipeline import Project


def load_without_pack(
    project: "Project", names: Sequence[str], *, shown: set[str]
) -> list["Scenario"]:
    """Shows the findings of these severities, and exits with 1 if a file has errors of its own."""
    from sublang.project.loader import is_compiled
    from sublang.project.packs import is_pack_file
    from sublang.project.severities import capped

    scenarios, found = [], []
    for name in names:
        if project.packs.is_folder(name):
            raise Refusal(say("{path} is a folder; name a scenario in it", path=name))
        if is_compiled(name):
            raise Refusal(
                say(
                    "{path} is no .sonar file; name the scenario that it was compiled from",
                    path=name,
                )
            )
        examined = project.examine(name) if is_pack_file(name) else project.examine_alone(name)
        try:
            scenarios.append(examined.playable().scenario)
            found += examined.diagnostics
        except SublangError as refusal:
            found += refusal.diagnostics
    show_diagnostics(project, capped(dict.fromkeys(d for d in found if d.severity in shown)))
    if has_errors(found):
        sys.exit(1)
    return scenarios
