import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from sublang.apps.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Whoever runs the tests may speak another language, and some of them use a terminal.
os.environ.pop("SUBLANG_LANGUAGE", None)
os.environ["LANGUAGE"] = "en"


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    on_terminate = signal.getsignal(signal.SIGTERM)

    def invoke(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    yield invoke
    signal.signal(signal.SIGTERM, on_terminate)
