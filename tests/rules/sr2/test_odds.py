from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules import sr2
from rules.dice import ScriptedDice
from rules.sr2.odds import die_chance, oops_chance
from tests.rules.sr2.table import Roll, runner


def test_k3_three_successes_on_four_dice():
    assert sr2.chance(4, 4, needed=3) == Fraction(5, 16)
    assert sr2.chance(4, 4, needed=3, rerolls=1) == Fraction(1913, 2592)


def test_k4_a_lone_one_cannot_be_rerolled():
    assert sr2.chance(1, 4, rerolls=1) == Fraction(2, 3)


def test_s1_seven_is_no_harder_than_six_and_nothing_is_easier_than_two():
    assert die_chance(7) == die_chance(6) == Fraction(1, 6)
    assert sr2.chance(1, -3) == sr2.chance(1, 2) == Fraction(5, 6)


def test_the_edges():
    assert sr2.chance(0, 4) == sr2.chance(2, 4, needed=3) == oops_chance(0) == 0
    assert sr2.chance(2, 4, needed=0) == 1
    with pytest.raises(ValueError, match="below zero"):
        sr2.chance(-1, 4)


def brute_force(dice, target, needed, rerolls, first=True):
    """Every face of every throw, for targets that need no second six."""
    if needed <= 0:
        return Fraction(1)
    if rerolls < 0:
        return Fraction(0)
    total = Fraction(0)
    for faces in product(range(1, 7), repeat=dice):
        if not (first and set(faces) == {1}):
            hits = sum(face >= target for face in faces)
            total += brute_force(dice - hits, target, needed - hits, rerolls - 1, first=False)
    return total / 6**dice


@pytest.mark.parametrize(("dice", "rerolls"), [(1, 3), (2, 2), (3, 1), (4, 0)])
@pytest.mark.parametrize("target", [2, 4, 6])
def test_odds_match_brute_force(dice, rerolls, target):
    for needed in range(1, dice + 1):
        expected = brute_force(dice, target, needed, rerolls)
        assert sr2.chance(dice, target, needed, rerolls) == expected


@pytest.mark.parametrize("target", [2, 5, 6, 7, 8, 12, 13, 14, 20])
@pytest.mark.parametrize("dice", [1, 5, 12])
def test_odds_match_icepool(dice, target):
    hit = icepool.d6.explode(depth=4).map(lambda total: int(total >= target))
    first = dice @ hit
    rerolled = first.map(lambda hits: hits + (dice - hits) @ hit)
    for needed in range(1, dice + 1):
        plain = first.probability(">=", needed)
        assert sr2.chance(dice, target, needed) == plain
        after_an_oops = plain / 6**dice
        expected = rerolled.probability(">=", needed) - after_an_oops
        assert sr2.chance(dice, target, needed, rerolls=1) == expected


def test_the_odds_are_those_of_the_game_as_played():
    wins = 0
    for first, second in product(range(1, 7), repeat=2):
        roll = Roll(runner(pool=1), ScriptedDice([first, 1]), "test", dice=1)
        if not roll.offers["reroll"].refusal:
            roll.do("reroll", ScriptedDice([second, 1]))
        wins += roll.state.successes
    assert Fraction(wins, 36) == sr2.chance(1, 4, rerolls=1)
