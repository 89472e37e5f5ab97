"""Whatever decides play follows from the chains: one UPDATE to any of it is found."""

from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.db import DatabaseError, transaction
from django.db.models import F

from audit import stored
from campaigns import state_chain
from campaigns.models import Role, StateChange
from campaigns.services import seats
from characters.services import wounds
from rolls.services import asking
from tests.archive.files import restored, taken_away
from tests.audit.story import SECRET, roll, unguard
from tests.audit.test_verify import change, copy, erase, flaw_after


def test_each_alteration_is_named_to_gm_and_player_alike(story):
    table, campaign = story.table, story.campaign
    hero, token = table.status().character, campaign.tokens.get()
    request = campaign.requests.filter(character=table.sidekick).get()
    stronger = hero.sheet_data | {"st": 19}
    lenient = campaign.variant.options | {"always_approve": False}

    def swap_names():
        change(table.player, name="Otto")
        change(table.other, name="Pia")

    cases = [
        ("“Mara” has had its “refreshes”", lambda: change(hero, refreshes=F("refreshes") + 1)),
        ("“Mara” has had its “sheet”", lambda: change(hero, sheet_data=stronger)),
        ("its “session number”", lambda: change(campaign, session_number=3)),
        ("its “void reason”", lambda: change(story.voided, void_reason="Cheating")),
        ("its “stage”", lambda: change(story.plain, stage="open")),
        ("its “secret”", lambda: change(story.plain, secret=True)),
        ("are not the ones that were recorded", lambda: change(campaign.variant, options=lenient)),
        ("its “modifier”", lambda: change(request, modifier=4)),
        ("seat “Pia” has had its “role”", lambda: change(table.player, role=Role.GM)),
        ("its “name”", swap_names),
        ("its “size”", lambda: change(token, size=F("size") + 1)),
        (f"token {token.pk} is missing", lambda: erase(token)),
        ("is on no chain", lambda: copy(campaign.seats.get(name="Otto"), id=uuid4(), user=None)),
    ]
    for words, tamper in cases:
        for secrets in (True, False):
            assert words in (flaw_after(story, tamper, secrets) or ""), words


def another(field, value, row):
    if field.is_relation:
        others = field.related_model.objects.exclude(pk=value)
        return None if value and field.null else others.values_list("pk", flat=True).first()
    match value:
        case bool():
            return not value
        case int():
            return value + 7
        case datetime() | date():
            return value + timedelta(days=1)
        case UUID():
            return uuid4()
        case None:
            return {"JSONField": {}, "DateTimeField": row.campaign.playing_since}.get(
                field.get_internal_type(), 7
            )
    return "other"


@pytest.mark.slow
def test_no_recorded_field_of_any_model_can_be_changed_unseen(any_story):
    campaign, tried = any_story.campaign, 0
    for model in state_chain.recorded_models():
        for row in state_chain.rows_of(model, campaign)[:1]:
            for column in model.recorded_columns():
                field = model._meta.get_field(column.name)
                values = {column.attname: another(field, getattr(row, column.attname), row)}
                if values[column.attname] == getattr(row, column.attname):
                    continue  # There is nothing else that it could point to.
                try:
                    found = flaw_after(any_story, lambda row=row, v=values: change(row, **v))
                except DatabaseError:  # A constraint refuses it, which does as well.
                    continue
                assert found, (model, values)
                tried += 1
    assert tried > 45


def test_later_play_does_not_cover_an_alteration_up(story):
    table = story.table

    def tamper():
        change(table.hero, conditions=[])
        wounds.add_condition(by=table.by(), character=table.hero, name="Cold")

    assert "its “conditions”" in flaw_after(story, tamper)


def test_the_state_chain_is_append_only_and_sealed_by_the_events(story):
    links = story.campaign.state_changes
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        links.update(body="{}")
    unguard()

    def begin_again():
        StateChange.objects.all().delete()
        change(story.campaign, state_sequence=0, state_hash="")
        seats.rename_seat(by=story.table.by("player"), name="Pippa")

    assert "damaged" in flaw_after(story, lambda: erase(links.latest("sequence")))
    assert "damaged" in flaw_after(story, lambda: change(links.get(sequence=3), body="{}"))
    assert "another state of play" in flaw_after(story, begin_again)


def test_a_player_is_told_of_no_secret_row_and_no_value(story):
    table = story.table
    asking.ask_for_roll(by=table.by(), characters=[table.hero], label="Will", modifier=-3)
    request = story.campaign.requests.get(label="Will")
    assert SECRET in flaw_after(story, lambda: change(story.spy, refreshes=9))
    assert flaw_after(story, lambda: change(story.spy, refreshes=9), secrets=False) is None
    assert flaw_after(story, lambda: change(request, modifier=0)).endswith("from -3.")
    assert flaw_after(story, lambda: change(request, modifier=0), False).endswith("the record.")


def test_notes_are_not_covered(story):
    assert flaw_after(story, lambda: change(story.table.hero, notes="Anything")) is None


def test_it_holds_after_a_move_and_more_play(any_story):
    table = any_story.table
    restored(taken_away(table))
    roll(table)
    stored.verify(table.campaign)
    assert flaw_after(any_story, lambda: change(table.hero, refreshes=9))
