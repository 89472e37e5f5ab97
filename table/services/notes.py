"""Two people may write the same note at once, and neither should lose a word."""

from campaigns.forms.base import fingerprint
from rules.errors import Refusal


class Stale(Refusal):
    """`text` is what somebody else saved meanwhile."""

    def __init__(self, text: str) -> None:
        super().__init__(
            "Somebody else changed these notes while you were writing, so yours are not saved "
            "yet. Copy in what you want to keep of theirs, then save again."
        )
        self.text = text


def check_unchanged(stored: str, *, seen: str, typed: str) -> None:
    if stored != typed and fingerprint(stored) != seen:
        raise Stale(stored)
