"""The answer to a POST that moved a roll."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import reswap, trigger_client_event

from campaigns import web
from campaigns.models import Event, Membership
from campaigns.templatetags.ui import address_of
from characters import ledger
from rolls import access, display
from rolls.models import Roll


def card_response(request: HttpRequest, seat: Membership, roll: Roll) -> HttpResponse:
    """The whole card as it now stands. The page's script puts it where it belongs."""
    home = address_of("play", seat.campaign.slug, roll.character_id)
    if not web.is_htmx(request):
        return redirect(seat.campaign if seat.is_gm else home)
    files = {}
    if roll.character and display.may_have_offers(roll, roll.card):
        roll.character.campaign = roll.campaign
        files[roll.character.pk] = ledger.dossier(roll.character)
    [shown] = display.shown(seat, [roll], files, own=True)
    response = render(request, "rolls/_card.html", {"shown": shown})
    response["Card-Home"] = home
    return trigger_client_event(reswap(response, "none"), "done", {"landed": True})


def repeated_card(request: HttpRequest, seat: Membership, first: Event) -> HttpResponse:
    """A repeat gets the first result, and throws nothing."""
    if first.roll is None:
        return web.done(request, to=seat.campaign.get_absolute_url())
    return card_response(request, seat, access.to_see(seat, first.roll))
