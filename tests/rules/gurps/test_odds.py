from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest

from rules import gurps
from rules.gurps.odds import chance_to_succumb, reaction_chances

FOUR_DICE = list(product(range(1, 7), repeat=4))


@pytest.mark.parametrize(
    ("total", "skill", "outcome"),
    [
        (10, 10, "success"),
        (11, 10, "failure"),
        (16, 20, "success"),
        (4, 3, "critical_success"),
        (3, -8, "critical_success"),
        (5, 14, "success"),
        (5, 15, "critical_success"),
        (6, 15, "success"),
        (6, 16, "critical_success"),
        (7, 25, "success"),
        (17, 15, "critical_failure"),
        (17, 16, "failure"),
        (17, 25, "failure"),
        (18, 25, "critical_failure"),
        (14, 5, "failure"),
        (15, 5, "critical_failure"),
    ],
)
def test_g1_g2_judge(total, skill, outcome):
    assert gurps.judge(total, skill) == outcome


@pytest.mark.parametrize(
    ("low", "high", "band"),
    [
        (-20, 0, "disastrous"),
        (1, 3, "very_bad"),
        (4, 6, "bad"),
        (7, 9, "poor"),
        (10, 12, "neutral"),
        (13, 15, "good"),
        (16, 18, "very_good"),
        (19, 40, "excellent"),
    ],
)
def test_g3_reaction_bands(low, high, band):
    assert {gurps.reaction(total) for total in range(low, high + 1)} == {band}


def test_h6_only_a_strictly_lowest_die_succumbs():
    assert gurps.succumbs(1, (2, 2, 4))
    assert not gurps.succumbs(2, (2, 3, 4))
    assert chance_to_succumb() == Fraction(225, 1296)


@pytest.mark.parametrize(("points", "dice"), [(-15, 3), (-14, 2), (-10, 2), (-4, 0), (10, 0)])
def test_h10_one_die_for_each_full_five(points, dice):
    assert gurps.harmony_dice(points) == dice


@pytest.mark.parametrize(
    ("skill", "chances"),
    [
        (8, "7/27 539/1296 17/162"),
        (10, "1/2 11/18 349/1296"),
        (12, "20/27 20/27 83/162"),
        (14, "49/54 347/432 83/108"),
    ],
)
def test_the_table_of_chances(skill, chances):
    found = [gurps.chance(skill, die) for die in (None, "harmony", "disharmony")]
    assert found == [Fraction(each) for each in chances.split()]


def test_an_unknown_fourth_die_is_an_error():
    with pytest.raises(ValueError, match="lucky"):
        gurps.chance(10, "lucky")


def test_harmony_odds_agree_with_trying_every_choice():
    for skill in range(22):
        target = min(max(skill, 4), 16)
        wins = sum(
            any(other <= faces[0] for other in faces[1:])
            and any(sum(three) <= target for three in combinations(faces, 3))
            for faces in FOUR_DICE
        )
        assert gurps.chance(skill, "harmony") == Fraction(wins, 1296)


def test_odds_agree_with_icepool():
    def best(harmony, others):
        return 99 if harmony < others[0] else sum(sorted((harmony, *others))[:3])

    totals = {
        None: 3 @ icepool.d6,
        "disharmony": icepool.d6.highest(4, 3),
        "harmony": icepool.map(best, icepool.d6, icepool.d6.pool(3).expand()),
    }
    for (die, total), skill in product(totals.items(), range(4, 17)):
        assert gurps.chance(skill, die) == total.probability("<=", skill)


@pytest.mark.parametrize("modifier", [-6, 0, 3])
def test_reaction_odds_agree_with_icepool(modifier):
    def best(harmony, others):
        return -99 if harmony < others[0] else sum(sorted((harmony, *others))[1:])

    totals = {
        None: 3 @ icepool.d6,
        "disharmony": icepool.d6.lowest(4, 3),
        "harmony": icepool.map(best, icepool.d6, icepool.d6.pool(3).expand()),
    }
    for die, total in totals.items():
        bands = (total + modifier).map(lambda each: gurps.reaction(each).value)
        expected = {band: bands.probability(band.value) for band in gurps.Reaction}
        assert reaction_chances(modifier, die) == expected
