"""A game's own forms, page and guards are modules named after its key."""

from importlib import import_module
from types import ModuleType

from rules.system import AnySystem


def module_for(game: AnySystem, layer: str) -> ModuleType:
    return import_module(f"characters.{layer}.{game.key}")
