import pytest

from rules.errors import Refusal
from rules.offers import pick
from rules.rolling import Offer

OFFERS = [
    Offer("choose", "Leave out the first", choice="0"),
    Offer("choose", "Leave out the second", choice="1"),
    Offer("reroll", "Reroll", refusal="Costs 2, you have 1"),
    Offer("burn", "Buy successes", most=3),
    Offer("worsen", "Add worse", asks="What happens"),
]


def test_an_offer_is_found_by_action_and_choice():
    assert pick(OFFERS, "choose", "1") is OFFERS[1]


@pytest.mark.parametrize(("action", "choice"), [("choose", "2"), ("choose", ""), ("luck", "")])
def test_what_was_not_offered_is_refused(action, choice):
    with pytest.raises(Refusal, match="cannot be done"):
        pick(OFFERS, action, choice)


def test_a_refused_offer_gives_its_own_reason():
    with pytest.raises(Refusal, match="Costs 2, you have 1"):
        pick(OFFERS, "reroll")


def test_an_amount_is_tidied():
    assert pick(OFFERS, "burn", " +3 ").choice == "3"


@pytest.mark.parametrize("amount", ["0", "4", "-1", "", "all"])
def test_an_amount_must_be_in_range(amount):
    with pytest.raises(Refusal):
        pick(OFFERS, "burn", amount)


def test_a_written_answer_cannot_be_blank():
    assert pick(OFFERS, "worsen", " He bites. ").choice == "He bites."
    with pytest.raises(Refusal, match="few words"):
        pick(OFFERS, "worsen", "  ")
