"""Finds the checks. Each stands beside its logic, and importing its module declares it."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules, walk_packages

from sublang import compiler
from sublang.base.diagnostics import DECLARED, Check


@cache
def import_modules_of(package: str) -> None:
    """Imports the modules right in a package, and leaves the packages in it unloaded."""
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        if not module.ispkg:
            import_module(module.name)


@cache
def all_checks() -> Mapping[str, Check]:
    for package in walk_packages(compiler.__path__, f"{compiler.__name__}."):
        if package.ispkg:
            import_modules_of(package.name)
    return DECLARED


def check_called(name: str) -> Check | None:
    return DECLARED.get(name) or all_checks().get(name)
