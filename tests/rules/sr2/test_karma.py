import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import sr2
from rules.dice import FairDice
from rules.errors import Refusal
from rules.ledger import Posting
from rules.rolling import Stage, Tone
from rules.sr2.sheet import Sheet
from rules.sr2.variant import Metatype, Variant
from tests.rules.sr2.table import GAME, Roll, gauge, next_encounter, posted, runner


def awarded(at, *amounts):
    for amount in amounts:
        at = posted(at, GAME.award(amount, at))
        yield at.balance("pool"), at.balance("good_karma")


def test_k1_the_pool_gets_a_tenth_rounded_up():
    assert [sr2.pool_share(career) for career in (0, 1, 10, 11, 100)] == [0, 1, 1, 2, 10]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [(1, 4), (1, 9), (2, 11)]),
        ({"pool_divisor": 4}, [(2, 3), (3, 7), (4, 9)]),
        ({"pool_rounding": "down"}, [(0, 5), (1, 9), (1, 12)]),
        ({"pool_rounding": "nearest"}, [(1, 4), (1, 9), (1, 12)]),
        ({"pool_basis": "award"}, [(1, 4), (2, 8), (3, 10)]),
        ({"share_from_good_karma": False}, [(1, 5), (1, 10), (2, 13)]),
    ],
)
def test_k1_awards_of_five_five_and_three(options, expected):
    assert list(awarded(runner(variant=Variant(**options)), 5, 5, 3)) == expected


def test_k1_an_award_does_not_make_up_for_what_was_burned():
    assert list(awarded(runner(career=25, pool=1, burned=2), 5, 1)) == [(1, 5), (2, 5)]


def test_k1_an_award_is_never_negative():
    with pytest.raises(Refusal):
        GAME.award(-1, runner(career=5))


def test_k1_the_starting_pool_goes_by_metatype():
    variant = Variant(metatypes=(Metatype(), Metatype("Elf", starting_pool=2)))
    assert GAME.starting(runner(Sheet(metatype="elf"), variant)) == [Posting("pool", 2)]
    assert GAME.starting(runner(Sheet(), variant)) == []


def test_k2_spent_points_return_with_the_next_encounter():
    at = Roll(runner(pool=3), "4 4 2 2").do("reroll", "2 2").at
    assert (gauge(at, "pool").value, gauge(at, "pool").full) == (2, 3)
    assert gauge(next_encounter(at), "pool").value == 3


def test_k2_no_more_can_be_spent_than_the_pool_holds():
    with pytest.raises(Refusal, match="3 spent from a Karma Pool of only 2"):
        GAME.check_balances({"pool": 2, "pool_spent": 3})


def test_k3_one_point_rethrows_the_two_failures():
    roll = Roll(runner(pool=3), "5 2 4 3")
    offer = roll.offers["reroll"]
    assert (offer.label, offer.price) == ("Reroll 2 failed dice", "1 Karma")
    assert offer.detail == "75% for another success"
    roll.do("reroll", "6+1 1")
    assert [die.faces for die in roll.state.dice] == [(5,), (6, 1), (4,), (1,)]
    assert (roll.step.telling.text, roll.verdict.word) == ("Rerolled 2: +1 success", "3 successes")
    assert len(roll.step.telling.dice) == 2


def test_k3_each_reroll_costs_one_more_until_the_pool_cannot_pay():
    roll = Roll(runner(pool=7), "2222")
    for spent in (1, 3, 6):
        assert roll.do("reroll", "2222").at.balance("pool_spent") == spent
    with pytest.raises(Refusal, match="Costs 4, you have 1"):
        roll.do("reroll", "2222")


def test_k3_there_is_no_reroll_when_no_die_failed():
    assert Roll(runner(pool=3), "4444").offers["reroll"].refusal == "No die failed"


def test_s2_ones_on_a_reroll_are_no_oops():
    roll = Roll(runner(pool=3), "2222").do("reroll", "1111")
    assert roll.verdict.tone == Tone.FAILURE
    assert not roll.offers["reroll"].refusal


def test_k4_one_point_makes_an_oops_a_simple_failure_and_ends_the_test():
    roll = Roll(runner(pool=3), "1111").do("avoid")
    assert roll.verdict.tone == Tone.FAILURE
    assert roll.verdict.highlight == "spent Karma to avoid an Oops on Stealth"
    assert (roll.step.stage, roll.offers, roll.at.balance("pool_spent")) == (Stage.CLOSED, {}, 1)


