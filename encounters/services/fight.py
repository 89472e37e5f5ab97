"""A turn order in motion: who acts next, and what the phones are shown meanwhile."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.log import Log
from campaigns.models import Audience, Encounter
from campaigns.prepared import by_id
from characters import ledger
from characters.models import Character
from core.stored import to_stored
from encounters.services import initiative
from encounters.turns import Slot, TurnKey, TurnOrder, stored_order, turn_view
from rolls.exchanges.moving import call_checks, move_on
from rules.dice import Dice
from rules.errors import Refusal
from rules.exchanges import Moment


class Fight:
    """A turn order being changed. Saving it wakes the phones only if they would differ."""

    def __init__(
        self, log: Log, encounter: Encounter, order: TurnOrder, present: list[Character]
    ) -> None:
        self.log, self.encounter, self.order, self.present = log, encounter, order, present
        self._on_phones = turn_view(encounter, present, gm=False)
        self._settle_phones()  # whoever is acting may have been revealed since the last press

    def change(self, **fields: Any) -> None:
        self.order = replace(self.order, **fields)

    def count_the_dead(self) -> None:
        statuses = ledger.statuses_of(self.present)
        dead = [status.character.pk for status in statuses if status.is_down]
        self.change(dead=tuple(dead))

    def living(self) -> list[Character]:
        return [each for each in self.present if each.pk not in self.order.dead]

    def places(self, *, visible: bool = False) -> list[int]:
        """The slots of those who are still here, and alive."""
        ranked = {c.pk for c in self.living() if c.initiative and not (visible and c.hidden)}
        return [index for index, slot in enumerate(self.order.slots) if slot.character in ranked]

    def advance(self, dice: Dice | None) -> None:
        later = [index for index in self.places() if index > self.order.at]
        if later:
            self.arrive(later[0])
        else:
            self.begin_round(dice)

    def begin_round(self, dice: Dice | None) -> None:
        log, order, living = self.log, self.order, self.living()
        if not living:
            raise Refusal(f"Nobody is left in {self.encounter}. Stop the turn order.")
        initiative.rank(log, self.encounter, living, since=order.since, new_round=True, dice=dice)
        if order.rolled:
            self._unrank_the_dead()
        slots = tuple(initiative.slots(log, self.present))
        self.change(round=order.round + 1, since=log.campaign.position, slots=slots, refreshed=())
        self.arrive(min(self.places(), default=0))

    def start_from_the_top(self, slots: list[Slot]) -> None:
        dead = self.order.dead
        first = next((slot.key for slot in slots if slot.character not in dead), None)
        if first != self.order.current:
            self.take_back_refresh()
        self.change(slots=tuple(slots))
        self.arrive(min(self.places(), default=0))

    def arrive(self, index: int) -> None:
        self.change(at=index)
        key, actor = self.order.current, self.actor()
        if actor and key:
            self.refresh(actor, key)

    def refresh(self, actor: Character, key: TurnKey) -> None:
        """Start again whatever is counted by the turn, unless this turn has had that."""
        if key not in self.order.refreshed and self.log.campaign.game.refreshes_on_turn(key[1]):
            self._count_action(actor, 1)
            self.change(refreshed=(*self.order.refreshed, key))

    def take_back_refresh(self) -> None:
        """Unless what was refreshed has been drawn on: then it stands, and is not given twice."""
        key, actor = self.order.current, self.actor()
        if not actor or key not in self.order.refreshed:
            return
        drawn = actor.ledger.filter(account__in=_refreshed(actor), period=actor.actions)
        if not drawn.exists():
            self.undo_refresh(actor, key)

    def undo_refresh(self, actor: Character, key: TurnKey) -> None:
        self._count_action(actor, -1)
        self.change(refreshed=tuple(each for each in self.order.refreshed if each != key))

    def store(self) -> None:
        """With no press counted, so that the Next on the GM's screen still fits."""
        self.encounter.turn_order = to_stored(self.order)
        self.encounter.save(update_fields=["turn_order"])

    def save(self) -> None:
        self._settle_phones()
        self.change(presses=self.order.presses + 1)
        self.store()
        differs = turn_view(self.encounter, self.present, gm=False) != self._on_phones
        self.log.touch(Audience.TABLE if differs else Audience.GM)

    def actor(self) -> Character | None:
        key = self.order.current
        return next((c for c in self.present if key and c.pk == key[0] and c.initiative), None)

    def _count_action(self, actor: Character, step: int) -> None:
        watched = not actor.is_npc and _refreshed(actor)
        before = ledger.status_of(actor).balances if watched else None
        actor.actions += step
        actor.save(update_fields=["actions"])
        if watched and ledger.status_of(actor).balances != before:
            self.log.touch()

    def _unrank_the_dead(self) -> None:
        dead = [each for each in self.present if each.pk in self.order.dead]
        for each in dead:
            each.initiative = None
        Character.objects.bulk_update(dead, ["initiative"])

    def _settle_phones(self) -> None:
        """While a hidden NPC acts they show somebody else: nobody's turn would give it away."""
        order, actor, visible = self.order, self.actor(), self.places(visible=True)
        if actor is None:
            return
        if not actor.hidden:
            self._show(order.current)
            return
        coming = [index for index in visible if index > order.at]
        known = {each.pk for each in self.present if each.initiative and not each.hidden}
        shown_left = order.shown is not None and order.shown[0] not in known
        saw_round_begin = order.rolled or order.round == 1
        at_its_head = not any(slot.character in known for slot in order.slots[: order.at])
        if shown_left or (saw_round_begin and at_its_head):
            stand_ins = coming or visible[-1:]
            self._show(order.slots[stand_ins[0]].key if stand_ins else None)

    def _show(self, turn: TurnKey | None) -> None:
        if (turn, self.order.round) != (self.order.shown, self.order.shown_round):
            self.change(shown_since=self.log.campaign.position)
        self.change(shown=turn, shown_round=self.order.round, shown_dead=self.order.dead)


