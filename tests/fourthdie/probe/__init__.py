"""The real site plus a few views that show the server's plumbing, and a table to sit at."""

import json
from contextlib import contextmanager

PROBE = {"FOURTHDIE_SETTINGS": "tests.fourthdie.probe.settings"}


def seat_a_table(server):
    """Make the campaign "probe", and give the cookies of its GM, two players and an outsider."""
    return json.loads(server.python("from tests.fourthdie.probe.urls import seat; seat()"))


@contextmanager
def listening(client):
    """Gives a function that waits for a stream's next event: its name, or None at the end."""
    with client.stream("GET", "/c/probe/stream/") as response:
        assert response.status_code == 200
        lines = response.iter_lines()
        assert next(lines) == "retry: 1000"
        events = (line.removeprefix("event: ") for line in lines if line.startswith("event: "))
        yield lambda: next(events, None)
