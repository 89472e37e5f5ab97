"""A void is a new event that reverses every effect of an earlier action."""

from campaigns.kinds import VOIDABLE
from campaigns.log import Actor, Log, writing
from campaigns.models import Event
from characters import ledger
from characters.services.reversing import reverse_award, reverse_postings, reverse_sheet
from rolls.services.voiding import void_roll
from rules.errors import Refusal


def void(*, by: Actor, event: Event, reason: str) -> None:
    with writing(by) as log:
        if event.kind not in VOIDABLE:
            raise Refusal(
                "Only a roll, an award, an adjustment, a purchase or a wound can be voided."
            )
        if event.roll:
            void_roll(log, log.campaign.rolls.get(pk=event.roll), reason)
        else:
            _void_entry(log, event, reason)


def _void_entry(log: Log, event: Event, reason: str) -> None:
    if log.campaign.events.filter(kind="void", voids=event.hash).exists():
        raise Refusal("That is already void.")
    if event.kind == "award":
        entries = reverse_award(log, event)
    else:
        entries = reverse_postings(log, event.entries.all())
    data: dict[str, object] = {"reason": reason}
    if event.character and event.data.get("changes"):
        data["changes"] = reverse_sheet(log, event.character, event)
    ledger.record(
        log,
        "void",
        f"Voided “{event.summary}”: {reason}",
        entries=entries,
        audience=event.audience,
        character=event.character,
        voids=event,
        data=data,
    )
