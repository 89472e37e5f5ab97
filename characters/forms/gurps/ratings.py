"""The single values of a GURPS sheet."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.base import DecimalNumberField, WholeNumberField
from characters.forms.gurps.fields import attribute_field, one_of
from characters.forms.parts import Group, PartForm, Values
from rules.gurps import checks
from rules.gurps.points import ATTRIBUTE_COSTS
from rules.gurps.sheet import ATTRIBUTES, ENCUMBRANCE, LUCK, PRIMARY, Sheet, with_values

_SECONDARY = {key: ATTRIBUTE_COSTS[key].field for key in ATTRIBUTES if key not in PRIMARY}


class AttributesForm(PartForm):
    title = "Attributes"
    layout = (
        Group("st dx iq ht"),
        Group(
            " ".join(_SECONDARY),
            help="These six follow ST, DX, IQ and HT unless you type a number.",
        ),
    )

    st, dx, iq, ht = map(attribute_field, PRIMARY)
    will = attribute_field("will", required=False)
    per = attribute_field("per", required=False)
    hp = attribute_field("hp", required=False)
    fp = attribute_field("fp", required=False)
    basic_speed = DecimalNumberField(
        label=ATTRIBUTES["basic_speed"], least=0, most=checks.HIGHEST_ATTRIBUTE, required=False
    )
    basic_move = attribute_field("basic_move", required=False)

    def prepare(self) -> None:
        for key in _SECONDARY:
            self.fields[key].widget.attrs["placeholder"] = f"{getattr(self.sheet, key):g}"

    def read(self, sheet: Sheet) -> dict[str, Any]:
        following = [key for key, bonus in _SECONDARY.items() if not getattr(sheet, bonus)]
        return {**sheet.values, **dict.fromkeys(following)}

    def write(self, sheet: Sheet, values: Values) -> Sheet:
        no_bonuses: Values = dict.fromkeys(_SECONDARY.values(), 0)
        return with_values(replace(sheet, **no_bonuses), values)


class DefencesForm(PartForm):
    title = "Dodge and encumbrance"

    encumbrance = one_of(enumerate(ENCUMBRANCE), int)
    dodge_bonus = WholeNumberField(
        least=-checks.HIGHEST_LEVEL,
        most=checks.HIGHEST_LEVEL,
        help_text="From advantages, such as +1.",
    )


class LuckForm(PartForm):
    title = "Luck"

    luck = one_of(enumerate(LUCK), int, label="Level", widget=forms.RadioSelect)
