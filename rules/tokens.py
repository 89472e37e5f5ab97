"""What the GM holds against a character, and for how long (H15)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Token:
    kind: str
    size: int
    source: str  # the name of the disadvantage that earned it
    reason: str = ""  # the GM's, once it is played

    @property
    def label(self) -> str:
        return f"−{self.size}" if self.size else self.kind.capitalize()


def last_session(earned_in: int) -> int:
    return earned_in + 1


def earliest_alive(session: int, *, in_session: bool) -> int:
    """Tokens earned before this session's number have expired."""
    return session - 1 if in_session else session
