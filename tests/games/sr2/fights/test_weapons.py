import pytest

from audit.stored import verify
from characters.services.wounds import add_condition, wound
from encounters.services import encounters, turns, undoing
from rolls.exchanges import services
from rolls.services.acting import offers
from rules.errors import NotAllowed, Refusal
from tests.encounters.helpers import fight, now, post, press, start, view
from tests.games.sr2.fights.run import MAGICIAN, make_run


def ratings(exchange):
    return [row.rating for row in now(exchange).card.rows if row.rating]


def test_s10_a_burst_is_staged_and_waits_for_apply(run):
    burst = run.shoot("5552 222 22", mode="BF")
    assert ratings(burst) == ["4 dice against 5", "5 dice against 6"]
    assert (
        burst.card.latest == "10S − Ballistic 4; 3 successes against 0 · Guard: Deadly, 10 Physical"
    )
    assert (run.boxes(), run.table.balance("rounds:smg")) == ((0, 0), 9)

    known = run.press(burst).card.for_players().summary()
    assert known == "Mara → Guard · SMG · Mara: 3 successes · Guard: 0 successes · Guard goes down"
    assert run.boxes() == (10, 0) and run.table.status(run.guard).is_down
    verify(run.table.campaign)


def test_s10_recoil_is_carried_through_the_phase_and_no_further(run):
    start(run.table, 6, 1, 1)
    first, second = run.shoot("2222", mode="BF"), run.shoot("2222", mode="BF")
    assert ratings(first) + ratings(second) == ["4 dice against 5", "4 dice against 8"]
    for _ in range(3):
        press(run.table, turns.next_turn, 6, 1, 1)
    assert ratings(run.shoot("2222", mode="BF")) == ["4 dice against 5"]


def test_s4_s10_firing_while_a_hidden_npc_leads_gives_no_second_pool_or_phase(run):
    run.npc("Sniper", shown=False, quickness=9, intelligence=9)
    start(run.table, *[1] * 4)
    assert [view(run.table, gm=gm).current.name for gm in (True, False)] == ["Sniper", "Mara"]
    run.shoot("2222 22", mode="BF", order={"pool": "combat", "pool_dice": 2})
    press(run.table)
    assert view(run.table).current.name == "Mara"
    assert (run.table.balance("fired"), run.table.balance("dice_used:combat")) == (3, 2)


def test_s10_the_form_of_an_early_shot_shows_none_of_last_rounds_recoil(run):
    def modes():
        address = run.table.url("roll_form", run.mara)
        return (
            run.table.client("player").get(address, {"line": line}).context["form"].mode_choices()
        )

    run.npc("Sniper", shown=False, quickness=9, intelligence=9)
    start(run.table, *[1] * 4)
    line = run.shoot("2222", mode="BF").rolls.earliest("position").line
    mid_phase = modes()
    while view(run.table).round == 1:
        press(run.table, turns.next_turn, *[1] * 4)
    assert [view(run.table, gm=gm).current.name for gm in (True, False)] == ["Sniper", "Mara"]
    early = modes()
    press(run.table)
    assert early == modes() != mid_phase


def test_s4_dropping_a_spell_while_a_hidden_npc_leads_begins_no_turn(run):
    run.equip(run.mara, **vars(MAGICIAN) | {"quickness": 6, "intelligence": 6})
    run.answer(run.begin(run.mara, "spell:blur", [], "555"), "5555")
    run.npc("Sniper", shown=False, quickness=9, intelligence=9)
    start(run.table, *[1] * 4)
    assert view(run.table, gm=False).current.name == "Mara"
    before = now(run.mara).actions
    [drop] = [each for flag in run.table.status().flags for each in flag.offers]
    services.take_maneuver(
        by=run.table.by("player"), character=run.mara, action=drop.action, choice=drop.choice
    )
    assert now(run.mara).actions == before


