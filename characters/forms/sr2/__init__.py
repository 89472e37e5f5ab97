"""The dialogs of a Shadowrun sheet."""

from characters.forms.parts import PartForm
from characters.forms.sr2.lines import BenefitForm, LanguageForm, SkillForm, SpellForm, WeaponForm
from characters.forms.sr2.npc import NpcForm
from characters.forms.sr2.ratings import AttributesForm, AugmentationsForm, MagicForm, PoolsForm

__all__ = ["PARTS", "NpcForm"]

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
