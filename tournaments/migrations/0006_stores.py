import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.core.credentials


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_jobs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Store",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=tournaments.core.credentials.new_slug, max_length=12, unique=True
                    ),
                ),
                (
                    "counter_code",
                    models.CharField(
                        default=tournaments.core.credentials.new_slug, max_length=12, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("location", models.CharField(blank=True, max_length=200, verbose_name="Location")),
                (
                    "time_zone",
                    models.CharField(
                        default=django.utils.timezone.get_current_timezone_name,
                        max_length=64,
                        verbose_name="Time zone",
                    ),
                ),
                ("announcement", models.TextField(blank=True, max_length=5000, verbose_name="Announcement")),
                ("currency", models.CharField(blank=True, max_length=8, verbose_name="Currency")),
                ("accent", models.CharField(blank=True, max_length=7, verbose_name="Accent colour")),
                ("logo_digest", models.CharField(blank=True, max_length=16)),
                ("public", models.BooleanField(default=False, verbose_name="Public page")),
                ("shows_ratings", models.BooleanField(default=False, verbose_name="Show ratings")),
                ("computed_version", models.CharField(blank=True, max_length=16)),
                ("claimed_at", models.DateTimeField(null=True)),
                (
                    "founder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="store",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="store",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="tournaments.store",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="person_uid",
            field=models.CharField(default=tournaments.core.credentials.new_uid, max_length=36),
        ),
    ]
