"""What was read waits in the preview's own page, so nothing is stored before it is confirmed."""

import zlib
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self
from uuid import UUID, uuid4

import msgspec
from django.conf import settings
from django.core import signing
from django.http import HttpRequest

from campaigns.models import Membership
from characters.importers import Reading
from rules.errors import Refusal

LIFETIME = timedelta(days=1)


@dataclass
class Batch:
    """All that one upload or paste gave."""

    readings: list[Reading] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)  # each names a file and its fault
    text: str = ""  # as pasted, for changing it and reading it again
    # Serves as the request's id, so that one preview is confirmed once however it is sent.
    id: UUID = field(default_factory=uuid4)

    def sealed(self, request: HttpRequest, seat: Membership) -> str:
        readings = [each.to_json() for each in self.readings]
        content = [readings, self.rejected, self.text, self.id.hex]
        return signing.dumps(content, salt=_salt(request, seat), compress=True)

    @classmethod
    def opened(cls, request: HttpRequest, seat: Membership) -> Self:
        try:
            readings, rejected, text, id_ = signing.loads(
                request.POST["batch"], salt=_salt(request, seat), max_age=LIFETIME
            )
        except signing.BadSignature:
            raise Refusal(
                "That preview is over a day old, damaged or somebody else's, so nothing was "
                "imported. Choose the file or paste the text again."
            ) from None
        return cls([Reading.from_json(each) for each in readings], rejected, text, UUID(id_))


def room() -> int:
    """The bytes that a batch may take of a form's body. The rest is for the other fields."""
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) * 3 // 4


def sealed_size(reading: Reading) -> int:
    return len(zlib.compress(msgspec.json.encode(reading.to_json()))) * 4 // 3


def _salt(request: HttpRequest, seat: Membership) -> str:
    """The address names the campaign, and the character if one is being updated."""
    return f"characters.import:{seat.pk}:{request.path}"
