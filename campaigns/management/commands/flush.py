from typing import Any

from django.core.management.commands import flush
from django.db import connections

from campaigns import triggers


class Command(flush.Command):
    """Django's flush, with the append-only triggers out of its way."""

    def handle(self, **options: Any) -> None:
        with triggers.lifted(connections[options["database"]]):
            super().handle(**options)
