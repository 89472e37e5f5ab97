"""What a character has at hand in a fight: weapons, ammunition and maneuvers."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Membership
from characters.ledger import CharacterStatus
from rolls.exchanges.access import rules_in_force
from rolls.exchanges.signals import as_it_would_act
from rules.belongings import gear_account
from rules.exchanges import Offered
from rules.rolling import Line

AT_HAND = 4


class Shots(NamedTuple):
    account: str
    label: str
    left: int
    most: int | None  # None for a supply, which is not reloaded


@dataclass(frozen=True)
class Arms:
    attacks: tuple[Line, ...] = ()
    maneuvers: tuple[Offered, ...] = ()
    shots: tuple[Shots, ...] = ()

    @property
    def at_hand(self) -> tuple[Line, ...]:
        """The best. A long list would push maneuvers, spells and the search off a phone."""
        return self.attacks[:AT_HAND] if len(self.attacks) > AT_HAND + 1 else self.attacks

    @property
    def folded(self) -> tuple[Line, ...]:
        return self.attacks[len(self.at_hand) :]


def arms_of(seat: Membership, status: CharacterStatus, *, acting: bool) -> Arms:
    """Nothing outside a turn order, or with exchanges off. Off its turn, only the ammunition."""
    rules = rules_in_force(seat.campaign)
    if rules is None or not status.situation.in_initiative:
        return Arms()
    if not acting:
        return Arms(shots=_shots(status))
    at = as_it_would_act(status).given(by_gm=seat.is_gm)
    return Arms(tuple(rules.attacks(at)), tuple(rules.maneuvers(at)), _shots(status))


def _shots(status: CharacterStatus) -> tuple[Shots, ...]:
    game, sheet = status.character.campaign.game, status.character.sheet
    reloads = game.reloads(sheet)
    loose = set(game.supplies(sheet)) - {each.ammunition for each in reloads}
    magazines = [status.accounts[each.account] for each in reloads]
    supplies = [a for key in sorted(loose) if (a := status.accounts.get(gear_account(key)))]
    return (
        *(Shots(a.key, a.label, status.balances[a.key], a.most) for a in magazines),
        *(Shots(a.key, a.label, status.balances[a.key], None) for a in supplies),
    )
