"""The GM's corrections, each with a reason and on the record."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from campaigns.log import Actor, writing
from campaigns.models import Event
from characters import ledger
from characters.models import Character
from characters.services import storing
from rules.advancement import Change
from rules.errors import Refusal
from rules.ledger import Lapse, Posting
from rules.parsing import signed
from rules.system import AnySituation, AnySystem


def adjust(*, by: Actor, character: Character, account: str, amount: int, reason: str) -> Event:
    with writing(by) as log:
        file = ledger.dossier(ledger.fresh(log, character))
        target = file.accounts.get(account)
        if not target or not target.adjustable:
            raise Refusal("That balance cannot be adjusted.", field="account")
        if not amount:
            raise Refusal("Type how much to add or take away, such as 1 or −2.", field="amount")
        if target.lapse == Lapse.SESSION and not log.campaign.in_session:
            raise Refusal(f"{target.label} last for one session. Start it first.", field="account")
        return ledger.record(
            log,
            "adjustment",
            f"{file.character.name}: {target.label} {signed(amount)} ({reason})",
            about=file.character,
            entries=file.post([Posting(account, amount)]),
            data={"reason": reason},
        )


def loss_rule(game: AnySystem) -> Callable[[str, AnySituation], Change[Any]] | None:
    """Only some games can take an attribute point away."""
    return getattr(import_module(f"rules.{game.key}.advancement"), "lose_attribute_point", None)


def possible_losses(file: ledger.Dossier) -> dict[str, str]:
    """Each attribute that can fall, with what would become of it."""
    game, losses = file.character.campaign.game, {}
    if lose := loss_rule(game):
        for wish in (quote.wish for quote in game.quotes(file.situation)):
            if wish.kind == "attribute":
                with suppress(Refusal):
                    losses[wish.key] = lose(wish.key, file.situation).label
    return losses


def lose_attribute(*, by: Actor, character: Character, attribute: str, reason: str) -> Event:
    with writing(by) as log:
        lose = loss_rule(log.campaign.game)
        if not lose:
            raise Refusal("In this game, lower an attribute by editing the sheet.")
        character = ledger.fresh(log, character)
        change = lose(attribute, ledger.dossier(character).situation)
        return storing.change_sheet(
            log,
            character,
            change.sheet,
            kind="adjustment",
            summary=f"{character.name} lost a point: {change.label} ({reason})",
            postings=change.postings,
            data={"reason": reason},
        )
