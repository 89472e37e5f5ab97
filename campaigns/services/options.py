"""The options of any game's variant, read from its dataclass, and how two variants differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, get_args, get_origin, get_type_hints

from rules.variants import Option


@dataclass(frozen=True)
class Setting:
    name: str
    option: Option
    kind: type  # of its value or, in a table, of each row
    is_table: bool  # a tuple of dataclasses, each with a `name`

    @cached_property
    def columns(self) -> Sequence["Setting"]:
        return settings_of(self.kind)

    @property
    def noun(self) -> str:
        return self.kind.__name__.lower()

    def in_words(self, value: Any) -> str:
        if self.option.choices:
            return self.option.choices[value]
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:g}" if isinstance(value, float) else str(value)


def settings_of(variant_type: type) -> Sequence[Setting]:
    """The game's own options come first, and then those that every game shares."""
    hints, own = get_type_hints(variant_type), variant_type.__annotations__
    found = []
    for field in sorted(fields(variant_type), key=lambda field: field.name not in own):
        hint = hints[field.name]
        is_table = get_origin(hint) is tuple
        kind = get_args(hint)[0] if is_table else hint
        found.append(Setting(field.name, field.metadata["option"], kind, is_table))
    return tuple(found)


def differences(before: object, after: object) -> list[str]:
    found: list[str] = []
    for setting in settings_of(type(after)):
        old, new = getattr(before, setting.name), getattr(after, setting.name)
        if setting.is_table:
            found += _row_differences(setting, old, new)
        elif old != new:
            label = setting.option.label
            found.append(f"{label}: {setting.in_words(old)} → {setting.in_words(new)}")
    return found


def _row_differences(table: Setting, before: Sequence[Any], after: Sequence[Any]) -> Iterator[str]:
    earlier = {row.name: row for row in before}
    for row in after:
        if row.name in earlier:
            yield from (f"{row.name}, {each}" for each in differences(earlier.pop(row.name), row))
        else:
            yield f"New {table.noun}: {row.name}"
    yield from (f"Dropped {table.noun}: {name}" for name in earlier)
