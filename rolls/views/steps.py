"""What is done to a roll after it has begun."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import web
from campaigns.access import gm_only, seated
from campaigns.log import Repeated
from campaigns.models import Membership
from characters import access as characters
from characters import ledger
from rolls import access, display
from rolls.forms.steps import StepForm
from rolls.models import Roll
from rolls.services import acting, showing
from rolls.views.cards import card_response, repeated_card
from rules.errors import Refusal
from rules.rolling import Offer


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def roll_step(request: HttpRequest, seat: Membership, pk: UUID) -> HttpResponse:
    roll = access.to_see(seat, pk)
    if not (roll.character and characters.plays(seat, roll.character)):
        raise PermissionDenied("That is somebody else's roll.")

    def act(values: Mapping[str, Any]) -> HttpResponse:
        after = acting.act(
            by=web.actor(request, seat),
            roll=roll,
            action=values["action"],
            after_step=values["step"],
            choice=values["choice"],
            faces=values["faces"],
        )
        return card_response(request, seat, after)

    pressed = StepForm(web.posted(request))
    try:
        if request.method == "POST" and (response := web.attempt(pressed, act)):
            return response
    except Repeated as repeated:
        return repeated_card(request, seat, repeated.event)
    return _ask_for_more(request, seat, roll, pressed)


def _ask_for_more(
    request: HttpRequest, seat: Membership, roll: Roll, pressed: StepForm
) -> HttpResponse:
    """The dialog of an offer that takes real dice, a number or a second thought."""
    given = request.POST if pressed.is_bound else request.GET
    problem = web.problems(pressed)
    offer = _offer(seat, roll, given.get("action", ""))
    from_card = pressed.is_bound and web.is_htmx(request) and not web.from_dialog(request)
    if offer is None or from_card:
        raise Refusal(problem or "That cannot be done to this roll now.")
    if offer.refusal:
        raise Refusal(offer.refusal)
    form = StepForm(
        web.posted(request), offer=offer, initial={"action": offer.action, "step": roll.step}
    )
    if pressed.is_bound and form.is_valid():
        form.add_error("faces" if "faces" in pressed.errors and offer.throws else None, problem)
    return web.show(
        request,
        "dialog.html",
        form,
        title=offer.label,
        intro=offer.confirm or " · ".join(filter(None, (str(roll), offer.price))),
        button=offer.label,
        danger=bool(offer.confirm),
    )


def _offer(seat: Membership, roll: Roll, action: str) -> Offer | None:
    assert roll.character_id
    file = ledger.dossier(seat.campaign.characters.get(pk=roll.character_id))
    [shown] = display.shown(seat, [roll], {roll.character_id: file})
    return next((offer for offer in shown.offers if offer.action == action), None)


@require_POST
@gm_only
def reveal_roll(request: HttpRequest, seat: Membership, pk: UUID) -> HttpResponse:
    showing.reveal(by=web.actor(request, seat), roll=access.to_see(seat, pk))
    return web.done(request, "Shown to the table.", to=seat.campaign.get_absolute_url())
