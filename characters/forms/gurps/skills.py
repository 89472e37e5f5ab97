"""The lines that are rolled against: skills, spells and weapons."""

from django import forms

from characters.forms.gurps.fields import level_field, one_of, points_field, text_field, tidy_damage
from characters.forms.parts import Group, LineForm
from rules.gurps import editing
from rules.gurps.sheet import ROLLED_ATTRIBUTES, Sheet
from rules.gurps.traits import Difficulty, Skill, Spell, Weapon


class LearnedForm(LineForm):
    """What skills and spells share."""

    COST = Group(
        "attribute difficulty points",
        help="These price the next level. Points left empty are worked out.",
        fold="Attribute, difficulty and points",
    )

    level = level_field(initial=10)
    attribute = forms.ChoiceField(
        choices=[("", "Not given"), *ROLLED_ATTRIBUTES.items()], required=False
    )
    difficulty = one_of(
        [("", "Not given"), *((each.value, each.label) for each in Difficulty)],
        Difficulty,
        required=False,
        empty_value=None,
    )
    points = points_field(required=False)


class SkillForm(LearnedForm):
    title, lines, line_type = "skill", "skills", Skill
    layout = (Group("name"), Group("level specialization"), LearnedForm.COST)

    name = text_field("Broadsword")
    specialization = text_field(required=False)

    def without_line(self, sheet: Sheet) -> Sheet:
        return editing.without_skill(sheet, self.key)


class SpellForm(LearnedForm):
    title, lines, line_type = "spell", "spells", Spell
    layout = (Group("name"), Group("level casting_cost college"), LearnedForm.COST)

    name = text_field("Light")
    college = text_field(required=False)
    casting_cost = text_field(required=False)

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

    name = text_field("Broadsword")
    skill = forms.ChoiceField(label="Used with", required=False)
    damage = text_field("2d+1 cut", required=False)
    can_parry = forms.BooleanField(label="It can parry", required=False)
    can_block = forms.BooleanField(label="It can block", required=False)
    usage = text_field("Swung", required=False)
    level = level_field(required=False)
    parry = level_field(required=False)
    block = level_field(required=False)

    def prepare(self) -> None:
        skills = sorted(self.sheet.skills, key=lambda each: each.label.casefold())
        known = [(each.key, f"{each.label} {each.level}") for each in skills]
        self.offer("skill", [("", "No skill"), *known, *ROLLED_ATTRIBUTES.items()])

    def clean_damage(self) -> str:
        """Prose that came in with an import may stay as it is."""
        typed: str = self.cleaned_data["damage"]
        return typed if typed == self.initial.get("damage") else tidy_damage(typed)
