"""Every legal pairing of way and limiter, over three sessions."""

from itertools import product

import pytest

from rules.gurps.variant import Limiter, Variant, Way, review
from tests.rolls.night import Night, outcome

PAIRINGS = [
    (way, limiter)
    for way, limiter in product(Way, Limiter)
    if not review(Variant(way=way, limiter=limiter)).problems
]


def test_h11_only_on_the_fly_refuses_a_limiter():
    assert set(product(Way, Limiter)) - set(PAIRINGS) == {
        (Way.ON_THE_FLY, Limiter.DISHARMONY),
        (Way.ON_THE_FLY, Limiter.POISON),
    }


@pytest.mark.parametrize(("way", "limiter"), PAIRINGS)
def test_h2_h9_to_h15_dice_refresh_and_tokens_expire(db, way, limiter):
    night = Night("gurps", way=way, limiter=limiter, balances={"points": 5})
    night.revise_flaw("bad-temper", perk_levels=2, harmonious=True)  # two dice, either way
    limited, paid = limiter != Limiter.NONE, way == Way.ON_THE_FLY

    def held():
        return [token.session for token in night.tokens()]

    def no_die(flaw="bad-temper"):
        with night.refused(r"(?i)no (harmony )?dice|none to spend"):
            night.draw(flaw=flaw)

    if way in (Way.PERK, Way.HARMONIOUS):
        no_die("greed")
    night.draw(leave_out=5)
    night.draw(leave_out=3)
    if not paid:
        no_die()
    assert held() == ([1, 1] if limited else [])

    night.next_session()
    night.draw(leave_out=4)  # and the other die goes unused
    assert held() == ([1, 1, 2] if limited else [])
    if limited:
        used, kept, _ = night.tokens()
        night.play(used)
        if limiter == Limiter.POISON:
            assert outcome(night.player.roll("skill:merchant", "2 3 4")) == "Failure by 3"
        else:
            assert outcome(night.player.roll("skill:merchant", "2 3 4 5")) == "Failure by 1"
        night.play(kept)

    night.next_session()
    assert held() == ([2] if limited else [])
    assert outcome(night.player.roll("skill:merchant", "2 3 4")) == "Success by 2"
    if limited:
        with night.refused("expired"):
            night.play(kept)
    night.draw()
    night.draw()
    no_die()
    assert night.balance("points") == (0 if paid else 5)
    night.end_session()
    assert held() == ([3, 3] if limited else [])
