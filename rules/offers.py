from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.parsing import whole_number
from rules.rolling import Offer


def pick(offers: Sequence[Offer], action: str, choice: str = "") -> Offer:
    """The offer that a request names, with the person's answer as its choice, if it is legal."""
    for offer in offers:
        if offer.action != action:
            continue
        if offer.refusal:
            raise Refusal(offer.refusal)
        if offer.most:
            amount = whole_number(choice)
            if not 1 <= amount <= offer.most:
                raise Refusal(f"Choose from 1 to {offer.most}.", field="choice")
            return replace(offer, choice=str(amount))
        if offer.asks:
            if not choice.strip():
                raise Refusal("Write a few words first.", field="choice")
            return replace(offer, choice=choice.strip())
        if offer.choice == choice:
            return offer
    raise Refusal("That cannot be done to this roll now.")
