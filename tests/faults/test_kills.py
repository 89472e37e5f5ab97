"""SIGKILL, and replies that never arrive."""

import random
import socket
import time
from uuid import uuid4

import httpx

from tests.faults.night import UNPACED, Night, Rollers, Throw, all_at_once
from tests.support.machine import wait_until

KILLS = 20


def unless_cut_off(send):
    try:
        return send()
    except httpx.TransportError:
        return None


def test_every_acknowledged_roll_outlives_twenty_kills(make_server):
    server = make_server(env=UNPACED)
    night = Night(server, "sr2")
    rollers, luck = Rollers(night), random.Random(4)
    for _ in range(KILLS):
        server.start()
        with rollers.rolling(unless_cut_off):
            time.sleep(luck.uniform(0, 0.05))  # so that kills land in every part of a request
            server.kill()

    server.start()
    rollers.send_again()
    assert len(rollers.acknowledged) >= KILLS * Rollers.PHONES
    assert night.throws() == rollers.acknowledged  # none lost, none altered and none made twice
    night.verify()


def test_a_retry_gets_the_first_card_and_throws_nothing(server):
    night = Night(server, "sr2", balances={"pool": 9})
    phone, lost, killed, doubled, reroll = night.device("player"), *(uuid4() for _ in range(4))

    with socket.create_connection(("127.0.0.1", server.port)) as unread:
        unread.sendall(as_sent(night, lost))
        first = wait_until(lambda: night.throws().get(lost), "the roll is stored")
    assert Throw.shown_by(night.roll(phone, lost)) == first

    first = Throw.shown_by(night.roll(phone, killed, bought=1))
    server.kill()
    server.start()
    assert Throw.shown_by(night.roll(phone, killed, bought=1)) == first

    phones = [night.device("player") for _ in range(8)]
    answers = all_at_once(phones, lambda each: night.roll(each, doubled, bought=1, target=60))
    [first] = {Throw.shown_by(each) for each in answers}

    step = night.url("roll_step", first.roll)
    action = "avoid" if set(first.faces) == {"1"} else "reroll"
    answers = all_at_once(
        phones, lambda each: night.press(each, step, reroll, action=action, step=1)
    )
    assert len({Throw.shown_by(each) for each in answers}) == 1

    assert set(night.throws()) == {lost, killed, doubled, reroll}
    assert night.spent() == [("pool_spent", 1)] * 3
    night.verify()


def as_sent(night, request_id):
    """The bytes of a roll, for a phone that will not wait for the answer."""
    sent = []

    def keep(request):
        sent.append(request)
        return httpx.Response(204)

    night.roll(night.device("player", transport=httpx.MockTransport(keep)), request_id)
    [request] = sent
    head = [b"POST %b HTTP/1.1" % request.url.raw_path, *map(b": ".join, request.headers.raw)]
    return b"\r\n".join([*head, b"", request.content])
