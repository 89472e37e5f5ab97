from uuid import uuid4

import pytest

from characters.services import purchasing
from rules.advancement import Wish
from rules.errors import Refusal
from tests.cast import ROLES
from tests.characters.ledgers.helpers import make_npc

GM, OWNER, PARTY = {"gm"}, {"gm", "player"}, {"gm", "player", "other"}
STRENGTH = Wish("attribute", "strength")


def routes(table):
    purchasing.purchase(by=table.by("player"), character=table.hero, wish=STRENGTH)
    hero, proposal = table.hero, table.campaign.proposals.get()
    return [
        (table.url("award"), "get post", GM),
        (table.url("downtime"), "post", GM),
        (table.url("review_purchase", proposal), "get post", GM),
        (table.url("adjust", hero), "get post", GM),
        (table.url("lose_attribute", hero), "get post", GM),
        (table.url("clear_flag", hero), "post", GM),
        (table.url("ledger", hero), "get", PARTY),
        (table.url("advance", hero), "get", PARTY),
        (table.url("buy", hero) + "?kind=attribute&key=body", "get post", OWNER),
        (table.url("withdraw_purchase", hero, uuid4()), "post", OWNER),
        (table.url("wound", hero), "get post", OWNER),
        (table.url("conditions", hero), "get post", OWNER),
    ]


@pytest.mark.parametrize("role", ROLES)
def test_each_route_admits_only_whom_it_should_and_an_empty_post_changes_nothing(sr2_table, role):
    client, found = sr2_table.client(role), routes(sr2_table)
    position = sr2_table.campaign.position
    for address, methods, admitted in found:
        for method in methods.split():
            expected = {"outsider": [404], "anonymous": [302]}.get(role, [403])
            if role in admitted:
                expected = [200] if method == "get" else [409, 422]
            assert getattr(client, method)(address).status_code in expected, (method, address)
    assert sr2_table.campaign.position == position


@pytest.mark.parametrize("route", ["ledger", "advance", "wound", "conditions"])
def test_an_npc_is_for_gms_only(any_table, route):
    address = any_table.url(route, make_npc(any_table))
    assert any_table.client("player").get(address).status_code == 404
    assert any_table.client("gm").get(address).status_code == 200


@pytest.mark.parametrize("answer", [purchasing.approve, purchasing.decline])
def test_a_gm_who_has_just_been_made_a_player_answers_no_purchase(sr2_table, answer):
    purchasing.purchase(by=sr2_table.by("player"), character=sr2_table.hero, wish=STRENGTH)
    sr2_table.campaign.seats.update(role="player")
    with pytest.raises(Refusal, match="Only a GM"):
        answer(by=sr2_table.by(), proposal=sr2_table.campaign.proposals.get().pk)
