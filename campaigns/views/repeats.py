from django.http import HttpRequest

from campaigns import web
from campaigns.log import Repeated
from campaigns.models import Membership


def answer_repeat(request: HttpRequest, seat: Membership) -> None:
    """For an action that removes what its view looks up, so that a repeat never gets to write."""
    if request_id := web.actor(request, seat).request_id:
        for earlier in seat.events.filter(request_id=request_id):
            raise Repeated(earlier)
