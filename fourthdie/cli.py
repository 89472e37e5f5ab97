"""The `fourthdie` command: serves by default, and passes any other command on to Django."""

import argparse
import gc
import io
import os
import sqlite3
import subprocess
import sys
import tempfile
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import django
from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, ManagementUtility, get_commands

from fourthdie import __version__, environment

CHECKOUT = Path(__file__).resolve().parent.parent
DEVELOPER_TOOLS = {"test": ("pytest", "tests"), "bench": ("benchmarks", "benchmarks")}
# The user's own arguments follow these and so win: `-n 0` runs the tests in one process.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]
# These run against an empty, temporary data folder.
STORELESS = {"read_character", "find_rule", "help", "version"}
# These look at the store as it is, or migrate it themselves.
UNPREPARED = {
    *("check", "collectstatic", "dbshell", "diffsettings", "findstatic"),
    *("makemigrations", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"),
}
COMMANDS = """\
commands:
  demo [--json]             add an example campaign for each game
  read_character FILE       print what an import would read; stores nothing
  export SLUG FILE          write one campaign, whole, to a file
  restore FILE              add the campaign in an export
  backup FILE               copy the SQLite store, even while serving
  verify [FILE]             check every campaign in the store, or an export
  reset_password USERNAME   print a link that sets a new password
  find_rule ID              show the code of a rule in the manual
  test [--quick]            run the tests (in a checkout); takes pytest's arguments
  bench [--json] [--quick]  run the benchmarks (in a checkout)
  help                      list these with Django's own commands, which work too

FOURTHDIE_DATA names the data folder, and DATABASE_URL selects PostgreSQL.
"""


def main() -> None:
    gc.set_threshold(environment.COLLECT_AFTER)
    arguments = sys.argv[1:]
    # Under its own name, since the shell's DJANGO_SETTINGS_MODULE may be another project's.
    os.environ["DJANGO_SETTINGS_MODULE"] = os.getenv("FOURTHDIE_SETTINGS", "fourthdie.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON sent to a file, even on Windows.
    try:
        if not arguments or arguments[0].startswith("-"):
            _serve(arguments)
        elif arguments[0] in DEVELOPER_TOOLS:
            _run_tool(arguments[0], arguments[1:])
        elif arguments[0] in STORELESS or {"-h", "--help"} & set(arguments):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as nowhere:
                os.environ.update(FOURTHDIE_DATA=nowhere, DATABASE_URL="")
                _manage(arguments, prepare=False)
        else:
            _manage(arguments, prepare=arguments[0] not in UNPREPARED)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:  # Such as `| head`. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if "--traceback" in arguments or arguments[:1] == ["shell"]:
            raise
        sys.exit(explain(error))


def explain(error: Exception) -> str:
    """One line for a failure."""
    detail = str(error).strip().partition("\n")[0].rstrip(".")
    if isinstance(error, CommandError | ImproperlyConfigured):
        return str(error)
    if isinstance(error, db.Error | sqlite3.Error):
        if os.environ.get("DATABASE_URL"):
            return f"Cannot use the database: {detail}. {_remedy_for_postgresql(error)}"
        store = db.connection.settings_dict["NAME"]
        return f"Cannot use the store {store}: {detail}. {_remedy_for_sqlite(error)}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return f"Unexpected {type(error).__name__}: {detail}. Add --traceback to see where."


def _remedy_for_postgresql(error: Exception) -> str:
    if getattr(error.__cause__, "sqlstate", None) == "53100":
        return "Free some space on the PostgreSQL server's disk, and try again."
    return "Check DATABASE_URL and the PostgreSQL server."


def _remedy_for_sqlite(error: Exception) -> str:
    """Going back to a backup loses play, so it is advised only for a store that is damaged."""
    code = getattr(error.__cause__ or error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "It is damaged, so keep a copy of its folder and go back to a backup."
    if code.startswith("SQLITE_BUSY"):
        return "Close the other program that is writing to it, and try again."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return (
            "Its disk may be full, or its folder read-only. Free some space and try again, "
            "but keep the store's -wal file, which holds the latest play."
        )
    return "Add --traceback to see where."


def _serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="fourthdie",
        usage="%(prog)s [--host H] [--port P] [--workers N]\n       %(prog)s COMMAND ...",
        description="With no command, serves Fourth Die to this computer and its network.",
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--host", metavar="H", default="0.0.0.0", help="address to listen on (default: all)"
    )
    parser.add_argument(
        "--port",
        metavar="P",
        type=int,
        default=environment.DEFAULT_PORT,
        help="default: %(default)s",
    )
    parser.add_argument(
        "--workers", metavar="N", type=int, default=1, help="processes; above 1 needs PostgreSQL"
    )
    parser.add_argument("--traceback", action="store_true", help="show where a failure came from")
    parser.add_argument("--version", action="version", version=f"Fourth Die {__version__}")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {options.port}.")
    if options.workers < 1:
        raise CommandError(f"--workers must be 1 or more, not {options.workers}.")
    django.setup()
    from fourthdie.serve import serve

    serve(host=options.host, port=options.port, workers=options.workers)


def _manage(arguments: list[str], *, prepare: bool) -> None:
    django.setup()
    gc.freeze()  # Or the collector looks through all the code on the way out: a sixth of the run.
    name, known = arguments[0], [*get_commands(), *STORELESS, *DEVELOPER_TOOLS]
    if name not in known:
        guess = "".join(f" Did you mean {match}?" for match in get_close_matches(name, known, 1))
        raise CommandError(f"There is no command {name!r}.{guess} --help lists them.")
    if prepare:
        from fourthdie import store

        store.prepare()
    # --traceback makes Django raise a CommandError, so that every failure is worded here.
    raising = [] if name in {"help", "version"} else ["--traceback"]
    ManagementUtility(["fourthdie", name, *raising, *arguments[1:]]).execute()


def _run_tool(name: str, arguments: list[str]) -> NoReturn:
    module, folder = DEVELOPER_TOOLS[name]
    if not (CHECKOUT / "run.py").exists() or not (CHECKOUT / folder).is_dir():
        raise CommandError(f"`{name}` needs a checkout of Fourth Die with its {folder}/ folder.")
    if find_spec("xdist") is None:
        raise CommandError(f"Use `python3 run.py {name}`, which installs what it needs first.")
    command = [sys.executable, "-m", module, *(IN_PARALLEL if name == "test" else []), *arguments]
    os.chdir(CHECKOUT)
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