def test_s10_a_short_magazine_refuses_and_nothing_is_spent(run):
    run.shoot("2222", mode="FA", rounds=10)
    before = run.standing()
    with pytest.raises(Refusal, match="2 rounds left"):
        run.shoot("5555", mode="BF")
    assert run.standing() == before


def test_x6_the_defender_sees_each_wound_and_what_karma_does_to_it(db):
    run = make_run(karma=3)
    shot = run.shot_at("555")
    none, *_, six = run.choices(shot)
    assert (none.odds, six.label) == ("0% unhurt, 31% Serious", "6 pool dice")

    run.answer(shot, "4222 22", pool=2)
    roll = shot.rolls.get(stage="open")
    reroll, burn, _ = offers(roll, run.table.player, run.table.status(), None)
    assert roll.card.verdict.detail == "· Serious"
    assert reroll.detail.replace("\xa0", " ") == "19% Light · 78% Moderate · 3% still Serious"
    assert burn.detail.replace("\xa0", " ") == "Buy 1 → Moderate"

    run.karma(shot, "reroll", "444 22")
    _, burn, _ = offers(now(roll), run.table.player, run.table.status(), None)
    assert burn.confirm.replace("\xa0", " ").endswith("Buy 1 → Light.")
    run.press(run.karma(shot, "burn", choice="1"))
    assert run.boxes(run.mara) == (1, 0)
    assert [die.faces for die in now(shot).card.rows[1].dice] == [(4,)] * 4 + [(2,)] * 2


def test_x2_a_test_that_karma_cannot_better_is_final_at_once(db):
    run = make_run(karma=3)
    dodged = run.answer(run.shot_at("522"), "2222 55", pool=2)
    assert not dodged.open and dodged.card.latest.startswith("Mara dodges")


def test_x3_no_defence_is_the_gms_to_tick_and_bars_pool_dice(run):
    with pytest.raises(NotAllowed):
        run.shoot("5555", no_defence=True)
    assert [each.label for each in run.choices(run.shot_at("555", no_defence=True))] == ["Roll"]


def test_x3_the_gm_changes_any_number_and_the_dice_are_read_again(run):
    shot = run.shoot("4422 222 33")  # 7M less 4, so both pool dice count
    assert "Moderate, 3 Physical" in shot.card.latest
    assert "Serious, 6 Stun" in run.change(shot, armor=2, track="stun").card.latest
    assert "Moderate" in run.change(shot, armor=4).card.latest
    assert "Serious" in run.change(shot, defence="none").card.latest
    run.press(run.change(shot, wound1="L"))
    assert run.boxes() == (0, 1)


def test_x3_a_harmless_hit_waits_for_nobody_but_can_be_changed(run):
    shot = run.shoot("4222 222 55")
    assert not shot.open and shot.card.for_players().latest == "Guard dodges"
    run.press(run.change(run.press(shot, "reconsider"), defence="none"))
    assert run.boxes() == (3, 0)


def test_s14_the_defender_may_be_the_one_who_hits(run):
    blow = run.begin(run.mara, "weapon:sword", [run.guard], "3222 555 22")
    assert ratings(blow) == ["4 dice against 3", "5 dice against 5"]
    assert run.owed(blow) == ["resist:0"]
    run.press(run.answer(blow, "1112"))  # 4M Stun, won by 2
    assert (run.boxes(run.mara), run.boxes()) == ((0, 6), (0, 0))


def test_s14_a_tie_goes_to_the_attacker_unless_both_have_none(run):
    tie = run.begin(run.mara, "weapon:sword", [run.guard], "3222 522 22 222")
    assert tie.card.latest.endswith("Guard: Moderate, 3 Physical")
    nothing = run.begin(run.mara, "weapon:sword", [run.guard], "2222 222 22")
    assert not nothing.open and nothing.card.latest == "Mara misses"


