"""What release 1.0 left on people's disks opens, verifies, plays on and can be voided."""

import json
import subprocess

import pytest

from characters.importers import RemarkKind, read_file
from characters.services.importing import import_characters
from tests.archive.files import restored
from tests.cast import make_table, make_user, signed_in
from tests.support.postgres import binaries
from tests.upgrades import released
from tests.upgrades.carrying_on import OldTable

FACTS = released.facts()


@pytest.fixture
def open_old(make_server):
    """Gives a server, not yet started, on one of 1.0's stores."""

    def make(name):
        database = "postgresql" if name == "postgresql" else "sqlite"
        env = {"FOURTHDIE_SECRET_KEY": released.SECRET_KEY}
        server = make_server(database=database, env=env, empty=database == "postgresql")
        if database == "sqlite":
            for part in server.data.glob("fourthdie.sqlite3*"):
                part.unlink()
            server.store.write_bytes(released.unpacked(f"{name}.sqlite3"))
        else:
            load = [binaries() / "pg_restore", "--no-owner", f"--dbname={server.database_url}"]
            subprocess.run([*load, released.FOLDER / "postgresql.dump"], check=True)
        return server, database

    return make


@pytest.mark.parametrize("name", ["store", "postgresql"])
@pytest.mark.own_database
def test_a_store_is_upgraded_as_the_server_starts_and_carries_on(open_old, name):
    server, database = open_old(name)
    assert server.start().stop() == 0
    code = f"from tests.upgrades import carrying_on as c; c.carry_on_with_the_store({database!r})"
    assert server.python(code).split() == list(FACTS)
    assert server.run("verify").stdout.count("is intact") == len(FACTS)
    edit = "from campaigns.models import Event; Event.objects.update(summary='')"
    assert "append-only" in server.run("shell", "-c", edit, check=False).stderr


@pytest.mark.own_database
def test_a_backup_is_upgraded_by_migrate_and_carries_on(open_old):
    server, _ = open_old("backup")
    server.run("migrate")
    code = "from tests.upgrades import carrying_on as c; c.carry_on_with_the_store('sqlite')"
    assert server.python(code).split() == list(FACTS)


@pytest.mark.parametrize("slug", FACTS)
@pytest.mark.slow
def test_an_export_is_restored_and_carries_on(db, slug):
    seat = restored(released.unpacked(f"export-{slug}.json"))
    table = OldTable(seat.campaign.slug, FACTS[slug])
    table.check_its_export_only_gains()
    table.check_it_is_as_it_was()
    table.check_its_voids()
    table.play_on()


@pytest.mark.parametrize("slug", ["the-salt-road", "dead-air"])
def test_a_restored_export_shows_its_pages_to_whoever_restored_it(db, slug):
    seat = restored(released.unpacked(f"export-{slug}.json"), make_user(password="a long one"))
    table = OldTable(slug, FACTS[slug])
    table.check_its_pages(signed_in(seat.user), seat)
    table.verify()


@pytest.mark.parametrize(
    "path", sorted(released.FOLDER.glob("character-*.json")), ids=lambda path: path.stem
)
def test_a_character_file_is_imported_whole_and_only_gains_keys(db, path):
    old = json.loads(path.read_bytes())
    table, reading = make_table(old["system"]), read_file(path.read_bytes())
    assert [each for each in reading.remarks if each.kind == RemarkKind.SKIPPED] == []
    [character] = import_characters(by=table.by(), readings=[reading])
    new = table.client("gm").get(table.url("export_character", character)).json()
    del old["version"]
    assert released.losses(old, new) == []


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_stores_hold_what_an_upgrade_could_lose(database):
    facts = released.facts(database)
    for slug in ("the-salt-road", "dead-air"):
        assert facts[slug]["open_rolls"] and facts[slug]["fights"] == 1
        assert facts[slug]["proposals"] == ["import", "purchase"]
    assert len(facts["the-salt-road"]["tokens"]) >= 2
    assert all(len(each["voidable"]) > 10 for each in facts.values())
    endings = {each["undo"] for each in facts.values()}
    assert endings == {"Undo End session", "Undo End encounter", "Undo Next encounter"}


def test_a_loss_is_found_at_any_depth_and_a_gain_is_not_one():
    old = {"rows": [{"a": 1, "b": 2}]}
    assert released.losses(old, {"rows": [{"a": 1, "b": 2, "c": 3}], "more": []}) == []
    assert released.losses(old, {"rows": [{"a": 5}]}) == [
        "/rows/0/b is gone",
        "/rows/0/a was 1, and is 5",
    ]
    assert released.losses(old, {"rows": []})
