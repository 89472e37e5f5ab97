from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import OneTimeLink, User
from campaigns.services import links
from rules.errors import Refusal
from tests.campaigns.steps import (
    PASSWORD,
    account,
    can_see,
    empty,
    join_path,
    link_in,
    who,
)
from tests.cast import make_table, make_user, signed_in

pytestmark = pytest.mark.django_db


def test_setup_makes_one_owner(client):
    first, second = links.setup_path(), links.setup_path()
    assert client.post(first, account()).url == "/"
    owner = who(client)
    assert (owner.is_superuser, owner.is_staff, owner.may_create_campaigns) == (True, True, True)
    assert owner.check_password(PASSWORD)
    assert links.setup_path() is None
    assert Client().post(second, account("late")).status_code == 404
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password": "password", "again": "password"}, "too common"),
        ({"again": "something else"}, "differ"),
        ({"username": "two words"}, "letters, digits"),
        ({"username": "TAKEN"}, "already has that username"),
        ({"name": "a\0b"}, "Null characters"),
    ],
)
def test_a_refused_form_keeps_the_link(client, change, message):
    User.objects.create_user("taken", password=PASSWORD)
    path = links.setup_path()
    response = client.post(path, account() | change)
    assert (response.status_code, User.objects.count()) == (422, 1)
    assert message in response.text
    assert client.post(path, account()).status_code == 302


def test_only_a_post_uses_a_sign_in_link_up(client, gurps_table):
    path = links.seat_path(gurps_table.player)
    for _ in range(2):
        page = client.get(path)
        assert (page.text.count("<form"), page.text.count("<button")) == (1, 1)
    assert page["Cache-Control"] == "no-store"
    assert who(client) is None
    position = gurps_table.campaign.position
    assert client.post(path).url == gurps_table.url("campaign")
    assert who(client) == gurps_table.player.user
    assert gurps_table.campaign.position == position
    assert Client().post(path).status_code == 404


def test_two_requests_that_found_the_link_cannot_both_use_it(gurps_table):
    link = links.find(links.seat_path(gurps_table.player).split("/")[2])
    links.enter_seat(link=link, seat=link.seat, visitor=None, credentials=None)
    with pytest.raises(Refusal, match="has been used"):
        links.enter_seat(link=link, seat=link.seat, visitor=None, credentials=None)


def test_links_are_hashed_and_expire(client, gurps_table):
    path = links.seat_path(gurps_table.player)
    assert path.split("/")[2] not in str(list(OneTimeLink.objects.values()))
    OneTimeLink.objects.update(expires_at=timezone.now())
    assert client.post(path).status_code == 404


def test_a_link_never_opens_an_account_with_a_password(client, gurps_table):
    path = links.seat_path(gurps_table.player)
    gurps_table.player.user.set_password(PASSWORD)
    gurps_table.player.user.save()
    assert client.post(path).status_code == 404
    response = gurps_table.client("gm").post(gurps_table.url("seat_link", gurps_table.player))
    assert response.status_code == 409


def test_a_gms_link_opens_no_other_campaign(client, gurps_table):
    other, phone = make_table("gurps"), gurps_table.client("player")
    phone.post(join_path(other), {"name": "Pia B"})
    made = gurps_table.client("gm").post(gurps_table.url("seat_link", gurps_table.player))
    client.post(link_in(made))
    assert can_see(client, gurps_table)
    assert not can_see(client, other)
    assert can_see(phone, other)


def test_an_empty_gm_seat_takes_a_password(client, gurps_table):
    path = links.seat_path(empty(gurps_table.gm))
    assert client.post(path).status_code == 422
    client.post(path, account())
    assert who(client).seats.get() == gurps_table.gm
    assert not who(client).may_create_campaigns
    assert gurps_table.campaign.events.latest("position").kind == "seat.claimed"


def test_a_signed_in_visitor_takes_an_empty_seat_unless_they_have_one(gurps_table):
    path, owner = links.seat_path(empty(gurps_table.other)), make_user(password=PASSWORD)
    assert "already have a seat" in gurps_table.client("player").post(path).text
    signed_in(owner).post(path)
    assert owner.seats.get() == gurps_table.other


def test_an_empty_players_seat_needs_nothing_typed(client, gurps_table):
    first, second = (links.seat_path(empty(gurps_table.player)) for _ in range(2))
    client.post(first)
    assert who(client).seats.get() == gurps_table.player
    assert Client().post(second).status_code == 404


def test_a_second_gm_joins_by_link(client, gurps_table):
    gm = gurps_table.client("gm")
    path = link_in(gm.post(gurps_table.url("co_gm_link")))
    assert "GM here already" in gm.post(path).text
    assert "already a seat called Pia" in client.post(path, account(name="pia")).text
    client.post(path, account())
    assert who(client).seats.get().is_gm
    assert Client().get(path).status_code == 404


def test_a_guest_who_opens_a_gm_link_keeps_their_seat_and_adds_a_password(gurps_table):
    phone = gurps_table.client("player")
    phone.post(links.co_gm_path(gurps_table.campaign), account())
    seat = who(phone).seats.get()
    assert (seat, seat.is_gm, seat.user.is_guest) == (gurps_table.player, True, False)


def test_the_owner_invites_a_gm(client):
    owner = signed_in(make_user(password=PASSWORD, is_superuser=True))
    client.post(link_in(owner.post(reverse("invite_gm"))), account())
    assert who(client).may_create_campaigns
    assert not who(client).is_staff


def test_the_owner_resets_a_password(client):
    owner = signed_in(make_user(password=PASSWORD, is_superuser=True))
    user = make_user(password="forgotten words")
    old_device = signed_in(user)
    assert user.username in owner.get(reverse("accounts")).text
    made = owner.post(reverse("reset_password"), {"username": user.username})
    client.post(link_in(made), {"password": PASSWORD, "again": PASSWORD})
    assert who(client) == user
    assert who(client).check_password(PASSWORD)
    assert who(old_device) is None
    assert owner.post(reverse("reset_password"), {"username": "\0"}).status_code == 404


@pytest.mark.parametrize("role", ["gm", "player", "outsider", "anonymous"])
def test_only_the_owner_manages_accounts(gurps_table, role):
    client, refused = gurps_table.client(role), 302 if role == "anonymous" else 403
    target = {"username": gurps_table.gm.user.username}
    assert client.get(reverse("accounts")).status_code == refused
    assert client.post(reverse("invite_gm")).status_code == refused
    assert client.post(reverse("reset_password"), target).status_code == refused
    assert not OneTimeLink.objects.exists()


def test_the_reset_command(client):
    user, out = User.objects.create_user("greta", password="forgotten words"), StringIO()
    with pytest.raises(CommandError, match="Accounts: greta"):
        call_command("reset_password", "gerta")
    call_command("reset_password", "greta", stdout=out, stderr=StringIO())
    client.post(out.getvalue().strip(), {"password": PASSWORD, "again": PASSWORD})
    assert who(client) == user


def test_a_gm_who_has_just_been_made_a_player_makes_no_link(gurps_table):
    gurps_table.campaign.seats.update(role="player")
    with pytest.raises(Refusal, match="Only a GM"):
        links.co_gm_path(gurps_table.campaign, issued_by=gurps_table.gm)
    with pytest.raises(Refusal, match="Only a GM"):
        links.seat_path(gurps_table.player, issued_by=gurps_table.gm)
    assert not OneTimeLink.objects.exists()
