"""What is asked for, and what is kept of a roll. These names are a lasting format."""

from dataclasses import dataclass
from enum import StrEnum

from rules.rolling import BaseOrder, Die, Heading


class Kind(StrEnum):
    TEST = "test"
    INITIATIVE = "initiative"
    DICE = "dice"  # added up, for a table


@dataclass(frozen=True, kw_only=True)
class Order(BaseOrder):
    """Modifiers move the target of a test, and the total of any other roll."""

    target: int = 4
    dice: int = 0  # the rating, on a typed line
    label: str = ""  # what a typed line is for
    pool: str = ""  # the dice pool that `pool_dice` come from
    pool_dice: int = 0
    bought: int = 0  # dice bought with Karma (K5)


@dataclass(frozen=True)
class State:
    kind: str  # a Kind
    heading: Heading
    dice: tuple[Die, ...]  # as they now lie; the card keeps the earlier throws

    # A test.
    target: int = 0
    rerolls: int = 0
    bought_successes: int = 0
    oops: bool = False
    oops_avoided: bool = False

    # Initiative and plain dice.
    total: int = 0
    adjusted_reaction: int = 0
    natural_reaction: int = 0

    @property
    def hits(self) -> int:
        """The successes that the dice gave."""
        return sum(die.counts for die in self.dice)

    @property
    def misses(self) -> int:
        return len(self.dice) - self.hits

    @property
    def successes(self) -> int:
        return self.hits + self.bought_successes
