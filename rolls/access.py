"""Which rolls a seat may see."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Membership
from rolls.cards import Card
from rolls.models import Roll


def visible(seat: Membership) -> QuerySet[Roll]:
    """Newest first, as this seat came to know of them."""
    rolls = seat.campaign.rolls.all()
    if seat.is_gm:
        return rolls.order_by("-position")
    return rolls.filter(shown_at__isnull=False).order_by("-shown_at")


def to_see(seat: Membership, pk: UUID) -> Roll:
    return get_object_or_404(visible(seat), pk=pk)


def card_for(seat: Membership, roll: Roll) -> Card:
    """Only for a roll that came from `visible`."""
    card = roll.card if seat.is_gm else roll.shown
    assert card is not None
    return card
