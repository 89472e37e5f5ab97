"""The words that every game uses for buying improvements."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.ledger import Posting

SheetT = TypeVar("SheetT")


@dataclass(frozen=True)
class Wish:
    """What somebody wants to buy. It is priced again whenever it is looked at."""

    kind: str
    key: str = ""  # the attribute or sheet line, or the parent of a new one
    name: str = ""  # of something new
    price: int | None = None  # typed, only where the rules have no price of their own
    base: str = ""  # what something new rests on
    difficulty: str = ""


@dataclass(frozen=True)
class Remedy:
    """An edit of the sheet by which a GM can lift a refusal."""

    label: str
    part: str


@dataclass(frozen=True)
class Quote:
    wish: Wish
    label: str  # "Pistols 3 → 4"
    group: str
    price: int
    working: str  # "Pistols 4 × 1.5 = 6"
    refusal: str = ""  # why it cannot be bought now
    consent: str = ""  # why the GM must agree, even in downtime
    warning: str = ""  # for the GM to read before agreeing
    remedy: Remedy | None = None


@dataclass(frozen=True)
class Question:
    """One input of a blank. `field` names the attribute of the Wish that it fills."""

    field: str
    label: str
    choices: tuple[tuple[str, str], ...] = ()
    example: str = ""


@dataclass(frozen=True)
class Blank:
    """A kind of purchase that has to be described before it has a price."""

    kind: str
    title: str
    hint: str
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class Change(Generic[SheetT]):
    """A new sheet and the postings that go with it, to be stored together."""

    label: str
    sheet: SheetT
    postings: tuple[Posting, ...] = ()
