"""Plain text from the RTF and HTML that other programs keep their notes in."""

import codecs
import html
import re
from contextlib import suppress

_RTF_TOKEN = re.compile(
    r"\\'(?P<byte>[0-9a-fA-F]{2})"
    r"|\\u(?P<unit>-?[0-9]{1,5}) ?(?:\\'[0-9a-fA-F]{2}|[^\\{}])?"
    r"|\\(?P<word>[a-z]+|\*)(?:-?[0-9]+)? ?"
    r"|\\(?P<escaped>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_RTF_HIDDEN = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "object"}
_RTF_WORDS = {
    "par": "\n\n",
    "line": "\n",
    "tab": " ",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}


def from_rtf(text: str) -> str:
    if not text.lstrip().startswith("{\\rtf"):
        return text
    decoder = codecs.getincrementaldecoder("cp1252")("replace")
    if page := re.search(r"\\ansicpg([0-9]{3,4})", text[:200]):
        with suppress(LookupError):
            decoder = codecs.getincrementaldecoder(f"cp{page[1]}")("replace")
    hidden, parts = [False], []
    for token in _RTF_TOKEN.finditer(text):
        if token["brace"] == "{":
            hidden.append(hidden[-1])
        elif token["brace"] and len(hidden) > 1:
            hidden.pop()
        elif token["word"] in _RTF_HIDDEN:
            hidden[-1] = True
        elif hidden[-1]:
            continue
        elif token["byte"]:
            parts.append(decoder.decode(bytes.fromhex(token["byte"])))
        elif token["unit"]:
            parts.append(chr(int(token["unit"]) % 0x10000))
        else:
            parts.append(token["text"] or token["escaped"] or _RTF_WORDS.get(token["word"], ""))
    # RTF counts in UTF-16, so an emoji arrives in two halves.
    joined = "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _paragraphs(joined)


def from_html(text: str) -> str:
    """Tags are dropped by pattern: an HTML parser takes quadratic time over deeply nested ones."""
    text = re.sub(r"(?i)</(p|div|li|h[1-6]|tr)>|<br\s{0,3}/?>", "\n\n", text)
    text = re.sub(r"</?[a-zA-Z!][^<>]*+>", "", text)
    # Python refuses to read a number with thousands of digits, and no letter has one.
    return _paragraphs(html.unescape(re.sub(r"&#[0-9]{9,};?", "", text)))


def _paragraphs(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(line.strip() for line in text.split("\n"))).strip()
