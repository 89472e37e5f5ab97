"""Runs in a process of its own, on a server's store, to set a table for `Night`."""

import json

from characters.services.creating import create_character
from tests.cast import make_table


def seat(system, options):
    table = make_table(system, **options)
    spare = [create_character(by=table.by(), name=f"Spare {n}", player=None) for n in range(8)]
    cookies = {
        role: {"sessionid": table.session(role), "csrftoken": "x" * 32}
        for role in ("gm", "player", "other")
    }
    facts = {
        "system": system,
        "slug": table.campaign.slug,
        "cookies": cookies,
        "player": table.player.pk,
        "hero": table.hero.pk,
        "unclaimed": [each.pk for each in spare],
    }
    print(json.dumps(facts, default=str))
