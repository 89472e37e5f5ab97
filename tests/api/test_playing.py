"""Programs that know no rules, at the demo's tables."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.stored import verify
from demo.examples import add_examples
from rules.dice import FairDice
from tests.api.bots import Bot, error_of
from tests.audit.story import SECRET
from tests.guards.visits import undone

pytestmark = pytest.mark.django_db
LISTS = ("characters/", "rolls/", "exchanges/", "requests/", "encounters/", "journal/", "events/")
HITS = {"gurps": {"faces": "2 2 2"}, "sr2": {"modifier": -4}}


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield [Bot(seat) for seat in add_examples()]


@pytest.fixture(params=["gurps", "sr2"])
def bots(request, demo, monkeypatch):
    """The GM's first. Every die that the server throws shows the same face."""
    monkeypatch.setattr(FairDice, "_next_face", lambda self: 5)
    return [bot for bot in demo if bot.seat.campaign.system == request.param]


def own(bot):
    return next(each["id"] for each in bot("characters/")["items"] if each["mine"])


def inputs_of(bot, thing):
    return {each["name"]: each for each in bot(thing["form"])["inputs"]}


def finish(bots):
    """Each takes whatever is open to it, the players before the GM, until nothing waits."""
    taken = []
    while len(taken) < 40:
        offered = (
            (bot, usable[-1] if kind == "rolls" else usable[0])
            for bot in reversed(bots)
            for kind in ("rolls", "exchanges")
            for each in bot(f"{kind}/?unfinished=true")["items"]
            if (usable := [o for o in each["offers"] if not (o["refusal"] or o["price"])])
        )
        bot, offer = next(offered, (None, None))
        if offer is None:
            return taken
        if offer["form"]:
            assert bot(offer["form"])["label"]
        bot.take(offer)
        taken.append((bot.seat.role, offer["action"]))
    raise AssertionError(taken)


def attack(bot, attacker, target):
    for line in bot(f"characters/{attacker}/lines/")["items"]:
        aim = inputs_of(bot, line).get("at")
        if aim and target in [each["value"] for each in aim["options"]]:
            odds = bot(f"{line['form']}&at={target}")
            if not odds["refusal"]:
                order = {"character": attacker, "line": line["key"], "terms": odds["terms"]}
                return bot("rolls/", order | {"at": [target]} | HITS[bot.seat.campaign.system])
    raise AssertionError("It has no attack.")


@pytest.mark.slow
def test_a_whole_attack_is_played_from_its_offers_and_voided(bots):
    gm, player = bots[:2]
    finish(bots)
    hero = own(player)
    here = gm(f"encounters/{gm(f'characters/{hero}/')['encounter']}/")["characters"]
    foe = next(c["id"] for c in player("characters/")["items"] if c["npc"] and c["id"] in here)
    gauges = player(f"characters/{hero}/")["gauges"]

    address = f"exchanges/{attack(gm, foe, hero)['exchange']}/"
    taken = finish(bots)
    assert ("player", "roll") in taken, gm(address)
    assert not player(address)["unfinished"]
    gm(f"{address}void/", {"reason": "A slip"})
    assert player(address)["voided"]
    assert player(f"characters/{hero}/")["gauges"] == gauges

    gauges = gm(f"characters/{foe}/")["gauges"]
    address = f"exchanges/{attack(player, hero, foe)['exchange']}/"
    assert ("gm", "apply") in finish(bots), gm(address)["summary"]
    assert gm(f"characters/{foe}/")["gauges"] != gauges
    gm.seat.campaign.refresh_from_db()
    verify(gm.seat.campaign)


