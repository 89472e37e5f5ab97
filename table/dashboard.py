"""Everything on the GM's dashboard, in a fixed number of queries."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q

from campaigns.models import Encounter, Knock, Membership
from campaigns.services import knocks
from characters import ledger
from characters.models import Character, Proposal
from rolls import display
from rolls.models import RollRequest, Token
from rolls.services import tokens
from rules.rolling import Stage
from table.feed import feed_rolls
from table.services.undoing import undoable
from table.turns import TurnView, turn_view


@dataclass(frozen=True)
class Member:
    file: ledger.Dossier
    tokens: list[Token]
    acting: bool
    key: str  # the digit that opens its rolls


@dataclass(frozen=True)
class Scene:
    encounter: Encounter
    members: list[Member]
    turns: TurnView | None


@dataclass(frozen=True)
class Dashboard:
    scenes: list[Scene]
    cards: list[display.Shown]
    tokens: list[Token]
    asked: list[list[RollRequest]]  # each question, with everybody's answer so far
    # Waiting for the GM.
    approvals: list[display.Shown]
    contests: list[RollRequest]
    proposals: list[Proposal]
    knocks: list[Knock]
    drafts: list[Character]
    undo: str

    @property
    def waiting(self) -> int:
        return len([*self.approvals, *self.contests, *self.proposals, *self.knocks, *self.drafts])


def dashboard(seat: Membership) -> Dashboard:
    campaign = seat.campaign
    encounters = sorted(
        campaign.encounters.filter(status=Encounter.Status.OPEN), key=lambda each: each.number or 0
    )
    in_play = campaign.characters.filter(
        Q(encounter__in=encounters) | Q(is_npc=False), retired=False
    )
    characters = sorted(in_play, key=lambda each: each.place_in_lists)
    files = {file.character.pk: file for file in ledger.dossiers(characters)}

    held = [token for token in tokens.arsenal(campaign) if token.character_id in files]
    on_show = campaign.requests.filter(closed_by=None).select_related("answer")
    requests = [request for request in on_show if request.character_id in files]
    proposals = [
        each for each in campaign.proposals.order_by("position") if each.character_id in files
    ]
    theirs: list[Token | RollRequest | Proposal] = [*held, *requests, *proposals]
    for item in theirs:
        item.character = files[item.character_id].character
    requests.sort(key=lambda request: (-request.position, request.character.name))
    questions = [request for request in requests if not request.challenger_id]

    cards = display.shown(seat, feed_rolls(seat), files, held, requests)
    keys = {each.pk: str(number) for number, each in enumerate(characters[:9], start=1)}
    scenes = []
    for encounter in encounters:
        turns = turn_view(encounter, characters, gm=True)
        acting = turns and turns.current and turns.current.character_id
        members = [
            Member(
                files[each.pk],
                [token for token in held if token.character_id == each.pk],
                each.pk == acting,
                keys.get(each.pk, ""),
            )
            for each in characters
            if each.encounter_id == encounter.pk
        ]
        scenes.append(Scene(encounter, members, turns))
    return Dashboard(
        scenes=scenes,
        cards=cards,
        tokens=held,
        asked=[list(group) for _, group in groupby(questions, lambda request: request.position)],
        approvals=[each for each in reversed(cards) if each.roll.stage == Stage.ASKED],
        contests=[each for each in requests if each.challenger_id and not each.answer_id],
        proposals=proposals,
        knocks=knocks.waiting(campaign),
        drafts=[each for each in characters if not each.accepted],
        undo=undoable(campaign),
    )
