from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign, User
from campaigns.services import presets
from tests.campaigns.steps import PASSWORD, account, can_see, who
from tests.cast import make_table, make_user, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def gm():
    return signed_in(make_user(password=PASSWORD, may_create_campaigns=True, first_name="Greta"))


def test_signing_in_and_out(client):
    user = User.objects.create_user("greta", password=PASSWORD)
    wrong = client.post(reverse("sign_in"), {"username": "greta", "password": "no"})
    assert "do not go together" in wrong.text
    right = {"username": "Greta", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post(reverse("sign_in"), right).url == "/"
    assert client.get(reverse("sign_out")).status_code == 405
    assert who(client) == user
    client.post(reverse("sign_out"))
    assert who(client) is None


@pytest.mark.parametrize("username", ["", "a\0", "x" * 5000])
def test_a_bad_username_is_a_form_error(client, username):
    response = client.post(reverse("sign_in"), {"username": username, "password": PASSWORD})
    assert response.context["form"].errors


def test_a_guest_adds_a_password_and_keeps_their_seat(client, gurps_table):
    phone = gurps_table.client("player")
    phone.post(reverse("account"), account("pia"))
    assert can_see(phone, gurps_table)
    client.post(reverse("sign_in"), {"username": "pia", "password": PASSWORD})
    assert who(client) == gurps_table.player.user


def test_changing_a_password_takes_the_old_one_and_signs_others_out(gm):
    tablet, new = signed_in(who(gm)), {"password": "nine candles", "again": "nine candles"}
    assert gm.post(reverse("account"), new | {"current": "a guess"}).status_code == 422
    assert gm.post(reverse("account"), new | {"current": PASSWORD}).status_code == 302
    assert who(gm).check_password("nine candles")
    assert who(tablet) is None


def test_renaming_a_seat(gurps_table):
    phone, address = gurps_table.client("player"), gurps_table.url("rename_seat")
    assert phone.post(address, {"name": "otto"}).status_code == 422
    phone.post(address, {"name": "Pippa"})
    assert gurps_table.campaign.events.latest("position").summary == "Pia is now called Pippa"
    assert "Pippa" in phone.get(reverse("account")).text
    assert gurps_table.client("outsider").get(address).status_code == 404


def test_home_tells_a_stranger_what_to_do(client):
    assert "setup link" in client.get("/").text
    make_user(is_superuser=True)
    page = client.get("/").text
    assert "Scan the code" in page
    assert "setup link" not in page
    assert client.get(reverse("account")).url.startswith(reverse("sign_in"))


def test_home_sends_a_guest_to_their_one_seat(gurps_table):
    assert gurps_table.client("player").get("/").url == gurps_table.url("campaign")


def test_home_offers_the_examples_only_at_first(gm, gurps_table):
    assert "Add the example campaigns" in gm.get("/").text
    assert "Add the example campaigns" not in gurps_table.client("gm").get("/").text


def test_home_lists_archived_campaigns_apart(gurps_table, django_assert_num_queries):
    old = make_table("sr2")
    old.campaign.seats.filter(role="gm").update(user=gurps_table.gm.user)
    Campaign.objects.filter(pk=old.campaign.pk).update(archived=True)
    client = gurps_table.client("gm")
    with django_assert_num_queries(4):
        current, _, archived = client.get("/").text.partition("<h2>Archived</h2>")
    assert f'"{gurps_table.url("campaign")}"' in current
    assert old.url("campaign") in archived
    assert old.url("campaign") not in current


@pytest.mark.parametrize("system", ["gurps", "sr2"])
def test_a_new_campaign_is_made_once_with_the_chosen_rules(gm, system):
    variant = presets.published_variants(system)[-1]
    assert variant.name in gm.get(reverse("new_campaign")).text
    data = {"name": "Salt", "system": system, f"variant_{system}": variant.pk}
    data["request_id"] = uuid4().hex
    for _ in range(2):
        response = gm.post(reverse("new_campaign"), data)
    campaign = Campaign.objects.get()
    assert response.url.startswith(campaign.get_absolute_url())
    assert (campaign.variant, campaign.seats.get().name) == (variant, "Greta")


def test_a_new_campaign_refuses_what_is_not_on_offer(gm):
    mixed = {"name": "Salt", "system": "gurps", "variant_gurps": presets.preset("sr2").pk}
    for data in (mixed, {"name": "Salt", "system": "chess"}, {"system": "gurps"}):
        assert gm.post(reverse("new_campaign"), data).status_code == 422
    guest = signed_in(make_user())
    assert guest.post(reverse("new_campaign"), {"name": "S", "system": "sr2"}).status_code == 403
    assert not Campaign.objects.exists()
