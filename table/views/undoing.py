from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import web
from campaigns.access import gm_only
from campaigns.models import Membership
from table.services import undoing


@require_POST
@gm_only
def undo(request: HttpRequest, seat: Membership) -> HttpResponse:
    event = undoing.undo(by=web.actor(request, seat))
    return web.done(request, f"{event.summary}.", to=seat.campaign.get_absolute_url())
