"""A void is a new event that reverses every effect of an earlier action."""

from campaigns.kinds import BELONGINGS, RESULTS, TEAM, VOIDABLE
from campaigns.log import Actor, Log, writing
from campaigns.models import Audience, Event
from characters import ledger
from characters.belongings import voiding as belongings
from characters.services.replaying import reverse_entry
from characters.services.reversing import reverse_sheet
from characters.services.team import refuse_if_overdrawn
from encounters.services import reranking
from encounters.services.fight import take_back_early_turn
from rolls.exchanges.voiding import exchange_of, void_exchange
from rolls.services.voiding import void_roll
from rolls.tables.voiding import void_result
from rules.errors import Refusal


def void(*, by: Actor, event: Event, reason: str) -> list[str]:
    """Only the GM can take a throw back (T2). Returns what else they should know has changed."""
    with writing(by) as log:
        log.require_gm()
        event = log.reload(event)
        if event.kind not in VOIDABLE:
            raise Refusal(
                "Only a roll, an award, an adjustment, a purchase or a wound can be voided, "
                "or a change to gear, money or a tracker."
            )
        if event.kind in RESULTS:
            void_result(log, event, reason)
            return []
        if exchange := exchange_of(log.campaign, event):
            told = void_exchange(log, exchange, reason)
            for each in exchange.characters:
                character = ledger.reload_character(log, each)
                reranking.revive(log, character)
                take_back_early_turn(log, character)
            return told
        if event.roll:
            roll = log.campaign.rolls.get(pk=event.roll)
            told = void_roll(log, roll, reason)
            if roll.line == log.campaign.game.initiative_line:
                told += reranking.drop_roll(log, roll)
            return told
        for part in belongings.whole_action(log, event):
            # What the GM says of a secret entry stays as secret.
            hushed = event.audience == Audience.GM and part.audience == Audience.TABLE
            _void_entry(log, part, "taken back by the GM" if hushed else reason)
        if event.kind == TEAM:
            refuse_if_overdrawn(log)
        if event.character:
            reranking.revive(log, ledger.reload_character(log, event.character))
        return []


def _void_entry(log: Log, event: Event, reason: str) -> None:
    if log.campaign.events.filter(kind="void", voids=event.hash).exists():
        raise Refusal("That is already void.")
    data: dict[str, object] = {"reason": reason}
    if event.kind in BELONGINGS:
        entries, data["sheets"] = belongings.reverse(log, event)
    else:
        entries = reverse_entry(log, event)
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
