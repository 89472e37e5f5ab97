"""Finding the line that somebody means by a few typed letters."""

from collections.abc import Iterable

from rules.rolling import Line


def line_called(words: str, lines: Iterable[Line]) -> Line | None:
    """By its label or its key, or else by a beginning that only one label has: "Riding"."""
    wanted = words.strip().casefold()
    on_sheet = [line for line in lines if not line.typed]
    for line in on_sheet:
        if wanted in (line.label.casefold(), line.key):
            return line
    begun = [line for line in on_sheet if wanted and line.label.casefold().startswith(wanted)]
    return begun[0] if len(begun) == 1 else None
