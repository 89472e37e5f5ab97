"""Fields that read what people really type, and the look that all forms share."""

import hashlib
from fractions import Fraction
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting

from campaigns import limits
from rules import parsing
from rules.errors import Refusal


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # A dialog opens over a page that may have fields of the same names.
        kwargs.setdefault("auto_id", f"{type(self).__name__.lower()}-%s")
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)


class Stepper(forms.TextInput):
    """A number between − and + buttons, since a phone's number pad has no minus sign."""

    template_name = "forms/stepper.html"


class WholeNumberField(forms.IntegerField):
    widget = Stepper

    def __init__(self, *, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **kwargs)
        self.widget.attrs |= {"data-least": least, "data-most": most, "autocomplete": "off"}
        if least >= 0:
            self.widget.attrs["inputmode"] = "numeric"

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return parsing.whole_number(str(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class DecimalNumberField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, *, least: float, most: float, **kwargs: Any) -> None:
        super().__init__(validators=[MinValueValidator(least), MaxValueValidator(most)], **kwargs)

    def to_python(self, value: Any) -> float | None:
        if value is None or not str(value).strip():
            return None
        try:
            number: Fraction = parsing.decimal_number(str(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return float(number)


class LineField(forms.CharField):
    """One line of text, with runs of white space folded."""

    def __init__(self, *, max_length: int = limits.NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.widget.attrs.setdefault("autocomplete", "off")

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NotesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.Textarea(attrs={"rows": 6}))
        super().__init__(max_length=limits.NOTES, required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReasonForm(Form):
    reason = LineField(max_length=limits.REASON)


def fingerprint(*texts: str) -> str:
    """Sent with a form and compared at saving, so that a stale save is noticed."""
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]
