from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns import access, web
from campaigns.access import gm_only
from campaigns.models import Membership
from table.services import turns


@require_POST
@gm_only
def start_turns(request: HttpRequest, seat: Membership, pk: UUID) -> HttpResponse:
    encounter = get_object_or_404(access.encounters(seat), pk=pk)
    turns.start_turns(by=web.actor(request, seat), encounter=encounter)
    return web.done(request, to=seat.campaign.get_absolute_url())


@require_POST
@gm_only
def press(
    request: HttpRequest, seat: Membership, pk: UUID, service: Callable[..., None]
) -> HttpResponse:
    """Any button of a running turn order. Each names the turn that it follows."""
    encounter = get_object_or_404(access.encounters(seat), pk=pk)
    follows = request.POST.get("follows", "")
    service(by=web.actor(request, seat), encounter=encounter, follows=follows)
    return web.done(request, to=seat.campaign.get_absolute_url())
