"""A harmony die from the asking to the token. Of four faces, the first is the fourth die."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.advancement import Wish
from rules.errors import Refusal
from rules.gurps.sheet import Kind, Origin, Permit
from rules.gurps.supply import grant
from rules.gurps.variant import Limiter, Variant, Way
from rules.ledger import Lapse
from rules.rolling import Stage
from rules.tokens import Token
from tests.rules.gurps.seat import GAME, GREED, TEMPER, Seat, mara, order

DISHARMONY = Token("disharmony", 0, "Bad Temper", "You snap at him")
POISON = Token("poison", 3, "Bad Temper", "Still seething")
GIFTED = mara(replace(TEMPER, perk_levels=2, harmonious=True), GREED)
PAIRINGS = [
    (way, limiter)
    for way in Way
    for limiter in Limiter
    if not GAME.review(Variant(way=way, limiter=limiter)).problems
]


@pytest.mark.parametrize("line", ["damage", "damage:sword", "dice", "control:greed"])
def test_h1_g5_no_die_on_damage_tables_or_self_control(line):
    wanted = order(line, expression="3d", disadvantage="temper")
    with pytest.raises(Refusal, match="harmony die"):
        Seat().roll("3333", wanted, by_gm=True)
    assert GAME.forecast(wanted, Seat().at()).sources == ()


@pytest.mark.parametrize(("way", "limiter"), PAIRINGS)
def test_h2_every_pairing_over_three_sessions(way, limiter):
    seat = Seat(GIFTED, way=way, limiter=limiter)
    for _ in range(3):
        seat.post(GAME.award(2, seat.at()))
        for left in (2, 1):
            assert seat.dice == left
            assert seat.draw("4135").token_earned is None
            token = seat.do("choose", "5").token_earned
            assert (token.kind if token else "none") == limiter
        with pytest.raises(Refusal):
            seat.ask()
        seat.lapse()


@pytest.mark.parametrize("way", Way)
def test_h2_an_extra_die_works_every_way_and_only_tonight(way):
    seat = Seat(balances={"extra_dice": 2, "points": 1}, way=way, free_dice=0)
    assert seat.draw("4135").telling.cost == "1 extra die"
    assert +seat.balances == {"extra_dice": 1, "points": 1}
    seat.lapse()
    assert +seat.balances == {"points": 1}


def test_h3_only_the_gm_answers_and_a_rejection_costs_nothing():
    seat = Seat()
    step = seat.roll(wanted=order(disadvantage="temper", reason="I am so rude"))
    assert step.telling.text == "Asks to draw on Bad Temper: “I am so rude”"
    assert [offer.action for offer in seat.offers()] == ["withdraw"]
    assert seat.do("reject", by_gm=True).stage == Stage.CANCELLED
    assert not +seat.balances


def test_h3_approval_reserves_the_die_and_fixes_the_roll():
    seat = Seat()
    seat.ask(line="dodge")
    seat.do("accept", by_gm=True)
    assert seat.dice == 1
    seat.balances["hp_lost"] = 9
    assert seat.do("throw", faces="4135").heading.rating == "8"
    assert seat.dice == 1


def test_h3_withdrawing_frees_the_die():
    seat = Seat()
    seat.ask()
    seat.do("accept", by_gm=True)
    seat.do("withdraw")
    assert not +seat.balances


def test_h3_approval_lapses_with_the_encounter():
    seat = Seat()
    seat.ask()
    seat.do("accept", by_gm=True)
    seat.lapse(Lapse.ENCOUNTER)
    assert seat.dice == 2
    with pytest.raises(Refusal, match="lapsed"):
        seat.do("throw", faces="4135")
    assert seat.do("withdraw").postings == ()


def test_h3_the_reason_may_have_to_be_written():
    with pytest.raises(Refusal) as refused:
        Seat(written_reason=True).ask()
    assert refused.value.field == "reason"


def test_h3_automatic_approval_and_the_gm_throw_at_once():
    assert Seat(auto_approve=True).ask(faces="4135").stage == Stage.CHOOSING
    assert Seat().ask("lame", "4135", by_gm=True).stage == Stage.CHOOSING
    wanted = order(disadvantage="temper")
    assert GAME.forecast(wanted, Seat(auto_approve=True).at()).dice_to_type == 4
    assert GAME.forecast(wanted, Seat().at()).dice_to_type == 0


def test_h3_the_die_is_looked_for_again_at_each_step():
    seat = Seat()
    seat.ask()
    seat.balances["harmony_used"] = 2
    with pytest.raises(Refusal, match="No harmony dice left"):
        seat.do("accept", by_gm=True)
    seat.lapse()
    seat.do("accept", by_gm=True)
    seat.sheet = mara(GREED)
    with pytest.raises(Refusal, match="no longer on the sheet"):
        seat.do("throw", faces="4135")
    assert seat.do("withdraw").stage == Stage.CANCELLED


def test_h4_h5_any_three_may_count_and_luck_is_shut_out():
    seat = Seat(mara(luck=3))
    step = seat.draw("4135")
    assert [die.kind for die in step.telling.dice] == ["harmony", "plain", "plain", "plain"]
    assert (step.verdict, seat.dice) == (None, 1)
    assert {offer.action for offer in seat.offers()} == {"choose"}
    step = seat.do("choose", "1")
    assert (step.verdict.total, step.verdict.word, step.stage) == (12, "Failure", Stage.CLOSED)
    assert [die.counts for die in step.telling.dice] == [True, False, True, True]
    assert seat.offers(by_gm=True) == []


def test_h5_equal_faces_are_one_choice_and_a_reaction_prefers_high():
    seat = Seat()
    seat.draw("2234", line="reaction")
    assert [offer.verdict.total for offer in seat.offers()] == [9, 8, 7]
    with pytest.raises(Refusal):
        seat.do("choose", "6")


def test_h6_h7_succumbing():
    seat = Seat()
    step = seat.draw("1224")
    assert (step.stage, step.verdict.word) == (Stage.CLOSED, "Succumbed")
    assert step.verdict.detail == "to Bad Temper: critical failure"
    assert (seat.dice, seat.flags, seat.offers()) == (1, ["Bad Temper is active"], [])
    assert GAME.flags(seat.at())[0].clears == "active:temper"
    worse = seat.do("worsen", "The guards come", by_gm=True)
    assert (worse.telling.text, worse.verdict) == ("And worse: The guards come", step.verdict)
    seat.lapse()
    assert seat.flags == []


def test_h7_succumbing_ruins_a_reaction_and_loses_a_contest():
    assert "Disastrous" in Seat().draw("5666", line="reaction").verdict.detail
    succumbed, worst = Seat().draw("1222").state, Seat().roll("666").state
    assert GAME.compare(succumbed, worst).lead < 0
    assert GAME.compare(succumbed, Seat().draw("5666").state).lead == 0


@pytest.mark.parametrize(
    "change",
    [
        {"kind": Kind.PHYSICAL},
        {"origin": Origin.EXOTIC},
        {"origin": Origin.SUPERNATURAL},
        {"quirk": True},
    ],
)
def test_h8_permission_is_never_automatic(change):
    seat = Seat(mara(replace(TEMPER, **change)), auto_approve=True)
    assert GAME.forecast(order(), seat.at()).sources[0].needs_permission
    assert seat.draw("4135").stage == Stage.CHOOSING
    seat.sheet = mara(replace(TEMPER, permit=Permit.PERMITTED, **change))
    assert seat.ask(faces="4135").stage == Stage.CHOOSING


@pytest.mark.parametrize("way", Way)
def test_h8_a_barred_disadvantage_gives_nothing(way):
    seat = Seat(mara(replace(TEMPER, permit=Permit.BARRED)), {"extra_dice": 1}, way=way)
    with pytest.raises(Refusal, match="barred"):
        seat.ask(by_gm=True)


@pytest.mark.parametrize(
    ("control", "points", "dice"), [(6, -10, 2), (9, -7, 1), (12, -5, 1), (15, -2, 0)]
)
def test_g5_h9_gluttony(control, points, dice):
    gluttony = replace(TEMPER, value=-5, scales=True, self_control=control, perk_levels=2)
    given = grant(gluttony, Variant(way=Way.PERK))
    assert (gluttony.points, given.dice) == (points, dice)
    assert ("The rest give no dice" in given.why) == (dice < 2)


@pytest.mark.parametrize("way", [Way.PERK, Way.HARMONIOUS])
def test_h9_h10_dice_go_with_their_own_disadvantage(way):
    with pytest.raises(Refusal, match="Greed gives no harmony dice"):
        Seat(GIFTED, way=way).ask("greed")


def test_h11_the_point_is_held_at_approval_and_paid_at_the_throw():
    seat = Seat(balances={"points": 2}, way=Way.ON_THE_FLY)
    seat.ask()
    seat.do("accept", by_gm=True)
    with pytest.raises(Refusal, match="reserved"):
        seat.buy(Wish("attribute", "hp"))
    assert seat.balances["points"] == 2
    seat.do("throw", faces="4135")
    assert (seat.balances["points"], seat.balances["points_reserved"]) == (1, 0)


def test_h12_free_dice_are_shared_between_disadvantages():
    seat = Seat()
    seat.draw("1222")
    seat.draw("1222", "greed")
    assert {source.refusal for source in GAME.forecast(order(), seat.at()).sources} == {
        "No harmony dice left this session."
    }


@pytest.mark.parametrize(("line", "total"), [("skill:merchant", 12), ("reaction", 8)])
def test_h13_h16_the_worst_three_count_with_no_succumbing_or_luck(line, total):
    step = Seat(mara(luck=1), limiter=Limiter.DISHARMONY).roll(
        "1345", order(line), token=DISHARMONY
    )
    assert (step.verdict.total, step.stage, step.token_spent) == (total, Stage.CLOSED, True)
    assert (step.telling.dice[0].kind, step.token_earned) == ("disharmony", None)
    assert "You snap at him" in step.telling.text


def test_h16_disharmony_shuts_out_a_harmony_die():
    with pytest.raises(Refusal, match="shuts out"):
        Seat().ask(token=DISHARMONY)
    with pytest.raises(Refusal, match="shuts out"):
        Seat().draw("4135", token=DISHARMONY)
    seen = GAME.forecast(order(modifier=-1), Seat().at(token=DISHARMONY))
    assert (seen.chance, seen.dice_to_type) == (Fraction(349, 1296), 4)


def test_h14_poison_is_the_face_left_out():
    seat = Seat(limiter=Limiter.POISON)
    seat.draw("4135")
    assert [(each.verdict.total, each.verdict.word, each.detail) for each in seat.offers()] == [
        (8, "Success", "GM gets −5"),
        (9, "Success", "GM gets −4"),
        (10, "Success", "GM gets −3"),
        (12, "Failure", "GM gets −1"),
    ]
    assert seat.do("choose", "3").token_earned == Token("poison", 3, "Bad Temper")


def test_h16_poison_lowers_skill_or_reaction_and_may_share_a_harmony_die():
    assert Seat().roll("444", order("reaction"), token=POISON).verdict.word == "Poor"
    step = Seat().draw("4135", token=POISON)
    assert (step.heading.rating, step.heading.working) == ("8", "11, −3 Poison (Bad Temper)")
    assert step.token_spent


def test_h16_poison_below_three_fails_unthrown_and_spends_only_the_token():
    seat = Seat(mara(dx=5))
    for step in seat.roll("", order("dx"), token=POISON), seat.draw("", line="dx", token=POISON):
        assert (step.verdict.word, step.stage, step.token_spent) == ("Failure", Stage.CLOSED, True)
        assert GAME.compare(step.state, Seat().roll("666").state).lead < 0
    assert not +seat.balances


@pytest.mark.parametrize(("limiter", "size"), [(Limiter.POISON, 2), (Limiter.DISHARMONY, 0)])
def test_h16_succumbing_still_gives_a_token(limiter, size):
    assert Seat(limiter=limiter).draw("2345").token_earned == Token(limiter, size, "Bad Temper")


@pytest.mark.parametrize("moment", [{"in_session": False}, {"may_spend": False}])
def test_t3_h16_no_die_or_token_between_sessions_or_in_secret(moment):
    with pytest.raises(Refusal, match="No harmony"):
        Seat().ask(**moment)
    step = Seat().roll("444", token=POISON, **moment)
    assert (step.heading.rating, step.token_spent) == ("11", False)


@pytest.mark.parametrize(("before", "after"), [(Way.FREE, Way.PERK), (Way.PERK, Way.FREE)])
def test_t5_used_dice_stay_used_when_the_variant_changes(before, after):
    seat = Seat(GIFTED, way=before)
    seat.draw("1222")
    seat.variant = Variant(way=after)
    assert seat.dice == 1


@given(st.sampled_from(PAIRINGS), st.randoms(use_true_random=False))
def test_any_run_of_offers_throws_each_die_once_and_earns_one_token_for_it(pairing, chance):
    way, limiter = pairing
    seat = Seat(GIFTED, {"points": 2, "extra_dice": 1}, way=way, limiter=limiter)
    thrown = tokens = 0
    while seat.dice and chance.random() < 0.95:
        step = seat.ask(line=chance.choice(["dodge", "reaction", "iq"]))
        while step.stage not in (Stage.CLOSED, Stage.CANCELLED):
            offers = seat.offers(by_gm=True)
            offer = chance.choice([offers[0], *offers])
            faces = "".join(chance.choice("123456") for _ in range(4))
            step = seat.do(offer.action, offer.choice, faces, by_gm=True)
            assert offer.verdict in (None, step.verdict)
            thrown += offer.action == "throw"
            tokens += step.token_earned is not None
        assert thrown + seat.dice == 3
        assert tokens == (0 if limiter == Limiter.NONE else thrown)
