"""A turn order as it is stored, and as each side of the GM's screen sees it. No queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Encounter
from campaigns.visibility import GMS, PLAYERS
from characters.initiative import Initiative as Initiative
from characters.models import Character
from core.stored import read_stored

TurnKey = tuple[UUID, int]  # a character, and which of its actions in the round


@dataclass(frozen=True)
class Slot:
    character: UUID
    pass_number: int
    number: float

    @property
    def key(self) -> TurnKey:
        return self.character, self.pass_number


@dataclass(frozen=True, kw_only=True)
class TurnOrder:
    """What `Encounter.turn_order` holds. The slots of the departed and the dead are skipped."""

    began: int  # the position of the event that started it
    rolled: bool  # anew each round
    presses: int = 0
    round: int = 0
    since: int = 0  # the campaign's position when this round began
    slots: tuple[Slot, ...] = ()
    at: int = 0
    refreshed: tuple[TurnKey, ...] = ()  # the turns of this round that have had their refresh
    dead: tuple[UUID, ...] = ()  # as of the latest press
    # Where the phones stay while a hidden NPC acts.
    shown: TurnKey | None = None
    shown_round: int = 1
    shown_dead: tuple[UUID, ...] = ()
    shown_since: int = 0  # the campaign's position when the phones came to that turn

    @property
    def stamp(self) -> str:
        return f"{self.began}.{self.presses}"

    @property
    def current(self) -> TurnKey | None:
        return self.slots[self.at].key if self.slots else None

    @property
    def shown_early(self) -> TurnKey | None:
        """The turn that the phones show, if it has yet to come."""
        coming = [slot.key for slot in self.slots[self.at + 1 :]]
        return self.shown if self.shown_round == self.round and self.shown in coming else None


@dataclass(frozen=True)
class Turn:
    character_id: UUID
    name: str
    number: str | None  # ready to print; None where the viewer may not know it
    pass_number: int  # 2 on the character's second action of the round
    current: bool
    done: bool
    hidden: bool


@dataclass(frozen=True)
class TurnView:
    round: int
    turns: tuple[Turn, ...]
    current: Turn | None  # None when nobody is left to act
    next: Turn | None  # None at the end of a round that is followed by new rolls
    rolled: bool
    # For the GM's controls alone.
    stamp: str = ""
    can_go_back: bool = False
    latecomers: tuple[str, ...] = ()  # in the encounter, and not yet in the order


def stored_order(encounter: Encounter) -> TurnOrder | None:
    return read_stored(encounter.turn_order, TurnOrder) if encounter.turn_order else None


def turn_view(
    encounter: Encounter, characters: Iterable[Character], *, gm: bool
) -> TurnView | None:
    """`characters` may include those of other encounters, the retired and the hidden."""
    order = stored_order(encounter)
    if order is None:
        return None
    sees = GMS if gm else PLAYERS
    here = [
        each
        for each in characters
        if each.encounter_id == encounter.pk and not each.retired and sees.knows_name(each)
    ]
    ranked = {each.pk: each for each in here if each.initiative is not None}
    if not gm and not ranked:
        return None

    pointer, round_number, dead = order.current, order.round, order.dead
    if not gm and (pointer is None or pointer[0] not in ranked):
        pointer, round_number, dead = order.shown, order.shown_round, order.shown_dead
    at = next((index for index, slot in enumerate(order.slots) if slot.key == pointer), -1)
    turns = tuple(
        Turn(
            character_id=who.pk,
            name=who.name,
            number=f"{slot.number:g}" if sees.reads_sheet(who) else None,
            pass_number=slot.pass_number,
            current=index == at,
            done=index < at,
            hidden=who.hidden,
        )
        for index, slot in enumerate(order.slots)
        if (who := ranked.get(slot.character)) and (index == at or who.pk not in dead)
    )
    coming = [turn for turn in turns if not turn.done and not turn.current]
    wraps = not order.rolled and bool(turns)
    return TurnView(
        round=round_number,
        turns=turns,
        current=next((turn for turn in turns if turn.current), None),
        next=coming[0] if coming else turns[0] if wraps else None,
        rolled=order.rolled,
        stamp=order.stamp if gm else "",
        can_go_back=gm and (any(turn.done for turn in turns) or (wraps and order.round > 1)),
        latecomers=tuple(each.name for each in here if gm and each.pk not in (*ranked, *dead)),
    )
