"""Many devices want the one thing that is left."""

from collections import Counter

import pytest

from tests.faults.night import Night, Throw, all_at_once

CLIENTS = 32


@pytest.fixture
def racetrack(make_server):
    """Gives a night on one process, or on PostgreSQL on two, with the server for each device."""

    def open_with(system, **options):
        first = make_server()
        night = Night(first, system, **options)
        servers = [first, make_server(sharing=first)] if first.database_url else [first]
        return night, [each.start() for each in servers]

    return open_with


def the_winner(answers, refusal):
    assert Counter(each.status_code for each in answers) == {200: 1, 409: len(answers) - 1}
    assert all(refusal in each.text for each in answers if each.status_code == 409)
    return Throw.shown_by(min(answers, key=lambda each: each.status_code))


def crowd(night, servers):
    """The player and the GM, each on many devices and on every server."""
    seats = [(role, server) for role in ("player", "gm") for server in servers]
    return [night.device(*seat) for seat in seats * (CLIENTS // len(seats))]


def test_one_of_32_rolls_gets_the_last_karma_point(racetrack):
    night, servers = racetrack("sr2", balances={"pool": 1})
    answers = all_at_once(crowd(night, servers), lambda device: night.roll(device, bought=1))
    assert [*night.throws().values()] == [the_winner(answers, "Karma")]
    assert night.spent() == [("pool_spent", 1)]
    night.verify()


def test_one_of_32_rerolls_is_made(racetrack):
    night, servers = racetrack("sr2", balances={"pool": 1})
    failed = Throw.shown_by(night.roll(night.device("player"), faces="2 2 3"))
    step = night.url("roll_step", failed.roll)
    answers = all_at_once(
        crowd(night, servers), lambda device: night.press(device, step, action="reroll", step=1)
    )
    the_winner(answers, "Nothing was spent")
    assert len(night.throws()) == 2
    assert night.spent() == [("pool_spent", 1)]
    night.verify()


def test_one_of_32_rolls_gets_the_last_harmony_die(racetrack):
    night, servers = racetrack("gurps", free_dice=1, auto_approve=True)
    # These faces succumb, which closes the roll: only the want of a die can stop the next one.
    draw = {"disadvantage": "greed", "reason": "It glitters", "faces": "1 2 2 4"}
    answers = all_at_once(crowd(night, servers), lambda device: night.roll(device, **draw))
    assert [*night.throws().values()] == [the_winner(answers, "No harmony dice left")]
    assert night.spent().count(("harmony_used", 1)) == 1
    night.verify()


def test_of_two_phones_one_gets_the_character(racetrack):
    night, servers = racetrack("gurps")
    names = {night.device("player", servers[0]): "Pia", night.device("other", servers[-1]): "Otto"}
    for character in night.unclaimed:
        pick = night.url("claim_character", character)
        answers = all_at_once([*names], lambda phone, pick=pick: (phone, night.press(phone, pick)))
        (winner, won), (loser, lost) = sorted(answers, key=lambda each: each[1].status_code)
        assert (won.status_code, lost.status_code) == (200, 409)
        assert lost.text.startswith(f"{names[winner]} has already picked")
        page = night.url("play", character)
        assert (winner.get(page).status_code, loser.get(page).status_code) == (200, 403)
    night.verify()
