import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "audience",
                    models.CharField(choices=[("table", "Table"), ("gm", "GM")], max_length=5),
                ),
                ("secret", models.BooleanField(default=False)),
                ("line", models.CharField(max_length=120)),
                ("at", models.DateTimeField()),
                ("position", models.PositiveBigIntegerField()),
                ("step", models.PositiveIntegerField(default=0)),
                ("stage", models.CharField(max_length=10)),
                ("state_data", models.JSONField()),
                ("card_data", models.JSONField()),
                ("shown_at", models.PositiveBigIntegerField(blank=True, null=True)),
                ("shown_data", models.JSONField(blank=True, null=True)),
                ("challenge", models.JSONField(blank=True, null=True)),
                ("stands", models.BooleanField(default=False)),
                ("voided", models.BooleanField(default=False)),
                ("void_reason", models.CharField(blank=True, max_length=500)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="rolls",
                        to="characters.character",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.event",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rolls.roll",
                    ),
                ),
                (
                    "variant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="rolls",
                        to="campaigns.rulevariant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RollEvent",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="step",
                        serialize=False,
                        to="campaigns.event",
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("action", models.CharField(max_length=20)),
                ("faces", models.TextField(blank=True)),
                ("typed", models.BooleanField()),
                ("stage", models.CharField(max_length=10)),
                ("outcome", models.TextField(blank=True)),
                ("highlight", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roll_events",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "roll",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="steps",
                        to="rolls.roll",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RollRequest",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("line", models.CharField(max_length=120)),
                ("label", models.TextField()),
                ("modifier", models.IntegerField(default=0)),
                ("target", models.IntegerField(blank=True, null=True)),
                ("purpose", models.CharField(blank=True, max_length=120)),
                (
                    "answer",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="request",
                        to="rolls.roll",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "challenger",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rolls.roll",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="characters.character",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("session", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("size", models.PositiveSmallIntegerField()),
                ("source", models.TextField()),
                ("armed_on", models.CharField(blank=True, max_length=120)),
                ("armed_label", models.TextField(blank=True)),
                ("reason", models.CharField(blank=True, max_length=500)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="characters.character",
                    ),
                ),
                (
                    "earned_on",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="token_earned",
                        to="rolls.roll",
                    ),
                ),
                (
                    "request",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="token",
                        to="rolls.rollrequest",
                    ),
                ),
                (
                    "spent_on",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="token_spent",
                        to="rolls.roll",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["campaign", "position"], name="rolls_roll_campaig_fc2389_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["campaign", "shown_at"], name="rolls_roll_campaig_b5f7ac_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["campaign", "stage", "character"], name="rolls_roll_campaig_a74ff2_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["character", "shown_at"], name="rolls_roll_charact_5c29a4_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("rival__isnull", False)), fields=["rival"], name="roll_rival"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("closed_by__isnull", False)),
                fields=["closed_by"],
                name="roll_closed_by",
            ),
        ),
        migrations.AddConstraint(
            model_name="rollevent",
            constraint=models.UniqueConstraint(fields=("roll", "step"), name="one_event_per_step"),
        ),
        migrations.AddIndex(
            model_name="rollrequest",
            index=models.Index(
                fields=["campaign", "closed_by"], name="rolls_rollr_campaig_efa40f_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="rollrequest",
            index=models.Index(
                condition=models.Q(("closed_by__isnull", False)),
                fields=["closed_by"],
                name="ask_closed_by",
            ),
        ),
        migrations.AddIndex(
            model_name="token",
            index=models.Index(
                fields=["campaign", "session"], name="rolls_token_campaig_6e9857_idx"
            ),
        ),
    ]