def may_begin_early(*, character: Character, **_: object) -> bool:
    return _early_turn(character) is not None


def begin_turn_early(*, log: Log, character: Character, **_: object) -> None:
    if early := _early_turn(character):
        encounter, order, key = early
        fight = Fight(log, encounter, order, present_in(log, encounter))
        fight.refresh(character, key)
        fight.store()


def take_back_early_turn(log: Log, character: Character) -> None:
    """After a void. If anything else has been counted in that turn, it stands."""
    for encounter in by_id(Encounter, log.campaign, character.encounter_id):
        order = stored_order(encounter)
        key = order.shown_early if order else None
        if not (order and key and key[0] == character.pk and key in order.refreshed):
            return
        slots = [(character.pk, each, character.actions) for each in _refreshed(character)]
        if not any(ledger.latest_balances(slots).values()):
            fight = Fight(log, encounter, order, present_in(log, encounter))
            fight.undo_refresh(character, key)
            fight.store()


def _early_turn(character: Character) -> tuple[Encounter, TurnOrder, TurnKey] | None:
    """While a hidden NPC acts, the next player's phone says "Your turn". Acting makes it so."""
    campaign = character.campaign
    if character.is_npc or character.initiative is None or not campaign.in_session:
        return None
    for encounter in by_id(Encounter, campaign, character.encounter_id):
        order = stored_order(encounter)
        if order is None or not (key := order.shown_early) or key[0] != character.pk:
            return None
        due = key not in order.refreshed and campaign.game.refreshes_on_turn(key[1])
        leading = by_id(Character, campaign, order.slots[order.at].character)
        if due and any(each.hidden for each in leading):  # It may have been revealed since.
            return encounter, order, key
    return None


def carry_on(log: Log, left: set[UUID | None]) -> None:
    """Somebody has left these encounters. Where it was their turn, it is now the next one's."""
    move_on(log)
    for encounter in log.campaign.encounters.filter(pk__in=left).order_by("number"):
        order = stored_order(encounter)
        if order is None:
            continue
        fight = Fight(log, encounter, order, present_in(log, encounter))
        if order.current and not fight.actor():
            fight.count_the_dead()
            if fight.living():
                fight.advance(None)
        if fight.order != order:
            fight.save()
        if fight.order.current != order.current:
            call_checks(log, fight.actor(), Moment.TURN_BEGINS, None)


def present_in(log: Log, encounter: Encounter) -> list[Character]:
    present = log.campaign.characters.filter(encounter=encounter, retired=False)
    return list(present.order_by("is_npc", "name"))


def _refreshed(character: Character) -> Sequence[str]:
    return character.campaign.game.refreshed_accounts(character.sheet)
