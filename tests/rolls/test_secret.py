"""Rolls behind the GM's screen."""

from campaigns.models import Audience
from tests.rolls.night import outcome, server_throws, wakings


def test_a_secret_roll_is_not_there_for_its_own_characters_player(gurps):
    roll = gurps.gm.roll("per", "1 2 3", secret="on", purpose="Nightjar")
    assert "Nightjar" in gurps.gm.reads()
    assert roll.steps.get().event.audience == Audience.GM
    assert gurps.player.get("roll", roll).status_code == 404
    assert gurps.player.send("roll_step", roll, action="done", step=1).status_code == 404


def test_only_a_gm_rolls_in_secret_and_not_while_somebody_waits(gurps):
    with gurps.refused("Only a GM"):
        gurps.player.roll("dx", secret="on")
    asked = gurps.ask("DX")
    with gurps.refused("cannot be secret"):
        gurps.gm.roll("dx", secret="on", answering=asked)


def test_g4_a_hidden_npc_contests_a_character_without_a_sign(gurps):
    lurker = gurps.npc(shown=False)
    with gurps.refused("Say what Mara rolls"):
        gurps.gm.roll("dx", character=lurker, rival=gurps.hero.pk)
    seen = gurps.campaign.table_sequence
    with server_throws(6, 5, 4):
        sneak = gurps.gm.roll(
            "dx", "1 2 3", character=lurker, rival=gurps.hero.pk, rival_label="per"
        )
    assert (sneak.card.contest.result, sneak.rival.line) == ("wins", "per")
    assert (gurps.campaign.table_sequence, gurps.owed()) == (seen, None)


def test_the_whole_party_is_rolled_for_in_secret_or_nobody_is(gurps):
    seen, party = gurps.campaign.table_sequence, (gurps.hero, gurps.sidekick)
    with gurps.refused("“Sailing” is not on Mara's sheet"):
        gurps.ask("Sailing", *party, secret="on")
    assert gurps.ask("Perception", *party, secret="on", modifier=-2) is None
    assert [str(roll) for roll in gurps.campaign.rolls.order_by("position")] == [
        "Mara · Perception 9",
        "Odo · Perception 9",
    ]
    assert gurps.campaign.table_sequence == seen


def test_it_spends_nothing_of_the_players(gurps, sr2):
    gurps.revise(luck=3)
    with gurps.refused("No harmony die on a secret roll"):
        gurps.gm.roll("dx", secret="on", disadvantage="greed")
    with sr2.refused("spends nothing"):
        sr2.gm.roll("body", secret="on", bought=1)
    assert not gurps.gm.offers(gurps.gm.roll("dx", secret="on"))
    assert not sr2.gm.offers(sr2.gm.roll("body", "5 2 2", secret="on"))


def test_a_reveal_shows_the_dice_and_outcome_and_vouches_for_the_secret_entry(gurps):
    roll = gurps.gm.roll(
        "per", "1 2 3", secret="on", purpose="Nightjar", modifier=-3, modifier_name="Nightjar"
    )
    with wakings() as told:
        gurps.gm.post("reveal_roll", roll)
    shown = gurps.campaign.events.latest("position")
    assert (told, shown.summary) == (["table"], "Revealed: Mara · Perception · 1 2 3 · Success")
    assert shown.data["source"] == roll.steps.get().event.hash
    for page in (["campaign"], ["feed"], ["roll", roll]):
        text = gurps.player.reads(*page)
        assert "Mara · Perception" in text
        assert "Nightjar" not in text
        assert "by 2" not in text
    with gurps.refused("already see"):
        gurps.gm.post("reveal_roll", roll)


def test_a_hidden_npc_rolls_in_secret_spends_its_own_pool_and_is_revealed_unnamed(sr2):
    npc = sr2.npc("Nightjar", shown=False, balances={"pool": 1})
    with wakings() as told:
        roll = sr2.gm.roll("skill:stealth", "5 2 2", character=npc)
        sr2.gm.press(roll, "reroll", "4 1")
    assert (told, outcome(roll), sr2.balance("pool_spent", npc)) == (["gm"] * 2, "2 successes", 1)
    sr2.gm.post("reveal_roll", roll)
    feed = sr2.player.reads("feed")
    assert "Someone" in feed
    assert "2 successes" in feed
    assert not any(secret in feed for secret in ("Nightjar", "Stealth", "Karma Pool spent"))
    assert str(npc.pk) not in sr2.campaign.events.latest("position").body


def test_a_known_npcs_roll_is_shown_at_once_and_is_not_the_players_to_touch(sr2):
    roll = sr2.gm.roll("skill:stealth", "5 2 2", character=sr2.npc(balances={"pool": 1}))
    assert "Guard · 1 success" in sr2.player.reads()
    assert sr2.player.send("roll_step", roll, action="done", step=1).status_code == 403
