"""What the turn order, which is a layer above, needs to hear of."""

from django.dispatch import Signal

# With `log` and `character`, before an attack or a maneuver has read that character's balances.
about_to_act = Signal()
# With `character`. Its receiver says whether acting now would begin a new turn for them.
would_begin_turn = Signal()
