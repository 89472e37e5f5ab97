"""Which rolls a seat may see."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Membership
from campaigns.prepared import prepared
from rolls.cards import Card
from rolls.models import Roll


def visible(seat: Membership) -> QuerySet[Roll]:
    """Newest first, as this seat came to know of them."""
    return _visible(seat.campaign.rolls.all(), gm=seat.is_gm)


def latest_rolls(seat: Membership, count: int) -> list[Roll]:
    """The first of `visible` that a character made."""
    return _latest(seat.campaign, gm=seat.is_gm, count=count)


def to_see(seat: Membership, pk: UUID) -> Roll:
    return get_object_or_404(visible(seat), pk=pk)


def card_for(seat: Membership, roll: Roll) -> Card:
    """Only for a roll that came from `visible`."""
    card = roll.card if seat.is_gm else roll.shown
    assert card is not None
    return card


def _visible(rolls: QuerySet[Roll], *, gm: bool) -> QuerySet[Roll]:
    if gm:
        return rolls.order_by("-position")
    return rolls.filter(shown_at__isnull=False).order_by("-shown_at")


@prepared
def _latest(campaign: Campaign, /, *, gm: bool, count: int) -> QuerySet[Roll]:
    return _visible(Roll.objects.filter(campaign=campaign, character__isnull=False), gm=gm)[:count]
