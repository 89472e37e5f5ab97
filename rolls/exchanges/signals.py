"""What the turn order, which is a layer above, needs to hear of."""

from copy import copy

from django.dispatch import Signal

from characters.ledger import CharacterStatus, status_of

# With `log` and `character`, before an attack or a maneuver has read that character's balances.
about_to_act = Signal()
# With `character`. Its receiver says whether acting now would begin a new turn for them.
would_begin_turn = Signal()


def as_it_would_act(status: CharacterStatus) -> CharacterStatus:
    """For showing only: the balances that an attack or a maneuver made now would find."""
    if not any(yes for _, yes in would_begin_turn.send(None, character=status.character)):
        return status
    ahead = copy(status.character)
    ahead.actions += 1
    return status_of(ahead)
