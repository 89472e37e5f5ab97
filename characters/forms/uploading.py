"""Taking in files and pasted text. All the slow reading is done here, outside the write lock."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from campaigns import web
from campaigns.forms.base import Form
from campaigns.models import Membership
from characters import importers
from characters.forms import parcels
from characters.forms.parcels import Parcel
from characters.forms.parts import LineForm
from characters.importers import Reading, Remark, RemarkKind, pasted
from characters.importers.report import quoted
from characters.services.games import module_for
from characters.services.npcs import MOST_AT_ONCE
from rules.errors import Refusal
from rules.system import AnySystem


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class SourceForm(Form):
    """Files or text: the page has a form for each, and sends one of the two."""

    # Not a FileField, which would refuse the whole batch for one empty file. No `accept`
    # either: with it, phones grey out the extensions that they do not know.
    uploads = forms.Field(label="Character file", required=False, widget=FilesInput)
    text = forms.CharField(
        label="The sheet's text",
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def __init__(self, request: HttpRequest, seat: Membership, *, several: bool = False) -> None:
        super().__init__(web.posted(request), request.FILES or None)
        self.seat, self.game = seat, seat.campaign.game
        self.rules = seat.campaign.variant.rules
        self.most = MOST_AT_ONCE if several else 1
        self.fields["uploads"].widget.attrs["multiple"] = several
        if several:
            self.fields["uploads"].label = f"Character files, up to {MOST_AT_ONCE}"

    def parcel(self) -> Parcel:
        if "text" not in self.data:
            return self._uploaded(self.cleaned_data["uploads"] or [])
        text = self.cleaned_data["text"]
        try:
            reading = self._allowed(
                importers.read_paste(text, system=self.game.key, variant=self.rules)
            )
        except Refusal as refusal:
            raise Refusal(refusal.message, field="text") from None
        return Parcel([reading], text=text if len(text) <= pasted.MAX_LENGTH else "")

    def _uploaded(self, files: list[UploadedFile]) -> Parcel:
        parcel, room = Parcel(), parcels.room()
        for place, file in enumerate(files):
            try:
                if place >= self.most:
                    raise Refusal(f"The limit is {self.most} at a time. Import this one next.")
                data = file.read(importers.MAX_BYTES + 1)
                reading = self._allowed(
                    importers.read_file(data, system=self.game.key, variant=self.rules)
                )
                if (size := parcels.sealed_size(reading)) > room:
                    raise Refusal("One preview cannot hold this much. Import this one by itself.")
            except Refusal as refusal:
                parcel.rejected.append(f"{quoted(file.name or '')}: {refusal.message}")
            else:
                parcel.readings.append(reading)
                room -= size
        if not parcel.readings:
            raise Refusal(" ".join(parcel.rejected) or "Choose a file first.", field="uploads")
        return parcel

    def _allowed(self, reading: Reading) -> Reading:
        return reading if self.seat.is_gm else without_gm_settings(reading, self.game)


def without_gm_settings(reading: Reading, game: AnySystem) -> Reading:
    """Whatever the sheet's dialogs keep from a player, a player's file cannot set either."""
    sheet, skipped = reading.sheet, []

    def reset(holder: Any, name: str, setting: str) -> Any:
        default = getattr(type(holder), name)
        if getattr(holder, name) != default:
            text = f"Only a GM sets {setting}, so the file's setting was skipped."
            skipped.append(Remark(RemarkKind.SKIPPED, text))
        return replace(holder, **{name: default})

    for lines, name, label in _gm_settings(game):
        if lines:
            kept = [reset(each, name, f"{label} for {each.name}") for each in getattr(sheet, lines)]
            sheet = replace(sheet, **{lines: tuple(kept)})
        else:
            sheet = reset(sheet, name, label)
    return replace(reading, sheet=sheet, remarks=(*reading.remarks, *skipped))


def _gm_settings(game: AnySystem) -> Iterator[tuple[str, str, str]]:
    """For each: the list whose lines have it (or none), its field, and its label."""
    for part in module_for(game, "forms").PARTS.values():
        for name in part.gm_fields:
            lines = part.lines if issubclass(part, LineForm) else ""
            yield lines, name, quoted(part.base_fields[name].label)


class PortraitForm(Form):
    picture = forms.FileField(
        help_text="A JPEG, PNG, WebP, GIF or BMP of up to 20 MB. Only a small copy is kept.",
        widget=forms.FileInput({"accept": "image/*"}),
        error_messages={"required": "Choose a picture first."},
    )
