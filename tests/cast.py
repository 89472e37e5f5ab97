"""The standing cast: a GM, a player, another player, an outsider and an anonymous visitor."""

from dataclasses import dataclass, replace
from uuid import uuid4

import msgspec
import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse

from campaigns.log import Actor, writing
from campaigns.models import Campaign, Membership, Role, RuleVariant, User
from campaigns.services import presets
from campaigns.services.opening import create_campaign
from characters import ledger
from characters.models import Character
from characters.services.creating import create_character
from tests.sheets import SHEETS

ROLES = ("gm", "player", "other", "outsider", "anonymous")
HTMX = {"HX-Request": "true"}


@dataclass
class Table:
    """One campaign. `hero` is the player's character and `sidekick` the other player's."""

    gm: Membership
    player: Membership
    other: Membership
    hero: Character
    sidekick: Character

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.campaign_id)

    def by(self, role="gm"):
        return Actor(getattr(self, role))

    def client(self, role):
        if role == "anonymous":
            return Client()
        return signed_in(make_user() if role == "outsider" else getattr(self, role).user)

    def session(self, role):
        """The cookie that signs a real browser in."""
        return self.client(role).cookies["sessionid"].value

    def url(self, name, *args):
        return reverse(name, args=[self.gm.campaign.slug, *(getattr(a, "pk", a) for a in args)])

    def status(self, character=None):
        return ledger.status_of(self.campaign.characters.get(pk=(character or self.hero).pk))

    def balance(self, account, character=None):
        return self.status(character).balances[account]


def make_user(**fields):
    return User.objects.create_user(f"user-{uuid4().hex[:12]}", **fields)


def signed_in(user):
    """A client, as `force_login` leaves one, but with the session written only once."""
    client, session = Client(), SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def arranging(gm):
    """A write with no event, for setting a scene that must still verify."""
    return writing(Actor(gm), even_if_archived=True)


def add_seat(gm, name, role=Role.PLAYER):
    with arranging(gm):
        return gm.campaign.seats.create(user=make_user(), name=name, role=role)


def make_table(system, preset="", *, balances=None, **options):
    """`options` change the preset's variant; `balances` open both characters' ledgers."""
    variant = presets.preset(system, preset)
    if options:
        rules = msgspec.to_builtins(replace(variant.rules, **options))
        variant = RuleVariant.objects.create(system=system, name="Test rules", options=rules)
    user = make_user(password="a long password", may_create_campaigns=True)
    gm = create_campaign(user=user, gm_name="Greta", name="Test Table", variant=variant)
    seats = [add_seat(gm, name) for name in ("Pia", "Otto")]
    characters = [
        create_character(
            by=Actor(seat), name=name, player=seat, sheet=SHEETS[system], balances=balances
        )
        for seat, name in zip(seats, ("Mara", "Odo"), strict=True)
    ]
    return Table(gm, *seats, *characters)


@pytest.fixture
def gurps_table(db):
    return make_table("gurps")


@pytest.fixture
def sr2_table(db):
    return make_table("sr2", balances={"career": 30, "good_karma": 10, "pool": 3})


@pytest.fixture(params=["gurps", "sr2"])
def any_table(request, db):
    return request.getfixturevalue(f"{request.param}_table")
