from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import addresses, live
from campaigns.admin.base import BaseAdmin
from campaigns.models import Campaign, Membership
from campaigns.services import links


class SeatInline(admin.TabularInline):  # type: ignore[type-arg]
    """To read only: a change of seats is an event, made on the campaign's People page."""

    model = Membership
    verbose_name_plural = "seats"
    fields = readonly_fields = ("name", "role", "user", "removed")
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(BaseAdmin):
    list_display = ("name", "system", "variant", "session_number", "archived")
    list_filter = ("system", "archived")
    list_select_related = ("variant",)
    search_fields = ("name", "slug")
    readonly_fields = ("slug", "system", "variant", "real_dice", "session_number", "table_hash")
    fields = ("name", "archived", *readonly_fields)
    inlines = (SeatInline,)
    actions = ("make_gm_links",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        """A GM deletes it from its settings. An owner can become one by the action below."""
        return False

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        # Saving the whole row would put back the ends of the chains as they were when it was read.
        obj.save(update_fields=form.changed_data)
        transaction.on_commit(lambda: live.notify(obj.pk, gm_only=False))

    @admin.action(description="Make a link that adds a GM", permissions=["change"])
    def make_gm_links(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns:
            url = addresses.phone_origin(request) + links.co_gm_path(campaign)
            self.message_user(request, f"For {campaign.name}, once: {url}")
