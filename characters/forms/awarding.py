from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from campaigns import limits
from campaigns.forms.base import Form, LineField, WholeNumberField
from characters.ledger import Dossier
from characters.models import Character
from characters.services.awarding import Extra, shares


class AwardForm(Form):
    amount = WholeNumberField(least=0, most=limits.AMOUNT, required=False, initial=1)
    reason = LineField(label="What for", max_length=limits.REASON)

    def __init__(self, data: Any, *, files: Sequence[Dossier], currency: str) -> None:
        super().__init__(data)
        self.party = files
        self.fields["amount"].label = f"{currency[0].upper()}{currency[1:]} each"
        for character in (file.character for file in files):
            extra = WholeNumberField(
                label=f"Extra for {character.name}", least=0, most=limits.AMOUNT, required=False
            )
            why = LineField(
                label=f"Reason for {character.name}'s extra",
                max_length=limits.REASON,
                required=False,
            )
            extra.widget.attrs["placeholder"] = "Extra"
            why.widget.attrs["placeholder"] = "Why the extra?"
            self.fields |= {
                f"shares-{character.pk}": forms.BooleanField(
                    label=character.name, required=False, initial=True
                ),
                f"extra-{character.pk}": extra,
                f"why-{character.pk}": why,
            }

    def _value(self, name: str) -> Any:
        """As far as it is filled in, so that a split can be shown while the GM types."""
        if not self.is_bound:
            return self[name].initial
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def each(self) -> int:
        return int(self._value("amount") or 0)

    @property
    def characters(self) -> list[Character]:
        return [f.character for f in self.party if self._value(f"shares-{f.character.pk}")]

    @property
    def extras(self) -> list[Extra]:
        return [
            Extra(character, amount, self._value(f"why-{character.pk}") or "")
            for character in (file.character for file in self.party)
            if (amount := self._value(f"extra-{character.pk}"))
        ]

    def rows(self) -> Iterator[dict[str, object]]:
        for share in shares(self.party, self.each, self.extras, self.characters):
            pk = share.file.character.pk
            fields = {name: self[f"{name}-{pk}"] for name in ("shares", "extra", "why")}
            yield {"id": f"split-{pk}", "split": share.split, **fields}
