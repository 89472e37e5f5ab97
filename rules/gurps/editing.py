"""What follows when a sheet is edited by hand, and what may not be."""

from dataclasses import replace

from rules.errors import Refusal
from rules.gm_settings import GmSetting
from rules.gurps.harmony import harmony_dice
from rules.gurps.sheet import Sheet, luck_named
from rules.gurps.traits import Disadvantage
from rules.parsing import counted, signed

# H8
GM_SETTINGS = (GmSetting("permit", "whether {name} is permitted or barred", "disadvantages"),)


def without_skill(sheet: Sheet, key: str) -> Sheet:
    """Its weapons and techniques stay, and no longer rest on it."""
    return replace(
        sheet,
        skills=tuple(
            replace(each, parent="") if each.parent == key else each
            for each in sheet.skills
            if each.key != key
        ),
        weapons=tuple(
            replace(each, skill="") if each.skill == key else each for each in sheet.weapons
        ),
    )


def with_luck_following(before: Sheet, after: Sheet) -> Sheet:
    """G6: listing Luck among the advantages switches it on, and taking it off the list, off."""
    listed = _listed_luck(after)
    return after if listed == _listed_luck(before) else replace(after, luck=listed)


def _listed_luck(sheet: Sheet) -> int:
    return max((luck_named(each.name) for each in sheet.advantages), default=0)


def check_perk_levels(line: Disadvantage, *, had: int) -> None:
    """H9: levels that a shrunken value has left over the cap may stay, but none is added."""
    cap = harmony_dice(line.points)
    if line.perk_levels > max(had, cap):
        allows = f"A value of {signed(line.points)} allows {counted(cap, 'level')}."
        raise Refusal(allows, field="perk_levels")
