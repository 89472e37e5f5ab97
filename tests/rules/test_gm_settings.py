from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.gm_settings import check_players_edit
from rules.gurps.sheet import Sheet
from rules.gurps.traits import Disadvantage, Permit
from rules.registry import SYSTEMS

SETTINGS = SYSTEMS["gurps"].gm_settings
GREED = Disadvantage(key="greed", name="Greed {0}", value=-15)
BARRED = replace(GREED, permit=Permit.BARRED)


def sheet(*lines):
    return Sheet(disadvantages=lines)


@pytest.mark.parametrize(
    ("before", "after"), [([GREED], [BARRED]), ([BARRED], [GREED]), ([], [BARRED])]
)
def test_h8_a_player_neither_makes_nor_lifts_a_ruling(before, after):
    with pytest.raises(Refusal, match=r"whether Greed \{0\} is permitted or barred"):
        check_players_edit(SETTINGS, sheet(*before), sheet(*after))


def test_h8_the_rest_of_a_ruled_line_is_the_players():
    (permit,) = SETTINGS
    assert not list(permit.changes(sheet(BARRED), sheet(replace(BARRED, value=-5))))
    assert not list(permit.changes(sheet(), sheet(GREED)))
    assert permit.cleared(sheet(BARRED)) == sheet(GREED)
