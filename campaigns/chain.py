"""How an event is written down and hashed. Stored campaigns depend on every byte of this."""

import hashlib
import json
from datetime import UTC, datetime

import msgspec

from campaigns.models import Event

BODY_VERSION = 1


def canonical(content: object) -> str:
    plain = msgspec.to_builtins(content)
    return json.dumps(plain, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def digest(event: Event, previous: str) -> str:
    """`previous` is the hash of the event before it in its own chain, or "" for the first."""
    parts = (
        previous,
        str(event.campaign_id),
        event.audience,
        str(event.sequence),
        str(event.seat_id),
        timestamp(event.at),
        event.body,
    )
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
