from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from campaigns.models import Event
from campaigns.prepared import insert, prepared, update
from characters.models import Character
from tests.cast import make_table


def _party(campaign, /, *, backwards=False):
    party = Character.objects.filter(campaign=campaign).select_related("encounter", "player")
    return party.order_by("-name" if backwards else "name")


party = prepared(_party)


def _values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def test_it_gives_what_the_queryset_gives_in_one_query(any_table, django_assert_num_queries):
    campaign = any_table.campaign
    Character.objects.filter(pk=any_table.hero.pk).update(player=None)
    expected = list(_party(campaign))
    with django_assert_num_queries(1):
        found = party(campaign)
        assert [_values(each) for each in found] == [_values(each) for each in expected]
        assert [each.player for each in found] == [None, any_table.other]
        assert _values(found[0].encounter) == _values(expected[0].encounter)
        assert all(each.campaign is campaign for each in found)


def test_each_call_asks_the_database_with_its_own_arguments(gurps_table):
    other = make_table("sr2")
    assert party(gurps_table.campaign) == [gurps_table.hero, gurps_table.sidekick]
    assert party(other.campaign) == [other.hero, other.sidekick]
    Character.objects.filter(pk=other.hero.pk).update(name="Zed")
    assert [each.name for each in party(other.campaign)] == ["Odo", "Zed"]
    assert party(uuid4()) == []


def test_keywords_choose_between_statements(gurps_table):
    campaign = gurps_table.campaign
    assert party(campaign, backwards=True) == party(campaign, backwards=False)[::-1]


def test_it_looks_up_times_text_and_numbers(gurps_table):
    @prepared
    def events(before, kind, after, /):
        return Event.objects.filter(position__gt=after, kind=kind, at__lt=before)

    now = timezone.now()
    assert len(events(now, "character.created", 0)) == 2
    assert events(now - timedelta(hours=1), "character.created", 0) == []
    assert events(now, "character.created", gurps_table.campaign.position) == []
    assert events(now, "' OR ''='", 0) == []


def test_none_is_refused_since_sql_would_match_nothing_with_it(db):
    with pytest.raises(TypeError, match="cannot look up None"):
        party(None)


def test_an_inserted_row_reads_back_the_same_and_learns_its_id(gurps_table):
    event = gurps_table.campaign.events.latest("position")
    event.pk, event.position, event.sequence = None, 100, 100
    twin = Character(campaign=gurps_table.campaign, name="Twin", sheet_data={"st": [1, None]})
    for row in (event, twin):
        insert(row)
        assert _values(type(row).objects.get(pk=row.pk)) == _values(row)
    assert Character.objects.filter(pk=twin.pk, initiative__isnull=True).exists()


def test_an_update_changes_only_the_named_fields_of_one_row(gurps_table):
    hero = gurps_table.hero
    hero.name, hero.player, hero.notes = "Zed", None, "Unsaved"
    update(hero, "name", "player")
    stored = Character.objects.order_by("name").values_list("name", "player", "notes")
    assert list(stored) == [("Odo", gurps_table.other.pk, ""), ("Zed", None, "")]
