"""Fields that hold what a Shadowrun sheet can hold."""

from typing import Any

from campaigns.forms.base import LineField, WholeNumberField
from rules.sr2.sheet import MAX_NAME, NUMBERS


def number_field(name: str, **options: Any) -> WholeNumberField:
    number = NUMBERS[name]
    options.setdefault("label", number.label)
    return WholeNumberField(least=number.least, most=number.most, **options)


def text_field(example: str = "", **options: Any) -> LineField:
    return LineField(max_length=MAX_NAME, example=example, **options)
