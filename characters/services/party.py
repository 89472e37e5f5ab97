"""Who is in the party: picking a character, accepting a draft, retiring and coming back."""

from uuid import UUID

from campaigns import limits
from campaigns.log import Actor, Log, writing
from campaigns.models import Audience, Encounter, Event, Membership
from campaigns.services.opening import main_encounter
from characters import ledger
from characters.models import Character
from rules.errors import Refusal

Status = Encounter.Status


def check_gm(seat: Membership) -> None:
    if not seat.is_gm:
        raise Refusal("Only a GM can do that.")


def claim_character(*, by: Actor, character: Character) -> Character:
    """Decided under the lock, so that of two phones only the first gets it."""
    with writing(by) as log:
        character = ledger.fresh(log, character)
        if character.player_id == by.seat.pk:
            return character
        if character.is_npc or character.retired:
            raise Refusal("That character cannot be picked.")
        if character.player:
            raise Refusal(f"{character.player.name} has already picked {character.name}.")
        character.player = by.seat
        character.save(update_fields=["player"])
        ledger.record(
            log, "character.claimed", f"{by.seat.name} plays {character.name}", about=character
        )
        return character


def accept_character(*, by: Actor, character: Character) -> Character:
    """T1. From here on its player can change it only by purchase."""
    check_gm(by.seat)
    with writing(by) as log:
        character = ledger.fresh(log, character)
        if not character.accepted:
            character.accepted = True
            character.save(update_fields=["accepted"])
            summary = f"{character.name}'s sheet was accepted"
            data = {"sheet": character.sheet_data}
            ledger.record(log, "character.accepted", summary, about=character, data=data)
        return character


def retire(log: Log, character: Character) -> Event:
    """It leaves its encounter and the turn order. Its sheet, ledger and rolls stay."""
    if character.retired:
        raise Refusal(f"{character.name} has already retired.")
    # Recorded first, so that the event names the encounter that it leaves.
    event = _announce(log, character, "character.retired", f"{character.name} retired")
    character.retired, character.encounter, character.initiative = True, None, None
    character.save(update_fields=["retired", "encounter", "initiative"])
    return event


def bring_back_character(*, by: Actor, character: Character) -> Character:
    """To the encounter that it left, or if that has ended, refreshed to the main one (K2)."""
    check_gm(by.seat)
    with writing(by) as log:
        character, campaign = ledger.fresh(log, character), log.campaign
        if not character.retired:
            raise Refusal(f"{character.name} has not retired.")
        if campaign.characters.filter(retired=False).count() >= limits.CHARACTERS:
            raise Refusal(f"A campaign holds at most {limits.CHARACTERS} characters in play.")
        character.retired, character.encounter = False, _unended_encounter_left(log, character)
        if character.encounter is None:
            character.encounter = main_encounter(campaign)
            character.refreshes += 1
        character.save(update_fields=["retired", "encounter", "refreshes"])
        _announce(log, character, "character.returned", f"{character.name} came back")
        return character


def _unended_encounter_left(log: Log, character: Character) -> Encounter | None:
    retirements = log.campaign.events.filter(character=character.pk, kind="character.retired")
    left = retirements.order_by("-position").values_list("encounter", flat=True).first()
    return unended_encounter(log, left)


def unended_encounter(log: Log, pk: UUID | None) -> Encounter | None:
    unended = log.campaign.encounters.filter(status__in=(Status.PREPARED, Status.OPEN))
    return unended.filter(pk=pk).first() if pk else None


def _announce(log: Log, character: Character, kind: str, summary: str) -> Event:
    if not character.hidden:
        log.touch(Audience.TABLE)  # a revealed NPC is in the players' turn order
    return ledger.record(log, kind, summary, about=character)
