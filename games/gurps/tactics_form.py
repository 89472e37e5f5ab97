"""The roll form's fields for an attack that has a target, and for a spell."""

from typing import Any

from django import forms

from characters import ledger
from core.forms import WholeNumberField
from rolls.exchanges.signals import as_it_would_act
from rolls.forms.roll import BaseRollForm
from rules.gurps import ammunition
from rules.gurps.checks import MOST_ENERGY
from rules.gurps.fight import attacking, casting, locations, magic, shooting, turns
from rules.gurps.fight.turns import Maneuver
from rules.gurps.state import Order, Tactics
from rules.gurps.traits import Spell, Weapon
from rules.parsing import signed
from rules.situation import Situation

USUAL_YARDS = (2, 5, 10, 20, 50, 100)
MOST_DECEPTIVE = 50
_SHORT = {
    Maneuver.DETERMINED: "All-Out {}",
    Maneuver.STRONG: "All-Out damage",
    Maneuver.DOUBLE: "All-Out twice",
}


class TacticsForm(BaseRollForm):
    aimed_fields = Tactics.__dataclass_fields__

    maneuver = forms.TypedChoiceField(
        choices=[(each.value, each.label) for each in Maneuver], coerce=int, required=False
    )
    yards = WholeNumberField(least=0, most=10**9, initial=Tactics.yards, required=False)
    shots = WholeNumberField(least=1, most=10_000, initial=1, required=False)
    location = forms.ChoiceField(
        choices=[(each, each) for each in (*locations.TO_HIT, locations.RANDOM)], required=False
    )
    deceptive = WholeNumberField(
        label="Deceptive: to hit / to defend", least=0, most=MOST_DECEPTIVE, required=False
    )
    rapid_strike = forms.BooleanField(label="Rapid strike −6", required=False)
    no_defence = forms.BooleanField(label="No defence", required=False)
    usual = forms.MultipleChoiceField(
        choices=[(each, each) for each in attacking.USUAL_IN_MELEE | attacking.USUAL_AT_RANGE],
        required=False,
    )
    energy = WholeNumberField(least=0, most=MOST_ENERGY, required=False)

    @property
    def _at(self) -> Situation[Any, Any]:
        return Situation(self.character.sheet, self.seat.campaign.variant.rules)

    @property
    def weapon(self) -> Weapon | None:
        return attacking.weapon_of(self.line.key, self._at)

    @property
    def spell(self) -> Spell | None:
        return magic.spell_of(self.line.key, self.character.sheet)

    @property
    def begins_exchange(self) -> bool:
        idle = self.spell and not (self.targets or casting.has_consequences(self.spell, self._cast))
        return super().begins_exchange and not idle

    @property
    def _cast(self) -> Order:
        return Order(line=self.line.key, tactics=self.tactics())

    def price(self) -> str:
        """What the spell comes to with the energy that is typed."""
        assert self.spell
        if not self.begins_exchange:
            return "No energy is taken."
        size = casting.energy_of(self.spell, self._cast)
        cost = magic.cost(size, self.spell.level)
        dice = magic.missile_damage(self.spell, size)
        saved = f", {size - cost} less for high skill" * (cost < size)
        return f"Costs {cost} FP{saved}" + f" · {dice}" * bool(dice)

    def recall(self, last: Order | None) -> dict[str, Any]:
        """The range and rate of the last shot, and this turn's maneuver if it has one (X10)."""
        if self.spell:
            return {"energy": self.spell.energy}
        taken = turns.maneuver(as_it_would_act(ledger.status_of(self.character)).situation)
        again = {"maneuver": int(taken if taken.attacks else Maneuver.ATTACK)}
        if last and (earlier := attacking.weapon_of(last.line, self._at)) and earlier.ranged:
            shots = last.tactics.shots if last.line == self.line.key else 1
            again |= {"yards": last.tactics.yards, "shots": shots}
        return again

    def tactics(self) -> Tactics:
        names = Tactics.__dataclass_fields__
        given = {name: self.values.get(name) for name in names}
        given["usual"] = tuple(given["usual"] or ())
        return Tactics(**{name: each for name, each in given.items() if each not in (None, "")})

    def maneuver_choices(self) -> list[tuple[int, str]]:
        assert self.weapon
        bonus = "+1" if self.weapon.ranged else "+4"
        offered = attacking.maneuvers_for(self.weapon)
        return [(int(each), _SHORT.get(each, each.label).format(bonus)) for each in offered]

    def location_choices(self) -> list[tuple[str, str]]:
        assert self.weapon
        return [
            (each, f"{each.title()} {signed(penalty)}" if penalty else each.title())
            for each in attacking.locations_for(self.weapon, self._at)
            for penalty in [locations.TO_HIT.get(each)]
        ]

    def usual_choices(self) -> list[tuple[str, str]]:
        assert self.weapon
        usual = attacking.usual_modifiers(self.weapon).items()
        return [(name, f"{name.capitalize()} {signed(amount)}") for name, amount in usual]

    def usual_ranges(self) -> list[tuple[int, int]]:
        return [(yards, shooting.range_penalty(yards)) for yards in USUAL_YARDS]

    def usual_shots(self) -> list[tuple[int, int]]:
        """One, a short burst, half and all of the rate of fire, with what each adds (G17)."""
        assert self.weapon
        fastest = self.weapon.rate_of_fire or 1
        counts = sorted({1, min(3, fastest), max(fastest // 2, 1), fastest})
        return [(shots, shooting.shots_bonus(shots)) for shots in counts]

    def deceptive_choices(self) -> list[tuple[int, str]]:
        """As far as the skill could go with a good bonus, such as All-Out Attack's (G14)."""
        assert self.weapon
        spare = (self.character.sheet.attack(self.weapon) or 0) + 4 - attacking.LOWEST_DECEPTIVE
        steps = range(1, min(max(spare // 2, 2), MOST_DECEPTIVE) + 1)
        return [(0, "No"), *((each, f"{signed(-2 * each)}/{signed(-each)}") for each in steps)]

    def shots_left(self) -> int | None:
        account = self.weapon and ammunition.shots_account(self.character.sheet, self.weapon)
        return ledger.status_of(self.character).balances[account] if account else None

    @property
    def tactics_are_unusual(self) -> bool:
        now = self.tactics()
        unusual = now.deceptive or now.rapid_strike or now.no_defence or now.location != "torso"
        return bool(unusual or now.usual or {"deceptive", "location"} & self.errors.keys())
