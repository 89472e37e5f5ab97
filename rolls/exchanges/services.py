"""All that people do to exchanges."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.log import Actor, Log, writing
from campaigns.visibility import viewer
from characters import ledger
from characters.access import plays
from characters.models import Character
from characters.services import rights
from rolls import rate_limit
from rolls.exchanges import access, moving
from rolls.exchanges import targets as targeting
from rolls.exchanges.models import Exchange, Pending
from rolls.exchanges.running import MOVED_ON, Running, parties_of
from rolls.exchanges.signals import about_to_act
from rolls.exchanges.statuses import Statuses
from rolls.services.recording import dice_for
from rolls.services.rights import check_may_roll_in_secret
from rules.dice import Dice
from rules.errors import NotAllowed, Refusal
from rules.exchanges import APPLY, GM, OPENING, Changed, Choice, ExchangeRules, Skipped
from rules.offers import pick
from rules.parsing import counted
from rules.rolling import BaseOrder


def start_exchange(
    *,
    by: Actor,
    character: Character,
    order: BaseOrder,
    targets: Sequence[UUID],
    faces: str = "",
    dice: Dice | None = None,
    secret: bool = False,
    purpose: str = "",
    shown: str = "",
    repeats: Exchange | None = None,
) -> Exchange:
    """An attack or a spell. `dice` goes on to serve the rolls that are thrown unasked.

    One that `repeats` another must come straight after it, so a doubled press fires once.
    """
    with writing(by) as log:
        character = rights.reload_played(log, character)
        if repeats and repeats != targeting.last_attack(character):
            raise Refusal(MOVED_ON)
        if secret:
            check_may_roll_in_secret(log.seat)
            if not character.is_npc:
                raise Refusal("Only an NPC can attack in secret.", field="secret")
        rate_limit.count_roll(log.seat)
        rules, aimed_at = _rules(log), targeting.named(log.seat, character, targets)
        about_to_act.send(Exchange, log=log, character=character)
        status, *others = ledger.statuses_of([character, *aimed_at])
        line = log.campaign.game.line(order.line, status.situation)
        aim = rules.aim(line, status.situation)
        if aim is None or not (targets or aim.alone):
            raise Refusal(
                f"{line.label} is a plain roll{' with no target' * bool(aim)}.", field="at"
            )
        if len(set(targets)) > aim.most:
            raise Refusal(f"{line.label} has {counted(aim.most, 'target')} at most.", field="at")
        if rules.can_be_hindered(order):
            others = targeting.in_reach(log.seat, character)
        statuses = [status, *targeting.chosen(others, targets)]
        friends = targeting.friends_of(statuses[1:], others)
        parties = parties_of(statuses, by_gm=log.seat.is_gm)
        running = Running.begin(
            log,
            [each.character for each in statuses],
            rules.start(order, parties),
            means=line.label,
            order=order,
            secret=secret,
            helpers=[each.character for each in friends if rules.may_help(order, each.situation)],
            statuses=Statuses(log.campaign, [status, *others]),
        )
        running.throw(
            running.pending(OPENING).call,
            rules.opening(order, parties),
            dice_for(log.campaign, faces, dice),
            purpose=purpose,
            shown=shown,
        )
        return _saved(running, dice)


def answer_call(
    *,
    by: Actor,
    exchange: Exchange,
    call: str,
    choice: str,
    order: BaseOrder | None = None,
    faces: str = "",
    dice: Dice | None = None,
    purpose: str = "",
    shown: str = "",
) -> Exchange:
    """Make a roll that it waits for. `order` is what the roller adds, if they add anything."""
    with writing(by) as log:
        running = _resume(log, exchange)
        pending = _owed(running, call)
        rate_limit.count_roll(log.seat)
        exchange, chosen = running.exchange, pick_choice(running.choices(pending.call), choice)
        order = order or log.campaign.game.order_type(line=chosen.line)
        if order.line != chosen.line:
            raise Refusal(f"That is not a roll of {chosen.label}.")
        at = running.status(pending.call.role).situation
        running.throw(
            pending.call,
            exchange.rules.answering(exchange.state, pending.call, chosen, order, at),
            dice_for(log.campaign, faces, dice),
            choice=chosen.key,
            purpose=purpose,
            shown=shown,
        )
        return _saved(running, dice)


def skip_call(*, by: Actor, exchange: Exchange, call: str, dice: Dice | None = None) -> Exchange:
    """The GM can skip any roll, and a player one that may be declined (X3)."""
    with writing(by) as log:
        running = _resume(log, exchange)
        if not _owed(running, call).call.decline:
            log.require_gm()
        running.advance(Skipped(call))
        return _saved(running, dice, telling=True)


def take_offer(
    *, by: Actor, exchange: Exchange, action: str, after_step: int, dice: Dice | None = None
) -> Exchange:
    """`after_step` is the step that the person was looking at: a stale press does nothing."""
    with writing(by) as log:
        running = _resume(log, exchange)
        exchange = running.exchange
        offered = next((o for o in exchange.progress.offers if o.offer.action == action), None)
        if offered is None or offered.role == GM:
            log.require_gm()
        else:
            rights.check_plays(log.seat, running.character(offered.role))
        if offered is None or after_step != exchange.step:
            raise Refusal(MOVED_ON)
        _check_all_present(running)
        ahead = moving.ahead_of(exchange, access.all_open(log.campaign))
        if ahead and offered.offer == APPLY:
            raise Refusal(f"Wounds go in order. First finish or end “{ahead}”.")
        running.advance(pick([offered.offer], action, offered.offer.choice))
        return _saved(running, dice, telling=True)


def change_numbers(
    *, by: Actor, exchange: Exchange, values: Mapping[str, Any], after_step: int
) -> Exchange:
    """The GM's figures for a proposed outcome. One that is not named stays as it is (X3)."""
    with writing(by) as log:
        log.require_gm()
        running = _resume(log, exchange)
        exchange = running.exchange
        numbers = exchange.rules.numbers(exchange.state) if exchange.card.proposal else ()
        if not (numbers and exchange.open) or after_step != exchange.step:
            raise Refusal(MOVED_ON)
        running.advance(Changed({n.key: n.checked(values.get(n.key, n.value)) for n in numbers}))
        return _saved(running, None, telling=True)


