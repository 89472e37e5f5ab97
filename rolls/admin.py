from django.contrib import admin

from campaigns.admin.record import RecordAdmin
from rolls.models import RollEvent


@admin.register(RollEvent)
class RollEventAdmin(RecordAdmin):
    list_display = ("event", "step", "action", "faces", "typed", "outcome", "campaign")
    list_select_related = ("event", "campaign")
