"""Dice as GURPS writes them: 2d+1, 1d-2 cr, 6d×3 (2) burn."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import MAX_DICE
from rules.errors import Refusal
from rules.parsing import signed, tidy

_LONGEST = 80
_EXPRESSION = re.compile(
    r"""
    (?P<count>[0-9]{0,4}) \s* d 6?
    (?P<adds> (?: \s* [+-] \s* [0-9]{1,4} )* )
    (?: \s* [x×*] \s* (?P<multiplier>[1-9][0-9]{0,3}) )?
    \s*
    (?P<type>
        (?: \( [0-9.,∞]+ \) \s* )?       # an armour divisor
        (?: \[ [^\]]+ \] \s* )?          # fragments
        (?:
            (?: (?P<crushing> cr|crush|crushing )
              | cut|cutting | imp|impaling | pi|piercing | burn|burning | cor|corrosion
              | fat|fatigue | tox|toxic | tbb | aff | ex | spec|special
            ) \b .*
        )?
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Expression:
    count: int
    adds: int = 0
    multiplier: int = 1
    type: str = ""  # "cut", "(2) pi+"
    crushing: bool = False

    def __str__(self) -> str:
        adds = signed(self.adds) if self.adds else ""
        multiplier = f"×{self.multiplier}" if self.multiplier > 1 else ""
        return f"{self.count}d{adds}{multiplier} {self.type}".strip()

    def result(self, total: int, modifier: int = 0) -> int:
        return (total + self.adds) * self.multiplier + modifier

    def damage(self, total: int, modifier: int = 0) -> int:
        """G7."""
        return max(self.result(total, modifier), 0 if self.crushing else 1)


@lru_cache(maxsize=1024)
def read_expression(text: str) -> Expression:
    text = " ".join(tidy(text).split())
    match = _EXPRESSION.fullmatch(text) if len(text) <= _LONGEST else None
    if not match:
        raise Refusal("Type six-sided dice, such as 3d, 2d+1 cut or 6d×3.", field="expression")
    count = int(match["count"] or 1)
    if not 1 <= count <= MAX_DICE:
        raise Refusal(
            f"Throw from 1 to {MAX_DICE} dice. For more, multiply: 6d×20.", field="expression"
        )
    return Expression(
        count=count,
        adds=sum(map(int, re.findall(r"[+-][0-9]+", match["adds"].replace(" ", "")))),
        multiplier=int(match["multiplier"] or 1),
        type=match["type"],
        crushing=bool(match["crushing"]),
    )


def rollable(text: str) -> Expression | None:
    """A weapon's damage, unless it is prose."""
    try:
        return read_expression(text)
    except Refusal:
        return None
