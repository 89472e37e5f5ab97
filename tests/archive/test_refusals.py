import copy
import io
import json
import random
from itertools import product
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from archive import checking, reading
from campaigns.models import RuleVariant
from campaigns.services import presets
from rules.errors import Refusal
from tests.archive.files import everything, forged, restored, sealed, taken_away
from tests.archive.regenerate import FIXTURES
from tests.cast import make_table, make_user

GONE = object()


@pytest.fixture
def data(db):
    presets.install_presets()
    return (FIXTURES / "version-1-gurps.json").read_bytes()


def altered(content, path, value):
    content = target = copy.deepcopy(content)
    for key in path[:-1]:
        target = target[key]
    if value is GONE:
        del target[path[-1]]
    else:
        target[path[-1]] = value
    return content


def refusal(data):
    before = everything()
    with pytest.raises(Refusal) as refused:
        restored(data)
    assert everything() == before
    return refused.value.message


def where(content, part, **wanted):
    rows = enumerate(content[part])
    return part, next(n for n, row in rows if all(row[k] == v for k, v in wanted.items()))


def test_what_is_not_a_whole_export(data, monkeypatch):
    for junk in (b"", b"null", b"\xff\xfe{", b"[" * 10**5, b'{"format":"other","version":1}'):
        assert "not an export" in refusal(junk)
    assert "cut short" in refusal(data[: len(data) // 2])
    assert "saved again" in refusal(json.dumps(json.loads(data), indent=1).encode())
    assert "its digest" in refusal(data.replace(b"Tolls", b"Trolls"))
    assert "its digest" in refusal(data + b"{}")
    assert "newer Fourth Die" in refusal(json.dumps(json.loads(data) | {"version": 99}).encode())
    assert "more than 8 MB" in refusal(data[:60] + b" " * reading.LONGEST_LINE)
    monkeypatch.setattr(reading, "LARGEST_FILE", len(data) - 1)
    assert "at most" in refusal(data)


@pytest.mark.slow
def test_a_new_digest_hides_nothing_that_the_chains_or_the_rules_show(data):
    content = json.loads(data)
    award, thrown = (where(content, "events", kind=kind) for kind in ("award", "roll"))
    gm, scene = where(content, "seats", role="gm"), where(content, "encounters", status="open")
    house, preset = (
        where(content, "variants", name="Ours"),
        where(content, "variants", owner=None),
    )
    elsewhere = make_table("gurps")
    deep = json.loads("[" * 40 + "]" * 40)
    cases = [
        ((*award, "body"), "{}", "does not match its hash"),
        ((*award, "summary"), "More", "another summary"),
        ((*award, "postings", 0, "balance"), 999, "differs from its line"),
        ((*award, "postings", 0), GONE, "missing a line"),
        ((*thrown, "step", "faces"), "111", "differs from its roll step"),
        (award, GONE, "is missing"),
        (("events", -1), GONE, "is missing"),
        (("rolls", 0), GONE, "roll that is missing"),
        (("rolls", 0, "card_data", "verdict", "word"), "Triumph", "card says something else"),
        (("rolls", 0, "closed_by"), 10**6, "an event that is not in it"),
        (("rolls", 0, "stage"), "flying", "row 1 of its rolls"),
        ((*house, "options", "always_approve"), False, "not the ones that were recorded"),
        ((*preset, "options", "always_approve"), True, "not the ones that were recorded"),
        (("campaign", "variant"), content["variants"][preset[1]]["id"], "other rules"),
        (("campaign", "system"), "chess", "Invalid enum value"),
        (("campaign", "deleting"), True, "unknown field"),
        (("campaign", "name"), "a\0b", "NUL"),
        (("campaign", "name"), "\ud800", "the campaign"),
        (("campaign", "name"), "x" * 61, "length <= 60"),
        (("campaign", "session_number"), 7, "session 7"),
        (("campaign", "playing_since"), "9999-12-31T23:59:59Z", "year 9999"),
        ((*gm, "removed"), True, "no GM's seat"),
        ((*gm, "user"), 1, "unknown field"),
        ((*scene, "status"), "ended", "no open encounter"),
        ((*scene, "turn_order", "at"), 99, "nobody's turn"),
        (("characters", 0, "sheet_data", "dx"), 10**9, "row 1 of its characters"),
        (("characters", 0, "sheet_data", "extra"), deep, "nested too deeply"),
        (("characters", 0, "conditions"), 5, "row 1 of its characters"),
        (("portraits", 0, "image"), "PHN2Zz4=", "not a portrait"),
        (("proposals", 0, "content"), {}, "row 1 of its proposals"),
        (("proposals", 1, "content"), {}, "row 2 of its proposals"),
        (("tokens",), content["tokens"] * 2, "used twice"),
        (("attendance",), content["attendance"] * 2, "contradicts itself"),
        (("tokens",), GONE, "list of tokens"),
        (("characters", 0, "player"), str(elsewhere.player.pk), "is not in it"),
        (("portraits", 0, "character"), str(elsewhere.hero.pk), "is not in it"),
        ((*house, "owner"), str(elsewhere.campaign.pk), "is not in it"),
        (("proposals", 0, "character"), str(elsewhere.hero.pk), "is not in it"),
        (
            (*where(content, "sessions", number=2), "id"),
            str(elsewhere.campaign.sessions.get().pk),
            "another campaign",
        ),
    ]
    for path, value, reason in cases:
        assert reason in refusal(sealed(altered(content, path, value))), path
    assert restored(sealed(content)).is_gm


def test_forged_chains_cannot_change_a_published_variant_or_join_its_family(db):
    content = json.loads(taken_away(make_table("gurps")))
    preset, (variant,), founding = (
        presets.preset("gurps"),
        content["variants"],
        content["events"][0],
    )
    variant["options"]["always_approve"] = True
    founding["body"] = founding["body"].replace('"always_approve":false', '"always_approve":true')
    assert "id of other rules" in refusal(forged(content))

    own = str(uuid4())
    founding["body"] = founding["body"].replace(variant["id"], own)
    variant.update(id=own, version=2)
    content["campaign"]["variant"] = own
    assert restored(forged(content)).campaign.variant.rules.always_approve
    assert list(RuleVariant.objects.filter(family=preset.family)) == [preset]


def test_a_copy_under_a_new_id_cannot_take_over_the_originals_rows(db):
    content = json.loads(data := taken_away(make_table("gurps")))
    restored(data)
    content["campaign"]["id"] = str(uuid4())
    assert "another campaign" in refusal(forged(content))


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inside:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from places(each, (*path, key))


ODD = [GONE, None, True, -1, 0, 7, 10**9, 10**30, 1.5, "", "x", "../<b>", [], [[]], {}, {"a": 1}]


@pytest.mark.parametrize("system", ["gurps", "sr2"])
@pytest.mark.slow
def test_whatever_the_json_holds_it_is_refused_or_its_pages_open(db, system):
    content = json.loads((FIXTURES / f"version-1-{system}.json").read_bytes())
    by_part = [
        list(places(content[k], (k,))) for k, v in content.items() if isinstance(v, dict | list)
    ]
    luck, accepted = random.Random(system), 0
    gm, player = Client(), Client()
    gm.force_login(host := make_user(password="a long password"))
    player.force_login(guest := make_user())
    for _ in range(300):
        path, value = luck.choice(luck.choice([*filter(None, by_part)])), luck.choice(ODD)
        with transaction.atomic():
            try:
                campaign = restored(sealed(altered(content, path, value)), host).campaign
            except Refusal:
                pass
            else:
                accepted += 1
                campaign.seats.filter(name="Pia", removed=False).update(user=guest)
                for client, address in product((gm, player), pages(campaign)):
                    assert client.get(address).status_code < 500, (path, value, address)
            transaction.set_rollback(True)
        if accepted == 5:
            return
    pytest.fail("Too few were accepted for their pages to be tried.")


def pages(campaign):
    routes = ("campaign", "feed", "characters", "encounters", "sessions", "our_rules", "history")
    yield from (reverse(name, args=[campaign.slug]) for name in routes)
    yield reverse("session", args=[campaign.slug, 1])
    yield from (proposal.get_absolute_url() for proposal in campaign.proposals.all())
    hero = campaign.characters.filter(is_npc=False).earliest("name")
    for name in ("sheet", "play", "ledger", "advance"):
        yield reverse(name, args=[campaign.slug, hero.pk])


def test_checking_a_file_needs_no_store():
    for path in FIXTURES.glob("*.json"):
        assert checking.check(reading.Archive(io.BytesIO(path.read_bytes()))).gm > 0
