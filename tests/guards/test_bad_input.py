"""Every link and form that the pages show, and every form given values that it cannot want."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import QueryDict

from tests.guards import junk
from tests.guards.crawl import crawl, shape, without_ids
from tests.guards.markup import Field, Form, Page
from tests.guards.routes import ROUTES, route_name, routes_of
from tests.guards.scene import FOREIGN, picture
from tests.guards.visits import DIALOG

pytestmark = pytest.mark.django_db
POSTED_TO = sorted({route.name for route in ROUTES if "post" in route.methods})
TAKES_MORE = {"restore"}  # Only a real export is accepted, and its own tests bring one.
LENIENT = {
    ("sign_in", "next"),  # Django goes home in place of an address that it does not trust.
    ("admin_sign_in", "next"),
    ("prepare_encounter", "seen"),  # New notes have nothing to be stale against.
    ("review_import", "revision"),  # It matters only to an approval.
    ("wound", "amount"),  # Hurt or Heal gives the direction, whatever the sign.
}


@pytest.fixture(scope="module")
def site(scene, visitors):
    return crawl(scene, visitors)


@pytest.fixture(autouse=True)
def _unpaced(settings):
    settings.ROLLS_PER_MINUTE = 10**6


def test_every_link_leads_somewhere_and_following_it_changes_nothing(site):
    assert len(site.pages) > len(ROUTES)
    astray = [
        f"{address} as {role}: {visit}"
        for role, address, visit in site.pages
        if visit.status not in (200, 302) or visit.changed
    ]
    assert not astray


def test_every_address_that_htmx_fetches_is_also_a_whole_page(site):
    fetched = [(a, visit) for _, a, visit in site.pages if shape(a) in site.fetched]
    assert {shape(address) for address, _ in fetched} == site.fetched
    assert not [a for a, visit in fetched if "<!doctype html>" not in visit.text.lower()]


def test_every_form_that_posts_carries_a_csrf_token(site):
    posting = [form for _, form in site.forms if form.method.lower() == "post"]
    assert not [form.address for form in posting if "csrfmiddlewaretoken" not in form.fields]


@pytest.mark.parametrize("name", POSTED_TO)
def test_junk_in_each_field(name, scene, visitors, site):
    trial = Trial(scene, visitors)
    routes = [route for route in routes_of(scene) if route.name == name]
    forms = [
        (role, form)
        for role, form in site.forms
        if form.method.lower() == "post" and route_name(form.address) == name
    ]
    for route in routes[:1]:
        if route.first:
            route.first(scene.ours)
        typed = route.values(scene.ours)
        for role, form in forms or [(min(route.who), unseen_form(route, scene))]:
            trial.try_form(role, form, typed)
        assert trial.accepted or name in TAKES_MORE, f"Give its row `typed`: {trial.refusals}"
    assert not trial.faults, "\n".join(trial.faults)


def unseen_form(route, scene):
    """A button that no page shows just now."""
    fields = {name: Field(name, "hidden", [v]) for name, v in route.values(scene.ours).items()}
    return Form(route.address(scene.ours), "post", fields)


class Trial:
    """Fills a form in properly, then spoils one field at a time, then all at once."""

    def __init__(self, scene, visitors):
        self.scene, self.visitors = scene, visitors
        self.faults, self.refusals, self.accepted = [], [], False
        self._tried = set()
        self._sent = 0

    def try_form(self, role, form, typed):
        fields = [each for each in form.fields.values() if each.name != "csrfmiddlewaretoken"]
        where = without_ids(urlsplit(form.address).path)
        fresh = [each for each in fields if self._is_new(where, without_ids(each.name), each.kind)]
        presses = [p for p in form.presses or [{}] if self._is_new(where, without_ids(str(p)))]
        if self.accepted and not fresh and not presses:
            return
        proper = {each.name: self._proper(each, typed) for each in fields}
        proper, answer = self._with_a_press_that_works(role, form, proper)
        for field in fresh:
            for bad in junk.junk_for(field, self.scene):
                self._spoil(role, form, proper, field, bad)
        visible = [each.name for each in fields if each.kind not in ("hidden", "button")]
        for press in presses if visible else ():
            for bad in (junk.MISSING, junk.HUGE, junk.NEGATIVE, junk.NUL):
                spoiled = dict.fromkeys(visible, bad.value)
                self.send(role, form.address, proper | spoiled | press, f"all {bad.label}, {press}")
        for step in Page(form.address, answer.text).forms if answer.status == 200 else ():
            if step.address == form.address and self._is_new(where, *map(without_ids, step.fields)):
                self.try_form(role, step, typed)

    def send(self, role, address, values, what, *, illegal=False, method="post"):
        self._sent += 1
        headers = DIALOG if self._sent % 2 else None  # with scripts and without, by turns
        data = junk.as_sent(values) if method == "post" else None
        visit = self.visitors.visit(role, method, address, data, headers=headers)
        if fault := self._fault(role, visit, illegal or method == "get"):
            self.faults.append(f"{fault}: {address[:150]} as {role}, {what}: {visit}")
        return visit

    def _spoil(self, role, form, proper, field, bad):
        illegal = (
            junk.is_illegal(bad, field) and (route_name(form.address), field.name) not in LENIENT
        )
        spoiled = proper | {field.name: bad.value}
        self.send(role, form.address, spoiled, f"{field.name} {bad.label}", illegal=illegal)

    def _with_a_press_that_works(self, role, form, proper):
        tries = []
        for press in form.presses or [{}]:
            visit = self.send(role, form.address, proper | press, "filled in properly")
            tries.append((proper | press, visit))
            if visit.changed:
                break
        values, visit = max(tries, key=lambda each: (bool(each[1].changed), -each[1].status))
        self.accepted |= visit.status < 400
        if visit.status >= 400:
            self.refusals.append(f"{form.address}: {visit.status}")
        return values, visit

    def _proper(self, field, typed):
        if field.name in typed and field.kind not in ("hidden", "button"):
            return typed[field.name]
        if field.kind == "file":
            return junk.Upload(picture() if field.name == "picture" else self._pasted().encode())
        if field.name == "text" and not field.longest:
            return self._pasted()
        if any(field.values) or field.kind in ("hidden", "button", "tick"):
            return field.values
        if field.kind == "choice":
            return [o for o in field.options if o][:1] if field.required else field.values
        if field.required or field.name in ("text", "reason"):
            return str(max(field.least or 0, 1)) if field.kind == "number" else "Something"
        return field.values

    def _pasted(self):
        example = Path(settings.BASE_DIR, "templates/imports", self.scene.system, "example.txt")
        return example.read_text(encoding="utf-8")

    def _is_new(self, *what):
        new = what not in self._tried
        self._tried.add(what)
        return new

    def _fault(self, role, visit, illegal):
        theirs = set() if role == "owner" else self.scene.their_ids  # The admin spans campaigns.
        if visit.status >= 500:
            return "It broke"
        if visit.changed and visit.status >= 400:
            return "Refused, yet it changed something"
        if visit.changed and illegal:
            return "It took what cannot be legal"
        if any(theirs.intersection(row) for row in visit.added | visit.removed):
            return "It touched the other campaign"
        if any("\0" in v or "\\u0000" in v for r in visit.added for v in r if isinstance(v, str)):
            return "It stored a NUL"
        return "It showed the other campaign" if self._shows_theirs(visit) else None

    def _shows_theirs(self, visit):
        return FOREIGN in visit.text and visit.response.request["PATH_INFO"].startswith("/c/")


@pytest.fixture
def asked_for(monkeypatch):
    """The names that views look for in the query string, whether or not any link has them."""
    names = set()

    class Noting(QueryDict):
        def __getitem__(self, name):
            names.add(name)
            return super().__getitem__(name)

    query = property(lambda request: Noting(request.META.get("QUERY_STRING", "")))
    monkeypatch.setattr(WSGIRequest, "GET", query)
    return names


def test_junk_in_query_strings(scene, visitors, site, asked_for):
    trial, tried = Trial(scene, visitors), defaultdict(set)
    posting = {route.name for route in ROUTES if "post" in route.methods}
    for role, address, _ in site.pages:
        name, parts = route_name(address), urlsplit(address)
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        if name in tried and tried[name] >= query.keys():
            continue
        asked_for.clear()
        visitors.get(role, address)
        keys = (asked_for | query.keys()) - tried[name]
        tried[name] |= keys
        for key in sorted(keys):
            foreign = junk.foreign_ids_for(key, query.get(key), scene)
            for bad in [*junk.TYPED[1:], *foreign]:
                spoiled = f"{parts.path}?{urlencode(query | {key: bad.value})}"
                trial.send(role, spoiled, {}, f"{key} {bad.label}", method="get")
                if name in posting and bad is junk.NUL:
                    trial.send(role, spoiled, {}, f"{key} {bad.label}")
    assert {"before", "page", "line", "encounter"} <= set().union(*tried.values())
    assert not trial.faults, "\n".join(trial.faults)


def test_junk_in_addresses(scene, visitors):
    for route in routes_of(scene):
        for place, thing in enumerate(route.things):
            for bad in junk.in_address(thing):
                things = (*route.things[:place], bad, *route.things[place + 1 :])
                address = replace(route, things=things).address(scene.ours)
                for method in route.methods:
                    visit = visitors.visit("gm", method, address)
                    assert (visit.status, visit.changed) == (404, []), f"{address[:150]}: {visit}"
