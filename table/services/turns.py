"""Stepping through a turn order. Its start, its end and its rolls are events; a step is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db.models import Max, Q

from campaigns.log import Actor, Log, writing
from campaigns.models import Audience, Encounter
from campaigns.plain import plain
from characters import ledger
from characters.models import Character
from rules.dice import Dice
from rules.errors import Refusal
from rules.ledger import Lapse
from table.services import initiative
from table.services.encounters import still_open
from table.turns import TurnOrder, stored_order, turn_view


def start_turns(*, by: Actor, encounter: Encounter, dice: Dice | None = None) -> None:
    with writing(by) as log:
        encounter = still_open(log, encounter)
        if encounter.turn_order:
            raise Refusal(f"{encounter} already has a turn order.")
        present = _present(log, encounter)
        if not present:
            raise Refusal(f"Nobody is in {encounter}. Move somebody there first.")
        event = log.append(
            "turns.started",
            f"Turn order began in {encounter}",
            audience=_witnesses(present),
            encounter=encounter.pk,
        )
        order = TurnOrder(
            began=event.position,
            rolled=log.campaign.game.initiative_line is not None,
            since=_last_lull(log, encounter),
        )
        fight = _Fight(log, encounter, order, present)
        fight.begin_round(dice)
        fight.save()


def next_turn(*, by: Actor, encounter: Encounter, follows: str, dice: Dice | None = None) -> None:
    with _pressing(by, encounter, follows) as fight:
        later = [index for index in fight.places() if index > fight.order.at]
        if later:
            fight.arrive(later[0])
        else:
            fight.begin_round(dice)


def previous_turn(*, by: Actor, encounter: Encounter, follows: str) -> None:
    with _pressing(by, encounter, follows) as fight:
        order, places = fight.order, fight.places()
        earlier = [index for index in places if index < order.at]
        if not earlier and (order.rolled or order.round == 1 or not places):
            raise Refusal(f"This is the first turn of round {order.round}.")
        fight.take_back_refresh()
        if earlier:
            fight.change(at=earlier[-1])
        else:
            fight.change(at=places[-1], round=order.round - 1, refreshed=())


def update_turns(
    *, by: Actor, encounter: Encounter, follows: str, dice: Dice | None = None
) -> None:
    """Pick up late rolls and late arrivals. Whoever is overdue acts right after this turn."""
    with _pressing(by, encounter, follows) as fight:
        order = fight.order
        initiative.rank(
            fight.log, fight.encounter, fight.present, since=order.since, new_round=False, dice=dice
        )
        slots = initiative.slots(fight.log, fight.present)
        if order.at:
            taken = order.slots[: order.at + 1]
            keys = {slot.key for slot in taken}
            fight.change(slots=(*taken, *(slot for slot in slots if slot.key not in keys)))
            return
        # Nobody has finished a turn, so the round can simply start from its true top.
        if not slots or slots[0].key != order.current:
            fight.take_back_refresh()
        fight.change(slots=tuple(slots))
        fight.arrive(0)


def stop_turns(*, by: Actor, encounter: Encounter, follows: str) -> None:
    with writing(by) as log:
        fight = _resume(log, encounter, follows)
        log.append(
            "turns.stopped",
            f"Turn order ended in {fight.encounter}",
            audience=_witnesses([each for each in fight.present if each.initiative]),
            encounter=encounter.pk,
        )
        fight.encounter.characters.update(initiative=None)
        fight.encounter.turn_order = None
        fight.encounter.save(update_fields=["turn_order"])


class _Fight:
    """A turn order being changed. Saving it wakes the phones only if they would differ."""

    def __init__(
        self, log: Log, encounter: Encounter, order: TurnOrder, present: list[Character]
    ) -> None:
        self.log, self.encounter, self.order, self.present = log, encounter, order, present
        self._on_phones = turn_view(encounter, present, gm=False)
        self._settle_phones()  # whoever is acting may have been revealed since the last press

    def change(self, **fields: Any) -> None:
        self.order = replace(self.order, **fields)

    def places(self, *, visible: bool = False) -> list[int]:
        """The slots of those who are still here."""
        ranked = {c.pk for c in self.present if c.initiative and not (visible and c.hidden)}
        return [index for index, slot in enumerate(self.order.slots) if slot.character in ranked]

    def begin_round(self, dice: Dice | None) -> None:
        if not self.present:
            raise Refusal(f"Nobody is left in {self.encounter}. Stop the turn order.")
        log, order = self.log, self.order
        initiative.rank(
            log, self.encounter, self.present, since=order.since, new_round=True, dice=dice
        )
        slots = tuple(initiative.slots(log, self.present))
        self.change(round=order.round + 1, since=log.campaign.position, slots=slots, refreshed=())
        self.arrive(0)

    def arrive(self, index: int) -> None:
        """S4: dice pools refresh at each of a character's actions."""
        self.change(at=index)
        key, actor = self.order.current, self._actor()
        if actor and key not in self.order.refreshed:
            self._count_action(actor, 1)
            self.change(refreshed=(*self.order.refreshed, key))

    def take_back_refresh(self) -> None:
        """Unless the fresh pool has been drawn on: then it stands, and is not given twice."""
        key, actor = self.order.current, self._actor()
        if not actor or key not in self.order.refreshed:
            return
        if not actor.ledger.filter(account__in=_pools(actor), period=actor.actions).exists():
            self._count_action(actor, -1)
            self.change(refreshed=tuple(each for each in self.order.refreshed if each != key))

    def save(self) -> None:
        self._settle_phones()
        self.change(presses=self.order.presses + 1)
        self.encounter.turn_order = plain(self.order)
        self.encounter.save(update_fields=["turn_order"])
        differs = turn_view(self.encounter, self.present, gm=False) != self._on_phones
        self.log.touch(Audience.TABLE if differs else Audience.GM)

    def _actor(self) -> Character | None:
        key = self.order.current
        return next((c for c in self.present if key and c.pk == key[0] and c.initiative), None)

    def _count_action(self, actor: Character, step: int) -> None:
        watched = not actor.is_npc and _pools(actor)
        before = ledger.dossier(actor).balances if watched else None
        actor.actions += step
        actor.save(update_fields=["actions"])
        if watched and ledger.dossier(actor).balances != before:
            self.log.touch()

    def _settle_phones(self) -> None:
        order, visible = self.order, self.places(visible=True)
        if order.at in visible:
            self.change(shown=order.current, shown_round=order.round)
        elif self._actor() and (order.rolled or order.round == 1):
            # The table saw this round begin, and nobody's turn would say that somebody hides.
            if not visible:
                self.change(shown=None, shown_round=order.round)
            elif visible[0] > order.at:
                self.change(shown=order.slots[visible[0]].key, shown_round=order.round)


