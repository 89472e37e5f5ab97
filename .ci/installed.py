"""Proves that a wheel, and pip on the git repository, each give a working `fourthdie` command."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

CHECKOUT = Path(__file__).resolve().parent.parent
SURE_HITS = {"gurps": {"faces": "1 1 1"}, "sr2": {"modifier": -4}}


def main():
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as side_by_side:
        scratch = Path(name)
        from_git = side_by_side.submit(try_out, f"git+{CHECKOUT.as_uri()}", scratch / "git")
        build = [sys.executable, "-m", "build", "--outdir", scratch, CHECKOUT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        (wheel,) = scratch.glob("*.whl")
        check_games_are_whole(wheel)
        try_out(wheel, scratch / "wheel")
        from_git.result()


def try_out(source, folder):
    pages = play(install(source, folder), folder)
    print(f"Installed from {folder.name}: {pages} pages and files, and a fight in each game.")


def check_games_are_whole(wheel):
    """A game's templates and styles travel in its own folder."""
    files = subprocess.check_output(["git", "ls-files", "games"], cwd=CHECKOUT, text=True)
    with zipfile.ZipFile(wheel) as packed:
        assert not set(files.splitlines()) - set(packed.namelist())


def install(source, folder):
    """Into an empty environment. Python compiles the little that is used, as it is used."""
    venv.create(folder / "venv", symlinks=True)
    programs = folder / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile"]
    subprocess.run([*pip, "--quiet", "--disable-pip-version-check", source], check=True, cwd=folder)
    return programs / "fourthdie"


def play(command, folder):
    """Far from the checkout, take every seat of the demo and load all that its page needs."""
    env = os.environ | {"FOURTHDIE_DATA": str(folder / "data"), "PYTHONPATH": ""}
    place = {"cwd": folder, "env": env, "text": True}
    seats = json.loads(subprocess.check_output([command, "demo", "--json"], **place))
    assert {seat["system"] for seat in seats} == {"gurps", "sr2"}
    serve = [command, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **place) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
            served = sum(visit(url, seat) for seat in seats)
            for system in ("gurps", "sr2"):
                fight(url, [seat for seat in seats if seat["system"] == system])
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0
    subprocess.run([command, "verify"], check=True, stdout=subprocess.DEVNULL, **place)
    return served


def visit(url, seat):
    with httpx.Client(base_url=url, follow_redirects=True, trust_env=False, timeout=30) as client:
        client.get(seat["path"]).raise_for_status()
        form = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        page = client.post(seat["path"], data=form).raise_for_status()
        files = set(re.findall(r'"(/static/[^"#]+)', page.text))
        assert {".css", ".js"} <= {Path(file).suffix for file in files}
        for file in files:
            assert "immutable" in client.get(file).raise_for_status().headers["Cache-Control"]
        with client.stream("GET", f"/c/{seat['campaign']}/stream/") as stream:
            assert next(stream.raise_for_status().iter_lines()).startswith("retry:")
    return 1 + len(files)


def fight(url, seats):
    """The GM's NPC attacks a player until a wound is applied."""
    gm, *players = seats

    def call(seat, path, body=None):
        address = path if path.startswith("/") else f"/api/v1/campaigns/{seat['campaign']}/{path}"
        headers = {"Authorization": f"Bearer {seat['api_token']}"}
        reply = client.request("POST" if body else "GET", address, json=body, headers=headers)
        return reply.raise_for_status().json()

    def attack():
        [hero] = (each for each in call(players[0], "characters/")["items"] if each["mine"])
        for foe in (each for each in call(gm, "characters/")["items"] if each["npc"]):
            for line in call(gm, f"characters/{foe['id']}/lines/")["items"]:
                aims = any(each["name"] == "at" for each in call(gm, line["form"])["inputs"])
                if aims and not call(gm, f"{line['form']}&at={hero['id']}")["refusal"]:
                    order = {"character": foe["id"], "line": line["key"], "at": [hero["id"]]}
                    return call(gm, "rolls/", order | SURE_HITS[gm["system"]])["exchange"]
        raise AssertionError("No NPC can attack.")

    def next_offer(exchange):
        for seat in (players[0], gm):
            rolls = call(seat, "rolls/?unfinished=true")["items"]
            offers = [o for r in rolls if r["exchange"] == exchange for o in r["offers"][-1:]]
            for offer in offers + call(seat, f"exchanges/{exchange}/")["offers"]:
                if not (offer["refusal"] or offer["price"]):
                    return seat, offer
        return None

    with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        taken = []
        for _ in range(100):
            exchange = attack()
            while found := next_offer(exchange):
                seat, offer = found
                call(seat, offer["url"], offer["body"] or {"terms": ""})
                taken.append(offer["action"])
            if "apply" in taken:
                return
        raise AssertionError(f"No wound was applied: {taken}")


if __name__ == "__main__":
    main()
