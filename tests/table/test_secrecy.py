"""No route tells a player what only the GM may know. A new route is walked by itself."""

import re
from collections import defaultdict
from itertools import cycle, product
from uuid import uuid4

import pytest
from django.urls import get_resolver, reverse

from audit.history import KINDS
from characters.services import notes, npcs, wounds
from core.stale import fingerprint
from encounters.services import encounters, sessions, turns
from games.gurps import demo as salt_road
from games.sr2 import demo as dead_air
from tests.cast import HTMX, signed_in
from tests.rolls.night import wakings
from tests.table.crowd import ATTRIBUTE

NOBODY = uuid4()


def routes():
    """Each named route outside the admin, with the word before each of its parameters."""
    for name, ([(template, parameters)], *_) in get_resolver().reverse_dict.items():
        if isinstance(name, str):
            yield name, {p: re.search(rf"([\w-]+)/%\({p}\)s|$", template)[1] for p in parameters}


def addresses(campaign, things):
    """Every route, by name, filled in with every fitting one of `things`."""
    for name, parameters in sorted(routes(), key=str):
        choices = [
            [campaign.slug] if parameter == "slug" else things.get(parameter) or things[word]
            for parameter, word in parameters.items()
        ]
        for values in product(*choices):
            yield name, reverse(name, kwargs=dict(zip(parameters, values, strict=True)))


def things_in(campaign):
    """Real ids: all that are secret, and a few of each kind that is not."""

    def ids(rows):
        return [row.pk for row in rows] or [NOBODY]

    rolls, events = campaign.rolls.order_by("position"), campaign.events.order_by("position")
    one_each = {roll.character_id: roll for roll in rolls}
    hashes = [
        *{(event.kind, event.audience): event.hash for event in events}.values(),
        *events.filter(body__contains="Nightjar").values_list("hash", flat=True),
    ]
    by_word = {
        "characters": ids(campaign.characters.all()),
        "rolls": ids({*one_each.values(), *rolls.filter(audience="gm")}),
        "encounters": ids(campaign.encounters.exclude(gm_notes="")),
        "tokens": ids(campaign.tokens.all()),
        "requests": ids(campaign.requests.all()[:1]),
        "purchases": ids(campaign.proposals.all()),
        "seat_id": ids(campaign.seats.all()[:1]),
        "adopt": [campaign.variant_id],
        "number": range(1, campaign.session_number + 1),
        "event_hash": sorted(set(hashes)),
        "digest": hashes[-1:],
        "part": ["attributes"],
        "token": ["unknown"],
    }
    by_word |= dict.fromkeys(("assign", "refund"), by_word["characters"])
    return defaultdict(lambda: [NOBODY], by_word, roll=by_word["rolls"])


def filtered(campaign):
    queries = [
        "q=ightja",
        "before=60",
        "before=30",
        *(f"kind={kind}" for kind in KINDS),
        *(f"session={number}" for number in range(1, campaign.session_number + 1)),
        *(f"character={each.pk}" for each in campaign.characters.all()),
        *(f"encounter={each.pk}" for each in campaign.encounters.all()),
    ]
    for name, query in product(("history", "history_csv", "history_filters"), queries):
        yield name, f"{reverse(name, args=[campaign.slug])}?{query}"
    for words in ("the", "night", "letters", "cellar", "coins", "client"):
        yield "search", f"{reverse('search', args=[campaign.slug])}?q={words}"
    for name, each in product(("new_npc", "import_character"), campaign.encounters.all()):
        yield name, f"{reverse(name, args=[campaign.slug])}?encounter={each.pk}"


