"""What the turn order, which is a layer above, needs to hear of."""

from django.dispatch import Signal

# With `log` and `character`, before an attack or a maneuver has read that character's balances.
about_to_act = Signal()
