"""What the owner changes in the admin is on the record, and leaves no two variants alike."""

import pytest
from django.core.management import call_command

from campaigns.models import RuleVariant
from campaigns.services import presets, seats, variants
from campaigns.services.variants import Draft
from encounters.services.sessions import attendees
from rules.errors import Refusal
from tests.campaigns.steps import PASSWORD
from tests.campaigns.test_admin_people import page
from tests.cast import make_user, signed_in

NO_SEATS = {"seats-TOTAL_FORMS": 0, "seats-INITIAL_FORMS": 0}


def test_a_rename_and_an_archive_are_events_by_the_owner(gurps_table):
    owner = signed_in(make_user(password=PASSWORD, is_staff=True, is_superuser=True))
    before = gurps_table.campaign
    address = page("campaign", "change", before.pk)
    for change in ({"archived": "on"}, {"archived": "on"}, {}):
        assert owner.post(address, {"name": "New  name", **change, **NO_SEATS}).status_code == 302
    written = before.events.filter(position__gt=before.position).order_by("position")
    assert [(event.summary, event.seat.name) for event in written] == [
        ("Test Table is now New name", "The server's owner"),
        ("New name was archived", "The server's owner"),
        ("New name was reopened", "The server's owner"),
    ]
    assert len(seats.present(before)) == 3
    assert written[0].seat not in attendees(before.sessions.get())
    call_command("verify")


def test_two_variants_are_never_published_under_one_name(db):
    rules = presets.preset("gurps").rules
    first = variants.create(system="gurps", draft=Draft("Gritty", rules), published=True)
    second = variants.create(system="gurps", draft=Draft("gritty", rules))
    for publish in (
        lambda: variants.create(system="gurps", draft=Draft("GRITTY", rules), published=True),
        lambda: variants.set_published(variant=second, published=True),
        lambda: variants.revise(variant=second, draft=Draft.of(second), published=True),
        lambda: variants.revise(
            variant=presets.preset("gurps"), draft=Draft("Gritty", rules), published=True
        ),
    ):
        with pytest.raises(Refusal, match="Another variant called “Gritty”"):
            publish()
    assert RuleVariant.objects.filter(name__iexact="gritty").count() == 2
    variants.seal(first)
    later = variants.revise(variant=first, draft=Draft("Gritty", rules, "More"), published=True)
    assert later.version == 2
