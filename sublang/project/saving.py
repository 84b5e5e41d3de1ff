"""Writing files so that a full disk or Ctrl-C leaves each one either old or new."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def write_atomically(path: str, data: bytes) -> None:
    """Keeps the file's permissions, and writes through a symbolic link. Raises OSError."""
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:
            device.write(data)
        return
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".sublang-{os.urandom(6).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


@contextmanager
def staging_folder(destination: str) -> Iterator[str]:
    """A scratch folder on the destination's disk, from which files can be renamed into place."""
    existing = os.path.realpath(destination)
    while not os.path.exists(existing):
        existing = os.path.dirname(existing)
    try:
        folder = tempfile.mkdtemp(".tmp", ".sublang-", existing)
    except OSError as error:
        raise OSError(error.errno, error.strerror, destination) from None
    try:
        yield folder
    finally:
        with uninterrupted():
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C and a request to terminate back until a short run of renames is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pending: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _: pending.append(caught))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if pending:
            signal.raise_signal(pending[0])
