"""Every screen shows first the newest thing that its viewer knows of."""

import re

import pytest

from audit import stored
from characters.services.creating import create_character
from tests.cast import HTMX
from tests.rolls.night import Night, again, server_throws, words
from tests.sheets import SHEETS


@pytest.fixture
def night(db):
    return Night("gurps")


def cards(person, page="campaign", *args):
    found = re.findall(r'<article[^>]* id="roll-([-0-9a-f]+)"', person.get(page, *args).text)
    return list(dict.fromkeys(found))


def ids(*rolls):
    return [str(roll.pk) for roll in rolls]


def news(person):
    return re.search(r'class="news"[^>]*data-announce="([^"]*)"', person.get("campaign").text)[1]


@pytest.mark.parametrize("answer", ["accept", "reject"])
def test_a_roll_that_waited_comes_first_when_it_moves(night, answer):
    asked = night.player.roll("skill:merchant", disadvantage="bad-temper")
    mine = night.player.roll("skill:merchant", "3 3 3")
    theirs = night.other.roll("skill:merchant", "3 3 3")
    assert cards(night.gm) == ids(theirs, mine, asked)

    night.gm.press(asked, answer)
    if answer == "accept":
        night.player.press(asked, "throw", "1 4 5 6")

    assert cards(night.player) == ids(asked)
    assert cards(night.gm) == cards(night.other, "feed") == ids(asked, theirs, mine)
    assert news(night.other).startswith("Mara")


@pytest.mark.slow
def test_a_secret_roll_is_first_for_the_gm_alone_until_it_is_revealed(night):
    public = night.player.roll("skill:merchant", "3 3 3")
    secret = night.gm.roll("skill:merchant", "4 4 4", secret="on")
    assert cards(night.gm, "play", night.hero) == ids(secret)
    assert cards(night.player) == ids(public)

    later = night.other.roll("skill:merchant", "3 3 3")
    night.gm.post("reveal_roll", secret)
    assert cards(night.gm) == cards(night.other, "feed") == ids(secret, later, public)


def test_a_revealed_contest_names_its_opponent_and_winner_but_no_margin(night):
    guard = night.npc()
    with server_throws(1, 2, 2):
        mine = night.gm.roll(
            "skill:merchant", "4 4 3", secret="on", rival=guard.pk, rival_label="Merchant"
        )
    night.gm.post("reveal_roll", mine)

    assert "Against Guard Success Mara loses " in night.other.reads("feed")
    assert news(night.other) == "Mara · Merchant · loses to Guard"
    assert night.campaign.events.latest("position").summary.endswith("Success · Mara loses")
    stored.verify(night.campaign)


def test_revealing_the_side_that_faced_a_hidden_npc_keeps_its_name(night):
    spy = night.npc("Nightjar", shown=False)
    theirs = night.gm.roll(
        "skill:merchant", character=spy, secret="on", rival=night.hero.pk, rival_label="Merchant"
    )
    night.gm.post("reveal_roll", again(theirs).rival)

    assert "Against someone" in night.player.reads()
    for page in ("campaign", "feed", "history"):
        assert "Nightjar" not in night.player.get(page).text


def test_the_news_of_an_open_contest_says_who_won(night):
    guard = night.npc()
    night.player.roll("skill:merchant", "4 3 3", rival=guard.pk)
    assert news(night.other).endswith("against Guard")
    night.gm.roll("skill:merchant", "4 4 3", character=guard, answering=night.owed(guard))
    assert news(night.other) == "Guard · loses to Mara"

    night.player.roll("skill:merchant", "4 4 3", rival=night.sidekick.pk)
    answer = night.other.roll("skill:merchant", "4 3 3", answering=night.owed(night.sidekick))
    assert news(night.player) == f"{answer.card.title} · wins against Mara by 1"


def test_a_player_stays_with_the_character_they_last_looked_at(night):
    table, client = night.table, night.player.client
    zed = create_character(by=table.by(), name="Zed", player=table.player, sheet=SHEETS["gurps"])

    for page, character in (("play", zed), ("sheet", night.hero), ("sheet", zed)):
        client.get(table.url(page, character))
        client.get(table.url("play", night.hero), headers=HTMX)  # another tab refreshes
        assert f'href="{table.url("play", character)}">' in client.get(table.url("feed")).text
        assert f"Roll for {character.name}" in words(client.get(table.url("campaign")))
