import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services.seats import rename_seat
from tests.campaigns.steps import PASSWORD, account, link_in, who
from tests.cast import make_user, signed_in


@pytest.fixture
def owner(db):
    return signed_in(make_user(password=PASSWORD, is_staff=True, is_superuser=True))


def page(model, view, *args):
    return reverse(f"admin:campaigns_{model}_{view}", args=args)


def test_accounts_and_campaigns_can_be_edited_but_not_deleted(owner, gurps_table):
    assert owner.get(page("user", "add")).status_code == 200
    for model, pk in (("user", gurps_table.gm.user_id), ("campaign", gurps_table.campaign.pk)):
        assert owner.get(page(model, "changelist") + "?q=Pia").status_code == 200
        assert owner.get(page(model, "change", pk)).status_code == 200
        assert owner.post(page(model, "delete", pk), {"post": "yes"}).status_code == 403
    assert gurps_table.client("gm").get(page("campaign", "changelist")).status_code == 302


def test_editing_a_campaign_cannot_touch_its_chains(owner, gurps_table, monkeypatch):
    stale = gurps_table.campaign
    rename_seat(by=gurps_table.by(), name="Gretel")
    monkeypatch.setattr(admin.site.get_model_admin(Campaign), "get_object", lambda *_: stale)
    data = {"name": "Renamed", "deleting": "on", "table_hash": "0"}
    data |= {"seats-TOTAL_FORMS": 0, "seats-INITIAL_FORMS": 0}
    owner.post(page("campaign", "change", stale.pk), data)
    campaign = gurps_table.campaign
    assert (campaign.name, campaign.deleting) == ("Renamed", False)
    assert campaign.position == stale.position + 2
    assert campaign.table_hash == campaign.events.latest("position").hash


def test_an_owner_cannot_lock_themselves_out(owner):
    owner.post(page("user", "change", who(owner).pk), {"username": "renamed"})
    assert (who(owner).username, who(owner).is_superuser) == ("renamed", True)


def test_the_owner_can_give_a_campaign_a_new_gm(owner, gurps_table):
    action = {"action": "make_gm_links", "_selected_action": gurps_table.campaign.pk}
    client = Client()
    client.post(link_in(owner.post(page("campaign", "changelist"), action, follow=True)), account())
    assert who(client).seats.get().is_gm


def test_reset_links_are_made_for_accounts_and_not_guests(owner, gurps_table):
    users = [gurps_table.gm.user_id, gurps_table.player.user_id]
    action = {"action": "make_reset_links", "_selected_action": users}
    response = owner.post(page("user", "changelist"), action, follow=True)
    assert response.text.count("/link/") == 1
    assert "A guest has no password" in response.text
