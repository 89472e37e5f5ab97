"""Rate limits on the ways in, each far above what a table of friends on one Wi-Fi uses."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Tally

WINDOW = timedelta(minutes=10)


class TooMany(Exception):
    def __init__(self, what: str, until: datetime) -> None:
        self.seconds = max(1, ceil((until - timezone.now()).total_seconds()))
        minutes = ceil(self.seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"There have been too many {what}. Try again in {wait}.")


@dataclass(frozen=True)
class Limit:
    """At most `most` in a window, for each `who`."""

    what: str
    most: int

    def spend(self, *who: str) -> None:
        now = timezone.now()
        Tally.objects.filter(expires_at__lte=now).delete()
        tally, _ = Tally.objects.get_or_create(
            key=self._key(who), defaults={"expires_at": now + WINDOW}
        )
        # One statement counts and checks, so that a burst cannot slip past.
        if not Tally.objects.filter(pk=tally.pk, count__lt=self.most).update(count=F("count") + 1):
            raise TooMany(self.what, tally.expires_at)

    def refund(self, *who: str) -> None:
        Tally.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)

    def check(self, *who: str) -> None:
        full = Tally.objects.filter(count__gte=self.most, expires_at__gt=timezone.now())
        if tally := full.filter(key=self._key(who)).first():
            raise TooMany(self.what, tally.expires_at)

    def _key(self, who: tuple[str, ...]) -> str:
        # Hashed, since a username field sometimes gets a password typed into it.
        return salted_hmac(self.what, repr(who), algorithm="sha256").hexdigest()


WRONG_PASSWORDS = Limit("wrong passwords", 10)  # for one account from one address
WRONG_PASSWORDS_FROM = Limit("wrong passwords from this address", 50)
WRONG_PASSWORDS_FOR = Limit("wrong passwords for this account", 100)
DEAD_LINKS = Limit("tries at links that do not work", 50)
JOINS = Limit("attempts to join from this address", 100)
KNOCKS = Limit("requests for a seat from this address", 60)
