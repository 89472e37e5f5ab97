"""The same secret roll for several characters, such as the party's chance to notice something."""

from collections.abc import Iterable

from campaigns.log import Actor, writing
from characters import ledger
from characters.models import Character
from rolls.models import Roll
from rolls.services import asking, rolling
from rules.dice import FairDice
from rules.rolling import Modifier


def roll_for(
    *,
    by: Actor,
    characters: Iterable[Character],
    label: str,
    modifier: int = 0,
    target: int | None = None,
    purpose: str = "",
) -> list[Roll]:
    with writing(by) as log:
        terms = {"modifiers": (Modifier(modifier),)} | ({"target": target} if target else {})
        return [
            rolling.begin(
                log,
                character=file.character,
                order=log.campaign.game.order_type(
                    line=asking.line_on_sheet(label, file, field="label").key, **terms
                ),
                dice=FairDice(),
                secret=True,
                purpose=purpose,
            )
            for file in ledger.dossiers(asking.chosen(log, characters))
        ]
