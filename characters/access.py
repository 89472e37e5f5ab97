"""Whose sheets a seat may read, and whom it may play."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Membership
from characters.models import Character


def readable(seat: Membership) -> QuerySet[Character]:
    """Sheets and ledgers are open to the party. Those of NPCs, even revealed ones, are not."""
    everyone = seat.campaign.characters.all()
    return everyone if seat.is_gm else everyone.filter(is_npc=False)


def noticeable(seat: Membership) -> QuerySet[Character]:
    """Those whose names the seat may know."""
    everyone = seat.campaign.characters.all()
    return everyone if seat.is_gm else everyone.filter(hidden=False)


def plays(seat: Membership, character: Character) -> bool:
    return seat.is_gm or character.player_id == seat.pk


def to_read(seat: Membership, pk: UUID) -> Character:
    return get_object_or_404(readable(seat), pk=pk)


def to_play(seat: Membership, pk: UUID) -> Character:
    character = to_read(seat, pk)
    if not plays(seat, character):
        raise PermissionDenied(f"{character.name} is somebody else's character.")
    return character
