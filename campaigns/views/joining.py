"""What a phone sees after scanning the code: joining, or asking for its seat back."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import web
from campaigns.forms.accounts import NameForm
from campaigns.models import Campaign, Knock, Membership, User
from campaigns.services import invitations, knocks, rates, seats
from campaigns.views.visitors import address, by_token, public, sign_in_as, visitor


@require_http_methods(["GET", "HEAD", "POST"])
@public
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = by_token(request, invitations.find, token)
    campaign, user = invitation.campaign, visitor(request)
    if own := _own_seat(user, campaign):
        note = "The invitation works. A player opens it on their own device." if own.is_gm else ""
        return web.go(request, note, to=campaign.get_absolute_url())

    def save(data: Mapping[str, Any]) -> User:
        rates.JOINS.spend(address(request))
        return invitations.join(invitation=invitation, visitor=user, name=data["name"])

    form = NameForm(web.posted(request), initial={"name": user.name if user else ""})
    if joined := web.attempt(form, save):
        sign_in_as(request, joined)
        return web.go(request, to=reverse("characters", args=[campaign.slug]))
    everyone = seats.present(campaign)
    typed = form.data.get("name", "")
    return web.show(
        request,
        "people/join.html",
        form,
        invitation=invitation,
        table=campaign,  # As `campaign`, the frame would open a stream that it has no seat for.
        gms=[seat.name for seat in everyone if seat.is_gm],
        players=[seat for seat in everyone if not seat.is_gm],
        seats_stand_empty=any(not seat.is_gm and seat.user_id is None for seat in everyone),
        namesake=seats.named(campaign, " ".join(typed.split())) if typed else None,
    )


@require_POST
@public
def knock(request: HttpRequest, token: str, seat_id: UUID) -> HttpResponse:
    campaign = by_token(request, invitations.find, token).campaign
    if _own_seat(visitor(request), campaign):
        return web.go(request, to=campaign.get_absolute_url())
    seat = get_object_or_404(campaign.seats, pk=seat_id, removed=False)
    rates.KNOCKS.spend(address(request))
    _withdraw(request)
    request.session["knock"] = str(knocks.knock(seat=seat).pk)
    request.session["knocked_at"] = reverse("join", args=[token])
    return web.go(request, to=reverse("wait"))


@require_http_methods(["GET", "HEAD", "POST"])
@public
def wait(request: HttpRequest) -> HttpResponse:
    """The page polls until there is an answer. If that is yes, it posts to be signed in."""
    back = request.session.get("knocked_at")
    if back is None:
        return web.go(request, to=reverse("home"))
    knock = knocks.find(request.session.get("knock"))
    if request.method != "POST":
        if knock and knock.answer == Knock.Answer.WAITING and web.is_htmx(request):
            return HttpResponse(status=204)
        return render(request, "people/wait.html", {"knock": knock, "back": back})
    if "cancel" in request.POST:
        _withdraw(request)
        return redirect(back)
    if knock is None or knock.answer != Knock.Answer.ALLOWED:
        return web.go(request, to=reverse("wait"))
    user = knocks.come_in(knock=knock, visitor=visitor(request))
    del request.session["knock"], request.session["knocked_at"]
    sign_in_as(request, user)
    return web.go(request, to=knock.seat.campaign.get_absolute_url())


def _own_seat(user: User | None, campaign: Campaign) -> Membership | None:
    return campaign.seats.filter(user=user).first() if user else None


def _withdraw(request: HttpRequest) -> None:
    if earlier := knocks.find(request.session.pop("knock", None)):
        knocks.withdraw(knock=earlier)
