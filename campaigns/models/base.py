from uuid import uuid4

from django.db import models


class Portable(models.Model):
    """Named by UUID, so that it is the same thing in an event's body, a URL and an export."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True
