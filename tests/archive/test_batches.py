"""A restore and a deletion are many short writes, and nobody sees a campaign that is half there."""

import io
import json
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from archive import deleting
from archive.reading import Archive
from audit import stored
from campaigns import batches
from campaigns.log import Actor, writing
from campaigns.models import Campaign, RuleVariant
from campaigns.services import links, presets
from rules.errors import Refusal
from tests.archive.files import everything, exported, forged, restored, sealed, taken_away
from tests.archive.regenerate import FIXTURES
from tests.cast import make_table, make_user

SAMPLES = [FIXTURES / "version-1-gurps.json", FIXTURES / "version-2-sr2.json"]


@pytest.fixture
def after_each_write(monkeypatch):
    """Batches of three rows. Foreign keys are checked after each, as a commit would check them."""
    hooks, short_write = [], batches.short_write

    @contextmanager
    def watched():
        with short_write():
            yield
        connection.check_constraints()
        for hook in hooks:
            hook()

    monkeypatch.setattr(batches, "ROWS", 3)
    monkeypatch.setattr(batches, "short_write", watched)
    return hooks


def long_rows():
    return sum(model.objects.count() for model in deleting._LONG_TABLES)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_write_is_long_and_none_leaves_a_loose_end(db, after_each_write, sample):
    counts = [0]
    after_each_write.append(lambda: counts.append(long_rows()))
    seat = restored(sample.read_bytes(), make_user())
    assert seat.campaign.rolls.filter(rival__isnull=False).exists()
    assert stored.verify(seat.campaign).table
    deleting.delete_campaign(by=Actor(seat), typed_name=seat.campaign.name)
    assert max(abs(a - b) for a, b in zip(counts, counts[1:], strict=False)) == 3  # noqa: RUF007
    assert counts[-1] == Campaign.objects.count() == 0


@pytest.mark.slow
def test_a_campaign_is_out_of_sight_while_it_comes_and_goes(db, after_each_write):
    table, owner, looks = make_table("gurps"), Client(), []
    owner.force_login(make_user(is_staff=True, is_superuser=True))
    gm, user, name = table.client("gm"), table.gm.user, table.campaign.name
    address, link = table.url("campaign"), links.co_gm_path(table.campaign)
    data = exported(table.campaign)

    def look():
        looks.append(gm.get(address).status_code)
        assert name not in gm.get("/").text and name not in Client().get(link).text
        assert name not in owner.get(reverse("admin:campaigns_campaign_changelist")).text
        assert "began" not in owner.get(reverse("admin:campaigns_event_changelist")).text
        call_command("verify", stdout=(said := io.StringIO()))
        assert "no campaigns" in said.getvalue()
        with pytest.raises(Refusal, match="deleted"), writing(Actor(table.gm)):
            pass

    after_each_write.append(look)
    deleting.delete_campaign(by=Actor(table.gm), typed_name=name)
    restored(data, user)
    assert set(looks) == {404} and gm.get(address).status_code == 200


def test_a_restore_that_fails_at_any_write_leaves_nothing(db, after_each_write):
    content = json.loads(taken_away(make_table("gurps")))
    (variant,), founding, own = content["variants"], content["events"][0], str(uuid4())
    founding["body"] = founding["body"].replace(variant["id"], own)
    variant["id"] = content["campaign"]["variant"] = own
    data, before, countdown = forged(content), everything(), [0]

    def fail():
        countdown[0] -= 1
        if countdown[0] == 0:
            raise OperationalError("database or disk is full")

    after_each_write.append(fail)
    for failing in range(1, 100):
        countdown[0] = failing
        try:
            restored(data)
            break
        except OperationalError:
            assert everything() == before
    assert failing > 5 and RuleVariant.objects.get(pk=own).owner is None


def test_rules_that_the_owner_edits_during_a_restore_are_not_played(db, after_each_write):
    data = taken_away(make_table("gurps"))
    preset = RuleVariant.objects.filter(pk=presets.preset("gurps").pk)
    after_each_write.append(lambda: preset.update(options={"always_approve": True}))
    with pytest.raises(Refusal, match="id of other rules"):
        restored(data)
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.own_database
def test_a_start_clears_away_a_crash_but_spares_a_restore_that_is_running(make_server, database):
    server = make_server(database=database)
    count = "from campaigns.models import Campaign; print(Campaign.objects.count())"
    crashed = server.run("shell", "--no-imports", "-c", f"""
import os
from concurrent.futures import ThreadPoolExecutor
from archive.restoring import restore
from table.services.deleting import clear_away
from tests.cast import make_table

def meanwhile(doing, *_, os=os, others=ThreadPoolExecutor(1), jobs=(clear_away, make_table)):
    if doing == "Restoring events":
        others.submit(jobs[0], wait=False).result(timeout=15)
        others.submit(jobs[1], "sr2").result(timeout=15)
    if doing == "Restoring the ledger":
        os._exit(9)

restore(file=open({str(SAMPLES[0])!r}, "rb"), progress=meanwhile)
""", check=False)  # fmt: skip
    assert crashed.returncode == 9, crashed.stderr
    assert server.python(count) == "2"
    server.start()
    assert server.python(count) == "1"


def test_a_deletion_that_is_cut_short_is_finished_by_the_next_restore(db, after_each_write, caplog):
    def fail():
        after_each_write.clear()
        raise OperationalError("database or disk is full")

    after_each_write.append(fail)
    data = taken_away(make_table("sr2"))
    assert Campaign.objects.get().deleting and "at the next start" in caplog.text
    assert restored(data).campaign.slug == Archive(io.BytesIO(data)).campaign.slug
    assert stored.verify(Campaign.objects.get()).table


@pytest.mark.parametrize("swollen", ["a line", "the seats", "the state chain"])
def test_the_button_refuses_an_export_that_would_take_too_much_memory(db, monkeypatch, swollen):
    monkeypatch.setattr("archive.views.RESTORE_MEMORY", 10**6)
    content, gm = json.loads(data := taken_away(make_table("sr2"))), Client()
    gm.force_login(make_user(password="a long password", may_create_campaigns=True))
    if swollen == "a line":
        content["characters"][0]["conditions"] = ["ab"] * 10_000
    elif swollen == "the seats":
        content["seats"] += [content["seats"][0] | {"id": str(uuid4())} for _ in range(7000)]
    else:
        for _ in range(100):
            body = json.dumps({"rows": [{"model": "roll", "id": uuid4().hex} for _ in range(50)]})
            content["changes"].append(content["changes"][0] | {"body": body})
    refused = gm.post(reverse("restore"), {"file": io.BytesIO(sealed(content))})
    assert "needs more memory than the button" in refused.text
    assert gm.post(reverse("restore"), {"file": io.BytesIO(data)}).status_code == 302
