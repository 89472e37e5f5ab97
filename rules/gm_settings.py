"""The few values on a sheet that only a GM sets, even while it is a player's own draft."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import Refusal


@dataclass(frozen=True)
class GmSetting:
    field: str
    words: str  # they follow "Only a GM sets", and {name} in them is the line's name
    lines: str = ""  # the sheet's list whose lines each have it, unless it is the sheet's own

    def changes(self, before: Any, after: Any) -> Iterator[str]:
        """In words, each place where `after` differs. A new line starts at the default."""
        if not self.lines:
            if getattr(after, self.field) != getattr(before, self.field):
                yield self.words
            return
        had = {line.key: getattr(line, self.field) for line in getattr(before, self.lines)}
        for line in getattr(after, self.lines):
            if getattr(line, self.field) != had.get(line.key, self._default(line)):
                yield self.words.format(name=line.name)

    def cleared(self, sheet: Any) -> Any:
        if not self.lines:
            return self._reset(sheet)
        return replace(sheet, **{self.lines: tuple(map(self._reset, getattr(sheet, self.lines)))})

    def _default(self, holder: Any) -> Any:
        return getattr(type(holder), self.field)

    def _reset(self, holder: Any) -> Any:
        return replace(holder, **{self.field: self._default(holder)})


def check_players_edit(settings: Iterable[GmSetting], before: Any, after: Any) -> None:
    for setting in settings:
        for words in setting.changes(before, after):
            raise Refusal(f"Only a GM sets {words}.")
