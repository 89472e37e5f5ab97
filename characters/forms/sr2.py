"""The dialogs of a Shadowrun sheet."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns import limits
from campaigns.forms.base import DecimalNumberField, LineField, WholeNumberField
from characters.forms.parts import Group, LineForm, PartForm, Values
from characters.forms.party import BaseNpcForm
from rules.errors import Refusal
from rules.parsing import key_for
from rules.sr2.sheet import (
    ATTRIBUTES,
    MAX_NAME,
    MAX_RATING,
    NUMBERS,
    PARENT_KINDS,
    TRADITIONS,
    Benefit,
    Sheet,
    Skill,
    SkillKind,
    Spell,
    Weapon,
)
from rules.sr2.skills import tree


def _number(name: str, **options: Any) -> WholeNumberField:
    number = NUMBERS[name]
    options.setdefault("label", number.label)
    return WholeNumberField(least=number.least, most=number.most, **options)


def _override(name: str) -> WholeNumberField:
    return _number(name, label=NUMBERS[name].label.removesuffix(" override"), required=False)


def _text(example: str, **options: Any) -> LineField:
    widget = forms.TextInput(attrs={"placeholder": example})
    return LineField(max_length=MAX_NAME, widget=widget, **options)


class AttributesForm(PartForm):
    title = "Metatype and attributes"
    layout = (
        Group("metatype"),
        Group(" ".join(ATTRIBUTES), help="Natural ratings, with the metatype's modifiers in them."),
    )

    metatype = forms.ChoiceField()
    body, quickness, strength, charisma, intelligence, willpower = map(_number, ATTRIBUTES)

    def prepare(self) -> None:
        self.offer("metatype", [(m.name.casefold(), m.name) for m in self.variant.metatypes])

    def read(self, sheet: Sheet) -> dict[str, Any]:
        return super().read(sheet) | {"metatype": sheet.metatype.casefold()}

    def write(self, sheet: Sheet, values: Values) -> Sheet:
        if values["metatype"] == sheet.metatype.casefold():
            values = {**values, "metatype": sheet.metatype}
        return replace(sheet, **values)


class AugmentationsForm(PartForm):
    title = "Cyberware and boosts"

    essence = DecimalNumberField(least=NUMBERS["essence"].least, most=NUMBERS["essence"].most)
    initiative_dice = _number("initiative_dice")
    reaction_bonus = _number("reaction_bonus")
    rig_level = _number("rig_level")
    body_bonus = _number("body_bonus")
    quickness_bonus = _number("quickness_bonus")
    strength_bonus = _number("strength_bonus")
    charisma_bonus = _number("charisma_bonus")
    intelligence_bonus = _number("intelligence_bonus")
    willpower_bonus = _number("willpower_bonus")


class MagicForm(PartForm):
    title = "Magic"
    gm_fields = ("library_rating",)
    layout = (Group("tradition magic"), Group("totem library_rating"))

    tradition = forms.ChoiceField(choices=list(TRADITIONS.items()))
    magic = _number("magic")
    totem = _text("", required=False)
    library_rating = _number("library_rating")


class PoolsForm(PartForm):
    title = "Dice pools and Reaction"

    combat_pool_override = _override("combat_pool_override")
    magic_pool_override = _override("magic_pool_override")
    hacking_pool_override = _override("hacking_pool_override")
    control_pool_override = _override("control_pool_override")
    reaction_override = _override("reaction_override")

    layout = (
        Group(
            " ".join(name for name in NUMBERS if name.endswith("_override")),
            help="Leave these empty to have them worked out. A number overrides the formula.",
        ),
    )


class BaseSkillForm(LineForm):
    lines, line_type = "skills", Skill

    def without_line(self, sheet: Sheet) -> Sheet:
        """Its weapons fall back on the broader skill, if there is one."""
        line = self.line_on(sheet)
        if narrower := [each.name for each in sheet.skills if each.parent == self.key]:
            raise Refusal(f"Remove what stands under {line.name} first: {', '.join(narrower)}.")
        weapons = tuple(
            replace(each, skill=line.parent) if each.skill == self.key else each
            for each in sheet.weapons
        )
        rest: Sheet = super().without_line(sheet)
        return replace(rest, weapons=weapons)


class SkillForm(BaseSkillForm):
    title = "skill"
    layout = (Group("name rating"), Group("place"))

    name = _text("Firearms")
    rating = WholeNumberField(least=0, most=MAX_RATING, initial=1)
    place = forms.ChoiceField(label="Kind")  # a kind and its parent: "concentration:firearms"

    def prepare(self) -> None:
        others = [branch for branch in tree(self.sheet) if branch.skill.key != self.key]
        narrower = [
            (f"{kind}:{branch.skill.key}", f"{kind.capitalize()} of {branch.path}")
            for branch in others
            for kind, parents in PARENT_KINDS.items()
            if branch.skill.kind in parents
        ]
        self.offer("place", [(f"{SkillKind.GENERAL}:", "General skill"), *narrower])

    def read_line(self, line: Skill) -> dict[str, Any]:
        return {"name": line.name, "rating": line.rating, "place": f"{line.kind}:{line.parent}"}

    def line_values(self, values: Values) -> Values:
        kind, _, parent = values["place"].partition(":")
        return {"name": values["name"], "rating": values["rating"], "kind": kind, "parent": parent}


class LanguageForm(BaseSkillForm):
    title = "language"

    name = _text("Japanese")
    rating = WholeNumberField(least=1, most=MAX_RATING, initial=1)

    def line_values(self, values: Values) -> Values:
        return {**values, "kind": SkillKind.LANGUAGE.value}


class SpellForm(LineForm):
    title, lines, line_type = "spell", "spells", Spell
    layout = (Group("name"), Group("force drain"))

    name = _text("Sleep")
    force = WholeNumberField(least=1, most=MAX_RATING, initial=1)
    drain = _text("(F÷2)M", required=False)


class WeaponForm(LineForm):
    title, lines, line_type = "weapon", "weapons", Weapon
    layout = (Group("name damage"), Group("skill"))

    name = _text("Heavy pistol")
    damage = _text("9M", required=False)
    skill = forms.ChoiceField(label="Used with", required=False)

    def prepare(self) -> None:
        known = [
            (branch.skill.key, f"{branch.path} {branch.skill.rating}")
            for branch in tree(self.sheet)
            if branch.skill.kind != SkillKind.LANGUAGE
        ]
        self.offer("skill", [("", "No skill: type the dice each time"), *known])


class BenefitForm(LineForm):
    title, lines, line_type = "benefit", "benefits", Benefit

    name = _text("Power focus")
    price = WholeNumberField(label="Good Karma it cost", least=0, most=limits.AMOUNT, initial=0)


class NpcForm(BaseNpcForm):
    layout = (
        Group("name how_many"),
        Group(" ".join(ATTRIBUTES)),
        Group("skill rating damage", help="Optional. With damage, the skill is an attack."),
        Group("initiative_dice pool"),
    )

    body, quickness, strength, charisma, intelligence, willpower = (
        _number(name, initial=getattr(Sheet, name)) for name in ATTRIBUTES
    )
    skill = _text("Firearms", label="Skill or attack", required=False)
    rating = WholeNumberField(least=1, most=MAX_RATING, required=False, initial=3)
    damage = _text("9M", required=False)
    initiative_dice = _number("initiative_dice", initial=1, required=False)
    pool = WholeNumberField(
        label="Karma Pool", least=0, most=limits.AMOUNT, initial=0, required=False
    )

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        ratings = {name: values[name] for name in ATTRIBUTES}
        sheet = Sheet(**ratings, initiative_dice=values["initiative_dice"] or 1)
        if not (values["skill"] or values["damage"]):
            return sheet
        if values["rating"] is None:
            raise Refusal("Give the skill or attack a rating, such as 3.", field="rating")
        name = values["skill"] or "Attack"
        skill = Skill(key_for(name), name, values["rating"])
        weapons = (Weapon(skill.key, name, values["damage"], skill.key),)
        return replace(sheet, skills=(skill,), weapons=weapons if values["damage"] else ())

    def balances(self) -> dict[str, int]:
        return {"pool": self.cleaned_data["pool"] or 0}


PARTS: dict[str, type[PartForm]] = {
    "attributes": AttributesForm,
    "augmentations": AugmentationsForm,
    "magic": MagicForm,
    "pools": PoolsForm,
    "skill": SkillForm,
    "language": LanguageForm,
    "spell": SpellForm,
    "weapon": WeaponForm,
    "benefit": BenefitForm,
}
