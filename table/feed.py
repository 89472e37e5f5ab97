from campaigns.models import Audience, Membership
from rolls.access import latest_rolls
from rolls.models import Roll
from rolls.services import closing

LENGTH = 15


def feed_rolls(seat: Membership) -> list[Roll]:
    """The latest rolls, and any older one that is still unfinished."""
    latest = {roll.pk: roll for roll in latest_rolls(seat, LENGTH)}
    older = [
        roll
        for roll in closing.all_unsettled(seat.campaign)
        if roll.pk not in latest and (seat.is_gm or roll.audience == Audience.TABLE)
    ]
    older.sort(key=lambda roll: -roll.position)
    return [roll for roll in (*latest.values(), *older) if roll.character_id]
