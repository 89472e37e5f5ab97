"""A runner to test with, and the little that the product does around the rules."""

from collections import Counter
from dataclasses import replace

import msgspec

from rules.dice import TypedDice
from rules.offers import pick
from rules.situation import Situation
from rules.sr2.sheet import Sheet, Skill, Spell, Weapon
from rules.sr2.state import Order
from rules.sr2.system import Shadowrun
from rules.sr2.variant import DEFAULT

GAME = Shadowrun()

SAMURAI = Sheet(
    body=4,
    quickness=5,
    strength=5,
    intelligence=4,
    willpower=4,
    skills=(
        Skill("beretta", "Beretta 101T", 5, "specialization", "pistols"),
        Skill("english", "English", 4, "language"),
        Skill("stealth", "Stealth", 4),
        Skill("pistols", "Pistols", 3, "concentration", "firearms"),
        Skill("firearms", "Firearms", 1),
    ),
    weapons=(Weapon("predator", "Predator", "9M", "pistols"),),
)
MAGE = Sheet(
    magic=6,
    tradition="hermetic",
    skills=(
        Skill("sorcery", "Sorcery", 4),
        Skill("casting", "Spellcasting", 5, "concentration", "sorcery"),
        Skill("conjuring", "Conjuring", 3),
    ),
    spells=(Spell("bolt", "Bolt", 5, "(F÷2)S"),),
)


def runner(sheet=SAMURAI, variant=DEFAULT, **balances):
    return Situation(sheet, variant, balances)


def posted(at, postings):
    balances = Counter(at.balances)
    for posting in postings:
        balances[posting.account] += posting.amount
    assert min(balances.values(), default=0) >= 0
    assert set(balances) <= {account.key for account in GAME.accounts(at.sheet)}
    GAME.check_balances(balances)
    return replace(at, balances=dict(balances))


def next_encounter(at):
    return replace(at, balances={**at.balances, "pool_spent": 0})


def stored(value):
    return msgspec.convert(msgspec.json.decode(msgspec.json.encode(value)), type(value))


def gauge(at, key):
    return next(gauge for gauge in GAME.gauges(at) if gauge.key == key)


class Roll:
    """One roll, played step by step. Its state goes through storage after each."""

    def __init__(self, at, faces, line="skill:stealth", **order):
        self.at = at
        self._take(GAME.start(Order(line=line, **order), at, _dice(faces)))

    def _take(self, step):
        self.step, self.state, self.verdict = step, stored(step.state), step.verdict
        assert self.state == step.state
        self.at = posted(self.at, step.postings)
        return self

    @property
    def offers(self):
        return {offer.action: offer for offer in GAME.offers(self.state, self.step.stage, self.at)}

    def do(self, action, faces="", choice=""):
        offer = pick(list(self.offers.values()), action, choice)
        return self._take(GAME.apply(self.state, self.step.stage, offer, self.at, _dice(faces)))


def _dice(faces):
    return TypedDice(faces) if isinstance(faces, str) else faces
