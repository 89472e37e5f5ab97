"""Follows every link from every route, so that a new page or form is found by itself."""

import re
from collections import deque
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.guards.markup import Form, Page
from tests.guards.routes import routes_of
from tests.guards.visits import Visit

ONE_GAME = "gurps"  # Outside a campaign, pages are the same whichever game is played.
_IDS = re.compile(r"[0-9a-f]{8}[-0-9a-f]{24,56}|\d+")
_CHOOSE_THE_FORM = ("line", "action", "kind")
_DIFFERENT_FOR_A_PLAYER = ("campaign", "characters", "feed", "sheet", "advance", "reimport")


@dataclass
class Site:
    pages: list[tuple[str, str, Visit]] = field(default_factory=list)  # role, address, answer
    fetched: set[str] = field(default_factory=set)  # the shapes of the hx-get addresses
    forms: list[tuple[str, Form]] = field(default_factory=list)


def without_ids(text):
    return _IDS.sub("#", text)


def shape(address):
    """The same for addresses that differ only in which character, skill or page they name."""
    parts = urlsplit(address)
    query = {
        f"{name}={value.partition(':')[0]}" if name in _CHOOSE_THE_FORM else name
        for name, value in parse_qsl(parts.query, keep_blank_values=True)
    }
    return " ".join([without_ids(parts.path), *sorted(query)])


def crawl(scene, visitors):
    """The GM sees most. The others look at their main pages, and at whatever is new to those."""
    site, seen, ours = Site(), set(), scene.ours
    rows = [row for row in routes_of(scene) if "get" in row.methods and not row.secret]
    starts = {
        "gm": [row.address(ours) for row in rows if "gm" in row.who],
        "player": [row.address(ours) for row in rows if row.name in _DIFFERENT_FOR_A_PLAYER],
        "owner": [row.address(ours) for row in rows if "gm" not in row.who],
        "anonymous": [row.address(ours) for row in rows if "anonymous" in row.who],
    }
    starts["anonymous"] += ours.other_links
    if scene.system != ONE_GAME:
        del starts["owner"], starts["anonymous"]
    for role, addresses in starts.items():
        seen.update(map(shape, addresses))
        waiting = deque(addresses)
        while waiting:
            for link in _read(site, scene, visitors, role, waiting.popleft()):
                if shape(link) not in seen:
                    seen.add(shape(link))
                    waiting.append(link)
    return site


def _read(site, scene, visitors, role, address):
    """Note a page and its forms, and give the addresses that it leads to."""
    visit = visitors.get(role, address)
    site.pages.append((role, address, visit))
    page = Page(address, visit.text if "html" in visit.response["Content-Type"] else "")
    site.forms += [(role, form) for form in page.forms]
    elsewhere = scene.theirs.campaign.get_absolute_url()
    fetches, links = (
        [each for each in found if not each.startswith(elsewhere)]
        for found in (page.fetches, page.links)
    )
    site.fetched.update(map(shape, fetches))
    return [*fetches, *links]
