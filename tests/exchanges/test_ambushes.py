"""A hidden NPC who acts first."""

import re
from html import unescape

import pytest

from audit.stored import verify
from characters.services.npcs import reveal_npc
from characters.services.wounds import wound
from encounters.services.recap import recap
from encounters.services.sessions import end_session
from encounters.services.turns import next_turn, previous_turn
from rolls.exchanges.services import take_maneuver
from rules.gurps.fight.turns import LAST_HURT, MANEUVER, RETREATS, Maneuver
from rules.rolling import Stage
from tests.encounters.helpers import fight, now, npc, press, roll, start, view
from tests.exchanges.brawl import AXE

TIES = (6, 6, 6, 6, *(1, 2, 3, 4) * 8)


@pytest.fixture
def lurker(brawl):
    """It is acting, and Mara's phone says "Your turn"."""
    brawl.equip(brawl.mara, dx=14)
    hidden = npc(brawl.table, dx=18, ht=18, weapons=(AXE,))
    start(brawl.table, *TIES)
    assert [view(brawl.table, gm=gm).current.name for gm in (True, False)] == ["Nightjar", "Mara"]
    return hidden


def defend(brawl, character=None, role="player"):
    take_maneuver(by=brawl.table.by(role), character=character or brawl.mara, action="dodge")


@pytest.mark.parametrize("early", [True, False])
def test_g13_g22_a_turn_is_the_same_whether_or_not_it_waits_for_next(brawl, lurker, early):
    table, before = brawl.table, now(brawl.mara).actions
    brawl.answer(brawl.ambush("333", by=lurker), "333", "retreat:parry:sword")
    wound(by=table.by(), character=brawl.mara, track="hp", amount=3)
    on_the_gms_screen = view(table).stamp
    if early:
        defend(brawl)
    next_turn(by=table.by(), encounter=fight(table), follows=on_the_gms_screen)
    if not early:
        defend(brawl)

    def turn():
        assert view(table).current.name == "Mara"
        return [table.balance(each) for each in (MANEUVER, LAST_HURT, RETREATS, "parries:sword")]

    assert turn() == [Maneuver.DODGE, 3, 0, 0]
    assert now(brawl.mara).actions == before + 1
    for _ in range(4):
        press(table)
    assert turn() == [Maneuver.NONE, 0, 0, 0]
    verify(table.campaign)


def test_g22_an_early_attack_takes_its_shock_and_a_void_leaves_one_turn(brawl, lurker):
    table, before = brawl.table, now(brawl.mara).actions
    wound(by=table.by(), character=brawl.mara, track="hp", amount=3)
    phone, address = table.client("player"), table.url("roll_form", brawl.mara)
    typed = {"line": "attack:sword", "at": brawl.bandit.pk}
    page = phone.get(address, typed | {"preview": ""})
    assert "Shock" in page.text and now(brawl.mara).actions == before
    terms = unescape(re.search(r'name="terms" value="([^"]+)"', page.text)[1])
    shown = {"terms": terms, "faces": "5 5 5"}
    assert phone.post(f"{address}?line=attack:sword", typed | shown).status_code == 302
    blow = table.campaign.exchanges.get()
    assert ("Shock", -3) in [(m.name, m.amount) for m in blow.rolls.get().state.modifiers]
    brawl.void(blow)
    press(table)
    assert (table.balance(MANEUVER), table.balance(LAST_HURT)) == (Maneuver.NONE, 3)
    assert now(brawl.mara).actions == before + 1


def test_g22_x4_a_voided_early_attack_lets_the_ambush_come_first(brawl, lurker):
    table, before, on_the_gms_screen = brawl.table, now(brawl.mara).actions, view(brawl.table).stamp
    brawl.void(brawl.attack("555"))
    brawl.answer(brawl.ambush("333", by=lurker), "333", "retreat:parry:sword")
    wound(by=table.by(), character=brawl.mara, track="hp", amount=3)
    next_turn(by=table.by(), encounter=fight(table), follows=on_the_gms_screen)
    assert [table.balance(each) for each in (LAST_HURT, RETREATS, "parries:sword")] == [3, 0, 0]
    assert now(brawl.mara).actions == before + 1
    verify(table.campaign)


def test_x4_an_early_turn_that_has_seen_more_stands_through_a_void(brawl, lurker):
    table, before = brawl.table, now(brawl.mara).actions
    blow = brawl.attack("555")
    brawl.answer(brawl.ambush("333", by=lurker), "333", "retreat:parry:sword")
    brawl.void(blow)
    press(table)
    assert (table.balance(RETREATS), now(brawl.mara).actions) == (1, before + 1)


def test_g13_an_early_turn_is_offered_afresh_after_an_all_out_attack(brawl):
    table = brawl.table
    brawl.equip(brawl.mara, dx=14)
    start(table, *TIES)
    brawl.attack("666", maneuver=Maneuver.STRONG)
    npc(table, dx=18, ht=18)
    while view(table).current.name != "Nightjar" or view(table).round == 1:
        press(table)
    press(table)
    press(table, previous_turn)
    assert [view(table, gm=gm).current.name for gm in (True, False)] == ["Nightjar", "Mara"]
    phone = table.client("player")
    form = phone.get(table.url("roll_form", brawl.mara), {"line": "attack:sword"}).context["form"]
    assert form.initial["maneuver"] == Maneuver.ATTACK
    assert "Evaluate" in phone.get(table.campaign.get_absolute_url()).text


def test_no_turn_begins_between_sessions(brawl, lurker):
    table, before = brawl.table, now(brawl.mara).actions
    end_session(by=table.by(), number=now(table.campaign).session_number)
    brawl.attack("555")
    assert now(brawl.mara).actions == before


def test_no_turn_begins_early_on_a_phone_that_does_not_say_so(brawl, lurker):
    table, party = brawl.table, [brawl.mara, brawl.table.sidekick]
    before = [now(each).actions for each in party]
    defend(brawl, table.sidekick, "other")
    reveal_npc(by=table.by(), character=lurker)
    defend(brawl)
    assert [now(each).actions for each in party] == before


def test_g6_luck_is_offered_only_on_the_latest_roll_and_if_it_can_help(brawl):
    lurker = npc(brawl.table, luck=1)
    rolls = [
        roll(brawl.table, "dx", faces, character=lurker, role="gm", secret=True)
        for faces in ("4 4 4", "1 1 1")
    ]
    assert rolls[0].stage == Stage.OPEN
    assert [now(each).stage for each in rolls] == [Stage.CLOSED, Stage.CLOSED]


def test_the_recap_tells_who_was_knocked_down(brawl):
    brawl.press(brawl.proposed(), faces="444")
    [scene] = recap(brawl.table.player, 1).scenes
    assert [each.text for each in scene.highlights] == ["Bandit was knocked down (Mara · Sword)"]
