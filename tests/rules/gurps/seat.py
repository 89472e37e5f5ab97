"""One character at a table, with the little bookkeeping that the product would do."""

from collections import Counter
from dataclasses import replace

import msgspec

from rules.dice import TypedDice
from rules.gurps.sheet import Difficulty, Disadvantage, Kind, Sheet, Skill, Weapon
from rules.gurps.state import Order, RollState
from rules.gurps.system import Gurps
from rules.gurps.variant import Variant
from rules.ledger import Lapse
from rules.offers import pick
from rules.rolling import Modifier
from rules.situation import Situation

GAME = Gurps()
TEMPER = Disadvantage(key="temper", name="Bad Temper", value=-10, self_control=12)
GREED = Disadvantage(key="greed", name="Greed", value=-15, self_control=12)
LAME = Disadvantage(key="lame", name="Lame", value=-10, kind=Kind.PHYSICAL)
MARA = Sheet(
    skills=(
        Skill(key="merchant", name="Merchant", level=11, attribute="iq"),
        Skill(
            key="sword", name="Broadsword", level=11, attribute="dx", difficulty=Difficulty.AVERAGE
        ),
    ),
    weapons=(Weapon(key="sword", name="Sword", skill="sword", damage="1d+1 cut", can_parry=True),),
    disadvantages=(TEMPER, GREED, LAME),
)


def mara(*disadvantages, **changes):
    return replace(MARA, disadvantages=disadvantages or MARA.disadvantages, **changes)


def stored(value, kind):
    return msgspec.json.decode(msgspec.json.encode(msgspec.to_builtins(value)), type=kind)


def order(line="skill:merchant", modifier=0, **rest):
    return Order(line=line, modifiers=(Modifier(modifier, "darkness"),), **rest)


class Seat:
    """Dice are typed, so every step is also shown to make exactly one throw."""

    def __init__(self, sheet=MARA, balances=(), **options):
        self.sheet = sheet
        self.variant = Variant(**options)
        self.balances = Counter(dict(balances))
        self.step = None

    def at(self, **moment):
        return Situation(self.sheet, self.variant, dict(self.balances), **moment)

    def roll(self, faces="", wanted=None, **moment):
        return self._keep(GAME.start(wanted or order(), self.at(**moment), TypedDice(faces)))

    def ask(self, key="temper", faces="", line="skill:merchant", **moment):
        return self.roll(faces, order(line, disadvantage=key), **moment)

    def draw(self, faces, key="temper", line="skill:merchant", **moment):
        self.ask(key, line=line)
        self.do("accept", by_gm=True)
        return self.do("throw", faces=faces, **moment)

    def offers(self, **moment):
        return GAME.offers(self.step.state, self.step.stage, self.at(**moment))

    def do(self, action, choice="", faces="", **moment):
        offer = pick(self.offers(**moment), action, choice)
        state, stage = self.step.state, self.step.stage
        return self._keep(GAME.apply(state, stage, offer, self.at(**moment), TypedDice(faces)))

    def buy(self, wish):
        self.accept(GAME.buy(wish, self.at()))

    def accept(self, change):
        self.post(change.postings)
        self.sheet = stored(change.sheet, Sheet)

    def post(self, postings):
        known = {account.key for account in GAME.accounts(self.sheet)}
        for posting in postings:
            assert posting.account in known
            assert posting.amount
            self.balances[posting.account] += posting.amount
            assert self.balances[posting.account] >= 0

    def lapse(self, period=Lapse.SESSION):
        for account in GAME.accounts(self.sheet):
            if account.lapse == period:
                del self.balances[account.key]

    def gauge(self, key, **moment):
        return next(each for each in GAME.gauges(self.at(**moment)) if each.key == key)

    @property
    def dice(self):
        return self.gauge("harmony").value

    @property
    def flags(self):
        return [flag.text for flag in GAME.flags(self.at())]

    def _keep(self, step):
        state = stored(step.state, RollState)
        assert state == step.state
        self.post(step.postings)
        self.step = replace(step, state=state)
        return self.step
