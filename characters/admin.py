from django.contrib import admin

from campaigns.admin.record import RecordAdmin
from characters.models import LedgerEntry


@admin.register(LedgerEntry)
class LedgerEntryAdmin(RecordAdmin):
    list_display = ("event", "character", "account", "amount", "balance", "campaign")
    list_select_related = ("event", "character", "campaign")
