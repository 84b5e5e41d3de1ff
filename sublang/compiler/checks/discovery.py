"""Finds the checks. Each stands beside its logic, so the modules that have one are imported."""

import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules, walk_packages
from typing import TYPE_CHECKING, cast

from sublang import compiler
from sublang.base.diagnostics import DECLARED, Check, declare

if TYPE_CHECKING:
    from importlib.abc import InspectLoader


@cache
def import_users_of(function: str, package: str) -> None:
    """Imports the modules right in a package whose top level names the function.

    The others stay unloaded, since some import a heavy library, or one that a browser lacks.
    """
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        if not (module.ispkg or module.name in sys.modules) and function in _names_in(module.name):
            import_module(module.name)


def _names_in(module: str) -> tuple[str, ...]:
    """The names at a module's top level, from its bytecode: the static studio has no sources."""
    spec = find_spec(module)
    code = cast("InspectLoader", spec.loader).get_code(module) if spec else None
    return code.co_names if code else ()


@cache
def all_checks() -> Mapping[str, Check]:
    for package in walk_packages(compiler.__path__, f"{compiler.__name__}."):
        if package.ispkg:
            import_users_of(declare.__name__, package.name)
    return DECLARED


def check_called(name: str) -> Check | None:
    return DECLARED.get(name) or all_checks().get(name)
