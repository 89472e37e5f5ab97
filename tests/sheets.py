"""The sheets that the cast's characters start with."""

from rules.gurps import sheet as gurps
from rules.sr2 import sheet as sr2

SHEETS = {
    "gurps": gurps.Sheet(
        dx=12,
        iq=11,
        hp_bonus=2,
        skills=(
            gurps.Skill(key="merchant", name="Merchant", level=11),
            gurps.Skill(key="broadsword", name="Broadsword", level=13),
        ),
        weapons=(gurps.Weapon(key="sword", name="Sword", skill="broadsword", damage="1d+2 cut"),),
        disadvantages=(
            gurps.Disadvantage(key="bad-temper", name="Bad Temper", value=-10, self_control=12),
            gurps.Disadvantage(key="greed", name="Greed", value=-15, self_control=12),
        ),
    ),
    "sr2": sr2.Sheet(
        quickness=5,
        intelligence=4,
        strength=5,
        skills=(
            sr2.Skill("firearms", "Firearms", 4),
            sr2.Skill("pistols", "Pistols", 5, "concentration", "firearms"),
            sr2.Skill("stealth", "Stealth", 3),
        ),
        weapons=(sr2.Weapon("pistol", "Heavy pistol", "9M", "pistols"),),
    ),
}
