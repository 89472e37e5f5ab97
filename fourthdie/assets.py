"""Static files: fingerprinted and compressed into the data folder whenever they have changed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# What django-htmx and the admin ship for uses that Fourth Die does not have.
UNUSED = ["htmax-*", "*-4.js", "*-4.min.js", "i18n"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        """A command can draw a page before the server has ever collected the files."""
        return str(super().stored_name(name)) if self.hashed_files else name

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        """Only what pages load: compressing the admin too would add seconds to a first start."""
        fingerprinted = paths & set(self.hashed_files.values())
        yield from super().compress_files({p for p in fingerprinted if not p.startswith("admin/")})


def collect() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    sources = _fingerprint_of_sources()
    if not stamp.exists() or stamp.read_text() != sources:
        stamp.unlink(missing_ok=True)
        call_command(
            "collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0
        )
        stamp.write_text(sources)


def _fingerprint_of_sources() -> str:
    files = []
    for finder in finders.get_finders():
        for name, storage in finder.list(UNUSED):
            status = Path(storage.path(name)).stat()
            files.append((name, status.st_size, status.st_mtime_ns))
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()