def everything_in(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    headers = {name: value for name, value in response.items() if name != "Expires"}
    return f"{response.status_code} {headers}\n{body.decode(errors='replace')}"


@pytest.mark.parametrize("story", [salt_road, dead_air], ids=["gurps", "sr2"])
@pytest.mark.slow
@pytest.mark.one_database
def test_the_demos_secret_word_reaches_the_gm_and_no_player(db, story):
    troupe = story.play(None)
    campaign, (gm, *players) = troupe.campaign, (signed_in(each.user) for each in troupe.seats)
    walk = [*addresses(campaign, things_in(campaign)), *filtered(campaign)]

    # Players differ only in what is theirs, so they take turns at the ids of everything else.
    owners = {}
    for seat, client in zip(troupe.seats[1:], players, strict=True):
        character = seat.characters.get()
        owners |= {str(each.pk): [client] for each in (character, *character.rolls.all())}
    in_turn, visited, opened = cycle(players), defaultdict(set), set()
    one_each = dict(walk).items()
    post_only = {name for name, address in one_each if players[0].get(address).status_code == 405}
    for name, address in walk:
        if name in post_only:
            continue
        mine = next((who for pk, who in owners.items() if pk in address), [])
        for client in {next(in_turn), *mine, *(set(players) - visited[name])}:
            visited[name].add(client)
            for headers in ({}, HTMX):
                response = client.get(address, headers=headers)
                assert response.status_code < 500, address
                assert "nightjar" not in everything_in(response).lower(), address
                if response.status_code == 200:
                    opened.add(name)
    assert opened >= {"campaign", "feed", "sheet", "roll", "event", "session", "history_csv"}

    for expected in ("campaign", "encounters", "session", "sheet", "roll", "history_csv", "export"):
        pages = (gm.get(address) for name, address in walk if name == expected)
        assert any("Nightjar" in everything_in(page) for page in pages), expected


def test_a_secrets_address_answers_as_if_there_were_nothing_there(gurps):
    npc = gurps.npc("Nightjar", shown=False)
    roll = gurps.gm.roll("per", secret="on")
    prepared = encounters.prepare_encounter(by=gurps.by_gm, name="Nightjar")
    digest = roll.steps.get().event.hash
    unknown = {"part": ["attributes"], "token": ["x"], "number": [9]}
    real = {"characters": npc, "rolls": roll, "roll": roll, "encounters": prepared}

    def walk(ids, digest):
        known = unknown | ids | {"event_hash": [digest], "digest": [digest]}
        return addresses(gurps.campaign, defaultdict(lambda: [NOBODY], known))

    secret = walk({word: [thing.pk] for word, thing in real.items()}, digest)
    pairs = [(a, b) for (_, a), (_, b) in zip(secret, walk({}, "0" * 64), strict=True) if a != b]
    assert len(pairs) > 30
    for pair, ask in product(pairs, (gurps.player.client.get, gurps.player.client.post)):
        assert len({ask(address).status_code for address in pair}) == 1, pair


@pytest.mark.parametrize("game", ["poison", "sr2"])
@pytest.mark.slow
def test_what_the_gm_does_in_secret_changes_no_byte_and_wakes_no_phone(db, request, game):
    night = request.getfixturevalue(game)
    campaign, gm, hero = night.campaign, night.by_gm, night.hero
    line, track = ATTRIBUTE[campaign.system], campaign.game.tracks[0].key
    hidden, known = night.npc("Nightjar", shown=False), night.npc()
    turns.start_turns(by=gm, encounter=hero.encounter)
    rolls = [night.gm.roll(line, character=known), night.player.roll(line)]
    things = things_in(campaign) | {"characters": [hero.pk], "roll": [each.pk for each in rolls]}
    things |= {"rolls": [rolls[1].pk], "event_hash": [night.campaign.table_hash]}
    walk = [address for _, address in addresses(campaign, things)]

    def pages(among):
        answers = {address: night.player.client.get(address) for address in among}
        tokens = r'(name="(csrfmiddlewaretoken|request_id)" value=|"X-CSRFToken": )"\w+"'
        tokens += "|as it stood on <time.*?</time>"  # when a sheet was taken home
        return {
            address: re.sub(tokens, "", everything_in(answer))
            for address, answer in answers.items()
            if answer.status_code == 200
        }

    before = pages(walk)
    assert len(before) > 20
    nothing, session = fingerprint(""), campaign.sessions.get()
    with wakings() as told:
        night.void(night.gm.roll(line, secret="on"))
        night.gm.roll(line, secret="on", rival="typed", rival_level=5)
        night.gm.roll(line, secret="on", character=known)
        night.gm.roll(line, character=hidden)
        for npc in (hidden, known):
            wounds.wound(by=gm, character=npc, track=track, amount=3)
            notes.save_notes(by=gm, character=npc, text="Nightjar", seen=nothing)
        wounds.add_condition(by=gm, character=hidden, name="Prone")
        npcs.copy_npc(by=gm, character=hidden)
        sessions.save_notes(by=gm, session=session, text="Nightjar", seen=nothing, gm=True)
        encounters.edit_encounter(
            by=gm, encounter=hero.encounter, name=hero.encounter.name, gm_notes="Hush", seen=nothing
        )
        encounters.prepare_encounter(by=gm, name="Nightjar")
    assert set(told) == {"gm"}
    assert pages(before) == before
