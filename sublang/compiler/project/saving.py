"""Writing files so that a full disk or Ctrl-C leaves each one either old or new."""

import errno
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from sublang.base.text.messages import say


def write_atomically(path: str, data: bytes | Iterable[bytes]) -> None:
    """Writes a file whole or not at all. Raises OSError."""
    pieces = [data] if isinstance(data, bytes) else data
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:
            device.writelines(pieces)
        return
    target = _target_of(path)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".sublang-{os.urandom(6).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(draft, "xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def require_writable(path: str) -> None:
    """Raises the OSError that `write_atomically` is sure to meet, and changes nothing."""
    with suppress(FileNotFoundError):
        os.stat(path)  # Refuses a name that is too long, or one below a file.
    if os.path.isdir(path) or not os.path.basename(path):
        raise IsADirectoryError(errno.EISDIR, say("a folder has this name"), path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    if os.path.isfile(path) or not os.path.exists(path):
        with staging_folder(os.path.dirname(_target_of(path)), named=path):
            pass


def _target_of(path: str) -> str:
    target = os.path.realpath(path)
    # A stranger's link must not turn a result against some other file. /dev/stdout has no suffix.
    if os.path.islink(path) and _suffix(path) not in ("", _suffix(target)):
        raise OSError(errno.EPERM, say("it is a link to another kind of file"), path)
    return target


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def put_in_place(draft: str, target: str) -> None:
    """Gives `target` the draft's bytes, and keeps its permissions, its owner and its links."""
    if not os.path.isfile(target) or _can_stand_in(draft, target):
        os.replace(draft, target)
        return
    with open(draft, "rb") as file:
        data = file.read()
    with uninterrupted(), open(target, "r+b") as file:
        # It grows first, so that a full disk is met before any old byte is touched.
        old_size = os.path.getsize(target)
        try:
            with open(target, "ab") as end:
                end.write(data[old_size:])
        except OSError:
            file.truncate(old_size)
            raise
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _can_stand_in(draft: str, target: str) -> bool:
    """Gives the draft the target's owner and permissions, and tells whether a rename will do."""
    old, new = os.stat(target), os.stat(draft)
    if old.st_nlink > 1 or os.path.islink(target):
        return False
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(target, draft)
        os.utime(draft)
    except OSError:
        return False
    return True


@contextmanager
def staging_folder(destination: str, named: str | None = None) -> Iterator[str]:
    """A scratch folder on the destination's disk, from which files can be renamed into place.

    An error is about the destination, or about the path that is `named`.
    """
    existing = os.path.realpath(destination)
    while not os.path.exists(existing):
        existing = os.path.dirname(existing)
    try:
        folder = tempfile.mkdtemp(".tmp", ".sublang-", existing)
    except OSError as error:
        raise OSError(error.errno, error.strerror, named or destination) from None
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
