"""What is sent down a stream in place of a fetch. FOURTHDIE_PUSH_SEEDS=50 plays longer."""

import os
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from django.contrib.sessions.models import Session

from campaigns.log import Actor
from campaigns.models import Campaign, Membership, Role, User
from characters.services import npcs
from characters.services.creating import create_character
from characters.services.people import assign_character
from core.live.hub import hub
from rolls.exchanges.services import start_exchange
from rules.errors import Refusal
from table import pushing, stream
from tests.cast import add_seat, signed_in
from tests.sheets import SHEETS
from tests.stateful.twins import LINES, Gone, Move, World, choose
from tests.table.screens import OpenPage, pushes, told_of
from tests.table.test_stream import held, watcher

SEEDS = int(os.environ.get("FOURTHDIE_PUSH_SEEDS", "1"))
MOVES = 50


@pytest.fixture
def told(django_capture_on_commit_callbacks):
    return partial(told_of, on_commit=django_capture_on_commit_callbacks)


def open_pages(world):
    table = world.table
    return {who: OpenPage(table.client(who), table.url("campaign")) for who in SEATS}


SEATS = ("gm", "player", "other")


def any_move(world, chance, number):
    who, foe = chance.choice([("Mara", "Guard"), ("Guard", "Odo"), ("Odo", "Guard")])
    game, luck = world.table.campaign.game, chance.random()
    with suppress(Refusal, Gone, KeyError):
        if luck < 0.1:
            at = world.table.status(world.cast[who]).situation
            order = game.order_type(line=game.exchanges.attacks(at)[0].key)
            return start_exchange(
                by=world.gm, character=world.cast[who], order=order, targets=[world.cast[foe].pk]
            )
        if luck < 0.35:
            order = {"line": chance.choice(list(LINES[world.system]))}
            return world.make(Move(number, "roll", {"who": who, "order": order}))
        favoured = ("order", "press") if luck < 0.7 else ()
        return world.make(Move(number, *choose(world, chance, favoured)))


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", ["gurps", "sr2"])
def test_a_screen_built_from_pushes_equals_a_fresh_load(db, told, monkeypatch, system, seed):
    monkeypatch.setattr(Campaign, "clock", 0)  # The page's script sees to timers.
    world, chance, pushed = World(system), Random(seed), Counter()
    pages = open_pages(world)
    monkeypatch.setattr("rules.dice.FairDice._next_face", lambda _: chance.randint(1, 6))
    for number in range(1, MOVES):
        news = told(partial(any_move, world, chance, number))
        gm_only, detail = news[0] if len(news) == 1 else (False, "")
        listening = [pages["gm"]] if gm_only else list(pages.values())
        sent = pushes(detail, listening) if detail else {}
        for who, page in pages.items():
            if page in sent:
                page.take(sent[page])
                pushed[who] += 1
            built = str(page)
            page.fetch()
            if page in sent or page not in listening:
                assert built == str(page), f"{who}, after move {number}"
    assert min(pushed[who] for who in SEATS) >= 3, pushed


@pytest.fixture
def world(db):
    return World("sr2")


def body_roll(world, who="Mara", **options):
    return partial(world.roll, who, {"line": "body"}, **options)


def test_a_plain_roll_reaches_every_screen_in_queries_that_grow_with_nothing(
    world, told, django_assert_max_num_queries
):
    npcs.create_npcs(by=world.gm, name="Ganger", sheet=SHEETS["sr2"], how_many=20)
    world.turn("next")
    for _ in range(16):
        world.roll("Odo", {"line": "body"})
    pages = open_pages(world)
    [(_, detail)] = told(body_roll(world, by="player"))
    with django_assert_max_num_queries(22):
        sent = pushes(detail, list(pages.values()))
    assert all(b"Mara" in sent[page] for page in pages.values())
    assert b"<form" not in sent[pages["other"]]


def test_a_phone_whose_character_was_given_away_blanks_nobodys_news(world, told):
    table = world.table
    third = add_seat(table.gm, "Tess")
    for name, seat in (("Wren", third), ("Zed", table.player)):
        create_character(by=Actor(seat), name=name, player=seat, sheet=SHEETS["sr2"])
    pages = [OpenPage(signed_in(s.user), table.url("campaign")) for s in (table.player, third)]
    assert pages[0].watcher.screen.character == table.hero.pk
    assign_character(by=world.gm, character=table.hero, to=table.other)
    for page in pages:
        page.fetch()
    [(_, detail)] = told(body_roll(world, by="other"))
    assert b"Mara" in pushes(detail, pages)[pages[1]]


def test_a_push_that_play_has_overtaken_is_not_sent(world, told):
    pages = open_pages(world)
    [(_, detail)] = told(body_roll(world))
    body_roll(world, secret=True)()
    # The GM must fetch. Players cannot tell that anything more has happened.
    assert pushes(detail, list(pages.values())).keys() == {pages["player"], pages["other"]}


def test_a_player_who_asks_for_anothers_screen_is_pushed_no_more_than_their_own(world, told):
    pages = open_pages(world)
    spy, own = pages["other"], pages["other"].watcher.screen
    [(_, detail)] = told(body_roll(world))
    usual = pushes(detail, [spy])[spy]
    for page in pages.values():
        spy.watcher.screen = pushing.Screen(
            page.watcher.screen.character, own.session_key, own.password, own.csrf_token
        )
        sent = pushes(detail, [spy]).get(spy, b"")
        assert len(sent) <= len(usual)
        assert b"<article" not in sent


ENDINGS = {
    "signed out": lambda w: Session.objects.filter(pk=w.screen.session_key).delete(),
    "a new password": lambda w: User.objects.filter(pk=w.person).update(password="another"),
    "deactivated": lambda w: User.objects.filter(pk=w.person).update(is_active=False),
    "demoted": lambda w: Membership.objects.filter(pk=w.seat_id).update(role=Role.PLAYER),
    "unseated": lambda w: Membership.objects.filter(pk=w.seat_id).update(user=None),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stream_whose_seat_or_sign_in_has_gone_is_ended_and_sent_nothing(world, told, ending):
    pages = open_pages(world)
    [(_, detail)] = told(body_roll(world))
    ENDINGS[ending](pages["gm"].watcher)
    sent = pushes(detail, list(pages.values()))
    assert sent[pages["gm"]] is None
    assert sent[pages["other"]]


def test_signing_out_ends_the_seats_streams_at_once(world, monkeypatch):
    ended = []
    monkeypatch.setattr(hub, "end_seat", ended.append)
    world.table.client("player").post("/sign-out/")
    assert ended == [world.table.player.pk]


def test_pushes_that_come_faster_than_they_are_sent_become_one_change():
    ana = watcher()
    actions = [partial(ana.push, b"first"), lambda: (ana.push(b"2"), ana.push(b"3")), ana.end]
    assert held(ana, actions) == [stream.RETRY, b"first", stream.CHANGED, b""]


def test_a_push_that_fails_has_its_screens_fetch(monkeypatch, caplog):
    monkeypatch.setattr(pushing, "close_old_connections", lambda: None)
    ana = watcher()
    assert held(ana, [partial(pushing.push, "damaged", [ana]), ana.end])[1] == stream.CHANGED
    assert "could not be pushed" in caplog.text
