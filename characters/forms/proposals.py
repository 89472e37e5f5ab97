"""The GM's answer to what waits. Each form carries a mark of what the GM was shown."""

from django import forms

from campaigns import limits
from campaigns.forms.base import Form, LineField


class AnswerForm(Form):
    answer = forms.ChoiceField(
        choices=[("approve", "Approve"), ("decline", "Decline")], widget=forms.HiddenInput
    )
    reason = LineField(
        label="If you decline, why? (optional)", max_length=limits.REASON, required=False
    )


class PurchaseAnswerForm(AnswerForm):
    terms = forms.CharField(required=False)


class UpdateAnswerForm(AnswerForm):
    revision = forms.IntegerField(label="This form", widget=forms.HiddenInput)
