import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from archive.deleting import delete_campaign
from audit import stored
from campaigns.log import Actor
from campaigns.models import Membership
from campaigns.triggers import drop
from characters.belongings.paying import Haul
from characters.services.awarding import award
from characters.services.notes import save_notes
from characters.services.npcs import reveal_npc
from core.live.hub import hub
from core.stale import fingerprint
from encounters.services import encounters, sessions, voiding
from fourthdie.handler import PooledHandler
from fourthdie.lanes import Lanes
from journal.services import pages
from journal.services.content import THE_TABLE
from rules.rolling import Modifier
from search import fulltext, indexing, results, triggers
from search.models import Entry, Index, Stale
from search.sources import Group
from search.words import Query
from tests.archive.files import restored, taken_away
from tests.cast import make_table
from tests.encounters.helpers import npc, roll
from tests.journal.helpers import chosen, edit, write

BLANK = fingerprint("")


def search(seat, typed, *more):
    return results.search(Membership.objects.get(pk=seat.pk), Query.read(typed), *more)


def found(seat, typed, *more):
    return {
        each.group: [strip_tags(result.title or result.snippet) for result in each.results]
        for each in search(seat, typed, *more)
    }


def page_for(table, role, typed):
    response = table.client(role).get(table.url("search"), {"q": typed})
    assert response.status_code == 200
    return response.text


def test_one_word_is_found_everywhere_and_each_result_leads_to_it(any_table):
    table, by = any_table, any_table.by()
    write(table, "Docks", "A **lantern** hangs here.", THE_TABLE)
    award(by=by, amount=1, reason="Pay", haul=Haul(loot=[("Lantern", 1)]))
    save_notes(by=by, character=table.hero, text="Fears lanterns", seen=BLANK)
    npc(table, "Lantern Jack", shown=True)
    for role in ("gm", "player"):
        groups = search(getattr(table, role), "LANTERN")
        assert [each.group for each in groups] == list(Group)
        assert groups[0].results[0].snippet == "A <mark>lantern</mark> hangs here."
        for each in groups:
            assert "lantern" in table.client(role).get(each.results[0].address).text.lower()


def test_a_sheets_lines_and_a_rolls_modifiers_are_found_and_a_void_is_marked(gurps_table):
    table = gurps_table
    thrown = roll(table, "dx", "3 3 3", modifiers=(Modifier(-2, "“thick” smog"),))
    assert "Mara" in found(table.other, "merchant greed")["characters"]
    voiding.void(by=table.by(), event=thrown.steps.get().event, reason="Slip")
    [[result]] = (each.results for each in search(table.other, "mara smog"))
    assert result.voided and "“thick” <mark>smog</mark>" in result.snippet


def test_case_accents_and_apostrophes_do_not_matter(gurps_table):
    text = "Zoe\u0308 O’Brien, Straße, Łódź, l'épée, Ærø, ΟΔΟΣ, Ёлка, 東京都, हिन्दी, ﬁre"
    write(gurps_table, "Café", text, THE_TABLE)
    same = "cafe CAFÉ zoë ZOE o'brien OʼBRIEN obrien brien o'b strasse lodz epee aero οδός елка"
    for typed in (*same.split(), "京都", "हिन्दी", "fire", "caf zo"):
        assert found(gurps_table.player, typed) == {"pages": ["Café"]}, typed
    for typed in ("afe", "cafe tea", "z", "大阪"):
        assert found(gurps_table.player, typed) == {}, typed


def test_whatever_is_typed_is_only_words(gurps_table):
    write(gurps_table, "<i>Salt", "salt and <b>pepper " + "é" * 5000, THE_TABLE)
    finds = ['"salt', "salt*", "-salt", "salt AND", "salt:* & !pepper", "salt\0pepper", "é" * 9000]
    for typed in (*finds, "(salt'\\", "^salt%_"):
        text = page_for(gurps_table, "player", typed)
        assert 'id="found-pages"' in text and "&lt;i&gt;" in text and "&lt;b&gt;" in text, typed
    many = " ".join(f"w{number}" for number in range(2000))
    for typed in ("", "*", "''", "\0", "\u0301", "salt OR tea", "terms:salt", "NEAR(a b)", many):
        assert 'id="found-' not in page_for(gurps_table, "player", typed), typed


