"""How much of a character a seat may change (T1). Each right needs the one above it."""

from campaigns.models import Membership
from characters import access
from characters.models import Character
from rules.errors import Refusal


def check_plays(seat: Membership, character: Character) -> None:
    """Enough for its notes and its portrait."""
    if not access.plays(seat, character):
        raise Refusal("That is somebody else's character.")


def check_may_update(seat: Membership, character: Character) -> None:
    """From a file, which may have to wait for the GM."""
    check_plays(seat, character)
    if character.retired and not seat.is_gm:
        raise Refusal(f"{character.name} has retired. The GM can bring them back.")


def check_may_edit(seat: Membership, character: Character) -> None:
    check_may_update(seat, character)
    if character.accepted and not seat.is_gm:
        raise Refusal(
            f"The GM has accepted {character.name}, so changes are bought or made by the GM."
        )


def check_may_set_balances(seat: Membership, character: Character) -> None:
    check_may_edit(seat, character)
    if character.accepted:
        raise Refusal(f"{character.name} is no longer a draft. Adjust a balance on the ledger.")


def may_edit(seat: Membership, character: Character) -> bool:
    """The check that guards the services also hides the buttons."""
    try:
        check_may_edit(seat, character)
    except Refusal:
        return False
    return True
