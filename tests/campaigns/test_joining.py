import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, ReturnRequest, User
from campaigns.services import returning
from core import live
from tests.campaigns.steps import (
    PASSWORD,
    can_see,
    come_back,
    empty,
    join_path,
    knock,
    who,
)
from tests.cast import HTMX, make_table, signed_in


@pytest.fixture
def table(gurps_table):
    return gurps_table


def change_invitation(table, change):
    return table.client("gm").post(table.url("invite"), {"change": change}, headers=HTMX)


def test_a_name_is_all_that_joining_takes(client, table):
    assert client.post(join_path(table), {"name": " Nadia "}).url == table.url("characters")
    seat = who(client).seats.get()
    assert (seat.name, seat.is_gm, seat.user.is_guest) == ("Nadia", False, True)
    assert table.campaign.events.latest("position").summary == "Nadia joined as a player"
    assert client.post(join_path(table), {"name": "Again"}).url == table.url("campaign")
    assert table.campaign.seats.count() == 4


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\0", "greta", "PIA"])
def test_a_bad_or_taken_name_makes_nothing(client, table, name):
    users = User.objects.count()
    assert client.post(join_path(table), {"name": name}).status_code == 422
    assert (User.objects.count(), table.campaign.seats.count()) == (users, 3)


def test_a_namesake_is_offered_their_seat(client, table):
    assert "Yes, I am Pia" in client.post(join_path(table), {"name": "pia"}).text


def test_a_closed_table_takes_back_its_own_and_nobody_else(client, table):
    assert "Closed to new players" in change_invitation(table, "close").text
    assert client.post(join_path(table), {"name": "Nadia"}).status_code == 422
    assert table.campaign.seats.count() == 3
    come_back(client, table, table.player)
    assert who(client) == table.player.user
    change_invitation(table, "open")
    assert Client().post(join_path(table), {"name": "Nadia"}).status_code == 302


def test_an_archived_campaign_takes_no_new_seats(client, table):
    Campaign.objects.update(archived=True)
    assert client.post(join_path(table), {"name": "Nadia"}).status_code == 422
    assert table.campaign.seats.count() == 3


def test_replacing_the_invitation_ends_the_old_one_and_its_knocks(client, table):
    old = join_path(table)
    knock(client, table, table.player)
    page = change_invitation(table, "replace").text
    assert join_path(table) in page
    assert client.get(old).status_code == 404
    assert returning.waiting(table.campaign) == []
    assert change_invitation(table, "nonsense").status_code == 409


def test_the_invitation_is_a_code_that_the_csp_allows(table, settings):
    settings.PUBLIC_URL = "https://dice.example"
    page = table.client("gm").get(table.url("invite") + "?at=http://elsewhere", headers=HTMX).text
    assert f"https://dice.example{join_path(table)}" in page
    assert '<svg viewBox="0 0 ' in page
    assert "style=" not in page


def test_a_phone_waits_until_the_gm_allows_it(client, table):
    assert knock(client, table, table.player).url == reverse("wait")
    (waiting,) = returning.waiting(table.campaign)
    gm = table.client("gm")
    assert waiting.code in client.get(reverse("wait")).text
    assert f">{waiting.code}<" in gm.get(table.url("people")).text
    assert client.get(reverse("wait"), headers=HTMX).status_code == 204
    client.post(reverse("wait"))
    assert who(client) is None
    gm.post(table.url("allow_knock", waiting))
    assert "has let you in" in client.get(reverse("wait"), headers=HTMX).text
    stranger = Client()
    stranger.post(reverse("wait"))
    assert who(stranger) is None
    assert client.post(reverse("wait"), headers=HTMX)["HX-Redirect"] == table.url("campaign")
    assert who(client) == table.player.user
    assert not ReturnRequest.objects.exists()


def test_the_invitation_shows_who_knocks_and_stays_open_when_answered(client, table):
    gm, part = table.client("gm"), HTMX | {"HX-Target": "arrivals"}
    poll = {"seen": gm.get(table.url("invite")).context["seen"]}
    assert gm.get(table.url("invite"), poll, headers=part).status_code == 204
    knock(client, table, table.player)
    assert "asks to come back" in gm.get(table.url("invite"), poll, headers=part).text
    answered = gm.post(table.url("allow_knock", ReturnRequest.objects.get()), headers=part)
    assert "Otto, Pia" in answered.text
    assert "asks to come back" not in answered.text


