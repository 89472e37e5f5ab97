"""The parts of each screen that one character's own roll can change.

They are drawn from the same values and templates as the whole page. Where the roll reaches
further, nothing is drawn, and the page fetches itself.
"""

from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string

from campaigns.access import seat_context
from campaigns.models import Campaign, Membership
from campaigns.own_rolls import OwnRoll
from campaigns.prepared import prepared
from characters.ledger import CharacterStatus, status_of
from characters.models import Character
from core import direction
from rolls.access import latest_rolls
from table.after_roll import after_own_roll
from table.phone import Phone, news_of


class Parts:
    def __init__(self, campaign: Campaign, own: OwnRoll) -> None:
        self._campaign, self._own = campaign, own
        self._news = ""  # the same on every other player's phone

    def draw(self, seat: Membership, character: UUID | None, csrf_token: str) -> str:
        """For that character's Roll tab, or else for the dashboard."""
        own = self._own
        if seat.is_gm:
            return self._dashboard(seat, csrf_token) if character is None and own.plain else ""
        if character and character != own.character and own.player != seat.pk:
            self._news = self._news or self._draw_news(seat, character)
            return self._news
        if character == own.character and own.plain and not own.posted:
            return self._own_phone(seat, csrf_token)
        return ""

    @cached_property
    def _roller_and_others(self) -> tuple[CharacterStatus, list[Character]] | None:
        """The roller, and the other characters of their player."""
        own = self._own
        found = _with_players_others(self._campaign, own.character, own.player or own.character)
        for roller in (each for each in found if each.pk == own.character):
            others = sorted((each for each in found if each != roller), key=lambda c: c.name)
            return status_of(roller), others
        return None

    def _dashboard(self, seat: Membership, csrf_token: str) -> str:
        read = self._roller_and_others
        board = after_own_roll(seat, self._own, read[0]) if read else None
        return _drawn(seat, "_after_roll", board=board, csrf_token=csrf_token) if board else ""

    def _own_phone(self, seat: Membership, csrf_token: str) -> str:
        if self._roller_and_others is None:
            return ""
        roller, others = self._roller_and_others
        if roller.character.player_id != seat.pk:
            return ""
        phone = Phone(seat, roller.character, others)
        phone.status = roller
        return _drawn(seat, "_after_own_roll", phone=phone, csrf_token=csrf_token)

    def _draw_news(self, seat: Membership, character: UUID) -> str:
        latest = next((each for each in latest_rolls(seat, 1) if each.pk == self._own.roll), None)
        return _drawn(seat, "_news", news=news_of(seat, latest, character)) if latest else ""


def _drawn(seat: Membership, template: str, **context: object) -> str:
    html = render_to_string(f"table/{template}.html", seat_context(seat) | context)
    return direction.isolate_phrases(html) if direction.needs_isolating(html.encode()) else html


@prepared
def _with_players_others(campaign: Campaign, pk: UUID, player: UUID, /) -> QuerySet[Character]:
    theirs = Character.objects.filter(Q(pk=pk) | Q(player=player), retired=False)
    return theirs.filter(campaign=campaign).select_related("encounter")
