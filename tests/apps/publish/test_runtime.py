"""The download of what Play needs, with stand-ins for the two registries."""

import sys
from hashlib import sha256
from pathlib import Path

import pytest
from apps.publish.published import write_pack

from sublang.apps.studio.site import programs, runtime
from sublang.apps.studio.site.runtime import STANDARD_LIBRARY, cached_runtime


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (folder := tmp_path / "cache").mkdir()
    for module in (programs, runtime):
        monkeypatch.setattr(module, "downloads", lambda: folder)
    return folder


@pytest.fixture
def served(cache, monkeypatch):
    """The bytes that each registry hands out, which are at first the pinned ones."""
    files = {"npm": b"pyodide", "pip": b"wheel"}

    def deno(command, *_, home):
        if command == "cache":
            (package := home / "node_modules" / "pyodide").mkdir(parents=True)
            (package / STANDARD_LIBRARY).write_bytes(files["npm"])

    def pip(*arguments):
        (folder := arguments[arguments.index("--dest") + 1]).mkdir()
        (folder / "lark.whl").write_bytes(files["pip"])

    monkeypatch.setattr(runtime, "run_deno", deno)
    monkeypatch.setattr(runtime, "run_pip", pip)
    monkeypatch.setattr(
        runtime, "PYODIDE_FILES", {STANDARD_LIBRARY: sha256(b"pyodide").hexdigest()}
    )
    monkeypatch.setattr(runtime, "WHEELS", {"lark==1": sha256(b"wheel").hexdigest()})
    return files


def test_it_is_downloaded_once_and_again_if_the_cache_is_damaged(served):
    downloads = []

    def fetched():
        return cached_runtime(lambda: downloads.append(0))

    [wheel] = fetched().wheels()
    assert (fetched().wheels(), len(downloads)) == ([wheel], 1)
    for damage in (wheel.unlink, lambda: wheel.write_bytes(b"whe")):
        damage()
        assert [each.read_bytes() for each in fetched().wheels()] == [b"wheel"]
    assert len(downloads) == 3


@pytest.mark.parametrize(("registry", "name"), [("npm", STANDARD_LIBRARY), ("pip", "lark==1")])
def test_another_file_than_the_pinned_one_is_refused(cli, cache, served, registry, name):
    served[registry] = b"something else"
    result = cli("publish", write_pack("club", reef=""), "-o", "site")
    assert result.exit_code == 2 and f"the download of {name} is not the file" in result.stderr
    assert not Path("site").exists() and not list(cache.iterdir())


def test_a_failed_download_tells_why_and_what_to_do(cli, cache, monkeypatch):
    Path("deno").write_text(f"#!{sys.executable}\nimport sys; sys.exit('no network')")
    Path("deno").chmod(0o755)
    monkeypatch.setattr(programs, "find_deno_bin", lambda: str(Path("deno").absolute()))
    result = cli("publish", write_pack("club", reef=""), "-o", "site")
    assert result.exit_code == 2 and not Path("site").exists()
    assert "no network" in result.stderr and "--no-play" in result.stderr
