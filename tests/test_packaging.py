"""A wheel has only what pyproject.toml lists. Unlike test_install.py, this needs no download."""

import subprocess
import tomllib

from support import ROOT, require_program


def test_every_file_of_the_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    shipped = {
        path
        for package in listed["packages"]
        for pattern in ("*.py", *listed["package-data"].get(package, ()))
        for path in ROOT.joinpath(*package.split(".")).glob(pattern)
    }
    command = [require_program("git"), "ls-files", "sublang"]
    tracked = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert "sublang/__init__.py" in tracked
    assert [name for name in tracked if ROOT / name not in shipped] == []
