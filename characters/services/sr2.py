from rules.errors import Refusal
from rules.sr2.sheet import Sheet


def check_players_edit(before: Sheet, after: Sheet) -> None:
    """K15: the library is the GM's to rate, even on a draft."""
    if after.library_rating != before.library_rating:
        raise Refusal("Only a GM can rate a sorcery library.")
