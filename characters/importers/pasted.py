"""Cutting pasted text into entries, which is the same for every game."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from characters.importers.report import Report, quoted
from rules.parsing import tidy

SOURCE = "Pasted text"
MAX_LENGTH = 50_000
NOTES = "notes"

_LONGEST_ENTRY = 200  # which bounds the work of every pattern that is tried on one
_NOTE_HEADINGS = "notes?|gear|equipment|description|background|contacts|cyberware|bioware|armou?r"
_NAME = re.compile(r"(?:character |street )?name\s{0,9}[:=\t]([^;]*);?", re.IGNORECASE)
# A comma between digits is a decimal one, and a full stop ends an entry only after a number.
_PIECE = re.compile(r"[(\[{]|[)\]}]|[;；|•]|(?<![0-9])[,，]|[,，](?![0-9])|(?<=[0-9\])])\.(?=\s|$)")


@dataclass(frozen=True)
class Entry:
    text: str
    section: str  # what the last heading meant, or nothing before the first
    opens: bool  # it is the very first, where a name usually stands


def entries(text: str, headings: Mapping[str, str], report: Report) -> Iterator[Entry]:
    """Names and notes go straight to the report. `headings` gives each pattern's section."""
    headings = {**headings, _NOTE_HEADINGS: NOTES}
    section, title, opens = "", "", True
    for line in report.prose(text).split("\n"):
        line = re.sub(r"^[#>\s]*+(?:[-*]\s)?", "", line).replace("**", "").strip()
        if named := _NAME.match(line):
            report.name, line = report.line(named[1]), line[named.end() :]
        if section == NOTES and not _heading(line, headings):
            report.note(title, line)
            continue
        for piece, start in _pieces(line):
            if heading := _heading(piece, headings):
                section, title, piece = heading
                if section == NOTES:  # which keep their commas
                    report.note(title, line[start:].partition(":")[2].strip())
                    break
            piece = " ".join(piece.split())
            entry = tidy(piece[: _LONGEST_ENTRY + 1]).removesuffix(".")
            if max(len(piece), len(entry)) > _LONGEST_ENTRY:
                not_understood(Entry(piece, section, opens=False), report)
            elif entry:
                yield Entry(entry, section, opens)
                opens = False


def not_understood(entry: Entry, report: Report) -> None:
    if entry.opens and not report.name and not entry.section:
        report.name = entry.text
        report.assumed(f"The first line, {quoted(entry.text)}, was read as the name.")
    else:
        report.skipped(f"{quoted(entry.text)} was not understood, and is only in the notes.")
        report.item("Not understood", entry.text)


def run_of(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that make up the whole text, as in "ST 11 DX 12", or else none."""
    matches = list(pattern.finditer(text))
    return [] if pattern.sub("", text).strip(" /") else matches


def _heading(text: str, headings: Mapping[str, str]) -> tuple[str, str, str] | None:
    title, _, rest = text.partition(":")
    title = title.strip()
    for words, section in headings.items():
        if re.fullmatch(words, title, re.IGNORECASE):
            return section, title.capitalize(), rest.strip()
    return None


def _pieces(line: str) -> Iterator[tuple[str, int]]:
    """Each with where it starts. Nothing is cut inside brackets."""
    depth = start = 0
    for mark in _PIECE.finditer(line):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(depth - 1, 0)
        elif not depth:
            yield line[start : mark.start()].strip(), start
            start = mark.end()
    yield line[start:].strip(), start
