from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.core.credentials


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_a_store_for_each_organizer"),
    ]

    operations = [
        migrations.CreateModel(
            name="FinalResults",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="final_results",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("active_at", models.DateTimeField()),
                ("version", models.CharField(max_length=16)),
                ("date", models.DateField()),
                ("game", models.CharField(max_length=100)),
                ("player_count", models.PositiveIntegerField()),
                ("has_winner", models.BooleanField()),
                ("matches", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "store",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="logo",
                        serialize=False,
                        to="tournaments.store",
                    ),
                ),
                ("png", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=tournaments.core.credentials.new_uid, max_length=36)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("search_name", models.TextField()),
                ("private", models.BooleanField(default=False, verbose_name="Private page")),
                ("erased", models.BooleanField(default=False)),
                ("added_by_staff", models.BooleanField(default=False)),
                ("told_apart", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("email", models.CharField(blank=True, max_length=254, verbose_name="E-mail")),
                ("phone", models.CharField(blank=True, max_length=40, verbose_name="Phone")),
                ("publisher_id", models.CharField(blank=True, max_length=100, verbose_name="Publisher ID")),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged",
                        to="tournaments.person",
                    ),
                ),
                (
                    "merged_through",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoreChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("actor", models.CharField(blank=True, max_length=300)),
                ("message", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="StoreMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("manager", "Manager"), ("judge", "Judge")],
                        max_length=12,
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("invitation_digest", models.CharField(blank=True, db_index=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="UnconfirmedPhone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_uid", models.CharField(max_length=36)),
                ("entry_digest", models.CharField(max_length=64, unique=True)),
                ("entry_code_digest", models.CharField(max_length=64)),
                ("person_digest", models.CharField(db_index=True, max_length=64)),
                ("person_code_digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="store",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="tournaments.store",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="starting_seed",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="staffmember",
            name="issuer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fee",
            field=models.DecimalField(
                blank=True, decimal_places=2, max_digits=10, null=True, verbose_name="Entry fee"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="listed",
            field=models.BooleanField(default=False, verbose_name="List on the store's public page"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="previous",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="repeats",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="prizes",
            field=models.CharField(blank=True, max_length=200, verbose_name="Prizes"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="public_joining",
            field=models.BooleanField(default=False, verbose_name="Anyone can join from its public page"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="start_time",
            field=models.TimeField(blank=True, null=True, verbose_name="Start time"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="weight",
            field=models.DecimalField(
                decimal_places=2, default=Decimal("1.00"), max_digits=5, verbose_name="Weight"
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="person_uid",
            field=models.CharField(
                db_index=True, default=tournaments.core.credentials.new_uid, max_length=36
            ),
        ),
        migrations.AlterField(
            model_name="store",
            name="logo_digest",
            field=models.CharField(blank=True, db_index=True, max_length=16),
        ),
        migrations.AlterField(
            model_name="store",
            name="name",
            field=models.CharField(blank=True, max_length=200, verbose_name="Name"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="announcement",
            field=models.TextField(
                blank=True,
                help_text="For the public pages. Markdown works: **bold**, - lists, [links](https://example.com).",
                max_length=5000,
                verbose_name="Announcement",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="store",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="tournaments.store",
            ),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("achievement_uid", models.CharField(max_length=36)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("table", models.PositiveIntegerField(null=True)),
                (
                    "occurrence",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                ("confirmed", models.BooleanField(default=False)),
                ("ruled", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims_made",
                        to="tournaments.player",
                    ),
                ),
                (
                    "objector",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims_disputed",
                        to="tournaments.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PersonRecord",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="tournaments.person",
                    ),
                ),
                ("events", models.PositiveIntegerField()),
                ("events_won", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
                ("last_played", models.DateField()),
                ("head_to_head", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="person",
            name="store",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="people", to="tournaments.store"
            ),
        ),
        migrations.CreateModel(
            name="PersonCredential",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("code_digest", models.CharField(db_index=True, max_length=64)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "issuer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credentials",
                        to="tournaments.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_uid", models.CharField(max_length=36)),
                ("place", models.PositiveIntegerField()),
                ("points", models.CharField(max_length=60)),
                ("outcomes", models.CharField(max_length=100)),
                ("forfeited", models.JSONField(default=list)),
                ("level_places", models.JSONField(default=list)),
                ("achievements", models.JSONField(default=dict)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placements",
                        to="tournaments.person",
                    ),
                ),
                (
                    "results",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placements",
                        to="tournaments.finalresults",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=100)),
                ("value", models.FloatField()),
                ("matches", models.PositiveIntegerField()),
                ("history", models.JSONField(default=list)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="tournaments.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "store",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recounts",
                        to="tournaments.store",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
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
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("rules", models.JSONField(default=dict)),
                (
                    "listed",
                    models.BooleanField(default=False, verbose_name="List on the store's public page"),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "store",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="tournaments.store",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Achievement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=tournaments.core.credentials.new_uid, max_length=36)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("points", models.DecimalField(decimal_places=2, max_digits=8, verbose_name="Points")),
                ("retired", models.BooleanField(default=False)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="achievements",
                        to="tournaments.season",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="playoff_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="playoffs",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to="tournaments.season",
            ),
        ),
        migrations.CreateModel(
            name="SeasonAdjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.DecimalField(decimal_places=2, max_digits=8, verbose_name="Points")),
                ("reason", models.CharField(max_length=200, verbose_name="Reason")),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="tournaments.person",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="tournaments.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("data", models.JSONField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="season_rows",
                        to="tournaments.person",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="tournaments.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("running", models.BooleanField(default=True)),
                ("made_until", models.DateField(null=True)),
                (
                    "store",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="tournaments.store",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to="tournaments.series",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("finished", False)), fields=["store", "date"], name="store_open"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("finished", True)), fields=["store", "date"], name="store_finished"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(
                    ("deleted_at", None), ("finished", True), ("listed", True), ("simulated", False)
                ),
                fields=["store", "date"],
                name="store_results",
            ),
        ),
        migrations.AddField(
            model_name="storechange",
            name="other",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.person",
            ),
        ),
        migrations.AddField(
            model_name="storechange",
            name="person",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="changes",
                to="tournaments.person",
            ),
        ),
        migrations.AddField(
            model_name="storechange",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="changes",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="storechange",
            name="store",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="tournaments.store"
            ),
        ),
        migrations.AddField(
            model_name="storemember",
            name="account",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="storemember",
            name="issuer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="storemember",
            name="store",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tournaments.store"
            ),
        ),
        migrations.AddField(
            model_name="unconfirmedphone",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="unconfirmed_phones",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("achievement_uid"),
                django.db.models.functions.comparison.Coalesce("round_number", 0),
                models.F("occurrence"),
                name="one_claim_per_occurrence",
            ),
        ),
        migrations.AddIndex(
            model_name="person",
            index=models.Index(fields=["store", "search_name"], name="namesakes"),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(fields=("store", "uid"), name="one_person_per_uid"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("person", "game"), name="one_rating_per_game"),
        ),
        migrations.AddIndex(
            model_name="seasonrow",
            index=models.Index(fields=["season", "position"], name="season_order"),
        ),
        migrations.AddConstraint(
            model_name="seasonrow",
            constraint=models.UniqueConstraint(fields=("season", "person"), name="one_row_per_person"),
        ),
        migrations.AddConstraint(
            model_name="storemember",
            constraint=models.UniqueConstraint(fields=("store", "account"), name="one_role_per_store"),
        ),
    ]
