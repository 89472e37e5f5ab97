"""Steps that the tests of the ways in share."""

import re

from django.contrib.auth import get_user
from django.urls import reverse

from campaigns.services import invitations, returning

PASSWORD = "seven lanterns"


def account(username="nadia", **more):
    return {"name": "Nadia", "username": username, "password": PASSWORD, "again": PASSWORD} | more


def who(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def link_in(response):
    return re.search(r"/link/[\w-]+/", response.text)[0]


def join_path(table):
    return invitations.invitation_to(table.campaign).get_absolute_url()


def knock(client, table, seat):
    return client.post(f"{join_path(table)}{seat.pk}/")


def come_back(client, table, seat):
    knock(client, table, seat)
    (waiting,) = returning.waiting(table.campaign)
    table.client("gm").post(table.url("allow_knock", waiting))
    return client.post(reverse("wait"))


def can_see(client, table):
    return client.get(table.url("rename_seat")).status_code == 200


def empty(seat):
    """As a restore leaves it."""
    seat.user = None
    seat.save()
    return seat