def test_no_secret_changes_anything_that_a_player_is_shown(gurps_table):
    table, by = gurps_table, gurps_table.by()
    known = [
        write(table, f"Inn {n}", "An owl, [[Nightjar|a porter]].", THE_TABLE) for n in range(5)
    ]

    def shown():
        texts = (page_for(table, "other", typed) for typed in ("owl", "nightjar", "owl nightjar"))
        return [re.search("<h1>.*</main>", text, re.DOTALL)[0] for text in texts]

    before, secret = shown(), "Nightjar owl"
    edit(table, known[3], gm_text=secret)
    write(table, secret)
    for number in range(12):  # more than are first asked of the index, and ranked above the rest
        write(table, f"{secret} {number}", role="player")
    save_notes(by=by, character=table.hero, text=secret, seen=BLANK, private=True)
    save_notes(by=by, character=npc(table, secret), text=secret, seen=BLANK)
    night = table.campaign.sessions.get()
    sessions.save_notes(by=by, session=night, text=secret, seen=BLANK, gm=True)
    encounters.prepare_encounter(by=by, name=secret, gm_notes=secret)
    roll(table, "dx", "3 3 3", role="gm", secret=True, modifiers=(Modifier(1, secret),))
    assert shown() == before and before[0].count("<li>") == 5 and "More" not in before[0]
    assert found(table.player, "nightjar")["notes"] == ["Mara"]
    assert len(found(table.gm, "nightjar")["notes"]) == 4
    assert found(table.gm, "porter nightjar") == {"pages": ["Inn 3"]}
    assert found(table.gm, "inn")["pages"] == [page.name for page in known]


def test_it_follows_sharing_renames_reveals_and_deletions(gurps_table):
    table, by = gurps_table, gurps_table.by()
    page, spy = write(table, "Cellar", "Damp"), npc(table, "Quillon")

    def finders(typed):
        return [role for role in ("gm", "player", "other") if found(getattr(table, role), typed)]

    assert finders("damp") == finders("quillon") == ["gm"]
    edit(table, page, circle=chosen(table.other))
    assert finders("damp") == ["gm", "other"]
    edit(table, page, circle=chosen(table.player), name="Vault")
    assert (finders("cellar"), finders("vault")) == ([], ["gm", "player"])
    pages.delete_page(by=by, page=page)
    assert finders("damp") == []
    pages.recover_page(by=by, page=page)
    assert finders("damp") == ["gm", "player"]
    reveal_npc(by=by, character=spy)
    [[met], [sheet]] = (search(seat, "quillon")[0].results for seat in (table.player, table.gm))
    assert (met.snippet, sheet.address) == ("", spy.get_absolute_url())


def test_names_come_first_and_the_rest_can_be_paged_through(gurps_table, monkeypatch):
    monkeypatch.setattr(results, "MANY", 2)
    monkeypatch.setattr(indexing, "EVENTS_AT_ONCE", 3)
    monkeypatch.setattr(fulltext, "VOLUME", 2)
    for name in ("Bog", "Zinc heron", "Ash"):
        write(gurps_table, name, "A heron.", THE_TABLE)
        award(by=gurps_table.by(), amount=1, reason=f"Heron by {name}")
    leaves = [found(gurps_table.player, "heron", Group.PAGES, page) for page in (1, 2, 3)]
    assert leaves == [{"pages": ["Zinc heron", "Ash"]}, {"pages": ["Bog"]}, {}]
    newest_first = [line.split()[2] for line in found(gurps_table.player, "heron")["history"]]
    assert newest_first == ["Ash:", "Zinc", "Bog:"]


def test_a_roll_leaves_the_index_alone(gurps_table):
    search(gurps_table.gm, "mara")
    with CaptureQueriesContext(connection) as queries:
        roll(gurps_table, "dx", "1 1 1")
    assert not Stale.objects.exists() and "search_" not in str(queries.captured_queries)
    assert len(found(gurps_table.gm, "critical")["history"]) == 1


