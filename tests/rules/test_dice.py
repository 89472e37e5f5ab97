import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import FairDice, ScriptedDice, TypedDice
from rules.errors import Refusal


def test_fair_dice_show_every_face_about_equally():
    counts = Counter(FairDice(random.Random(1)).throw(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_fair_dice_use_the_operating_system_by_default(monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "randint", lambda self, low, high: 5)
    assert FairDice().throw(20) == (5,) * 20


def test_s1_a_six_is_thrown_again_for_that_die_alone():
    dice = ScriptedDice([6, 6, 2, 3, 6, 1])
    assert dice.throw_open(3) == ((6, 6, 2), (3,), (6, 1))
    assert dice.faces == [6, 6, 2, 3, 6, 1]


def test_a_closed_throw_leaves_sixes_alone():
    assert ScriptedDice([6, 6, 2]).throw(2) == (6, 6)


@pytest.mark.parametrize("text", ["3 6 1", "361", "3,6,1", " 3; 6. 1 ", "３６１"])
def test_typed_faces_are_read_however_they_are_separated(text):
    dice = TypedDice(text)
    assert dice.throw(3) == (3, 6, 1)
    assert dice.typed
    assert dice.faces == [3, 6, 1]


@pytest.mark.parametrize("text", ["6+6+2 3", "14 3", "6 + 6 + 2, 3", "6623"])
def test_typed_sixes_are_read_as_chains_or_totals(text):
    dice = TypedDice(text)
    assert dice.throw_open(2) == ((6, 6, 2), (3,))
    assert dice.faces == [6, 6, 2, 3]


@pytest.mark.parametrize(
    ("text", "throw", "message"),
    [
        ("1 2 7", "throw", "Each face is 1 to 6"),
        ("1 2 x", "throw", "Each face is 1 to 6"),
        ("1 2", "throw", "has 3 dice, and you typed 2"),
        ("", "throw", "you typed 0"),
        ("1 2 3 4", "throw_open", "you typed 4"),
        ("1 2 6", "throw_open", "not a finished die"),
        ("126", "throw_open", "not a finished die"),
        ("1 2 12", "throw_open", "not a finished die"),
        ("1 2 0", "throw_open", "not a finished die"),
        ("1 2 3+4", "throw_open", "not a finished die"),
    ],
)
def test_typed_dice_that_cannot_be_right_are_refused(text, throw, message):
    dice = TypedDice(text)
    with pytest.raises(Refusal, match=message) as refused:
        getattr(dice, throw)(3)
    assert refused.value.field == "faces"
    assert dice.faces == []


def test_typed_dice_hold_one_throw():
    dice = TypedDice("1 2 3")
    dice.throw(3)
    with pytest.raises(Refusal):
        dice.throw(3)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_any_open_throw_can_be_typed_back_in(seed, count):
    chains = FairDice(random.Random(seed)).throw_open(count)
    as_faces = " ".join("+".join(map(str, chain)) for chain in chains)
    as_totals = " ".join(str(sum(chain)) for chain in chains)
    assert TypedDice(as_faces).throw_open(count) == chains
    assert TypedDice(as_totals).throw_open(count) == chains


@given(st.text("0123456789+ ,x-²", max_size=8), st.integers(1, 3))
def test_any_text_gives_legal_dice_or_a_refusal(text, count):
    try:
        chains = TypedDice(text).throw_open(count)
    except Refusal as refusal:
        assert refusal.field == "faces"
    else:
        assert len(chains) == count
        assert all(set(chain[:-1]) <= {6} and 1 <= chain[-1] <= 5 for chain in chains)
