from functools import cached_property
from typing import Any
from uuid import uuid4

import msgspec
from django.db import models

from campaigns import limits
from campaigns.models.base import Portable
from rules.registry import SYSTEMS
from rules.system import AnySystem


def system_choices() -> dict[str, str]:
    return {key: game.name for key, game in SYSTEMS.items()}


class RuleVariant(Portable):
    """One version of a set of options. Once played, it is only ever followed by a new version."""

    family = models.UUIDField(default=uuid4, editable=False)  # shared by all its versions
    version = models.PositiveIntegerField(default=1, editable=False)
    system = models.CharField("game", max_length=20, choices=system_choices)
    name = models.CharField(max_length=limits.NAME)
    description = models.CharField(max_length=limits.REASON, blank=True)
    options = models.JSONField(default=dict)
    published = models.BooleanField(default=False, help_text="Every GM can choose it.")
    # Set on house rules, which belong to one table.
    owner = models.ForeignKey(
        "Campaign", models.CASCADE, null=True, blank=True, related_name="house_rules"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["family", "version"], name="one_of_each_version")
        ]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name}, version {self.version}"

    @property
    def game(self) -> AnySystem:
        return SYSTEMS[self.system]

    @cached_property
    def rules(self) -> Any:
        return msgspec.convert(self.options, self.game.variant_type)
