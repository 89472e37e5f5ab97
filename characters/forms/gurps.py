"""The dialogs of a GURPS sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.base import DecimalNumberField, LineField, WholeNumberField
from characters.forms.parts import Group, LineForm, PartForm, Values
from characters.forms.party import BaseNpcForm
from rules.errors import Refusal
from rules.gurps import checks
from rules.gurps.expressions import read_expression
from rules.gurps.harmony import harmony_dice
from rules.gurps.points import ATTRIBUTE_COSTS
from rules.gurps.sheet import ATTRIBUTES, ENCUMBRANCE, LUCK, ROLLED_ATTRIBUTES, Sheet, with_values
from rules.gurps.traits import (
    NEVER_RESISTS,
    SELF_CONTROL_SCALE,
    Advantage,
    Difficulty,
    Disadvantage,
    Kind,
    Origin,
    Permit,
    Skill,
    Spell,
    Weapon,
)
from rules.gurps.variant import Way
from rules.parsing import counted, key_for, signed

_PRIMARY = ("st", "dx", "iq", "ht")
_SECONDARY = {key: ATTRIBUTE_COSTS[key].field for key in ATTRIBUTES if key not in _PRIMARY}


def _attribute(key: str, **options: Any) -> WholeNumberField:
    return WholeNumberField(
        label=ATTRIBUTES[key], least=0, most=checks.HIGHEST_ATTRIBUTE, **options
    )


def _level(**options: Any) -> WholeNumberField:
    field = WholeNumberField(least=checks.LOWEST_LEVEL, most=checks.HIGHEST_LEVEL, **options)
    field.widget.attrs["inputmode"] = "numeric"  # a level below zero is rare, and − reaches it
    return field


def _points(**options: Any) -> WholeNumberField:
    return WholeNumberField(least=0, most=checks.MOST_POINTS, **options)


def _text(example: str, **options: Any) -> LineField:
    widget = forms.TextInput(attrs={"placeholder": example})
    return LineField(max_length=checks.LONGEST_NAME, widget=widget, **options)


def _one_of(choices: Iterable[tuple[Any, str]], coerce: Any, **options: Any) -> forms.Field:
    return forms.TypedChoiceField(choices=list(choices), coerce=coerce, **options)


def _damage(typed: str) -> str:
    try:
        return str(read_expression(typed)) if typed else ""
    except Refusal as refusal:
        raise forms.ValidationError(refusal.message) from None


class AttributesForm(PartForm):
    title = "Attributes"
    layout = (
        Group("st dx iq ht"),
        Group(
            " ".join(_SECONDARY),
            help="These six follow ST, DX, IQ and HT unless you type a number.",
        ),
    )

    st, dx, iq, ht = map(_attribute, _PRIMARY)
    will = _attribute("will", required=False)
    per = _attribute("per", required=False)
    hp = _attribute("hp", required=False)
    fp = _attribute("fp", required=False)
    basic_speed = DecimalNumberField(
        label=ATTRIBUTES["basic_speed"], least=0, most=checks.HIGHEST_ATTRIBUTE, required=False
    )
    basic_move = _attribute("basic_move", required=False)

    def prepare(self) -> None:
        for key in _SECONDARY:
            self.fields[key].widget.attrs["placeholder"] = f"{getattr(self.sheet, key):g}"

    def read(self, sheet: Sheet) -> dict[str, Any]:
        following = [key for key, bonus in _SECONDARY.items() if not getattr(sheet, bonus)]
        return {**sheet.values, **dict.fromkeys(following)}

    def write(self, sheet: Sheet, values: Values) -> Sheet:
        no_bonuses: Values = dict.fromkeys(_SECONDARY.values(), 0)
        return with_values(replace(sheet, **no_bonuses), values)


class DefencesForm(PartForm):
    title = "Dodge and encumbrance"

    encumbrance = _one_of(enumerate(ENCUMBRANCE), int)
    dodge_bonus = WholeNumberField(
        least=-checks.HIGHEST_LEVEL,
        most=checks.HIGHEST_LEVEL,
        help_text="From advantages, such as +1.",
    )


class LuckForm(PartForm):
    title = "Luck"

    luck = _one_of(enumerate(LUCK), int, label="Level", widget=forms.RadioSelect)


class LearnedForm(LineForm):
    """What skills and spells share."""

    COST = Group(
        "attribute difficulty points",
        help="These price the next level. Points left empty are worked out.",
        fold="Attribute, difficulty and points",
    )

    level = _level(initial=10)
    attribute = forms.ChoiceField(
        choices=[("", "Not given"), *ROLLED_ATTRIBUTES.items()], required=False
    )
    difficulty = _one_of(
        [("", "Not given"), *((each.value, each.label) for each in Difficulty)],
        Difficulty,
        required=False,
        empty_value=None,
    )
    points = _points(required=False)


class SkillForm(LearnedForm):
    title, lines, line_type = "skill", "skills", Skill
    layout = (Group("name"), Group("level specialization"), LearnedForm.COST)

    name = _text("Broadsword")
    specialization = _text("", required=False)

    def without_line(self, sheet: Sheet) -> Sheet:
        """Its weapons and techniques stay, and no longer rest on it."""
        return replace(
            sheet,
            skills=tuple(
                replace(each, parent="") if each.parent == self.key else each
                for each in sheet.skills
                if each.key != self.key
            ),
            weapons=tuple(
                replace(each, skill="") if each.skill == self.key else each
                for each in sheet.weapons
            ),
        )


class SpellForm(LearnedForm):
    title, lines, line_type = "spell", "spells", Spell
    layout = (Group("name"), Group("level casting_cost college"), LearnedForm.COST)

    name = _text("Light")
    college = _text("", required=False)
    casting_cost = _text("", required=False)

    def prepare(self) -> None:
        self.fields["attribute"].initial = Spell.attribute


class WeaponForm(LineForm):
    title, lines, line_type = "weapon", "weapons", Weapon
    layout = (
        Group("name"),
        Group("skill damage"),
        Group("can_parry can_block"),
        Group(
            "usage level parry block",
            help="A number typed here wins over the one worked out from the skill.",
            fold="Usage and fixed numbers",
        ),
    )

    name = _text("Broadsword")
    skill = forms.ChoiceField(label="Used with", required=False)
    damage = _text("2d+1 cut", required=False)
    can_parry = forms.BooleanField(label="It can parry", required=False)
    can_block = forms.BooleanField(label="It can block", required=False)
    usage = _text("Swung", required=False)
    level = _level(required=False)
    parry = _level(required=False)
    block = _level(required=False)

    def prepare(self) -> None:
        skills = sorted(self.sheet.skills, key=lambda each: each.label.casefold())
        known = [(each.key, f"{each.label} {each.level}") for each in skills]
        self.offer("skill", [("", "No skill"), *known, *ROLLED_ATTRIBUTES.items()])

    def clean_damage(self) -> str:
        """Prose that came in with an import may stay as it is."""
        typed: str = self.cleaned_data["damage"]
        return typed if typed == self.initial.get("damage") else _damage(typed)


class AdvantageForm(LineForm):
    title, lines, line_type = "advantage", "advantages", Advantage

    name = _text("Combat Reflexes")
    points = _points(initial=0)

    def write(self, sheet: Sheet, values: Values) -> Sheet:
        return _luck_following(sheet, super().write(sheet, values))

    def without_line(self, sheet: Sheet) -> Sheet:
        return _luck_following(sheet, super().without_line(sheet))


def _luck_following(before: Sheet, after: Sheet) -> Sheet:
    """Listing Luck among the advantages switches it on, and taking it off the list, off."""

    def listed(sheet: Sheet) -> int:
        names = {each.name.casefold() for each in sheet.advantages}
        return max(
            level for level, name in enumerate(LUCK) if not level or name.casefold() in names
        )

    return after if listed(before) == listed(after) else replace(after, luck=listed(after))


class DisadvantageForm(LineForm):
    title, lines, line_type = "disadvantage", "disadvantages", Disadvantage
    gm_fields = ("permit",)
    layout = (
        Group("name"),
        Group("value self_control"),
        Group("scales"),
        Group("kind origin"),
        Group("quirk"),
        Group("harmonious"),
        Group("perk_levels permit"),
    )

    name = _text("Bad Temper")
    value = WholeNumberField(
        least=-checks.MOST_POINTS,
        most=checks.MOST_POINTS,
        widget=forms.TextInput(attrs={"placeholder": "−10", "inputmode": "numeric"}),
    )
    self_control = _one_of(
        [
            ("", "No roll"),
            *(
                (n, "Never resists" if n == NEVER_RESISTS else str(n))
                for n in reversed(SELF_CONTROL_SCALE)
            ),
        ],
        int,
        label="Self-control",
        required=False,
        empty_value=None,
    )
    scales = forms.BooleanField(
        label="Scale the value by self-control",
        help_text="Untick this if you typed the final points from a finished sheet.",
        initial=True,
        required=False,
    )
    kind = _one_of(((each.value, each.title()) for each in Kind), Kind)
    origin = _one_of(((each.value, each.title()) for each in Origin), Origin)
    quirk = forms.BooleanField(label="It is a quirk", required=False)
    harmonious = forms.BooleanField(label="Harmonious: dice instead of points", required=False)
    perk_levels = WholeNumberField(least=0, most=checks.MOST_PERK_LEVELS, initial=0)
    permit = _one_of(
        [
            (Permit.DEFAULT.value, "As its kind allows"),
            (Permit.PERMITTED.value, "Permitted"),
            (Permit.BARRED.value, "Barred"),
        ],
        Permit,
        label="Harmony dice",
    )

    def prepare(self) -> None:
        line = None if self.adding else self.line_on(self.sheet)
        if self.variant.way != Way.PERK and not (line and line.perk_levels):
            del self.fields["perk_levels"]
        if self.variant.way != Way.HARMONIOUS and not (line and line.harmonious):
            del self.fields["harmonious"]

    def clean_value(self) -> int:
        """A phone's number pad has no minus sign, so 10 means −10."""
        return -abs(int(self.cleaned_data["value"]))

    def write(self, sheet: Sheet, values: Values) -> Sheet:
        """H9: levels that a shrunken value has left over the cap may stay, but none is added."""
        line = Disadvantage(key=self.key, **values)
        had, cap = 0 if self.adding else self.line_on(sheet).perk_levels, harmony_dice(line.points)
        if line.perk_levels > max(had, cap):
            allows = f"A value of {signed(line.points)} allows {counted(cap, 'level')}."
            raise Refusal(allows, field="perk_levels")
        revised: Sheet = super().write(sheet, values)
        return revised


