from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns import limits
from campaigns.forms.base import Form, LineField, WholeNumberField
from rules.condition import Track

SUGGESTED_CONDITIONS = (
    "Prone",
    "Stunned",
    "Grappled",
    "In cover",
    "Aiming",
    "Blinded",
    "Bleeding",
    "Poisoned",
    "Unconscious",
)


class WoundForm(Form):
    amount = WholeNumberField(label="Another amount", least=-limits.AMOUNT, most=limits.AMOUNT)
    way = forms.ChoiceField(
        choices=[("hurt", "Hurt"), ("heal", "Heal")], required=False, widget=forms.HiddenInput
    )

    def __init__(self, data: Any, *, tracks: Sequence[Track]) -> None:
        super().__init__(data)
        choices = [(track.key, track.label) for track in tracks]
        self.fields["track"] = forms.ChoiceField(label="To", choices=choices)
        # Only the buttons send a negative amount: by hand, Hurt or Heal gives the direction.
        self.fields["amount"].widget.attrs |= {"data-least": 1, "inputmode": "numeric"}

    @property
    def harm(self) -> int:
        amount: int = self.cleaned_data["amount"]
        match self.cleaned_data["way"]:
            case "hurt":
                return abs(amount)
            case "heal":
                return -abs(amount)
            case _:
                return amount


class ConditionForm(Form):
    name = LineField(label="Another condition")
    remove = forms.BooleanField(required=False)
