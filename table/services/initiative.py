"""Giving characters their rank in a turn order (G9, S5)."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet

from campaigns.log import Log
from campaigns.models import Audience, Encounter
from characters import ledger
from characters.models import Character
from rolls.models import Roll
from rolls.services import rolling
from rules.dice import Dice, FairDice
from table.turns import Initiative, Slot


def held_by(character: Character) -> Initiative | None:
    if character.initiative is None:
        return None
    return msgspec.convert(character.initiative, Initiative)


def rank(
    log: Log,
    encounter: Encounter,
    characters: Sequence[Character],
    *,
    since: int,
    new_round: bool,
    dice: Dice | None,
) -> None:
    """An initiative roll made after `since` counts, once. Whoever still needs one is rolled for."""
    line = log.campaign.game.initiative_line
    own = {roll.character_id: roll for roll in _rolls(log, encounter).filter(position__gt=since)}
    held = {each.pk: held_by(each) for each in characters}
    used = [each.roll for each in held.values() if each]
    struck = log.campaign.rolls.filter(position__in=used, voided=True)
    voided = set(struck.values_list("position", flat=True))

    for file in ledger.dossiers(characters):
        character, roll = file.character, own.get(file.character.pk)
        before = held[character.pk]
        if roll and before and roll.position <= before.roll:
            roll = None
        if before and not roll and not (line and (new_round or before.roll in voided)):
            continue
        if line and not roll:
            roll = rolling.begin(
                log,
                character=character,
                order=log.campaign.game.order_type(line=line),
                dice=dice or FairDice(),
            )
        ranked = log.campaign.game.initiative(
            roll.state if roll else None, file.situation, dice or FairDice()
        )
        character.initiative = [list(ranked), roll.position if roll else 0]
        if before is None:
            character.actions += 1  # dice spent in some earlier fight are not missing from this one
    Character.objects.bulk_update(characters, ["initiative", "actions"])


def _rolls(log: Log, encounter: Encounter) -> QuerySet[Roll]:
    """Oldest first. A secret roll for a player is left out, since phones would show its number."""
    line = log.campaign.game.initiative_line
    if line is None:
        return Roll.objects.none()
    return log.campaign.rolls.filter(
        Q(audience=Audience.TABLE) | Q(character__is_npc=True),
        line=line,
        voided=False,
        steps__event__encounter=encounter,
    ).order_by("position")


def slots(log: Log, characters: Sequence[Character]) -> list[Slot]:
    """One round. Exact ties go by name, so that they fall the same way each time."""
    ranks = {
        str(each.pk): held.rank
        for each in sorted(characters, key=lambda each: (each.name, each.pk))
        if (held := held_by(each))
    }
    passes: Counter[str] = Counter()
    found = []
    for who, number in log.campaign.game.turns(ranks):
        passes[who] += 1
        found.append(Slot(UUID(who), passes[who], number))
    return found
