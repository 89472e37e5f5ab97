"""The roll form's fields for a shot, a blow, a spell or a summoning."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms

from characters import ledger
from core.forms import WholeNumberField
from rolls.exchanges.signals import as_it_would_act
from rolls.forms.roll import BaseRollForm
from rules.parsing import signed
from rules.rolling import Modifier
from rules.sr2 import spells, weapons
from rules.sr2.codes import drain_code
from rules.sr2.fight import shooting
from rules.sr2.pools import is_combat_skill
from rules.sr2.runner import Runner
from rules.sr2.sheet import LEVELS, MAX_RATING, MODES, RANGES, Spell, Weapon
from rules.sr2.state import Order, Tactics

_SHORT_MODES = {**MODES, "SS": "Single", "SA": "Single"}
_FOLDED = (
    *("moving", "target_moving", "cover", "aiming_for", "further_targets", "called_shot"),
    *("friends", "their_friends", "no_defence"),
)


def _pills(choices: Iterable[tuple[str, str]], initial: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(choices=list(choices), initial=initial, required=False)


def _moves(usual: str, amounts: dict[str, int]) -> forms.ChoiceField:
    named = ((key, f"{key.capitalize()} {signed(amount)}") for key, amount in amounts.items())
    return _pills((("", usual), *named))


def _count(label: str, least: int = 0, most: int = MAX_RATING, initial: int = 0) -> Any:
    return WholeNumberField(label=label, least=least, most=most, initial=initial, required=False)


class TacticsForm(BaseRollForm):
    aimed_fields = (*_FOLDED, "mode", "rounds", "range", "force", "wound_level")

    mode = _pills(MODES.items())
    rounds = _count("Rounds", shooting.BURST, shooting.MOST_ROUNDS, Tactics.rounds)
    range = _pills(((band, band) for band in RANGES), Tactics.range)
    moving = _moves("Still", shooting.MOVING)
    target_moving = _moves("Moving", shooting.TARGET_MOVING)
    cover = forms.BooleanField(label=f"Partial cover +{shooting.COVER}", required=False)
    called_shot = forms.BooleanField(label=f"Called shot +{shooting.CALLED_SHOT}", required=False)
    aiming_for = _count("Aiming, −1 each")
    further_targets = _count("Earlier targets, +2")
    friends = _count("Friends in the melee")
    their_friends = _count("Their friends")
    force = WholeNumberField(label="Force", least=1, most=MAX_RATING, required=False)
    wound_level = forms.ChoiceField(
        label="Level of the wound", choices=LEVELS.items(), initial="M", required=False
    )
    no_defence = forms.BooleanField(label="No defence", required=False)

    @cached_property
    def weapon(self) -> Weapon | None:
        return weapons.weapon_on(self.line.key, self.character.sheet)

    @cached_property
    def spell(self) -> Spell | None:
        return spells.spell_on(self.line.key, self.character.sheet)

    @property
    def gun(self) -> Weapon | None:
        """Or a bow, or anything else that has a range."""
        return self.weapon if self.weapon and weapons.kind_of(self.weapon) != "melee" else None

    @cached_property
    def _at(self) -> Runner:
        return as_it_would_act(ledger.status_of(self.character)).situation

    @property
    def begins_exchange(self) -> bool:
        """A form with no Force, as release 1.0's is, makes a plain roll with no drain."""
        has_field = "force" in self.data or not self.is_bound
        casts = has_field if self.spell else self.values.get("force")
        return super().begins_exchange and bool(self.targets or casts)

    def recall(self, last: Order | None) -> dict[str, Any]:
        """The last range, and with the same weapon its mode too (X10)."""
        again: dict[str, Any] = {"force": self.spell.force} if self.spell else {}
        if self.weapon and self.line.typed and self._is_untrained:
            again["based_on"] = "quickness"
        if last:
            again["range"] = last.tactics.range
        if last and self.gun and last.line == self.line.key:
            again |= {"dice": last.dice, "based_on": last.based_on, "steps": last.steps}
            if last.tactics.mode in self.gun.modes:
                again |= {"mode": last.tactics.mode, "rounds": last.tactics.rounds}
        return again

    @property
    def _is_untrained(self) -> bool:
        """Then a runner defaults (S20). One with a combat skill may only have left it unlinked."""
        skills = self.character.sheet.skills
        return not (self.character.is_npc or any(is_combat_skill(each.name) for each in skills))

    def tactics(self) -> Tactics:
        given = {name: self.values.get(name) for name in Tactics.__dataclass_fields__}
        given["aiming"] = self.values.get("aiming_for")  # `aiming` is the base form's own word
        return Tactics(**{name: each for name, each in given.items() if each not in (None, "")})

    def tactics_in_use(self) -> set[str]:
        gms = {"no_defence"} if self.seat.is_gm else set()
        if self.gun:
            shot = {"mode", "range", "cover", "called_shot", "moving", "target_moving"}
            rounds = {"rounds"} if "FA" in self.gun.modes else set()
            return {*shot, "aiming_for", "further_targets", *rounds, *gms}
        if self.weapon:
            return {"friends", "their_friends", *gms}
        level = {"wound_level"} if self.drain_follows_wound() else set()
        return {"force", *level, *gms} if self.spell else {"force"}

    # For the template

    def mode_choices(self) -> list[tuple[str, str, str, bool]]:
        """Each with what it does and its recoil as things stand, and whether it is chosen."""
        assert self.gun
        gun, now = self.gun, self.tactics()
        modes = [each for each in gun.modes if each != "SS" or "SA" not in gun.modes]
        chosen = now.mode if now.mode in modes else next(iter(modes), "")
        found = []
        for mode in modes:
            tactics = Tactics(mode=mode, rounds=now.rounds)
            kick = shooting.recoil_of(gun, shooting.rounds_of(gun, tactics), self._at)
            damage = shooting.strike_of(gun, tactics, self._at).damage
            does = f"{damage}{f', recoil {signed(kick)}' * bool(kick)}"
            found.append((mode, _SHORT_MODES[mode], does, mode == chosen))
        return found

    def range_choices(self) -> list[tuple[str, str]]:
        assert self.gun
        variant, metres = self.seat.campaign.variant.rules, self.gun.ranges
        return [
            (band, f"to {metres[nth]} m" if metres else f"target {variant.range_target(band)}")
            for nth, band in enumerate(RANGES)
        ]

    def sight(self) -> Modifier | None:
        return shooting.sight_of(self.gun) if self.gun else None

    def spell_is_vague(self) -> bool:
        """It may be a combat spell, but the sheet says too little to aim it (S17)."""
        spell = self.spell
        return bool(spell and spell.category in ("", "combat") and not spells.has_victims(spell))

    def drain_follows_wound(self) -> bool:
        code = drain_code(self.spell.drain) if self.spell else None
        return bool(code and self.spell and not (code.level or self.spell.level))

    @property
    def tactics_are_unusual(self) -> bool:
        return any(self.values.get(name) or self.errors.get(name) for name in _FOLDED)

    @property
    def tactics_errors(self) -> list[str]:
        """Of the fields that are drawn as chips."""
        chips = ("mode", "range", "moving", "target_moving")
        return [
            f"{self[name].label}: {self.errors[name][0]}" for name in chips if name in self.errors
        ]
