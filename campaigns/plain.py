from dataclasses import asdict
from typing import Any

import msgspec


def plain(value: Any) -> dict[str, Any]:
    """A dataclass exactly as a JSON column gives it back: lists for tuples, and every default."""
    return dict(msgspec.json.decode(msgspec.json.encode(asdict(value))))
