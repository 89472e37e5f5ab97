"""The links and forms of a page, as a browser would find them."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Field:
    name: str
    kind: str  # text, number, choice, tick, hidden, button or file
    values: list[str] = field(default_factory=list)  # what is sent if it is left alone
    options: list[str] = field(default_factory=list)
    required: bool = False
    longest: int | None = None
    least: int | None = None


@dataclass
class Form:
    address: str
    method: str
    fields: dict[str, Field] = field(default_factory=dict)
    presses: list[dict[str, str]] = field(default_factory=list)  # what each button adds


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address = address
        self.links, self.fetches, self.forms = [], [], []
        self._form = self._open = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if "hx-get" in attrs:
            self.fetches.append(self._resolved(attrs["hx-get"]))
        elif tag == "a" and attrs.get("href", "").startswith(("/", "?")):
            self.links.append(self._resolved(attrs["href"]))
        if tag == "form":
            self._form = Form(self._resolved(attrs.get("action", "")), attrs.get("method", "get"))
            self.forms.append(self._form)
        elif self._form and "disabled" not in attrs:
            self._control(tag, attrs)

    def handle_data(self, data):
        if self._open and self._open.kind == "text":
            self._open.values = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        if tag in ("select", "textarea"):
            self._open = None

    def _resolved(self, address):
        return urljoin(self.address, address).partition("#")[0]

    def _control(self, tag, attrs):
        name, value = attrs.get("name"), attrs.get("value", "")
        kind = attrs.get("type", "submit" if tag == "button" else "text")
        if "hx-vals" in attrs:
            self._form.presses.append(json.loads(attrs["hx-vals"]))
        if tag == "option" and self._open:
            self._open.options.append(value)
            if "selected" in attrs or not self._open.values:
                self._open.values = [value]
        elif tag in ("button", "input") and kind == "submit":
            self._form.presses.append({name: value} if name else {})
            if name and value:
                self._field(name, "button", attrs).options.append(value)
        elif name and tag in ("select", "textarea"):
            self._open = self._field(name, "choice" if tag == "select" else "text", attrs)
        elif name and kind in ("radio", "checkbox"):
            box = self._field(name, "choice" if "value" in attrs else "tick", attrs)
            box.options.append(attrs.get("value", "on"))
            box.values += box.options[-1:] if "checked" in attrs else []
        elif name and tag == "input":
            numeric = "data-least" in attrs or attrs.get("inputmode") == "decimal"
            if kind not in ("hidden", "file"):
                kind = "number" if numeric or kind == "number" else "text"
            self._field(name, kind, attrs).values = [] if kind == "file" else [value]

    def _field(self, name, kind, attrs):
        least, longest = attrs.get("data-least") or attrs.get("min"), attrs.get("maxlength")
        found = Field(
            name,
            kind,
            required="required" in attrs,
            longest=int(longest) if longest else None,
            least=int(least) if least else None,
        )
        return self._form.fields.setdefault(name, found)
