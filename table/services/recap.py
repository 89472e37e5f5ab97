"""What happened in a session, drawn only from the events that one seat may read."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet, Sum

from campaigns import access
from campaigns.kinds import REVERSALS
from campaigns.models import Audience, Event, Membership
from rolls.models import Roll


@dataclass(frozen=True)
class Highlight:
    roll: Roll
    text: str
    tone: str
    gm_only: bool


@dataclass(frozen=True)
class Scene:
    name: str
    highlights: list[Highlight] = field(default_factory=list)


@dataclass(frozen=True)
class Total:
    """What was added to one account, by character."""

    label: str
    shares: list[tuple[str, int]]

    @property
    def amount(self) -> int:
        return sum(amount for _, amount in self.shares)


@dataclass(frozen=True)
class Recap:
    scenes: list[Scene]
    totals: list[Total]
    awards: list[Event]


def recap(seat: Membership, number: int) -> Recap:
    events = _standing(seat, number)
    return Recap(_scenes(seat, events), _totals(seat, events), _awards(events))


def awards(seat: Membership, number: int) -> list[Event]:
    return _awards(_standing(seat, number))


def _awards(events: QuerySet[Event]) -> list[Event]:
    return list(events.filter(kind="award").order_by("position"))


def _standing(seat: Membership, number: int) -> QuerySet[Event]:
    """A session's events, less the voids and whatever they reversed, then or later."""
    readable = access.events(seat).order_by()
    voids = list(readable.filter(kind__in=REVERSALS).values_list("voids", "roll"))
    standing = readable.filter(session=number).exclude(kind__in=REVERSALS)
    standing = standing.exclude(hash__in=[voided for voided, _ in voids])
    # A roll's void names its first step, and takes the later ones with it.
    return standing.exclude(roll__in=[roll for _, roll in voids if roll])


def _scenes(seat: Membership, events: QuerySet[Event]) -> list[Scene]:
    marks = events.filter(kind__in=("encounter.started", "encounter.ended"))
    played = (marks | events.filter(roll__isnull=False)).values("encounter")
    started = seat.campaign.encounters.filter(pk__in=played, number__gt=0).order_by("number")
    scenes: dict[UUID | None, Scene] = {each.pk: Scene(each.name) for each in started}

    notable = events.filter(step__highlight__gt="")
    places = dict(notable.values_list("roll", "encounter"))
    for roll in seat.campaign.rolls.filter(pk__in=notable.values("roll")).order_by("position"):
        # The card has the last word: a disaster that Luck averted is no highlight.
        card = roll.card if seat.is_gm else roll.shown
        if card and card.verdict and card.verdict.highlight:
            text = f"{card.name} {card.verdict.highlight}"
            place = places.get(roll.pk)
            scene = scenes.setdefault(place if place in scenes else None, Scene("Elsewhere"))
            scene.highlights.append(
                Highlight(roll, text, card.verdict.tone, roll.audience == Audience.GM)
            )
    return list(scenes.values())


def _totals(seat: Membership, events: QuerySet[Event]) -> list[Total]:
    """Only what the party earned or burned in play: an opening balance did not happen tonight."""
    game = seat.campaign.game
    labels = {each.key: each.label for each in game.accounts(game.sheet_type()) if each.recap}
    in_play = events.filter(kind__in=("award", "roll"))
    sums = (
        in_play.filter(audience=Audience.TABLE, entries__account__in=labels, entries__amount__gt=0)
        .values_list("entries__account", "entries__character", "entries__character__name")
        .annotate(total=Sum("entries__amount"))
        .order_by("entries__character__name")
    )
    totals = {key: Total(label, []) for key, label in labels.items()}
    for account, _, name, amount in sums:
        totals[account].shares.append((name, amount))
    return [total for total in totals.values() if total.shares]
