"""What a rating point costs in Good Karma (K9, K10, K12), with the arithmetic."""

from fractions import Fraction
from math import ceil

from rules.sr2.sheet import SkillKind
from rules.sr2.variant import DEFAULT, Variant


def attribute_price(new_rating: int, racial_max: int) -> int:
    _check(new_rating)
    return new_rating * 2 if new_rating > racial_max else new_rating


def beyond_limit(new_rating: int, racial_max: int) -> bool:
    return new_rating > racial_max * Fraction(3, 2)


def skill_price(kind: str, new_rating: int, variant: Variant = DEFAULT) -> int:
    _check(new_rating)
    if _is_first_point(kind, new_rating):
        return 1
    return ceil(new_rating * multiplier(kind, variant))


def skill_working(kind: str, new_rating: int, variant: Variant) -> str:
    if _is_first_point(kind, new_rating):
        return "1: a first point costs 1"
    factor, price = multiplier(kind, variant), skill_price(kind, new_rating, variant)
    exact = new_rating * factor
    rounded = "" if exact == price else f", paid as {price}"
    return f"{new_rating} × {float(factor):g} = {float(exact):g}{rounded}"


def multiplier(kind: str, variant: Variant) -> Fraction:
    # Read as it was typed: in binary, 50 × 1.1 is a hair over 55 and would be paid as 56.
    return Fraction(str(getattr(variant, f"{SkillKind(kind)}_multiplier")))


def _is_first_point(kind: str, new_rating: int) -> bool:
    return new_rating == 1 and kind in (SkillKind.GENERAL, SkillKind.LANGUAGE)


def _check(new_rating: int) -> None:
    if new_rating < 1:
        raise ValueError("A new rating is at least 1.")
