"""The real server, over its own socket."""

import http.client
import io
import json
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from apps.studio.studio_page import serving
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from support import SCENARIOS, SUBLANG, compiled, scenario

import sublang
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.guard import REQUEST_BYTES
from sublang.apps.studio.view import view
from sublang.rules.model.geometry import parse_cell

TEXT = scenario('title "Lagoon"')


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("studio") / "demo.sonar"
    path.write_text(TEXT)
    return path


@pytest.fixture(scope="module")
def studio(path):
    with serving(path) as server:
        yield server


@pytest.fixture(scope="module")
def client(studio):
    with httpx.Client(base_url=studio.address, trust_env=False, timeout=120) as session:
        yield session


def ask(client, name, **fields):
    response = client.post(f"api/{name}", content=json.dumps(fields))
    assert response.status_code == 200, response.text
    return response.json()


def index(cell, width=10):
    x, y = parse_cell(cell)
    return y * width + x


def test_it_listens_on_loopback_only(studio):
    assert studio.listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "target", ["/", "/main.js", "/api/disk", "/wrong/", "/wrong/api/disk", "/é/"]
)
def test_nothing_is_served_without_the_token(client, target):
    address = client.base_url.copy_with(path=target)
    assert [client.request(verb, address).status_code for verb in ("GET", "POST")] == [403, 403]


def test_each_run_has_a_token_of_its_own(studio, path):
    with serving(path) as other:
        assert urlsplit(other.address).path != urlsplit(studio.address).path


@pytest.mark.parametrize(
    "header",
    [
        {"host": "example.test"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(client, path, header):
    fields = {"text": "changed", "revision": ask(client, "disk")["revision"]}
    assert client.post("api/save", json=fields, headers=header).status_code == 403
    assert path.read_text() == TEXT


def test_its_own_origin_is_served_under_both_names(client):
    for host in (f"{name}:{client.base_url.port}" for name in ("127.0.0.1", "localhost")):
        headers = {"host": host, "origin": f"http://{host}"}
        assert client.post("api/start", json={}, headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("header", "status"),
    [(("content-length", REQUEST_BYTES + 1), 413), (("transfer-encoding", "chunked"), 411)],
)
def test_a_request_that_may_be_too_large_is_refused_before_it_is_read(client, header, status):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=10)
    connection.putrequest("POST", f"{client.base_url.path}api/examine")
    connection.putheader(*header)
    connection.endheaders()
    assert connection.getresponse().status == status
    connection.close()


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(client):
    policy = client.get("").headers["content-security-policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules.pop("require-trusted-types-for") == "'script'"
    assert rules["default-src"] == rules["frame-ancestors"] == "'none'"
    assert rules.pop("img-src") == "'self' blob:"  # A picture to trace, from the user's own disk.
    assert set(rules.values()) == {"'none'", "'self'"}


def test_only_the_pages_own_files_are_served(client):
    assert client.get("main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("%2e%2e/server.py").status_code == 404


def test_saving_writes_the_given_file_whatever_the_request_names(client, path):
    revision = ask(client, "disk")["revision"]
    ask(client, "save", text=TEXT, revision=revision, path=str(path.with_name("other.sonar")))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b'{"text": 1}', b"[" * 100_000], ids=len
)
def test_a_malformed_request_gets_a_reason(client, body):
    response = client.post("api/examine", content=body)
    assert (response.status_code, response.json()["reason"]) == (400, "malformed")


EDITS = [
    {"kind": "paint", "brush": "island", "cells": [[0, 0]], "mode": "real-time"},
    {"kind": "paint", "brush": "mark", "marker": "hole", "cells": [[1, 1], [63, 63]]},
    {"kind": "resize", "size": [7, 7], "sector": [5, 5], "mode": "turn-by-turn"},
    {"kind": "islands", "size": [15, 15], "cells": [[2, 2]], "mode": "real-time"},
    {"kind": "add-map", "mode": "real-time"},
    {"kind": "set", "block": "scenario", "name": "", "parameter": "title", "words": ["T"]},
    {"kind": "set", "block": "system", "name": "mine", "parameter": "gauge", "words": ["2"]},
    {"kind": "set", "block": "surfacing", "name": "", "parameter": "damage", "words": None},
    {"kind": "create", "title": "Reef"},
]


@given(
    st.sampled_from(sorted(SCENARIOS.glob("*.sonar"))),
    st.floats(0, 1),
    st.sampled_from([0, 1, 2, 30, 10_000]),
    st.sampled_from(
        ["", "{", "}", '"', '"""', "\n}\n", "\nmarker {}\n", "\nmap {", "\ud83c", "\0"]
    ),
    st.sampled_from(EDITS),
)
def test_a_half_typed_source_is_shown_and_edited_or_declined(client, file, share, cut, typed, edit):
    text = file.read_text(encoding="utf-8")
    at = int(share * len(text))
    text = text[:at] + typed + text[at + cut :]
    assert ask(client, "examine", text=text, forms="both")["text"] == text
    response = client.post("api/examine", content=json.dumps({"text": text, "edit": edit}))
    assert response.status_code in (200, 409), text
    if response.is_success:
        assert re.findall("//.*", response.json()["text"]) == re.findall("//.*", text)


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        ("size 10x10\nisland B1 A2", ["A1"]),
        ("size 10x10\nisland C3\nmark hole C3", ["C3"]),
        ("grid {\n" + ".........?\n" + "..........\n" * 9 + "}", ["J1"]),
        ("grid {\n" + "..o.......\n" + "..........\n" * 9 + "}", ["C1"]),
        ("size 10x10\nmark hole C3..C4", ["C3", "C4"]),
        ("grid {\n" + "..........\n" * 9 + "...\n}", [f"{x}10" for x in "ABCDEFGHIJ"]),
    ],
)
def test_a_finding_about_a_cell_is_on_that_cell(client, lines, cells):
    findings = ask(client, "examine", text=scenario(f"map {{\n{lines}\n}}"))["view"]["findings"]
    marked = {cell for found in findings for cell in found["cells"]["real-time"]}
    assert marked == set(map(index, cells))


