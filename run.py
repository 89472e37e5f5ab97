#!/usr/bin/env python3
"""Sets Fourth Die up in .venv and runs it. `python3 run.py --help` lists the commands.

This file uses only the standard library, and only syntax that old Pythons can parse, so that
they get as far as being told that they are too old.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
CHECKOUT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(CHECKOUT, ".venv")
PYTHON = os.path.join(VENV, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"]))


def main():
    # type: () -> None
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(
            "Fourth Die needs Python %d.%d or newer, and this is Python %d.%d. "
            "Get a newer one from https://www.python.org/downloads/"
            % (OLDEST_PYTHON + sys.version_info[:2])
        )
    arguments = sys.argv[1:]
    try:
        if not venv_works():
            make_venv()
        install("requirements.txt")
        if arguments[:1] in (["test"], ["bench"]):
            install("requirements-dev.txt")
        hand_over(arguments)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to carry on.")
    except OSError as error:
        sys.exit("Could not set up %s: %s." % (VENV, error.strerror))


def venv_works():
    # type: () -> bool
    """False too for one that was left half made, or whose Python has been upgraded away."""
    probe = "import sys, pip; sys.exit(sys.version_info[:2] < %r)" % (OLDEST_PYTHON,)
    try:
        return subprocess.call([PYTHON, "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv():
    # type: () -> None
    try:
        import ensurepip  # noqa: F401
        import venv
    except ImportError:
        sys.exit(
            "This Python lacks its venv module (venv and ensurepip). On Debian or Ubuntu, run "
            "`sudo apt install python%d.%d-venv`, then try again." % sys.version_info[:2]
        )
    say("Making a private Python environment in .venv...")
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    except subprocess.CalledProcessError:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not put pip in %s. Check that the disk has room, then try again." % VENV)


def install(name):
    # type: (str) -> None
    """Install a requirements file, unless it is as it was at the last install."""
    requirements = os.path.join(CHECKOUT, name)
    stamp = os.path.join(VENV, name + ".sha256")
    digest = hashlib.sha256(read(requirements)).hexdigest().encode()
    if os.path.exists(stamp) and read(stamp) == digest:
        return
    say("Installing %s. This takes a minute, the first time..." % name)
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--quiet"]
    result = subprocess.run(pip + ["-r", requirements], capture_output=True)  # noqa: RUF005
    if result.returncode:
        lines = result.stderr.decode(errors="replace").strip().splitlines() or ["nothing"]
        errors = [line for line in lines if line.startswith("ERROR")] or lines
        sys.exit(
            "Could not install %s. Check the internet connection, then try again.\npip said: %s"
            % (name, errors[-1])
        )
    with open(stamp, "wb") as file:
        file.write(digest)


def hand_over(arguments):
    # type: (list[str]) -> None
    # The working folder stays the user's, for FILE arguments; -P keeps it off the import path.
    command = [PYTHON, "-P", "-m", "fourthdie"] + arguments  # noqa: RUF005
    paths = [CHECKOUT, os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if os.name == "nt":  # Windows has no true exec, and sends Ctrl-C to both processes.
        child = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
    os.execv(PYTHON, command)


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as file:
        return file.read()


def say(message):
    # type: (str) -> None
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


if __name__ == "__main__":
    main()
