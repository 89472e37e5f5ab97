from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import HttpResponse

from campaigns.forms.base import Form, fingerprint
from table.services.notes import Stale

MARKDOWN = "Markdown works: **bold**, *italic*, lists."
Save = Callable[[Mapping[str, Any]], HttpResponse]


class GuardedForm(Form):
    """Carries the fingerprint of the notes that it was opened on."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    theirs: str | None = None

    def guarding(self, save: Save) -> Save:
        """After a stale save, show what the other person wrote and let the next save through."""

        def guarded(data: Mapping[str, Any]) -> HttpResponse:
            try:
                return save(data)
            except Stale as stale:
                self.theirs = stale.text
                self.data = {**dict(self.data.items()), "seen": fingerprint(stale.text)}
                raise

        return guarded
