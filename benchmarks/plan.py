"""How much a run does, and what it knows of the campaigns that it plays."""

from dataclasses import dataclass, field

SYSTEMS = ("gurps", "sr2")
SHORT_HISTORY = 1_000
MIDDLE_HISTORY = 10_000
TABLES_AT_ONCE = 50


class Failure(Exception):
    """The benchmark cannot go on, or what it measured would not mean what it says."""


@dataclass(frozen=True)
class Effort:
    long_history: int
    rolls: int  # samples for each game, as are the next two
    screens: int
    pages: int
    streams: int


QUICK = Effort(long_history=20_000, rolls=150, screens=100, pages=60, streams=2_000)
FULL = Effort(long_history=100_000, rolls=600, screens=400, pages=200, streams=4_000)


@dataclass(frozen=True)
class Seat:
    cookies: dict[str, str]
    roll_form: str = ""
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Table:
    system: str
    slug: str
    home: str
    history: str
    stream: str
    gm: Seat
    players: list[Seat]