def test_x3_with_no_defence_a_lost_melee_becomes_a_hit(run):
    blow = run.answer(run.begin(run.mara, "weapon:sword", [run.guard], "3322 555 22"), "1112")
    run.change(blow, defence="none")
    assert [(each.role, each.stakes.successes) for each in now(blow).state.victims] == [(1, 2)]
    assert ratings(blow)[-1] == "3 dice against 5"


def test_x10_outside_a_turn_order_a_pool_lasts_for_the_whole_exchange(run):
    blow = run.begin(run.guard, "weapon:baton", [run.mara], "555")
    assert run.choices(blow)[-1].label == "4 pool dice"  # capped by the skill (S16)
    run.answer(blow, "2222 222", pool=3)
    assert run.choices(blow)[-1].label == "3 pool dice"
    with pytest.raises(Refusal, match="no longer one of the choices"):
        run.answer(blow, "2222 2222", pool=4)
    assert run.choices(run.shot_at("555"))[-1].label == "6 pool dice"


def test_s15_a_wound_can_knock_down_and_the_fallen_are_easier_to_hit(db):
    run = make_run(knockdown=True)
    shot = run.press(run.shoot("4222 222 22"), faces="222")
    assert ratings(shot)[-1] == "3 dice against 3" and run.conditions() == ["Prone"]
    blow = run.begin(run.mara, "weapon:sword", [run.guard], "1112 222 22 222")
    assert "−2 Opponent prone" in blow.card.rows[0].notes[0]
    services.take_maneuver(by=run.table.by(), character=run.guard, action="stand_up")
    assert run.conditions() == []


def test_x4_one_void_gives_back_rounds_recoil_pools_karma_and_the_wound(db):
    run = make_run(karma=3, knockdown=True)
    start(run.table, 6, 1, 1)
    before = run.standing()
    burst = run.shoot("5222 2 2", mode="BF", order={"pool": "combat", "pool_dice": 1, "bought": 1})
    run.karma(burst, "reroll", "55222")
    run.press(run.karma(burst, "burn", "222 22", choice="1"))
    assert (run.boxes(), run.conditions()) == ((10, 0), ["Prone"])
    run.void(burst)
    assert run.standing() == before
    verify(run.table.campaign)


def test_it_lapses_with_its_encounter_and_comes_back_with_undo(run):
    shot, by = run.shot_at("555"), run.table.by()
    encounters.next_encounter(by=by, ending=fight(run.table))
    with pytest.raises(Refusal, match="lapsed"):
        run.answer(shot, "2222")
    undoing.undo(by=by)
    run.press(run.answer(shot, "2222"))
    assert run.boxes(run.mara) == (6, 0)


def test_a_defender_whose_sheet_changes_or_who_drops_can_still_answer(run):
    blow = run.begin(run.guard, "weapon:baton", [run.mara], "555")
    run.equip(run.mara, weapons=())
    assert {each.line for each in run.choices(blow)} == {"unarmed"}
    run.answer(blow, "22222")
    wound(by=run.table.by(), character=run.mara, track="stun", amount=10)
    assert [each.label for each in run.choices(blow)] == ["Roll"]
    with pytest.raises(Refusal, match="is down"):
        run.begin(run.mara, "unarmed", [run.guard], "55555")


def test_x7_a_stored_variant_keeps_conditions_as_labels(db):
    run = make_run(conditions_count=False)
    add_condition(by=run.table.by(), character=run.guard, name="Prone")
    blow = run.begin(run.mara, "weapon:sword", [run.guard], "2222 222 22")
    assert ratings(blow)[0] == "4 dice against 3"


def test_same_again_fires_once_however_often_it_is_pressed(run):
    first = run.shoot("2222 22", mode="BF", range="long", order={"pool": "combat", "pool_dice": 2})
    for _ in range(2):
        post(run.table, "exchange_step", first, role="player", action="again")
    second = run.table.campaign.exchanges.exclude(pk=first.pk).get()
    assert (ratings(second)[0], run.table.balance("rounds:smg")) == ("4 dice against 7", 6)
