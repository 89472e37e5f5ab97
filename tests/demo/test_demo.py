import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from audit.stored import verify
from campaigns.models import Campaign, Encounter, GameSession
from characters.models import Character
from demo.examples import add_examples
from rolls.models import Roll
from tests.cast import make_user


def demo(*arguments):
    output = StringIO()
    call_command("demo", *arguments, stdout=output)
    return output.getvalue()


@pytest.mark.slow
def test_json_gives_a_working_link_for_each_seat_and_a_second_run_adds_two_more(db):
    rows = json.loads(demo("--json"))
    keys = ["campaign", "system", "role", "name", "path", "api_token"]
    assert all(list(row) == keys for row in rows)
    assert [(row["system"], row["role"]) for row in rows] == [
        (system, role) for system in ("gurps", "sr2") for role in ["gm", *["player"] * 4]
    ]
    assert demo().count("/link/") == len(rows)
    assert Campaign.objects.count() == 4
    for row in rows:
        page = Client().post(row["path"], follow=True)
        assert page.request["PATH_INFO"] == reverse("campaign", args=[row["campaign"]])
        assert (page.context["seat"].name, page.context["seat"].role) == (row["name"], row["role"])


@pytest.mark.slow
def test_the_examples_are_a_few_sessions_in_and_mark_every_secret(db):
    add_examples()
    for campaign in Campaign.objects.all():
        assert (campaign.session_number, campaign.in_session) == (3, True)
        verify(campaign)
    secrets = [
        [roll.card.purpose for roll in Roll.objects.filter(secret=True).exclude(line="initiative")],
        [npc.name for npc in Character.objects.filter(hidden=True)],
        [each.name for each in Encounter.objects.filter(status="prepared")],
        [each.gm_notes for each in Encounter.objects.exclude(gm_notes="")],
        [each.gm_notes for each in GameSession.objects.exclude(gm_notes="")],
    ]
    for texts in secrets:
        assert texts
        assert all("Nightjar" in text for text in texts), texts


@pytest.mark.slow
def test_a_gm_with_no_campaign_is_offered_them_once(client, db):
    user = make_user(password="a long password", may_create_campaigns=True)
    client.force_login(user)
    assert reverse("add_demo") in client.get(reverse("home")).text
    for _ in range(2):
        home = client.post(reverse("add_demo"), follow=True)
    assert sorted(seat.campaign.system for seat in user.seats.filter(role="gm")) == ["gurps", "sr2"]
    assert reverse("add_demo") not in home.text


def test_nobody_else_can_add_them(gurps_table):
    assert gurps_table.client("player").post(reverse("add_demo")).status_code == 403
    assert gurps_table.client("anonymous").post(reverse("add_demo")).status_code == 302
    assert Campaign.objects.count() == 1
