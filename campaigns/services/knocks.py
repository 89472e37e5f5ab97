"""Coming back without a password: a phone knocks, and the GM, who can see it, answers."""

import secrets
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.log import Actor, writing
from campaigns.models import Audience, Campaign, Knock, Membership, User
from campaigns.prepared import prepared
from campaigns.services import accounts, seats
from rules.errors import Refusal

LIFETIME = timedelta(minutes=10)
MOST_WAITING = 50
LAPSED = "That request has lapsed or has been answered."


def waiting(campaign: Campaign) -> list[Knock]:
    """Oldest first, in one query."""
    return _waiting(campaign, timezone.now())


def find(pk: str | None) -> Knock | None:
    return _current(timezone.now()).filter(pk=pk).first() if pk else None


def may_knock_for(seat: Membership) -> bool:
    return seat.needs_no_password and not seat.is_gm


def knock(*, seat: Membership) -> Knock:
    with writing(Actor(seat), even_if_archived=True) as log:
        seat = seats.fresh(log, seat)
        _check(seat)
        now = timezone.now()
        Knock.objects.filter(seat__campaign=log.campaign, expires_at__lte=now).delete()
        in_use = {each.code for each in waiting(log.campaign)}
        if len(in_use) >= MOST_WAITING:
            raise Refusal("Too many people are waiting for the GM. Try again in a few minutes.")
        code = secrets.choice([c for c in map(str, range(1000, 10_000)) if c not in in_use])
        log.touch(Audience.GM)
        return seat.knocks.create(code=code, expires_at=now + LIFETIME)


def withdraw(*, knock: Knock) -> None:
    with writing(Actor(knock.seat), even_if_archived=True) as log:
        knock.delete()
        log.touch(Audience.GM)


def answer(*, by: Actor, knock_id: UUID, allow: bool) -> Knock:
    with writing(by, even_if_archived=True) as log:
        seats.require_gm(log)
        knock = _unanswered(log.campaign, timezone.now()).filter(pk=knock_id).first()
        if knock is None:
            raise Refusal(LAPSED)
        knock.answer = Knock.Answer.ALLOWED if allow else Knock.Answer.REFUSED
        knock.expires_at = timezone.now() + LIFETIME  # the phone may be asleep
        knock.save(update_fields=["answer", "expires_at"])
        log.touch(Audience.GM)
        if allow:
            _check(seats.fresh(log, knock.seat))
            log.append(
                "seat.returned", f"{knock.seat.name} was let back in", data={"seat": knock.seat_id}
            )
        return knock


def come_in(*, knock: Knock, visitor: User | None) -> User:
    """Use up an allowed knock, and give the account that its phone is to be signed in as."""
    with writing(Actor(knock.seat), even_if_archived=True) as log:
        deleted, _ = Knock.objects.filter(pk=knock.pk, answer=Knock.Answer.ALLOWED).delete()
        if not deleted:
            raise Refusal(LAPSED)
        seat = seats.fresh(log, knock.seat)
        _check(seat)
        if visitor is None:
            return seats.account_for(log, seat)
        # The phone is signed in for another campaign, and keeps that: the seat comes to it.
        return seats.hand_over(log, seat, accounts.prepare_for_another_seat(visitor))


def _check(seat: Membership) -> None:
    if not may_knock_for(seat):
        raise Refusal(f"The seat of {seat.name} takes a password. Sign in with it.")


def _current(now: datetime) -> QuerySet[Knock]:
    return Knock.objects.filter(expires_at__gt=now).select_related("seat__campaign")


def _unanswered(campaign: Campaign, now: datetime) -> QuerySet[Knock]:
    return _current(now).filter(seat__campaign=campaign, answer=Knock.Answer.WAITING)


@prepared
def _waiting(campaign: Campaign, now: datetime, /) -> QuerySet[Knock]:
    return _unanswered(campaign, now).order_by("expires_at")
