"""The running server: starting, stopping, static files, bodies and logs."""

import re
import signal
from pathlib import Path

import pytest

from tests.fourthdie.probe import PROBE, listening, seat_a_table

MB = 2**20


@pytest.fixture
def probe(make_server):
    return make_server(env=PROBE | {"FOURTHDIE_THREADS": "2"}).start()


def test_a_first_start_sets_everything_up_and_a_second_repeats_none_of_it(make_server):
    server = make_server(empty=True).start()
    assert f"This computer: {server.url}/" in server.output
    setup = re.search(r"http://\S+/link/\S+", server.output)[0]
    page = server.client().get(setup)
    assert page.status_code == 200
    assert page.headers["Content-Encoding"] == "gzip"
    assert page.headers["Referrer-Policy"] == "strict-origin"

    files = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.text)
    assert files
    for file in files:
        answer = server.client().get(file, headers={"Accept-Encoding": "gzip"})
        assert "immutable" in answer.headers["Cache-Control"]
        assert answer.headers["Content-Encoding"] == "gzip"
    assert server.client().get("/admin/login/").status_code == 200

    made = [server.data / "secret_key", server.data / "static" / "staticfiles.json"]
    times = [path.stat().st_mtime_ns for path in made]
    server.restart()
    assert [path.stat().st_mtime_ns for path in made] == times
    assert server.output.count("Preparing the database") == 1
    assert not (server.data / "backups").exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_ends_open_streams_cleanly(probe, how):
    gm = probe.client(cookies=seat_a_table(probe)["gm"])
    gm.post("/probe/append/table/").raise_for_status()
    said = probe.output
    with listening(gm) as next_event:
        assert probe.stop(how) == 0
        assert next_event() is None
    assert probe.output == said  # No traceback, and no timeout to report.
    log = Path(f"{probe.store}-wal")
    assert not log.exists() or log.stat().st_size == 0


def test_a_busy_port_is_named(server):
    result = server.run("--host", "127.0.0.1", "--port", server.port, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {server.port} is already in use")
    assert result.stderr.count("\n") == 1


def test_requests_share_a_few_threads_which_keep_their_connections(probe):
    client = probe.client()
    seen = [client.get(f"/probe/plumbing/?mark={n}").json() for n in range(20)]
    assert len({each["thread"] for each in seen}) <= 2
    assert len({each["connected_at"] for each in seen}) <= 2


def test_a_laptop_believes_no_forwarding_headers(probe):
    claims = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    seen = probe.client().get("/probe/plumbing/", headers=claims).json()
    assert (seen["client"], seen["secure"]) == ("127.0.0.1", False)


def test_a_download_arrives_whole_or_not_at_all(probe):
    seat_a_table(probe)
    whole = probe.client().get("/probe/download/")
    assert whole.text == "".join(f"{n}\n" * 100_000 for n in ["ana", "bo", "gm", "outsider"])
    assert int(whole.headers["Content-Length"]) == len(whole.content)
    assert probe.client().get("/probe/download/?fail").status_code == 503


def test_bodies_are_bounded_by_their_kind_and_route(probe):
    client = probe.client(cookies={"csrftoken": "x" * 32}, headers={"HX-Request": "true"})

    def send(route, size):
        return client.post(f"/probe/{route}/", files={"file": b"x" * size})

    assert send("upload", 2 * MB + 9).text == str(2 * MB + 9)
    assert send("roomy", 4 * MB).text == str(4 * MB)
    for refused, limit in [
        (send("upload", 4 * MB), 3),
        (send("roomy", 6 * MB), 5),
        (client.post("/probe/upload/", data={"text": "x" * 3 * MB}), 2),
        (client.post("/probe/upload/", content=iter([b"x" * MB] * 3)), 2),  # No stated length.
    ]:
        assert refused.status_code == 413
        assert f"The limit here is {limit} MB" in refused.text


def test_tokens_stay_out_of_the_log(probe):
    client = probe.client()
    assert client.get("/probe/link/s3cr3t-token/").status_code == 500
    assert client.post("/probe/link/s3cr3t-token/").status_code == 403
    client.get("/join/s3cr3t-token/")
    assert "ValueError: Failed at /probe/link/[token]/" in probe.output
    assert "s3cr3t" not in probe.output


def test_play_resumes_when_postgresql_comes_back(make_server, postgres):
    server = make_server(database="postgresql", env=PROBE).start()
    gm = server.client(cookies=seat_a_table(server)["gm"])
    assert gm.post("/probe/append/table/").text == "1"

    postgres.stop()
    toast = gm.post("/probe/append/table/", headers={"HX-Request": "true"})
    assert toast.status_code == 503
    assert "cannot reach its database. Nothing happened" in toast.text
    page = gm.get("/admin/")
    assert page.status_code == 503
    assert "<h1>The server cannot reach its database" in page.text
    assert gm.get("/healthz").status_code == 503

    postgres.start()
    assert gm.post("/probe/append/table/").text == "2"
    postgres.restart()  # Unnoticed, so that every thread's connection is dead.
    assert [gm.post("/probe/append/table/").text for _ in range(3)] == ["3", "4", "5"]
    assert "Traceback" not in server.output


def test_an_outage_after_the_commit_does_not_deny_it(probe):
    gm = probe.client(cookies=seat_a_table(probe)["gm"])
    late = gm.post("/probe/append/table/", data={"then-fail": "1"})
    assert late.status_code == 503
    assert "What you did was saved" in late.text
    for _ in range(4):
        assert "Nothing happened" in gm.get("/probe/download/?fail").text
