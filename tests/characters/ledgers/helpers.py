import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log import writing
from characters.services import awarding
from characters.services.creating import add_character


def give(table, amount, reason="Good work"):
    return awarding.award(by=table.by(), amount=amount, reason=reason)


def make_npc(table, name="Nightjar"):
    with writing(table.by()) as log:
        return add_character(log, name=name, npc=True)


def latest(table):
    return table.campaign.events.latest("position")


def words(response):
    """What a reader sees, with the markup taken out."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def terms(response):
    return re.search(r'name="terms" value="(\w+)"', response.text)[1]


def queries(client, address):
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)
