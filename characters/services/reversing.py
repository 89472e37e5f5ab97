"""Taking back what events did to ledgers and sheets."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

import msgspec

from campaigns.log import Log
from campaigns.models import Event
from characters import changes, ledger
from characters.models import LedgerEntry
from characters.services.storing import plain, put_sheet
from rules.errors import Refusal


def reverse_postings(log: Log, posted: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Entries that cancel these, each under its own stamp, whether or not that has lapsed."""
    totals: dict[ledger.Slot, int] = defaultdict(int)
    left_at: dict[ledger.Slot, int] = {}
    for entry in sorted(posted, key=lambda entry: entry.pk):
        slot = (entry.character_id, entry.account, entry.period)
        totals[slot] += entry.amount
        left_at[slot] = entry.balance
    now = ledger.latest_balances(list(totals))
    concerned = log.campaign.characters.filter(pk__in={slot[0] for slot in totals})
    files = {file.character.pk: file for file in ledger.dossiers(concerned)}

    entries = []
    for slot, total in totals.items():
        character, key, period = slot
        file = files[character]
        account = file.accounts.get(key)
        if not total or account is None or (account.mark and now[slot] != left_at[slot]):
            continue
        if now[slot] < total:
            raise Refusal(
                f"{account.label} would go below zero: this gave {file.character.name} {total}, "
                f"and {now[slot]} is left. Void what used it first."
            )
        if period == ledger.period(file.character, account.lapse):
            file.balances[key] -= total
        entries.append(
            LedgerEntry(
                campaign=log.campaign,
                character_id=character,
                account=key,
                period=period,
                amount=-total,
                balance=now[slot] - total,
            )
        )
    for file in files.values():
        log.campaign.game.check_balances(file.balances)
    return entries


def reverse_sheet(log: Log, character_id: UUID, event: Event) -> list[changes.SheetChange]:
    character = ledger.fresh(log, character_id)
    made = msgspec.convert(event.data["changes"], list[changes.SheetChange])
    before = changes.reverted(plain(character.sheet), made)
    try:
        return put_sheet(character, msgspec.convert(before, log.campaign.game.sheet_type))
    except Refusal as refusal:
        raise Refusal(f"Something on the sheet now rests on it. {refusal.message}") from None