@pytest.mark.parametrize("overtaken_at", ["page", "event"])
def test_a_search_that_is_overtaken_stores_nothing_old_or_twice(
    gurps_table, monkeypatch, overtaken_at
):
    table, drafts = gurps_table, indexing._drafts
    search(table.gm, "mara")
    page = write(table, "Mill", "Wheat", THE_TABLE)
    award(by=table.by(), amount=1, reason="Barley")

    def overtaken(campaign, index, source, rows):
        read = list(drafts(campaign, index, source, rows))
        if source == overtaken_at:
            monkeypatch.undo()
            edit(table, page, text="Barley")
            search(table.player, "mill")
        return read

    monkeypatch.setattr(indexing, "_drafts", overtaken)
    assert [len(each) for each in found(table.gm, "barley").values()] == [1, 1]
    assert found(table.gm, "wheat") == {}


def test_a_restore_is_indexed_and_a_deletion_takes_only_its_own_index(gurps_table):
    table, neighbour = gurps_table, make_table("sr2")
    write(table, "Mill", "Barley", THE_TABLE)
    write(neighbour, "Brewery", "Barley", THE_TABLE)
    assert found(neighbour.gm, "barley") == {"pages": ["Brewery"]}
    theirs = Entry.objects.count()
    assert found(table.gm, "barley") == {"pages": ["Mill"]}
    seat = restored(taken_away(table))
    assert found(seat, "barley") == {"pages": ["Mill"]}
    assert stored.verify(seat.campaign).table == seat.campaign.table_sequence

    index = Index.objects.get(campaign=seat.campaign)
    delete_campaign(by=Actor(seat), typed_name=seat.campaign.name)
    assert (Entry.objects.count(), Index.objects.count(), Stale.objects.count()) == (theirs, 1, 0)
    barley = Query.read("barley")
    assert not fulltext.matches(
        fulltext.shelf_for(index, Group.PAGES), barley, secrets=True, skip=0, most=1
    )
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("SELECT count(*) FROM search_terms").fetchone() == (
            theirs,
        )


def test_what_was_written_before_a_migration_ended_is_indexed(gurps_table):
    search(gurps_table.gm, "mara")
    connection.check_constraints()  # PostgreSQL alters no table that has checks waiting.
    drop(connection, triggers.PREFIX)
    write(gurps_table, "Mill", "Barley", THE_TABLE)
    connection.check_constraints()
    assert found(gurps_table.gm, "barley") == {}
    triggers.after_migrating(using="default")
    assert found(gurps_table.gm, "barley") == {"pages": ["Mill"]}


def test_a_search_that_is_far_behind_takes_turns_and_then_finds_everything(
    transactional_db, monkeypatch
):
    table, turns = make_table("gurps"), []
    for number in range(6):
        write(table, f"Dock {number}", "A lantern")
    monkeypatch.setattr(indexing, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(hub, "drawer", None)  # The handler sets it.
    handler = PooledHandler()

    class Lane(ThreadPoolExecutor):
        def submit(self, *work):
            turns.append(super().submit(*work))
            return turns[-1]

    cookie = table.client("gm").cookies.output(attrs=[], header="", sep=";")
    scope = {"type": "http", "method": "GET", "path": table.url("search")}
    scope |= {"query_string": b"q=lantern&in=pages"}
    scope |= {"headers": [(b"host", b"127.0.0.1"), (b"cookie", cookie.encode())]}
    send = AsyncMock()
    with Lane(1) as lane, ThreadPoolExecutor(1) as loop:
        monkeypatch.setattr(Lanes, "choose", lambda *request: lane)
        serving = handler(scope, AsyncMock(return_value={"type": "http.request"}), send)
        loop.submit(asyncio.run, serving).result()
        lane.submit(connections.close_all)
    start, body = (call.args[0] for call in send.call_args_list)
    assert (start["status"], body["body"].count(b"<mark>lantern")) == (200, 6)
    assert len(turns) > 3


def test_a_store_from_before_the_index_can_be_flushed(db):
    with connection.cursor() as cursor, CaptureQueriesContext(connection) as queries:
        drop(connection, triggers.PREFIX)
        cursor.execute("DROP TABLE search_stale")
        triggers.after_flushing(using="default")
    assert not [each for each in queries if each["sql"].startswith("DELETE")]


def test_a_flush_leaves_nothing_of_the_index(transactional_db):
    table = make_table("gurps")
    assert found(table.gm, "mara")
    call_command("flush", interactive=False)
    assert not Stale.objects.exists()
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("SELECT count(*) FROM search_terms").fetchone() == (0,)
