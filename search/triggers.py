"""Triggers that note whose words have changed, so that no way of writing can forget to."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Connection

from campaigns.triggers import drop, installed
from core import schema
from search.sources import CHANGING

PREFIX = "stale_"

_NOTE = "INSERT INTO search_stale (campaign_id, source, subject)"
_STAYS = "NOT EXISTS (SELECT 1 FROM campaigns_campaign WHERE id = OLD.campaign_id AND deleting)"
_POSTGRESQL_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION {PREFIX}note() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP <> 'DELETE' THEN
            {_NOTE} VALUES (NEW.campaign_id, TG_ARGV[0], NEW.id);
        ELSIF {_STAYS} THEN
            {_NOTE} VALUES (OLD.campaign_id, TG_ARGV[0], OLD.id);
        END IF;
        RETURN NULL;
    END $$
"""


def before_migrating(*, using: str, plan: Sequence[object] = (), **_: Any) -> None:
    """They would break SQLite's table remakes."""
    if plan:
        drop(connections[using], PREFIX)


def after_migrating(*, using: str, **_: Any) -> None:
    """While they were away anything may have changed, so everything is noted."""
    connection = connections[using]
    wanted = dict(_wanted(connection))
    if wanted.keys() == installed(connection, PREFIX).keys() or schema.is_behind(connection):
        return
    with transaction.atomic(using=using), connection.cursor() as cursor:
        drop(connection, PREFIX)
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_FUNCTION)
        for name, sql in wanted.items():
            cursor.execute(f"CREATE TRIGGER {name} {sql}")
        for name, source in CHANGING.items():
            cursor.execute(f"{_NOTE} SELECT campaign_id, '{name}', id FROM {source.table}")


def after_flushing(*, using: str, **sent: Any) -> None:
    """SQLite's flush sets off the triggers, perhaps after it has emptied their table."""
    connection = connections[using]
    # Django sends the same signal after a migration, which has a plan.
    flushed = connection.vendor == "sqlite" and "plan" not in sent
    if flushed and "search_stale" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM search_stale")


def _wanted(connection: Connection) -> Iterator[tuple[str, str]]:
    for name, source in CHANGING.items():
        changes = f"INSERT; UPDATE OF {', '.join(source.columns)}; DELETE"
        for change in changes.split("; "):
            if connection.vendor == "postgresql":
                action = f"EXECUTE FUNCTION {PREFIX}note('{name}')"
            else:
                row, only_if = ("OLD", f"WHEN {_STAYS}") if change == "DELETE" else ("NEW", "")
                values = f"({row}.campaign_id, '{name}', {row}.id)"
                action = f"{only_if} BEGIN {_NOTE} VALUES {values}; END"
            trigger = f"{PREFIX}{name}_{change.split()[0].lower()}"
            yield trigger, f"AFTER {change} ON {source.table} FOR EACH ROW {action}"
