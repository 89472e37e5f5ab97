"""Ports, waiting, and the programs that some tests need."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def missing(what, how):
    """Skip on a user's machine. In CI nothing may be skipped, so fail."""
    message = f"{what} was not found. {how}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def program(*names, also_in=()):
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.03)
    return result
