"""An NPC from four attributes and one skill."""

from dataclasses import replace

from django import forms

from characters.forms.gurps.fields import attribute_field, level_field, text_field, tidy_damage
from characters.forms.npcs import BaseNpcForm
from characters.forms.parts import Group
from rules.errors import Refusal
from rules.gurps.sheet import PRIMARY, Sheet
from rules.gurps.traits import Skill, Weapon
from rules.parsing import key_for


class NpcForm(BaseNpcForm):
    layout = (
        Group("name how_many"),
        Group("st dx"),
        Group("iq ht"),
        Group("skill level damage", help="Optional. With damage, the skill is an attack."),
        Group("can_parry"),
    )

    st, dx, iq, ht = (attribute_field(key, initial=10) for key in PRIMARY)
    skill = text_field("Shortsword", label="Skill or attack", required=False)
    level = level_field(required=False, initial=12)
    damage = text_field("1d+1 cut", required=False)
    can_parry = forms.BooleanField(label="The attack can parry", required=False)

    def clean_damage(self) -> str:
        return tidy_damage(self.cleaned_data["damage"])

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        sheet = Sheet(**{key: values[key] for key in PRIMARY})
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
