"""The timer on Luck (G6), which runs on seconds of play."""

from rules.gurps.accounts import LUCK_READY, At
from rules.ledger import Posting

MINUTES = {1: 60, 2: 30, 3: 10}


def minutes_to_wait(at: At) -> int:
    seconds = max(at.balance(LUCK_READY) - at.clock, 0)
    return (seconds + 59) // 60


def why_not(at: At) -> str:
    if not at.sheet.luck:
        return "This character has no Luck."
    if not at.may_spend:
        return "No Luck on a secret roll."
    if minutes := minutes_to_wait(at):
        return f"Luck is ready after {minutes} min more of play."
    return ""


def restart_timer(at: At) -> Posting:
    return Posting(LUCK_READY, at.clock + 60 * MINUTES[at.sheet.luck] - at.balance(LUCK_READY))
