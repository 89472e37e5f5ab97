from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.advancement import Wish
from rules.errors import Refusal
from rules.gurps.points import totals
from rules.gurps.sheet import Advantage, Difficulty, Sheet, Skill, Spell, Weapon
from rules.gurps.variant import Variant, Way
from tests.rules.gurps.seat import GAME, GREED, LAME, MARA, TEMPER, Seat, mara


def rich(sheet=MARA, **options):
    return Seat(sheet, {"points": 500}, **options)


def worth(seat):
    return totals(seat.sheet, seat.variant).total + seat.balances["points"]


def test_g10_attribute_prices():
    assert {quote.label: quote.price for quote in GAME.quotes(rich(Sheet()).at())} == {
        "ST 10 → 11": 10,
        "DX 10 → 11": 20,
        "IQ 10 → 11": 20,
        "HT 10 → 11": 10,
        "Will 10 → 11": 5,
        "Perception 10 → 11": 5,
        "HP 10 → 11": 2,
        "FP 10 → 11": 3,
        "Basic Speed 5 → 5.25": 5,
        "Basic Move 5 → 6": 5,
    }


@pytest.mark.parametrize(
    ("difficulty", "first"), [("easy", 10), ("average", 9), ("hard", 8), ("very_hard", 7)]
)
def test_g10_the_ladder_of_a_skill(difficulty, first):
    seat = rich(Sheet())
    seat.buy(Wish("new_skill", name="Guns (Pistol)", base="dx", difficulty=difficulty))
    for step, spent in enumerate([1, 2, 4, 8, 12, 16]):
        skill = seat.sheet.skills[0]
        assert (skill.specialization, skill.level, skill.points) == ("Pistol", first + step, spent)
        assert seat.balances["points"] == 500 - spent
        seat.buy(Wish("skill", skill.key))


@pytest.mark.parametrize(
    ("level", "points", "label", "price"),
    [(11, None, "11 → 12", 4), (14, 2, "14 → 15", 2), (10, 3, "10 → 11", 1), (5, 0, "5 → 9", 1)],
)
def test_g10_stated_points_win_over_the_level(level, points, label, price):
    skill = replace(MARA.skills[1], level=level, points=points)
    quote = GAME.quote(Wish("skill", "sword"), rich(mara(skills=(skill,))).at())
    assert (quote.label, quote.price, quote.consent) == (f"Broadsword {label}", price, "")


def test_a_typed_price_is_only_for_what_has_none_and_needs_consent():
    seat = rich()
    blank = next(each for each in GAME.blanks(seat.at()) if each.kind == "raise")
    assert blank.questions[0].choices == (("skill:merchant", "Merchant 11"),)
    assert GAME.quote(Wish("raise", "skill:merchant", price=4), seat.at()).consent
    seat.buy(Wish("raise", "skill:merchant", price=4))
    assert (seat.sheet.skills[0].level, seat.balances["points"]) == (12, 496)
    with pytest.raises(Refusal, match="price of its own"):
        seat.buy(Wish("raise", "skill:sword", price=1))


def test_buying_an_attribute_moves_what_rests_on_it():
    feint = Skill(key="feint", name="Feint", level=12, attribute="dx", parent="sword")
    search = Skill(key="search", name="Search", level=9, attribute="per")
    fine = Weapon(key="fine", name="Fine sword", skill="sword", level=12, parry=10)
    seat = rich(
        mara(
            skills=(*MARA.skills, feint, search),
            spells=(Spell(key="light", name="Light", level=8),),
            weapons=(*MARA.weapons, fine, Weapon(key="punch", name="Punch", skill="dx")),
        )
    )
    seat.buy(Wish("attribute", "dx"))
    sheet = seat.sheet
    assert [skill.level for skill in sheet.skills] == [11, 12, 13, 9]
    assert [(sheet.attack(w), sheet.parry(w)) for w in sheet.weapons] == [
        (12, 9),
        (13, 11),
        (11, None),
    ]
    assert sheet.basic_speed == 5.25
    seat.buy(Wish("attribute", "iq"))
    assert (seat.sheet.will, seat.sheet.skills[3].level, seat.sheet.spells[0].level) == (11, 10, 9)


