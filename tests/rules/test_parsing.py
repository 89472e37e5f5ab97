from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.parsing import counted, decimal_number, key_for, percent, signed, whole_number


@pytest.mark.parametrize(
    ("text", "number"), [("3", 3), ("+3", 3), (" - 2 ", -2), ("−2", -2), ("–2", -2), ("１２", 12)]
)
def test_whole_numbers_are_read_from_any_keyboard(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize("text", ["", "two", "1.5", "1 2", "--1", "1_000", "9" * 10])
def test_anything_else_is_not_a_whole_number(text):
    with pytest.raises(Refusal, match="whole number"):
        whole_number(text)


@pytest.mark.parametrize(
    ("text", "number"), [("5.75", "23/4"), ("5,75", "23/4"), ("6", "6"), ("−0.5", "-1/2")]
)
def test_decimals_are_exact_with_a_point_or_a_comma(text, number):
    assert decimal_number(text) == Fraction(number)


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e3", "1/2", "1.2.3"])
def test_anything_else_is_not_a_decimal(text):
    with pytest.raises(Refusal, match="Type a number"):
        decimal_number(text)


def test_signed_numbers_use_a_real_minus():
    assert [signed(2), signed(0), signed(-2)] == ["+2", "+0", "−2"]


def test_counted_things_take_their_plural():
    assert counted(1, "die", "dice") == "1 die"
    assert counted(0, "die", "dice") == "0 dice"
    assert counted(2, "point") == "2 points"


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/8", "13%"), ("999/1000", ">99%"), ("1", "100%")],
)
def test_a_risk_never_reads_as_a_certainty(chance, text):
    assert percent(Fraction(chance)) == text


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Etiquette: Street", "etiquette-street"),
        ("日本語", "日本語"),
        ("???", "line"),
        ("x" * 99, "x" * 40),
    ],
)
def test_keys_are_short_and_plain(name, key):
    assert key_for(name) == key


def test_a_key_that_is_taken_gets_a_number():
    assert key_for("Stealth", {"stealth", "stealth-2"}) == "stealth-3"