def end_exchange(*, by: Actor, exchange: Exchange, after_step: int) -> Exchange:
    """What has been applied or spent stands, and the rest is dropped (X3)."""
    with writing(by) as log:
        log.require_gm()
        running = _resume(log, exchange)
        if not running.exchange.open or after_step != running.exchange.step:
            raise Refusal(MOVED_ON)
        running.end("Ended by the GM")
        return _saved(running, None)


def take_maneuver(*, by: Actor, character: Character, action: str, choice: str = "") -> Exchange:
    """Spend a turn on something other than an attack, or press what a flag offers."""
    with writing(by) as log:
        character = rights.reload_played(log, character)
        rules = _rules(log)
        status, turn = ledger.status_of(character), character.actions
        flagged = (each for flag in status.flags for each in flag.offers)
        if not any((each.action, each.choice) == (action, choice) for each in flagged):
            about_to_act.send(Exchange, log=log, character=character)
        if character.actions != turn:  # That began a new one, with new balances.
            status = ledger.status_of(character)
        [party] = parties_of([status], by_gm=log.seat.is_gm)
        offers = [each.offer for each in rules.maneuvers(party.at)]
        offers += [each for flag in log.campaign.game.flags(party.at) for each in flag.offers]
        if not any((each.action, each.choice) == (action, choice) for each in offers):
            raise Refusal(f"{character.name} cannot do that now.")
        move = rules.maneuver(pick(offers, action, choice), party)
        return _saved(Running.begin(log, [character], move), None)


def pick_choice(choices: Sequence[Choice], key: str) -> Choice:
    for each in choices:
        if each.key == key:
            if each.refusal:
                raise Refusal(f"{each.label}: {each.refusal}.")
            return each
    raise Refusal("That is no longer one of the choices. Look again.")


def _rules(log: Log) -> ExchangeRules[Any, Any]:
    if rules := access.rules_in_force(log.campaign):
        return rules
    raise Refusal("In this campaign an attack is a plain roll, with no target.", field="at")


def _resume(log: Log, exchange: Exchange) -> Running:
    exchange = log.reload(exchange)
    if not viewer(log.seat).knows_roll(exchange):
        raise NotAllowed("That is somebody else's to do.")
    if exchange.voided or exchange.closed_by_id:
        raise Refusal(f"That exchange {'is void' if exchange.voided else 'has lapsed'}.")
    return Running(log, exchange)


def _owed(running: Running, call: str) -> Pending:
    pending = running.pending(call)
    if not plays(running.log.seat, running.character(pending.call.role)):
        raise NotAllowed("That is somebody else's roll.")
    if pending.roll:
        raise Refusal("That roll has already begun.")
    return pending


def _check_all_present(running: Running) -> None:
    """A second thought can come long after the exchange was done."""
    exchange = running.exchange
    characters = [running.character(role) for role in range(len(exchange.characters))]
    over = all(each.encounter_id != exchange.encounter for each in characters)
    if not exchange.open and (over or any(each.retired for each in characters)):
        raise Refusal("That exchange is over, and those in it have moved on.")


def _saved(running: Running, dice: Dice | None, *, telling: bool = False) -> Exchange:
    running.finish_step(telling=telling)
    moving.carry_on(running, dice)
    return running.finished()
