from dataclasses import replace
from fractions import Fraction

import pytest

from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.rolling import Die, Heading, Modifier, Stage, Standing, Tone
from rules.sr2.sheet import Sheet, Skill, Weapon
from rules.sr2.state import Order
from tests.rules.sr2.table import GAME, MAGE, SAMURAI, Roll, gauge, runner


def test_s1_each_die_at_or_over_the_target_is_a_success():
    roll = Roll(runner(), "3 4 5 1")
    assert [die.counts for die in roll.step.telling.dice] == [False, True, True, False]
    assert (roll.verdict.word, roll.verdict.tone) == ("2 successes", Tone.SUCCESS)
    assert roll.step.heading == Heading("Stealth", "4 dice against 4")


def test_s1_sixes_add_up():
    roll = Roll(runner(), "6+6+2 6+2 6+3 5", target=9)
    assert roll.state.dice[:2] == (Die((6, 6, 2)), Die((6, 2), counts=False))
    assert roll.state.successes == 2


def test_s1_the_target_is_never_below_two_and_the_card_says_so():
    roll = Roll(runner(), "1 2 2 2", modifiers=(Modifier(-3, "smartlink"),))
    assert roll.state.successes == 3
    assert roll.step.heading.working == "target 4, −3 smartlink, never below 2"


def test_s1_rating_pool_and_bought_dice_are_told_apart():
    roll = Roll(
        runner(pool=2), "1 2 3 4 5 2", "weapon:predator", pool="combat", pool_dice=2, bought=1
    )
    assert [die.kind for die in roll.state.dice] == ["plain"] * 3 + ["pool"] * 2 + ["bought"]
    assert roll.step.heading.working == "Pistols 3 + 2 Combat Pool + 1 bought; damage 9M"


def test_s2_all_ones_is_an_oops():
    verdict = Roll(runner(), "1 1 1 1").verdict
    assert (verdict.word, verdict.tone) == ("Oops", Tone.DISASTER)
    assert verdict.highlight == "rolled an Oops on Stealth"


@pytest.mark.parametrize("faces", ["1 1 1 2", "1 1 1 6+1"])
def test_s2_any_other_face_is_only_a_failure(faces):
    assert Roll(runner(), faces, target=8).verdict.tone == Tone.FAILURE


def test_s3_more_successes_win_and_equal_ones_tie():
    three, one = Roll(runner(), "4 4 4 2").state, Roll(runner(), "4 2 2 2").state
    assert GAME.compare(three, one) == Standing(2, "by 2 successes", from_dice_alone=True)
    assert GAME.compare(one, three).lead == -2
    assert GAME.compare(one, one) == Standing(0, "1 success each", from_dice_alone=True)


def test_s4_pool_dice_stay_used_in_initiative():
    at = replace(runner(), in_initiative=True)
    at = Roll(at, "2" * 8, pool="combat", pool_dice=4).at
    assert (gauge(at, "combat_pool").value, gauge(at, "combat_pool").full) == (2, 6)
    with pytest.raises(Refusal, match="has 2 dice left"):
        Roll(at, "2" * 7, pool="combat", pool_dice=3)


def test_s4_outside_initiative_a_pool_refreshes_after_each_test():
    at = runner(**{"dice_used:combat": 6})
    assert Roll(at, "2" * 10, pool="combat", pool_dice=6).step.postings == ()


def test_a_secret_roll_uses_up_none_of_the_players_pool_dice():
    at = replace(runner(), in_initiative=True, may_spend=False)
    with pytest.raises(Refusal, match="no Combat Pool"):
        Roll(at, "2" * 5, pool="combat", pool_dice=1)


def test_k13_a_test_uses_the_highest_rating_that_applies():
    skills = (*SAMURAI.skills[:-1], Skill("firearms", "Firearms", 4))
    at = runner(replace(SAMURAI, skills=skills))
    listed = [(x.label, x.rating, x.depth) for x in GAME.lines(at) if x.group == "Skills"]
    assert listed == [
        ("Firearms", "4", 0),
        ("Pistols", "4", 1),
        ("Beretta 101T", "5", 2),
        ("Stealth", "4", 0),
    ]
    assert Roll(at, "2222", "skill:pistols").step.heading.working == "Firearms 4"


def test_k13_a_weapon_finds_the_specialization_that_names_it():
    at = runner(replace(SAMURAI, weapons=(Weapon("gun", "beretta 101t", "6L", "firearms"),)))
    assert GAME.line("weapon:gun", at).rating == "5 · 6L"


def test_a_weapon_without_a_skill_takes_typed_dice():
    at = runner(Sheet(weapons=(Weapon("club", "Club"),)))
    assert GAME.line("weapon:club", at).typed
    assert Roll(at, "4 4", "weapon:club", dice=2).state.successes == 2


def test_a_spell_throws_its_force_and_only_a_magician_resists_drain():
    assert GAME.forecast(Order(line="spell:bolt"), runner(MAGE)).rating == 5
    assert GAME.line("resist:drain", runner(MAGE)).rating == "3"
    assert "resist:drain" not in [line.key for line in GAME.lines(runner())]