def test_k4_an_oops_can_only_be_avoided_or_taken():
    roll = Roll(runner(pool=3), "1111")
    assert [key for key, offer in roll.offers.items() if not offer.refusal] == ["avoid", "accept"]
    roll.do("accept")
    assert (roll.verdict.word, roll.step.stage, roll.step.postings) == ("Oops", Stage.CLOSED, ())


def test_k4_avoiding_takes_an_oops_and_a_point():
    assert "avoid" not in Roll(runner(pool=3), "1112").offers
    spent = Roll(runner(pool=1, pool_spent=1), "1111")
    assert spent.offers["avoid"].refusal == "Costs 1, you have 0"


def test_k5_bought_dice_cost_a_point_each_and_score_like_any_other():
    roll = Roll(runner(pool=5), "1 1 1 1 4 5", bought=2)
    assert (roll.state.successes, roll.at.balance("pool_spent")) == (2, 2)
    assert roll.offers["reroll"].price == "1 Karma"


def test_k5_pool_dice_do_not_raise_the_cap():
    assert Roll(runner(pool=9), "2" * 10, pool="combat", pool_dice=2, bought=4).state.misses == 10
    with pytest.raises(Refusal, match="rating of 4"):
        Roll(runner(pool=9), "2" * 11, pool="combat", pool_dice=2, bought=5)


def test_k5_only_unspent_points_buy_dice():
    with pytest.raises(Refusal, match="1 Karma left"):
        Roll(runner(pool=3, pool_spent=2), "2" * 6, bought=2)


def test_k6_a_burned_point_does_not_return():
    roll = Roll(runner(pool=3, career=25), "4222")
    assert "for good" in roll.offers["burn"].confirm
    roll.do("burn", choice="1")
    assert (roll.verdict.word, roll.verdict.detail) == ("2 successes", "(1 bought)")
    assert gauge(roll.at, "pool").value == gauge(next_encounter(roll.at), "pool").value == 2
    assert (roll.at.balance("burned"), roll.at.balance("career")) == (1, 25)


def test_k6_it_takes_a_success_which_a_reroll_may_give():
    roll = Roll(runner(pool=3), "2222")
    assert roll.offers["burn"].refusal == "No success to build on"
    assert roll.do("reroll", "4222").do("burn", choice="2").state.successes == 3


def test_k6_only_unspent_points_can_be_burned():
    with pytest.raises(Refusal, match="from 1 to 1"):
        Roll(runner(pool=3, pool_spent=2), "4222").do("burn", choice="2")


def test_k6_a_reroll_may_follow_and_bought_successes_count_in_a_contest():
    roll = Roll(runner(pool=3), "4222").do("burn", choice="1").do("reroll", "422")
    assert GAME.compare(roll.state, Roll(runner(), "4422").state).lead == 1


def test_k7_a_test_is_open_only_while_there_is_a_pool():
    assert Roll(runner(), "4222").step.stage == Stage.CLOSED
    roll = Roll(runner(pool=1), "4222")
    assert roll.step.stage == Stage.OPEN
    assert GAME.offers(roll.state, Stage.CLOSED, roll.at) == []
    assert roll.do("burn", choice="1").step.stage == Stage.CLOSED


@pytest.mark.parametrize("barred", [{"in_session": False}, {"may_spend": False}])
def test_t3_between_sessions_or_in_secret_a_roll_works_but_karma_does_not(barred):
    at = replace(runner(pool=3), **barred)
    assert Roll(at, "4222").step.stage == Stage.CLOSED
    with pytest.raises(Refusal, match="Cannot buy 1 die"):
        Roll(at, "42222", bought=1)
    left_open = Roll(runner(pool=3), "4222")
    assert [bool(o.refusal) for o in GAME.offers(left_open.state, Stage.OPEN, at)] == [True, True]


@given(st.integers(0, 10**6))
def test_karma_is_conserved_through_any_evening(seed):
    chance = random.Random(seed)
    dice, at = FairDice(chance), runner()
    for _ in range(6):
        at = posted(at, GAME.award(chance.randint(0, 25), at))
        bought = chance.randint(0, min(1, gauge(at, "pool").value))
        roll = Roll(at, dice, "test", dice=chance.randint(1, 3), bought=bought)
        while legal := [offer for offer in roll.offers.values() if not offer.refusal]:
            offer, before = chance.choice(legal), roll.state.successes
            roll.do(offer.action, dice, str(chance.randint(1, offer.most)) if offer.most else "")
            assert roll.state.successes >= before
        at = chance.choice([roll.at, next_encounter(roll.at)])
        ever_in_pool = at.balance("pool") + at.balance("burned")
        assert ever_in_pool == sr2.pool_share(at.balance("career"))
        assert ever_in_pool + at.balance("good_karma") == at.balance("career")
