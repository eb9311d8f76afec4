import django.db.models.deletion
import django.utils.timezone
import django.utils.translation
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("response", models.TextField(blank=True)),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="credential",
            name="issuer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="adjustment_reason",
            field=models.CharField(
                blank=True,
                help_text="Players see it too.",
                max_length=200,
                verbose_name="Reason for the adjustment",
            ),
        ),
        # In two steps, so that stored events get a blank language, which means the server's.
        migrations.AddField(
            model_name="tournament",
            name="language",
            field=models.CharField(blank=True, max_length=15),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="language",
            field=models.CharField(
                blank=True,
                default=django.utils.translation.get_language,
                max_length=15,
                verbose_name="Language",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="named_winner",
            field=models.CharField(blank=True, max_length=36),
        ),
        migrations.AddField(
            model_name="tournament",
            name="settled_ties",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="webhook",
            name="revoked",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="mark",
            name="kind",
            field=models.CharField(
                choices=[
                    ("bye", "Bye"),
                    ("game_loss", "Loss"),
                    ("sitting_out", "Sitting out"),
                    ("dropped", "Dropped"),
                    ("disabled", "Out of contention"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="penalty",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warning", "Warning"),
                    ("game_loss", "Game loss"),
                    ("loss", "Match loss"),
                    ("no_show", "No-show"),
                    ("disqualification", "Disqualification"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="reservation",
            name="kind",
            field=models.CharField(
                choices=[
                    ("bye", "Bye"),
                    ("game_loss", "Match loss"),
                    ("sitting_out", "Sitting out"),
                    ("seat", "Seated by hand"),
                ],
                max_length=12,
            ),
        ),
    ]
