from rules.errors import Refusal
from rules.gurps.sheet import Permit, Sheet


def check_players_edit(before: Sheet, after: Sheet) -> None:
    """H8: permitting and barring are the GM's, even on a draft."""
    ruled = {each.key: each.permit for each in before.disadvantages}
    for each in after.disadvantages:
        if each.permit != ruled.get(each.key, Permit.DEFAULT):
            raise Refusal(f"Only a GM can permit or bar {each.name}.")
