"""Somebody else's host of the line protocol, run as a child process."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

from sublang.base import limits
from sublang.base.text.messages import Message, joined, say
from sublang.base.text.phrases import cause_of, printable
from sublang.compiler.document.loading import json_number
from sublang.compiler.document.scenario import scenario_document
from sublang.rules.model.scenario import Json, Scenario

_GRACE = 2  # Seconds for a host to end by itself once its input has closed.
_SHOWN_LINES, _SHOWN_CHARACTERS = 10, 300


class HostFailure(Exception):
    """The host cannot be compared, since it does not speak the protocol."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class ForeignHost:
    """A running host, which must be closed. Windows has no timeout for a pipe, so threads wait."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: int) -> None:
        self._process, self._timeout, self._is_closed = process, timeout, False
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._complaints: deque[bytes] = deque(maxlen=_SHOWN_LINES)
        self._listener = Thread(target=self._keep_complaints, daemon=True)
        self._listener.start()
        Thread(target=self._exchange, daemon=True).start()

    def ask(self, request: Json | None, kind: str) -> Json:
        """The reply, which must be of this kind. With no request, the host's first line."""
        asked = json.dumps(request)
        self._requests.put(f"{asked}\n".encode() if request else b"")
        try:
            return self._reply(kind)
        except HostFailure as failure:
            self.close()
            due = say("It was to begin by writing a 'state'.")
            if request:
                due = say("It was to write a '{kind}' in reply to: {request}", request=asked)
            lines = [failure.message, due.fill(kind=kind), *self._last_words()]
            raise HostFailure(joined(lines, "\n")) from None

    def close(self) -> None:
        """Closes its input, and then ends it if need be."""
        if self._is_closed:
            return
        self._is_closed = True
        self._requests.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(OSError):  # With its children, since a script may start the real host.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._listener.join(_GRACE)

    def _reply(self, kind: str) -> Json:
        try:
            line = self._replies.get(timeout=self._timeout)
        except Empty:
            message = say(
                "the host wrote no whole line in {seconds:,} s; it must flush each line, "
                "or needs a longer --timeout"
            )
            raise HostFailure(message.fill(seconds=self._timeout)) from None
        if not line:
            self.close()
            code = str(self._process.returncode)
            raise HostFailure(say("the host has stopped, with exit code {code}", code=code))
        if len(line) > limits.REQUEST_BYTES:
            message = say("the host wrote a line of more than {limit:,} bytes")
            raise HostFailure(message.fill(limit=limits.REQUEST_BYTES))
        with suppress(ValueError, RecursionError):
            reply = json.loads(line.decode("utf-8-sig"), parse_float=json_number)
            if isinstance(reply, dict) and reply.get("kind") == kind:
                return reply
        raise HostFailure(say("the host wrote something else: {line}", line=_shown(line)))

    def _exchange(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        with stdout, suppress(OSError), stdin:
            for request in iter(self._requests.get, None):
                with suppress(OSError):  # A host that has stopped is known by its empty reply.
                    stdin.write(request)
                    stdin.flush()
                self._replies.put(stdout.readline(limits.REQUEST_BYTES + 1))

    def _keep_complaints(self) -> None:
        stderr = self._process.stderr
        assert stderr
        with stderr:
            for line in iter(lambda: stderr.readline(4096), b""):
                self._complaints.append(line)

    def _last_words(self) -> list[str]:
        lines = [f"  {_shown(line)}" for line in self._complaints.copy()]
        return [say("Its standard error ends with:"), *lines] if lines else []


@contextmanager
def started(command: str, scenario: Scenario, timeout: int) -> Iterator[ForeignHost]:
    """Runs the command on a file of the compiled scenario, and waits for its first line."""
    with TemporaryDirectory(prefix="sublang-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "scenario.json")
        path.write_bytes(json.dumps(scenario_document(scenario)).encode())
        with closing(ForeignHost(_start(command, str(path)), timeout)) as host:
            host.ask(None, "state")
            yield host


def _start(command: str, path: str) -> subprocess.Popen[bytes]:
    if not command.strip():
        raise HostFailure(say("the command of the host is empty"))
    try:
        pipe = subprocess.PIPE
        return subprocess.Popen(
            arguments(command, path), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        reason = cause_of(error) if isinstance(error, OSError) else say("a quote is not closed")
        message = say("cannot start the host {command}: {reason}", reason=reason)
        raise HostFailure(message.fill(command=excerpt(command))) from None


def arguments(command: str, path: str) -> str | list[str]:
    """What starts the host. On Windows each program splits its own command line."""
    if sys.platform == "win32":
        return f"{command} {subprocess.list2cmdline([path])}"
    return [*shlex.split(command), path]


def excerpt(text: str) -> str:
    """The start of a host's text, as one line that a terminal does not act on."""
    return printable(text[:_SHOWN_CHARACTERS]) + "..." * (len(text) > _SHOWN_CHARACTERS)


def _shown(line: bytes) -> str:
    return excerpt(line.decode(errors="replace").rstrip("\r\n"))