@pytest.mark.parametrize("hide", [False, True])
def test_a_request_is_answered_from_its_offer(bots, hide):
    gm, player, other = bots[:3]
    finish(bots)
    hero = own(player)
    line = next(x for x in player(f"characters/{hero}/lines/")["items"] if "skill:" in x["key"])
    asking = {"label": line["label"], "characters": [hero], "modifier": 2, "hide": hide}
    [asked] = gm("requests/", asking)["requests"]
    assert asked["id"] not in other.send("requests/").text
    [owed] = [each for each in player("requests/")["items"] if each["id"] == asked["id"]]
    assert (asked["modifier"], owed["modifier"]) == (2, 0 if hide else 2)
    assert bool(player(owed["offers"][0]["form"])["chances"]) != hide

    roll = player.take(owed["offers"][0])
    assert ("from the GM" in roll["working"]) != hide
    assert roll["hidden_verdict"] is None
    assert bool(gm(f"rolls/{roll['id']}/")["hidden_verdict"]) == hide
    assert asked["id"] not in player.send("requests/").text
    again = player.send(owed["offers"][0]["url"], owed["offers"][0]["body"])
    assert error_of(again, 409)["message"] == "That roll is no longer asked for."


@pytest.mark.slow
@pytest.mark.one_database
def test_each_kind_of_line_rolls_bare_and_takes_the_defaults_that_it_describes(bots):
    finish(bots)
    lines = {
        (line["kind"], line["key"].partition(":")[0]): (bot, hero, line)
        for bot in bots[1:]
        for hero in [own(bot)]
        for line in bot(f"characters/{hero}/lines/")["items"]
    }
    for bot, hero, line in lines.values():
        odds, bare = bot(line["form"]), {"character": hero, "line": line["key"]}
        defaults = {each["name"]: each["default"] for each in odds["inputs"]}
        for body in (bare, bare | defaults):
            with undone():
                response = bot.send("rolls/", body)
            assert response.status_code == 201 or odds["refusal"], (line, response.text)
        assert line["typed"] or not odds["refusal"], line


@pytest.mark.slow
@pytest.mark.one_database
def test_no_player_meets_a_secret(bots):
    gm, *players = bots
    details = [
        f"{kind}{each['id']}/"
        for kind in LISTS
        for each in gm.every(kind)
        if kind != "requests/" and (kind not in ("rolls/", "events/") or SECRET in json.dumps(each))
    ]
    details += [
        f"{a}{part}/" for a in details if "characters/" in a for part in ("lines", "ledger")
    ]
    addresses = ["", "events/stream/?after=0", "characters/?retired=true", *details]
    marked = [each for each in addresses if SECRET in gm.send(each).text]
    kinds = {each.partition("/")[0] for each in marked}
    assert kinds >= {"characters", "rolls", "encounters", "journal", "events"}
    for player in players:
        met = [json.dumps(list(player.every(f"{kind}?limit=200"))) for kind in LISTS]
        met += [player.send(each).text for each in marked]
        lines = player(f"characters/{own(player)}/lines/")["items"]
        met += [player.send(x["form"]).text for x in {x["kind"]: x for x in lines}.values()]
        assert [text for text in met if SECRET in text] == []


def test_a_secret_roll_changes_nothing_that_a_player_can_read_cursors_included(bots):
    gm, player = bots[:2]

    def seen():
        return [player.send(f"{kind}?limit=2").text for kind in (*LISTS, "", "events/stream/")]

    before, hero = seen(), own(player)
    line = next(x for x in player(f"characters/{hero}/lines/")["items"] if "skill:" in x["key"])
    gm("requests/", {"label": line["label"], "characters": [hero], "secret": True})
    assert seen() == before
    [secret] = gm("events/?limit=1")["items"]
    assert secret["secret"]
    real, made_up = (player.send(f"events/?cursor={each}") for each in (secret["id"], "a" * 64))
    assert error_of(real, 422) == error_of(made_up, 422)


def test_small_pages_add_up_to_the_whole_and_a_long_one_takes_few_queries(bots):
    for bot in bots[:2]:
        for kind in LISTS:
            with CaptureQueriesContext(connection) as queries:
                whole = bot(f"{kind}?limit=200")["items"]
            assert len(queries) <= 9, (kind, len(whole))
            size = len(whole) // 3 + 1
            assert [x["id"] for x in bot.every(f"{kind}?limit={size}")] == [x["id"] for x in whole]
        assert list(bot.every("events/?after=0&limit=40")) == whole[::-1]