def test_a_chain_is_followed_through_both_kinds_of_mine(client):
    mines = [
        {"team": "yellow", "id": "kaos", "cells": [parse_cell("E5")]},
        {"team": "yellow", "id": "mine", "cells": [parse_cell("B5")]},
    ]
    shot = {"team": "yellow", "id": "kraken", "boat": [9, 9], "target": parse_cell("E5")}
    text = scenario("map {\nsize 10x10\nisland E3\n}")
    blast = ask(client, "attempt", text=text, mode="real-time", mines=mines, **shot)["blast"]
    assert [(each["id"], each["cause"]) for each in blast["chain"]] == [
        ("kraken", None),
        ("kaos", 0),
        ("mine", 1),
    ]
    # Kraken 1 and wave 1; wave 1 and mine 2; wave 1 and splash 1; splash; wave; behind the island.
    damage = dict(blast["damage"])
    assert [damage.get(index(cell)) for cell in ("E5", "B5", "C5", "C6", "E4", "E2")] == [
        2,
        3,
        2,
        1,
        1,
        None,
    ]


def test_downloads_are_made_from_the_unsaved_text(client):
    text = scenario('title "Unsaved"', 'title fr "Inédit"')

    def download(kind, text=text):
        fields = {"text": text, "kind": kind, "mode": "turn-by-turn", "language": "fr"}
        return client.post("api/download", json=fields)

    assert download("json").json() == compiled(text)
    assert "Inédit" in download("svg").text
    assert download("png").content.startswith(b"\x89PNG")
    assert "Inédit" in PdfReader(io.BytesIO(download("pdf").content)).pages[0].extract_text()
    assert download("json", text + "hul 1").json()["reason"] == "has-errors"


def test_slow_work_is_not_done_in_the_servers_process(client, monkeypatch):
    monkeypatch.setattr("sublang.apps.studio.handlers.stealth_map", None)
    monkeypatch.setattr("sublang.apps.studio.handlers.quick_board", None)
    # On a strip of 12 cells, each route of ten moves fits in exactly two places.
    strip = scenario("map {\nsize 12x1\nsector-size 12x1\n}")
    assert ask(client, "stealth", text=strip, mode="real-time")["stealth"] == 2
    assert ask(client, "generate", size=[10, 10], preset="easy", seed=1)["cells"]


def test_a_packs_demand_for_stealth_does_not_hold_up_findings(tmp_path, monkeypatch):
    (tmp_path / "pack.sonar").write_text("pack seas\nrequire stealth 1 2\nrequire languages fr\n")
    monkeypatch.setattr("sublang.rules.stealth.measure.stealth_map", None)
    shown = view(OpenFile(str(tmp_path / "demo.sonar")), TEXT)
    assert [found["check"] for found in shown["findings"]] == ["missing-required-language"]


def test_the_command_starts_a_file_and_ends_quietly_in_the_middle_of_a_job(tmp_path):
    """It also runs the command that docs/studio.md shows."""
    command = [*SUBLANG, "studio", "lagoon.sonar", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process, ThreadPoolExecutor() as pool:
        try:
            address = process.stdout.readline().strip()
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as session:
                order = {"size": [64, 64], "preset": "easy", "seed": 1}
                job = pool.submit(session.post, "api/generate", json=order)
                text = ask(session, "disk")["text"]
                assert ask(session, "examine", text=text)["view"]["findings"] == []
                assert not job.done()
                process.send_signal(signal.SIGINT)
                _, said = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 0
    assert said.splitlines()[0] == "Wrote lagoon.sonar."
    assert len(said.splitlines()) == 2, said
    assert sublang.compile_file(str(tmp_path / "lagoon.sonar"))["id"] == "lagoon"


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        (".", 2, "name one scenario"),
        ("pack.sonar", 2, "a pack's own file"),
        ("map.json", 2, "edits .sonar files"),
        ("binary.sonar", 1, "not a plain text file"),
    ],
)
def test_what_cannot_be_edited_is_refused(cli, tmp_path, name, status, words):
    (tmp_path / "binary.sonar").write_bytes(b"\0\1\2\3\4\5\6")
    result = cli("studio", name, "--no-browser")
    assert (result.exit_code, words in result.stderr) == (status, True)


def test_a_port_in_use_is_named_and_no_file_is_started(cli, tmp_path, client):
    result = cli("studio", "new.sonar", "--port", client.base_url.port, "--no-browser")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert f"cannot listen on port {client.base_url.port}" in result.stderr