def test_a_refused_knock_stays_refused(client, table):
    knock(client, table, table.player)
    (waiting,) = returning.waiting(table.campaign)
    table.client("gm").post(table.url("refuse_knock", waiting))
    assert table.client("gm").post(table.url("allow_knock", waiting)).status_code == 409
    assert "The GM said no" in client.post(reverse("wait"), follow=True).text
    assert who(client) is None


def test_a_knock_lapses(client, table):
    knock(client, table, table.player)
    ReturnRequest.objects.update(expires_at=timezone.now())
    assert returning.waiting(table.campaign) == []
    assert (
        table.client("gm").post(table.url("allow_knock", ReturnRequest.objects.get())).status_code
        == 409
    )
    assert "lapsed" in client.get(reverse("wait")).text


def test_a_phone_has_one_knock_and_can_withdraw_it(client, table):
    knock(client, table, table.player)
    knock(client, table, table.other)
    assert [each.seat for each in returning.waiting(table.campaign)] == [table.other]
    assert client.post(reverse("wait"), {"cancel": ""}).url == join_path(table)
    assert returning.waiting(table.campaign) == []


def test_a_knock_wakes_only_gms(client, table, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr(live, "notify", lambda _, gm_only, detail="": woken.append(gm_only))
    with django_capture_on_commit_callbacks(execute=True):
        knock(client, table, table.player)
    assert woken == [True]


def test_the_waiting_list_is_one_query(table, django_assert_num_queries):
    for seat in (table.player, table.other):
        knock(Client(), table, seat)
    campaign = table.campaign
    with django_assert_num_queries(1):
        assert len([(k.seat.name, k.seat.campaign.slug) for k in returning.waiting(campaign)]) == 2


def test_nobody_knocks_for_a_gm_a_password_or_another_table(client, table):
    table.other.user.set_password(PASSWORD)
    table.other.user.save()
    assert knock(client, table, table.other).status_code == 409
    assert knock(client, table, empty(table.gm)).status_code == 409
    assert knock(client, table, make_table("gurps").player).status_code == 404
    assert not ReturnRequest.objects.exists()


def test_a_password_added_after_allowing_still_keeps_the_phone_out(client, table):
    knock(client, table, table.player)
    table.client("gm").post(table.url("allow_knock", ReturnRequest.objects.get()))
    table.player.user.set_password(PASSWORD)
    table.player.user.save()
    assert client.post(reverse("wait")).status_code == 409
    assert who(client) is None


def test_another_campaigns_gm_cannot_answer(client, table):
    knock(client, table, table.player)
    other = make_table("gurps")
    assert (
        other.client("gm").post(other.url("allow_knock", ReturnRequest.objects.get())).status_code
        == 409
    )
    assert len(returning.waiting(table.campaign)) == 1


def test_empty_seats_come_before_the_form_for_newcomers(client, table):
    def seats_first():
        page = client.get(join_path(table)).text
        return page.index("Played here before?") < page.index("New here?")

    assert not seats_first()
    empty(table.player)
    assert seats_first()


def test_a_restored_seat_is_taken_by_knocking(client, table):
    come_back(client, table, empty(table.player))
    assert who(client).seats.get() == table.player


def test_a_guest_of_two_campaigns_needs_each_gms_word(client, table):
    second, old_phone = make_table("gurps"), table.client("player")
    old_phone.post(join_path(second), {"name": "Pia B"})
    assert can_see(old_phone, table)
    assert can_see(old_phone, second)

    come_back(client, table, table.player)
    assert can_see(client, table)
    assert not can_see(client, second)

    come_back(client, second, second.campaign.seats.get(name="Pia B"))
    assert can_see(client, table)
    assert can_see(client, second)
    assert who(old_phone) is None


def test_a_device_let_in_earlier_gains_no_campaign_joined_later(client, table):
    phone, second = signed_in(table.player.user), make_table("gurps")
    come_back(client, table, table.player)
    phone.post(join_path(second), {"name": "Pia B"})
    assert can_see(phone, second)
    assert not can_see(client, second)


def test_the_join_page_costs_the_same_for_any_party(client, table, django_assert_num_queries):
    path = join_path(table)
    with django_assert_num_queries(3):
        client.get(path)
