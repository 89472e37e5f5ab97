"""The lines of a sheet. Each has a key that outlives a renaming."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

NEVER_RESISTS = 1  # a self-control number that allows no roll
SELF_CONTROL_SCALE = {
    NEVER_RESISTS: Fraction(5, 2),
    6: Fraction(2),
    9: Fraction(3, 2),
    12: Fraction(1),
    15: Fraction(1, 2),
}


class Difficulty(StrEnum):
    EASY = "easy"
    AVERAGE = "average"
    HARD = "hard"
    VERY_HARD = "very_hard"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Kind(StrEnum):
    MENTAL = "mental"
    SOCIAL = "social"
    PHYSICAL = "physical"


class Origin(StrEnum):
    MUNDANE = "mundane"
    EXOTIC = "exotic"
    SUPERNATURAL = "supernatural"


class Permit(StrEnum):
    """The GM's standing word on drawing harmony dice from a disadvantage (H8)."""

    DEFAULT = "default"
    PERMITTED = "permitted"
    BARRED = "barred"


@dataclass(frozen=True, kw_only=True)
class Skill:
    key: str
    name: str
    level: int
    specialization: str = ""
    attribute: str = ""  # "dx", "per"; empty when not known
    difficulty: Difficulty | None = None
    points: int | None = None
    technique: bool = False
    parent: str = ""  # the key of the skill that a technique is built on

    @property
    def label(self) -> str:
        return f"{self.name} ({self.specialization})" if self.specialization else self.name


@dataclass(frozen=True, kw_only=True)
class Spell:
    key: str
    name: str
    level: int
    college: str = ""
    casting_cost: str = ""
    attribute: str = "iq"
    difficulty: Difficulty | None = None
    points: int | None = None

    @property
    def label(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """One way of using a weapon. A number given here wins over one worked out from the skill."""

    key: str
    name: str
    usage: str = ""  # "Swung"
    skill: str = ""  # the key of the skill that it is used with, or an attribute ("dx")
    level: int | None = None
    damage: str = ""  # "2d+1 cut", or prose that cannot be rolled
    parry: int | None = None
    block: int | None = None
    can_parry: bool = False  # with no number above, G8 works one out
    can_block: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.usage})" if self.usage else self.name

    @property
    def only_defends(self) -> bool:
        """It is a stated Parry or Block, and nothing else."""
        attacks = self.skill or self.damage or self.level is not None
        return not attacks and (self.parry is None) != (self.block is None)


@dataclass(frozen=True, kw_only=True)
class Advantage:
    key: str
    name: str
    points: int = 0


@dataclass(frozen=True, kw_only=True)
class Disadvantage:
    """A form may give the listed cost and set `scales`; an import gives the final points."""

    key: str
    name: str
    value: int  # zero or less; read it through `points`
    scales: bool = False
    self_control: int | None = None  # 6, 9, 12, 15 or NEVER_RESISTS
    kind: Kind = Kind.MENTAL
    origin: Origin = Origin.MUNDANE
    quirk: bool = False
    permit: Permit = Permit.DEFAULT
    perk_levels: int = 0
    harmonious: bool = False

    @property
    def points(self) -> int:
        return scaled(self.value, self.self_control) if self.scales else self.value


def scaled(listed: int, self_control: int | None) -> int:
    """G5. Fractions are dropped toward zero."""
    return int(listed * SELF_CONTROL_SCALE.get(self_control or 12, Fraction(1)))
