"""A worker process must import its handler, which it cannot do from a test's own module."""

import threading
from pathlib import Path


def endless(file, _):
    Path(file.path).touch()
    threading.Event().wait()