@contextmanager
def _pressing(by: Actor, encounter: Encounter, follows: str) -> Iterator[_Fight]:
    with writing(by) as log:
        fight = _resume(log, encounter, follows)
        yield fight
        fight.save()


def _resume(log: Log, encounter: Encounter, follows: str) -> _Fight:
    encounter = still_open(log, encounter)
    order = stored_order(encounter)
    if order is None:
        raise Refusal(f"{encounter} has no turn order now.")
    if follows != order.stamp:
        raise Refusal("The turn has already moved on, so that press changed nothing.")
    return _Fight(log, encounter, order, _present(log, encounter))


def _present(log: Log, encounter: Encounter) -> list[Character]:
    present = log.campaign.characters.filter(encounter=encounter, retired=False)
    return list(present.order_by("is_npc", "name"))


def _pools(character: Character) -> list[str]:
    accounts = character.campaign.game.accounts(character.sheet)
    return [account.key for account in accounts if account.lapse == Lapse.ACTION]


def _witnesses(characters: list[Character]) -> Audience:
    return Audience.GM if all(each.hidden for each in characters) else Audience.TABLE


def _last_lull(log: Log, encounter: Encounter) -> int:
    """Initiative rolled before this position belongs to another fight, or another night."""
    lulls = Q(kind="turns.stopped", encounter=encounter) | Q(kind="session.started")
    return log.campaign.events.filter(lulls).aggregate(last=Max("position"))["last"] or 0
