import pytest

from campaigns import limits
from tests.rolls.night import outcome


def test_the_party_is_asked_and_the_answers_gather(gurps):
    asked = gurps.ask("merchant", gurps.hero, gurps.sidekick, modifier="−2", purpose="The toll")
    for person in (gurps.player, gurps.other):
        assert "The GM asks Merchant −2 The toll" in person.reads()
    roll = gurps.player.roll("skill:merchant", "3 3 2", answering=asked)
    assert (roll.card.heading.working, roll.card.purpose) == ("11, −2 from the GM", "The toll")
    assert "The GM asks" not in gurps.player.reads()
    assert "Mara 8 Success by 1 Odo Roll for them" in gurps.gm.reads()
    with gurps.refused("no longer asked for"):
        gurps.player.roll("skill:merchant", answering=asked)


def test_tapping_the_line_itself_answers_too(gurps):
    asked = gurps.ask("DX")
    assert f"request={asked.pk}" in gurps.player.get("roll_form", gurps.hero, line="dx").text
    assert f"request={asked.pk}" not in gurps.player.get("roll_form", gurps.hero, line="iq").text


def test_another_line_does_not_answer(gurps):
    asked = gurps.ask("IQ")
    with gurps.refused("does not answer"):
        gurps.player.roll("skill:broadsword", answering=asked)


def test_what_is_not_on_the_sheet_is_rolled_against_the_gms_target(gurps):
    asked = gurps.ask("Swimming", target=6)
    roll = gurps.player.roll(asked.line, "3 3 3", answering=asked, target=18)
    assert (roll.card.title, outcome(roll)) == ("Mara · Swimming 6", "Failure by 3")


def test_the_longest_question_can_be_answered(gurps, sr2):
    for night in (gurps, sr2):
        asked = night.ask("x" * limits.LABEL)
        night.player.roll(asked.line, answering=asked, target=9, dice=2)
        assert night.owed() is None


def test_s1_the_gms_target_holds_and_must_be_one_that_can_be_rolled(sr2):
    asked = sr2.ask("Stealth", target=6)
    assert outcome(sr2.player.roll(asked.line, "5 5 5", answering=asked, target=2)) == "Failure"
    with sr2.refused("60"):
        sr2.ask("Stealth", target=61)


def test_h3_a_roll_is_still_owed_after_a_rejection(gurps):
    asked = gurps.ask("DX")
    roll = gurps.player.roll("dx", answering=asked, disadvantage="greed")
    assert gurps.owed() is None
    gurps.gm.press(roll, "reject")
    assert gurps.owed() == asked


def test_a_request_is_cleared_for_everybody_at_once(gurps):
    asked = gurps.ask("DX", gurps.hero, gurps.sidekick)
    gurps.gm.post("dismiss_request", asked)
    assert gurps.owed() is gurps.owed(gurps.sidekick) is None
    with gurps.refused("already been cleared"):
        gurps.gm.post("dismiss_request", asked)


def test_requests_lapse_with_the_encounter_and_the_session(gurps):
    for ending in (gurps.next_encounter, gurps.end_session):
        assert gurps.ask("DX")
        ending()
        assert gurps.owed() is None


def test_a_question_that_is_answered_makes_way_for_the_next(gurps):
    gurps.player.roll("dx", answering=gurps.ask("DX"))
    gurps.ask("IQ")
    gurps.ask("HT")
    page = gurps.gm.reads()
    assert [f"You asked: {label}" in page for label in ("DX", "IQ", "HT")] == [False, True, True]


def test_only_the_party_can_be_asked(gurps):
    assert 'value="Broadsword"' in gurps.gm.get("ask").text
    npc = gurps.npc()
    with gurps.refused("valid choice"):
        gurps.ask("DX", npc)
    with gurps.refused("Choose who"):
        gurps.gm.post("ask", label="DX")


@pytest.mark.parametrize(
    ("typed", "line"), [("per", "per"), ("merch", "skill:merchant"), ("ST", "st")]
)
def test_a_few_letters_find_the_line(gurps, typed, line):
    assert gurps.ask(typed).line == line


def test_somebody_who_lacks_the_line_chooses_another_and_the_gm_is_told(gurps):
    answer = gurps.gm.post("ask", label="Sailing", characters=[gurps.hero.pk])
    assert "is not on the sheet of Mara" in answer["HX-Trigger"]
    with gurps.refused("Type the level"):
        gurps.player.roll("target", answering=gurps.owed())
    gurps.player.roll("iq", answering=gurps.owed())
    assert gurps.owed() is None