class NpcForm(BaseNpcForm):
    layout = (
        Group("name how_many"),
        Group("st dx"),
        Group("iq ht"),
        Group("skill level damage", help="Optional. With damage, the skill is an attack."),
        Group("can_parry"),
    )

    st, dx, iq, ht = (_attribute(key, initial=10) for key in _PRIMARY)
    skill = _text("Shortsword", label="Skill or attack", required=False)
    level = _level(required=False, initial=12)
    damage = _text("1d+1 cut", required=False)
    can_parry = forms.BooleanField(label="The attack can parry", required=False)

    def clean_damage(self) -> str:
        return _damage(self.cleaned_data["damage"])

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        sheet = Sheet(**{key: values[key] for key in _PRIMARY})
        armed = values["damage"] or values["can_parry"]
        if not (values["skill"] or armed):
            return sheet
        if values["level"] is None:
            raise Refusal("Give the skill or attack a level, such as 12.", field="level")
        name = values["skill"] or "Attack"
        line = {"key": key_for(name), "name": name, "level": values["level"]}
        if not armed:
            return replace(sheet, skills=(Skill(**line),))
        weapon = Weapon(**line, damage=values["damage"], can_parry=values["can_parry"])
        return replace(sheet, weapons=(weapon,))


PARTS: dict[str, type[PartForm]] = {
    "attributes": AttributesForm,
    "defences": DefencesForm,
    "luck": LuckForm,
    "skill": SkillForm,
    "spell": SpellForm,
    "weapon": WeaponForm,
    "advantage": AdvantageForm,
    "disadvantage": DisadvantageForm,
}
