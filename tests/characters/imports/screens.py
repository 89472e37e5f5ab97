"""Going through the import screens as a browser would: by the fields that the page really has."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.importers import write_character
from tests.characters.importers.files import raw

FIXTURE = {"gurps": "marit.gcs", "sr2": "kettle.json"}


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._select = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._select not in self.forms[-1]):
            self.forms[-1][self._select] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.forms[-1][attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.forms[-1][attrs["name"]] = attrs.get("value", "on")


class Page:
    def __init__(self, client, address, response):
        self.client, self.address, self.response = client, address, response
        self.status, self.text = response.status_code, response.content.decode()

    def form_with(self, name):
        parser = _Forms()
        parser.feed(self.text)
        return next(form for form in parser.forms if name in form)

    @property
    def fields(self):
        return self.form_with("batch")

    def confirm(self, typed=None):
        """None unticks a box."""
        data = {k: v for k, v in (self.fields | (typed or {})).items() if v is not None}
        return send(self.client, self.address, data)


def send(client, address, data):
    return Page(client, address, client.post(address, data))


def address_of(table, character=None):
    return table.url("reimport", character) if character else table.url("import_character")


def upload(table, role, *files, over=None, query=""):
    """Each file is a fixture's name, bytes, or a name with bytes."""
    sent = []
    for file in files:
        if isinstance(file, str):
            file = (file, raw(file))
        sent.append(
            SimpleUploadedFile(*(("sheet.json", file) if isinstance(file, bytes) else file))
        )
    return send(table.client(role), address_of(table, over) + query, {"uploads": sent})


def paste(table, role, text, over=None):
    return send(table.client(role), address_of(table, over), {"text": text})


def own_file(table, sheet, name="Mara", balances=None, notes="", portrait=None):
    return write_character(name, table.campaign.system, sheet, balances or {}, notes, portrait)


def newcomers(table):
    others = table.campaign.characters.exclude(pk__in=[table.hero.pk, table.sidekick.pk])
    return list(others.order_by("name"))


def hero(table):
    return table.campaign.characters.get(pk=table.hero.pk)
