"""Making characters of what was read and confirmed."""

from collections.abc import Sequence

from campaigns.log import Actor, writing
from campaigns.models import Encounter
from campaigns.services import seats
from characters.importers import Reading
from characters.models import Character
from characters.services.creating import add_character
from characters.services.party import unended_encounter
from characters.services.portraits import put_portrait
from rules.errors import Refusal
from rules.gm_settings import check_players_edit


def import_characters(
    *,
    by: Actor,
    readings: Sequence[Reading],
    as_npcs: bool = False,
    encounter: Encounter | None = None,
) -> list[Character]:
    """All or none. A player's is their own draft (T1); a GM's waits to be picked, or is hidden."""
    if not readings:
        raise Refusal("Tick at least one character to import.")
    with writing(by) as log:
        if as_npcs or encounter:
            seats.require_gm(log)
        game = log.campaign.game
        if encounter and not unended_encounter(log, encounter.pk):
            raise Refusal(f"“{encounter.name}” has ended. Choose another.", field="encounter")
        made = []
        for reading in readings:
            if not by.seat.is_gm:
                check_players_edit(game.gm_settings, game.sheet_type(), reading.sheet)
            character = add_character(
                log,
                name=reading.name,
                player=None if by.seat.is_gm else by.seat,
                sheet=reading.sheet,
                balances=reading.balances,
                npc=as_npcs,
                encounter=encounter if as_npcs else None,
            )
            character.notes = reading.notes
            character.save(update_fields=["notes"])
            if reading.portrait:
                put_portrait(log, character, reading.portrait)
            made.append(character)
        return made