def test_a_new_spell_counts_magery():
    seat = rich(mara(advantages=(Advantage(key="magery", name="Magery 2", points=25),)))
    seat.buy(Wish("new_spell", name="Light", difficulty=Difficulty.HARD))
    assert seat.sheet.spells[0].level == 10
    with pytest.raises(Refusal, match="already"):
        seat.buy(Wish("new_spell", name="light", difficulty=Difficulty.HARD))


def test_luck_is_bought_level_by_level_as_one_advantage():
    seat = rich()
    seat.buy(Wish("advantage", name="Luck", price=15))
    seat.buy(Wish("luck", price=15))
    assert seat.sheet.luck == 2
    assert [(a.name, a.points) for a in seat.sheet.advantages] == [("Extraordinary Luck", 30)]


def test_h9_perk_levels_stop_at_the_cap_and_need_the_right_way():
    seat = rich(way=Way.PERK)
    seat.buy(Wish("perk", "temper"))
    seat.buy(Wish("perk", "temper"))
    assert (seat.dice, seat.balances["points"]) == (2, 498)
    with pytest.raises(Refusal, match="allows 2 levels"):
        seat.buy(Wish("perk", "temper"))
    with pytest.raises(Refusal, match="does not buy"):
        rich().buy(Wish("perk", "temper"))
    assert "permission" in GAME.quote(Wish("perk", "lame"), seat.at()).consent


def test_h9_buying_off_shrinks_the_dice():
    seat = rich(mara(replace(TEMPER, perk_levels=2)), way=Way.PERK)
    assert "1 perk level" in GAME.quote(Wish("buy_off", "temper", price=3), seat.at()).warning
    seat.buy(Wish("buy_off", "temper", price=3))
    assert (seat.sheet.disadvantages[0].points, seat.dice) == (-7, 1)
    seat.buy(Wish("buy_off", "temper"))
    assert (seat.sheet.disadvantages, seat.balances["points"]) == ((), 490)


def test_h10_a_harmonious_disadvantage_is_outside_the_total_and_the_limit():
    variant = Variant(way=Way.HARMONIOUS, disadvantage_limit=20)
    assert totals(MARA, variant).over_limit
    after = totals(mara(TEMPER, LAME, replace(GREED, harmonious=True)), variant)
    assert (after.total, after.against_limit, after.over_limit) == (-16, -20, False)
    assert after.unpriced == 1


@pytest.mark.parametrize(("way", "returned"), [(Way.FREE, 17), (Way.PERK, 15), (Way.HARMONIOUS, 2)])
def test_t5_what_lies_dormant_is_refunded_once(way, returned):
    seat = Seat(mara(replace(TEMPER, perk_levels=2), replace(GREED, harmonious=True)), way=way)
    before = worth(seat)
    seat.accept(GAME.refund(seat.at()))
    assert (seat.balances["points"], worth(seat)) == (returned, before)
    assert GAME.refund(seat.at()) is None


@pytest.mark.parametrize(
    ("wish", "field"),
    [
        (Wish("castle"), None),
        (Wish("attribute", "luck"), "key"),
        (Wish("skill", "gone"), "key"),
        (Wish("advantage", name=" ", price=5), "name"),
        (Wish("advantage", name="Fit", price=-5), "price"),
        (Wish("advantage", name="Fit"), "price"),
        (Wish("buy_off", "temper", price=11), "price"),
        (Wish("buy_off", "temper", price=-1), "price"),
        (Wish("new_skill", name="Swimming", base="hp", difficulty="easy"), "base"),
        (Wish("new_skill", name="Swimming", base="ht"), "difficulty"),
    ],
)
def test_a_bad_wish_names_its_field(wish, field):
    with pytest.raises(Refusal) as refused:
        rich().buy(wish)
    assert refused.value.field == field


def test_what_cannot_be_paid_for_is_quoted_but_refused():
    with pytest.raises(Refusal, match="Costs 20, you have 19"):
        Seat(balances={"points": 19}).buy(Wish("attribute", "dx"))


@given(st.lists(st.integers(0, 99), max_size=8))
def test_purchases_neither_make_nor_lose_points(picks):
    seat = rich(way=Way.PERK)
    before = worth(seat)
    for pick in picks:
        quotes = [quote for quote in GAME.quotes(seat.at()) if not quote.refusal]
        seat.buy(quotes[pick % len(quotes)].wish)
        assert worth(seat) == before
