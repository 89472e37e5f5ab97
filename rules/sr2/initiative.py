"""Who acts when (S5)."""

from collections.abc import Mapping

from rules.dice import Dice
from rules.rolling import Die, Stage, Step, Telling, Tone, Verdict
from rules.sr2.attributes import natural_reaction, reaction
from rules.sr2.plan import Plan, heading
from rules.sr2.runner import Runner
from rules.sr2.state import Kind, State
from rules.sr2.wounds import wound_modifier

BETWEEN_ACTIONS = 10


def actions(initiative: int) -> range:
    return range(initiative, 0, -BETWEEN_ACTIONS)


def adjusted_reaction(at: Runner) -> int:
    return reaction(at.sheet) - wound_modifier(at)


def throw_initiative(plan: Plan, at: Runner, dice: Dice) -> Step[State]:
    faces = dice.throw(plan.dice)
    state = State(
        Kind.INITIATIVE,
        heading(plan),
        tuple(Die((face,)) for face in faces),
        total=sum(faces) + plan.modified,
        adjusted_reaction=adjusted_reaction(at),
        natural_reaction=natural_reaction(at.sheet),
    )
    # The total would give away an NPC's Reaction, so it is the detail and not the word.
    outcome = Verdict("Initiative", Tone.NEUTRAL, detail=_told(state.total))
    return Step(state, Stage.CLOSED, state.heading, Telling("throw", dice=state.dice), outcome)


def _told(initiative: int) -> str:
    count = len(actions(initiative))
    if count == 1:
        return str(initiative)
    return f"{initiative} ({count or 'no'} actions)".replace("-", "−")


def rank(state: State | None, at: Runner) -> tuple[float, ...]:
    """Somebody who has not rolled has no action yet."""
    if state is None:
        return 0, adjusted_reaction(at), natural_reaction(at.sheet)
    return state.total, state.adjusted_reaction, state.natural_reaction


def turns(ranks: Mapping[str, tuple[float, ...]]) -> list[tuple[str, float]]:
    acting: list[tuple[str, float]] = [
        (who, number) for who, rank in ranks.items() for number in actions(int(rank[0]))
    ]
    return sorted(acting, key=lambda turn: (turn[1], *ranks[turn[0]][1:]), reverse=True)
