"""Natural and augmented ratings, Reaction (S4) and the racial maxima (S7)."""

from dataclasses import dataclass

from rules.sr2.sheet import ATTRIBUTES, Sheet
from rules.sr2.variant import Variant


@dataclass(frozen=True)
class Attribute:
    key: str
    label: str
    natural: int
    augmented: int
    maximum: int | None = None  # Reaction has none


def natural(sheet: Sheet, attribute: str) -> int:
    rating: int = getattr(sheet, attribute)
    return rating


def augmented(sheet: Sheet, attribute: str) -> int:
    bonus: int = getattr(sheet, f"{attribute}_bonus")
    return max(0, natural(sheet, attribute) + bonus)


def racial_maximum(sheet: Sheet, attribute: str, variant: Variant) -> int:
    maximum: int = getattr(variant.metatype(sheet.metatype), attribute)
    return maximum


def natural_reaction(sheet: Sheet) -> int:
    return (sheet.quickness + sheet.intelligence) // 2


def reaction(sheet: Sheet) -> int:
    if sheet.reaction_override is not None:
        return sheet.reaction_override
    base = (augmented(sheet, "quickness") + augmented(sheet, "intelligence")) // 2
    return max(0, base + sheet.reaction_bonus)


def attributes(sheet: Sheet, variant: Variant) -> list[Attribute]:
    """The six attributes and then Reaction, as a sheet lists them."""
    six = [
        Attribute(
            key,
            key.capitalize(),
            natural(sheet, key),
            augmented(sheet, key),
            racial_maximum(sheet, key, variant),
        )
        for key in ATTRIBUTES
    ]
    return [*six, Attribute("reaction", "Reaction", natural_reaction(sheet), reaction(sheet))]
