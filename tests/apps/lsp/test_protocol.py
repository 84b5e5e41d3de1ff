"""Positions in each encoding, and the start and end of the server."""

import json
import subprocess
import sys
import time

import pytest_lsp
from apps.lsp.lsp_editor import CONFIG, Editor, capabilities
from lsprotocol import types
from pytest_lsp import LanguageClient
from support import SUBLANG, scenario

# str.splitlines ends a line at each of these, and no editor does.
NO_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"


@pytest_lsp.fixture(config=CONFIG, params=["utf-8", "utf-16", "utf-32"])
async def fresh(request, lsp_client: LanguageClient):
    wishes = capabilities(request.param, "neovim")
    answer = await lsp_client.initialize_session(types.InitializeParams(wishes))
    assert answer.capabilities.position_encoding == request.param
    yield
    await lsp_client.shutdown_session()


async def test_positions_past_accents_emoji_and_any_line_end(fresh, demo):
    editor = Editor(fresh, fresh.capabilities.general.position_encodings[0])
    for mark, end in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\ufeff", "\r\n")]:

        def source(line, mark=mark, end=end):
            return mark + scenario(f"// a{NO_LINE_ENDS}b", line).replace("\n", end)

        text = source('rules "é😀e\u0301€.sonar" clasic')
        found = await editor.findings(demo, text)
        assert [editor.covered(text, each.range) for each in found] == [
            '"é😀e\u0301€.sonar"',
            "clasic",
        ]
        [fix] = await editor.fixes(demo, text.replace("clasic", "cla‸sic"))
        mended = editor.applied(text, fix.edit.changes[demo.as_uri()])
        assert mended == text.replace("clasic", "classic")

        offered = await editor.completions(demo, text.replace("clasic", "cla‸"))
        typed = text.replace("clasic", "cla")
        assert editor.applied(typed, [offered["classic"].text_edit]) == mended

        shown = await editor.hover(demo, mended.replace("classic", "‸classic"))
        assert editor.covered(mended, shown.range) == "classic"
        assert "The base game" in shown.contents.value

        text = f"{mark}scenario dé{end}map {{ size 5x5 }}"
        [found] = await editor.findings(demo, text)
        assert editor.covered(text, found.range) == "dé"


def exchange(*messages):
    """The server's exit status and answers, from bare JSON-RPC."""
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    data = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    done = subprocess.run([*SUBLANG, "lsp"], input=data, capture_output=True, timeout=60)
    assert done.stderr == b""
    frames = done.stdout.split(b"Content-Length: ")[1:]
    answers = [json.loads(frame.partition(b"\r\n\r\n")[2]) for frame in frames]
    return done.returncode, {each["id"]: each["result"] for each in answers if "id" in each}


def test_an_editor_with_no_capabilities_gets_plain_text_and_a_clean_exit():
    document = {"uri": "untitled:1", "languageId": "x", "version": 1, "text": scenario("hull 2")}

    def hover(number, uri, line, character):
        position = {"line": line, "character": character}
        params = {"textDocument": {"uri": uri}, "position": position}
        return {"id": number, "method": "textDocument/hover", "params": params}

    status, answers = exchange(
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        hover(1, "untitled:1", 2, 999),
        hover(2, "untitled:1", 999, 0),
        hover(3, "untitled:never-opened", 0, 0),
        {"id": 4, "method": "shutdown"},
        {"method": "exit"},
    )
    assert status == 0
    assert answers[0]["capabilities"]["positionEncoding"] == "utf-16"
    assert answers[1]["contents"]["kind"] == "plaintext"
    assert answers[1]["contents"]["value"].startswith("hull N\n\n")
    assert answers[2] is answers[3] is None


def test_the_server_ends_when_its_editor_is_gone():
    assert exchange() == (1, {})


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "sublang.apps.lsp.server", raising=False)
    monkeypatch.setitem(sys.modules, "lsprotocol", None)
    result = cli("lsp")
    assert result.exit_code == 2
    assert "'editor' extra" in result.output
    assert "pygls" in result.output


def test_the_server_can_be_terminated_while_it_waits_for_input():
    body = b'{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"capabilities": {}}}'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*SUBLANG, "lsp"], **pipes) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        assert server.stdout.readline().startswith(b"Content-Length")
        time.sleep(0.2)
        server.terminate()
        assert server.wait(timeout=10) != 0