def test_an_attack_or_a_spell_says_what_is_to_be_resisted():
    at = runner()
    working = Roll(at, "222", "weapon:predator").step.heading.working
    assert working == GAME.forecast(Order(line="weapon:predator"), at).heading.working
    assert working == "Pistols 3; damage 9M"
    assert Roll(runner(MAGE), "22222", "spell:bolt").step.heading.working == "Force 5; drain (F÷2)S"


def test_perception_is_intelligence_unless_it_is_a_skill():
    assert Roll(runner(), "2222", "perception").step.heading.working == "Intelligence 4"
    trained = runner(Sheet(skills=(Skill("notice", "Perception", 6),)))
    assert [line.rating for line in GAME.lines(trained) if line.label == "Perception"] == ["6"]


def test_s5_initiative_shows_one_number_and_keeps_it_out_of_the_word():
    verdict = Roll(runner(), "3", "initiative").verdict
    assert (verdict.word, verdict.total, verdict.detail) == ("Initiative", None, "7")


def test_k6_the_question_before_a_burn_gives_the_pool():
    question = Roll(runner(pool=10, pool_spent=2), "5222").offers["burn"].confirm
    assert all(words in question for words in ("is 10", "8 unspent", "for good", "is 9"))


def test_only_a_typed_line_takes_its_dice_and_name_from_the_order():
    assert Roll(runner(), "44", "test", dice=2, label="Maglock").step.heading.label == "Maglock"
    assert Roll(runner(), "4444", dice=9, label="Maglock").step.heading.label == "Stealth"


def test_plain_dice_are_added_up_and_take_no_karma_or_wounds():
    roll = Roll(runner(pool=3, stun=6), "6 3", "dice", dice=2, modifiers=(Modifier(1),))
    assert (roll.verdict.word, roll.verdict.total) == ("Rolled 10", None)
    assert (roll.step.stage, roll.offers) == (Stage.CLOSED, {})


@pytest.mark.parametrize(
    ("order", "field"),
    [
        (Order(line="test"), "dice"),
        (Order(line="test", dice=101), "dice"),
        (Order(line="test", dice=100, bought=1), "bought"),
        (Order(line="test", dice=100, pool="combat", pool_dice=1), "pool_dice"),
        (Order(line="test", dice=1, label="x" * 101), "label"),
        (Order(line="body", target=-1), "target"),
        (Order(line="body", modifiers=(Modifier(10**9),)), "target"),
        (Order(line="body", bought=-1), "bought"),
        (Order(line="body", pool="combat", pool_dice=-1), "pool_dice"),
        (Order(line="body", pool_dice=1), "pool"),
        (Order(line="body", pool="magic", pool_dice=1), "pool"),
        (Order(line="skill:english", pool="combat", pool_dice=1), "pool"),
        (Order(line="initiative", bought=1), "bought"),
        (Order(line="initiative", modifiers=(Modifier(10**9),)), "modifiers"),
    ],
)
def test_the_form_and_the_throw_refuse_the_same_orders(order, field):
    at = runner(pool=3)
    with pytest.raises(Refusal) as refused:
        GAME.start(order, at, ScriptedDice([]))
    forecast = GAME.forecast(order, at)
    assert refused.value.field == forecast.refusal_field == field
    assert (forecast.refusal, forecast.odds) == (refused.value.message, ())


def test_a_line_that_is_gone_or_has_no_dice_is_refused():
    with pytest.raises(Refusal, match="no longer on the sheet"):
        Roll(runner(), "4", "skill:gone")
    with pytest.raises(Refusal, match="no dice"):
        Roll(runner(Sheet(skills=(Skill("stealth", "Stealth", 0),))), "")


def test_the_forecast_shows_what_the_throw_will_do():
    at = runner(pool=2, stun=1)
    forecast = GAME.forecast(Order(line="weapon:predator", target=3, bought=1), at)
    assert (forecast.rating, forecast.dice, forecast.target) == (3, 4, 4)
    assert forecast.automatic == (Modifier(1, "wounds"),)
    assert [(pool.key, pool.left) for pool in forecast.pools] == [("combat", 6)]
    assert (forecast.most_bought, forecast.most_bought_reason) == (2, "You have 2 Karma left")
    three = forecast.odds[2]
    assert (three.successes, three.chance) == (3, Fraction(5, 16))
    assert (three.percent, three.percent_without_bought) == ("31%", "13%")
    assert forecast.odds[3].without_bought == 0
    assert (forecast.oops, forecast.oops_percent) == (Fraction(1, 1296), "<1%")
    assert forecast.throws.startswith("Type 4 dice, in order: 3 rating, then 1 bought.")
    assert forecast.heading == Roll(at, "2222", "weapon:predator", target=3, bought=1).step.heading


def test_initiative_has_no_target_and_no_odds():
    forecast = GAME.forecast(Order(line="initiative"), runner(pool=3))
    assert (forecast.target, forecast.odds, forecast.most_bought) == (None, (), 0)
    assert forecast.throws == "Type 1 die. A 6 is not thrown again."
