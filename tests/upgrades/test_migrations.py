"""migrations.sha256 lists every migration that a release has carried, as `sha256sum` writes it."""

import hashlib
from pathlib import Path

import pytest

from tests.support.machine import CHECKOUT

LINES = Path(__file__).with_name("migrations.sha256").read_text().splitlines()
RELEASED = {path: digest for digest, path in map(str.split, LINES)}


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_migration_is_never_edited(path):
    source = (CHECKOUT / path).read_bytes().replace(b"\r\n", b"\n")
    assert hashlib.sha256(source).hexdigest() == RELEASED[path]
