import pytest
from django.test import Client
from django.utils import timezone

from campaigns.models import Tally, User
from campaigns.services import links, rates
from tests.campaigns.steps import PASSWORD, join_path, knock, who

pytestmark = pytest.mark.django_db


def exhaust(limit, *who):
    limit.spend(*who)
    Tally.objects.update(count=limit.most)


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_guessing_a_password_is_stopped_for_a_while(client, path):
    User.objects.create_superuser("greta", password=PASSWORD)
    right = {"username": "greta", "password": PASSWORD}
    for _ in range(rates.WRONG_PASSWORDS.most):
        assert client.post(path, {"username": "GRETA", "password": "guess"}).status_code == 200
    stopped = client.post(path, right)
    assert (stopped.status_code, who(client)) == (429, None)
    assert "Try again in 10 minutes" in stopped.text
    assert 0 < int(stopped["Retry-After"]) <= 600
    assert Client(REMOTE_ADDR="192.0.2.7").post(path, right).status_code == 302
    Tally.objects.update(expires_at=timezone.now())
    assert client.post(path, right).status_code == 302


def test_right_passwords_are_never_counted(client):
    User.objects.create_user("greta", password=PASSWORD)
    for _ in range(rates.WRONG_PASSWORDS.most + 1):
        response = client.post("/sign-in/", {"username": "greta", "password": PASSWORD})
    assert response.status_code == 302


def test_one_ipv6_network_counts_as_one_address():
    exhaust(rates.WRONG_PASSWORDS_FROM, "2001:db8::/64")
    assert Client(REMOTE_ADDR="2001:db8::beef").post("/sign-in/").status_code == 429


def test_guessing_tokens_is_stopped(client):
    path = links.setup_path()
    for number in range(rates.DEAD_LINKS.most):
        assert client.get(f"/{('link', 'join')[number % 2]}/guess-{number}/").status_code == 404
    assert client.get(path).status_code == 429


def test_joining_and_knocking_are_limited(client, gurps_table):
    exhaust(rates.JOINS, "127.0.0.1")
    assert client.post(join_path(gurps_table), {"name": "Nadia"}).status_code == 429
    assert knock(client, gurps_table, gurps_table.player).status_code == 302
    exhaust(rates.KNOCKS, "127.0.0.1")
    assert knock(client, gurps_table, gurps_table.player).status_code == 429
    assert gurps_table.campaign.seats.count() == 3
