"""Voiding a roll: every step of it, with all that it spent and earned."""

from campaigns.log import Log
from campaigns.models import Audience
from characters import ledger
from characters.models import LedgerEntry
from characters.services.reversing import reverse_postings
from rolls.models import Roll, RollRequest, Token
from rolls.services import closing, contests, tokens
from rules.errors import Refusal
from rules.rolling import Stage


def void_roll(log: Log, roll: Roll, reason: str) -> None:
    if roll.character is None and roll.rival:
        roll = log.campaign.rolls.get(pk=roll.rival.pk)  # a typed opponent goes with its contest
    if roll.voided:
        raise Refusal("That roll is already void.")
    earned = Token.objects.filter(earned_on=roll).first()
    if earned and earned.spent_on:
        raise Refusal(f"Its token has been played on {earned.spent_on}. Void that roll first.")
    if earned and earned.played and tokens.held(log.campaign).contains(earned):
        raise Refusal(f"Its token is in play on {earned.armed_label}. Take it back first.")

    steps = [step.event for step in roll.steps.select_related("event").order_by("step")]
    event = ledger.record(
        log,
        "void",
        f"Voided {roll}: {reason}",
        about=roll.character,
        entries=reverse_postings(log, LedgerEntry.objects.filter(event__in=steps)),
        audience=roll.audience,
        roll=roll.pk,
        voids=steps[0],
        data={"reason": reason},
    )
    if roll.audience == Audience.GM and roll.shown:
        log.append("void", f"Voided {roll.shown.title}", roll=roll.pk, data={"source": event.hash})

    if earned:
        earned.delete()
    for spent in Token.objects.filter(spent_on=roll):
        tokens.put_away(spent)
    RollRequest.objects.filter(answer=roll).update(answer=None)
    RollRequest.objects.filter(challenger=roll, closed_by=None).update(closed_by=event)
    rival = roll.rival
    _strike(roll, reason)
    if rival and not rival.voided:
        if rival.character_id is None:
            _strike(rival, reason)
        elif roll.challenge:  # what was spent against it comes back too
            void_roll(log, log.campaign.rolls.get(pk=rival.pk), reason)
        else:
            contests.part(rival)
    closing.reopen_earlier(log, roll, steps)


def _strike(roll: Roll, reason: str) -> None:
    roll.voided, roll.void_reason, roll.closed_by = True, reason, None
    roll.stage = Stage.CLOSED if roll.thrown else Stage.CANCELLED
    roll.save()
