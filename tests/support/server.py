"""The real server, as the `fourthdie` command starts it, on loopback and with its own store.

`server` is one that is running, on the database of this test run. `make_server` gives others.
"""

import os
import shutil
import signal
import subprocess
import sys
import textwrap
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.support.machine import CHECKOUT, free_port, wait_until
from tests.support.postgres import create_database, database_name, drop_database

COMMAND = [sys.executable, "-P", "-m", "fourthdie"]


class Server:
    def __init__(self, data, database_url="", env=None):
        self.data = data
        self.store = data / "fourthdie.sqlite3"
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.env = os.environ | {
            "DATABASE_URL": database_url,
            "DJANGO_SETTINGS_MODULE": "fourthdie.settings",
            "FOURTHDIE_DATA": str(data),
            "PYTHONPATH": str(CHECKOUT),
            **(env or {}),
        }
        self._log = data.with_name(f"server-{self.port}.log")
        self._clients = ExitStack()

    def start(self, *arguments, **popen):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "--host", "127.0.0.1", "--port", str(self.port), *arguments],
                env=self.env,
                stdout=log,
                stderr=log,
                **popen,
            )
        with httpx.Client(trust_env=False, verify=False) as probe:
            wait_until(lambda: self._answers(probe), "the server answers")
        return self

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and give its exit status."""
        self.process.send_signal(how)
        return self.process.wait(timeout=20)

    def kill(self):
        """SIGKILL, for the server and its workers."""
        if self.process and self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            for process in [self.process, *workers]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def restart(self):
        """On the same port and store. Also brings back one that was stopped or killed."""
        if self.process.poll() is None:
            self.stop()
        return self.start()

    def close(self):
        self._clients.close()
        self.kill()

    @property
    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def run(self, *arguments, check=True):
        """Run a `fourthdie` command against this store, serving or not."""
        result = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            env=self.env,
            cwd=self.data.parent,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def python(self, code):
        """Run code with Django set up on this store, in another process, and give its output."""
        return self.run("shell", "--no-imports", "-c", textwrap.dedent(code)).stdout.strip()

    def client(self, **options):
        """An httpx client with its own cookies, which sends the CSRF token as a page would."""

        def add_csrf_token(request):
            if token := client.cookies.get("csrftoken"):
                request.headers.setdefault("X-CSRFToken", token)

        defaults = {"base_url": self.url, "timeout": 30, "trust_env": False, "verify": False}
        client = httpx.Client(event_hooks={"request": [add_csrf_token]}, **defaults | options)
        return self._clients.enter_context(client)

    def _answers(self, probe):
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        try:
            return probe.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@pytest.fixture(scope="session")
def _prepared(tmp_path_factory):
    """A data folder with a migrated store and collected files, so each server starts quickly."""
    first = Server(tmp_path_factory.mktemp("prepared") / "data")
    first.python("from fourthdie import assets; assets.collect()")
    return first.data


@pytest.fixture(scope="session")
def _migrated_database(_prepared):
    """The same for PostgreSQL: gives the name of a database to copy, on any server."""
    templates = {}

    def on(server_url):
        if server_url not in templates:
            templates[server_url] = create_database(server_url)
            Server(_prepared, templates[server_url]).run("migrate")
        return database_name(templates[server_url])

    yield on
    if (own := os.environ.get("DATABASE_URL")) in templates:
        drop_database(own, templates[own])


@pytest.fixture
def make_server(request, tmp_path_factory, _prepared, _migrated_database):
    """Makes servers that are not yet started.

    database: "sqlite", "postgresql" (on the `postgres` cluster), or by default this run's.
    sharing: another server, whose store and secret key this one uses too.
    empty: with no data folder or tables yet, as on a first start.
    """
    with ExitStack() as cleanup:

        def new_database(database, empty):
            if database == "postgresql":
                host = request.getfixturevalue("postgres").url
            elif database == "sqlite" or not (host := os.environ.get("DATABASE_URL")):
                return ""
            url = create_database(host, "template0" if empty else _migrated_database(host))
            if database is None:
                cleanup.callback(drop_database, host, url)
            return url

        def make(*, database=None, sharing=None, empty=False, env=None):
            if sharing:
                server = Server(sharing.data, sharing.database_url, env)
            else:
                data = tmp_path_factory.mktemp("server") / "data"
                if not empty:
                    shutil.copytree(_prepared, data)
                server = Server(data, new_database(database, empty), env)
            cleanup.callback(lambda: print(server.output, end=""))  # Shown if the test fails.
            cleanup.callback(server.close)
            return server

        yield make


@pytest.fixture
def server(make_server):
    return make_server().start()
