"""Coming in twice, coming in with nothing but a pasted link, and being shut out."""

import re
from html import unescape
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from archive.deleting import delete_campaign
from campaigns.log import writing
from campaigns.models import Arrival, Role, User
from campaigns.services import accounts, arrivals, links, returning, seats
from campaigns.services.settings import set_archived
from tests.campaigns.steps import (
    PASSWORD,
    account,
    can_see,
    come_back,
    empty,
    join_path,
    knock,
    link_in,
    who,
)
from tests.cast import make_table, signed_in

SECRET = "s" * 32


@pytest.fixture
def table(gurps_table):
    return gurps_table


def browser(secret=SECRET, session=None):
    """As it is before any reply has reached it."""
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = secret
    if session:
        client.cookies["sessionid"] = session
    return client


def a_press(**fields):
    return {"csrfmiddlewaretoken": SECRET, "request_id": uuid4().hex} | fields


def test_a_second_tap_on_join_is_signed_in_to_the_one_seat(table):
    press, second = a_press(name="Nadia"), browser()
    browser().post(join_path(table), press)
    assert second.post(join_path(table), press).url == table.url("characters")
    assert (who(second).seats.get().name, table.campaign.seats.count()) == ("Nadia", 4)


def test_so_is_one_that_set_out_before_the_first_was_done(table, monkeypatch):
    press, second, find = a_press(name="Nadia"), browser(), arrivals.find

    def overtaken(key):
        monkeypatch.setattr(arrivals, "find", find)
        browser().post(join_path(table), press)

    monkeypatch.setattr(arrivals, "find", overtaken)
    assert second.post(join_path(table), press).status_code == 302
    assert who(second).seats.get().name == "Nadia"


def test_so_is_one_made_after_the_cookies_came_but_before_the_page(table):
    phone, press = browser(), a_press(name="Nadia")
    phone.post(join_path(table), press)
    assert phone.post(join_path(table), press).url == join_path(table)
    assert phone.get(join_path(table)).url == table.url("campaign")


def test_a_guest_who_taps_twice_at_a_second_table_has_both(table):
    other, press = make_table("gurps"), a_press(name="Nadia")
    session = signed_in(table.player.user).cookies["sessionid"].value
    browser(session=session).post(join_path(other), press)
    second = browser(session=session)
    second.post(join_path(other), press)
    assert (can_see(second, table), can_see(second, other)) == (True, True)


@pytest.mark.parametrize("way", ["seat", "account", "knock"])
def test_the_other_ways_in_can_be_pressed_twice(table, way):
    press, session = a_press(**account()), None
    path = links.account_path() if way == "account" else links.seat_path(table.player)
    if way == "knock":
        phone, path = Client(), reverse("wait")
        knock(phone, table, table.player)
        table.client("gm").post(table.url("allow_knock", returning.waiting(table.campaign)[0]))
        session = phone.cookies["sessionid"].value
    first, second = browser(session=session), browser(session=session)
    assert first.post(path, press).url == second.post(path, press).url
    assert who(second) == who(first) is not None


@pytest.mark.parametrize("since", ["another browser", "a password", "time"])
def test_the_press_lets_nobody_else_in(table, since):
    press, second = a_press(name="Nadia"), browser()
    browser().post(join_path(table), press)
    if since == "another browser":
        second, press = browser("t" * 32), press | {"csrfmiddlewaretoken": "t" * 32}
    elif since == "a password":
        accounts.set_password(user=User.objects.latest("pk"), password=PASSWORD)
    else:
        Arrival.objects.update(expires_at=timezone.now())
    assert second.post(join_path(table), press).status_code == 422
    assert who(second) is None


def test_nor_does_it_after_signing_out(table):
    other, press = make_table("gurps"), a_press(name="Nadia")
    laptop = browser(session=signed_in(table.gm.user).cookies["sessionid"].value)
    laptop.post(join_path(other), press)
    laptop.post(reverse("sign_out"), a_press())
    laptop.post(join_path(other), press)
    assert who(laptop) is None


def test_a_guests_second_sign_in_link_keeps_their_first_campaign(table):
    other, phone = make_table("gurps"), Client()
    for each in (table, other):
        path = link_in(each.client("gm").post(each.url("seat_link", each.player)))
        assert "out of this browser" not in phone.get(path).text
        phone.post(path)
    assert (can_see(phone, table), can_see(phone, other)) == (True, True)


def test_a_link_to_another_seat_at_the_same_table_changes_seats_and_says_so(table):
    phone = table.client("player")
    path = link_in(table.client("gm").post(table.url("seat_link", table.other)))
    assert "out of this browser" in phone.get(path).text
    phone.post(path)
    assert who(phone).seats.get() == table.other


def test_a_pasted_link_opens_here_whatever_address_it_had(client, table):
    for page in ("home", "sign_in"):
        assert reverse("paste_link") in client.get(reverse(page)).text
    for path in (join_path(table), links.seat_path(table.player)):
        for pasted in (f"Come in: http://laptop.example:8000{path} see you", path[:-1]):
            assert client.post(reverse("paste_link"), {"link": pasted}).url == path
    refused = client.post(reverse("paste_link"), {"link": "http://laptop.example/c/salt/"})
    assert refused.status_code == 422
    assert "not an invitation" in refused.text


def left_open(client, table):
    """Gives a way to read what the page says once it is shut out."""
    page = client.get(table.url("people" if who(client) == table.gm.user else "feed")).text
    address = unescape(re.search(r'data-shut-out="([^"]+)"', page)[1])
    return lambda: client.get(address, follow=True).text


def test_an_open_page_is_told_why_it_is_shut_out(table):
    gm, pia, otto = (left_open(table.client(role), table) for role in ("gm", "player", "other"))
    with writing(table.by()) as log:
        seats.vacate(log, seats.reload_seat(log, table.player))
    assert "Your seat was removed" in pia()
    come_back(make_table("gurps").client("player"), table, table.other)
    assert "in use on another device" in otto()
    accounts.set_password(user=table.gm.user, password="other lanterns")
    assert "password was changed or reset" in gm()
    delete_campaign(by=table.by(), typed_name=table.campaign.name)
    assert "This campaign was deleted" in otto()


def test_a_gm_who_is_made_a_player_is_told(table):
    page = left_open(table.client("gm"), table)
    accounts.set_password(user=table.player.user, password=PASSWORD)
    seats.change_role(by=table.by(), seat=table.player, role=Role.GM)
    seats.change_role(by=table.by(), seat=table.gm, role=Role.PLAYER)
    assert "You are now a player" in page()


@pytest.mark.parametrize("was", ["", "e30:made-up", "\0"])
def test_nothing_is_said_to_a_page_that_was_never_open(client, db, was):
    assert client.get(reverse("shut_out"), {"was": was}).url == "/"


def test_an_archived_campaign_says_so(table):
    set_archived(by=table.by(), archived=True)
    assert "This campaign is archived" in table.client("player").get(table.url("campaign")).text
    assert "reopen it" in table.client("gm").get(table.url("campaign")).text


def test_whoever_is_invited_to_be_a_gm_is_told_what_the_owner_sees(client, table):
    paths = links.account_path(), links.co_gm_path(table.campaign), links.seat_path(empty(table.gm))
    for path in paths:
        assert "owner can read every campaign" in client.get(path).text
