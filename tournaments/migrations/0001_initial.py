import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.credentials
import tournaments.encoding
import tournaments.models.webhook


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(db_index=True, max_length=64)),
                ("browser", models.CharField(blank=True, max_length=64)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("judge", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=36)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        help_text="Tells two players with one name apart.",
                        max_length=40,
                        verbose_name="Label",
                    ),
                ),
                ("display_name", models.CharField(max_length=300)),
                ("search_name", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Playing"),
                            ("dropped", "Dropped"),
                            ("benched", "No longer paired"),
                            ("disqualified", "Disqualified"),
                            ("registered", "Not checked in"),
                            ("waitlisted", "On the waitlist"),
                        ],
                        default="active",
                        max_length=12,
                    ),
                ),
                ("commander", models.CharField(blank=True, max_length=200, verbose_name="Commander")),
                ("decklist", models.TextField(blank=True, null=True, verbose_name="Decklist")),
                ("details", models.JSONField(default=dict)),
                (
                    "adjustment",
                    models.IntegerField(
                        default=0,
                        help_text="Added to their points, and shown wherever those are explained.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000000),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="Points adjustment",
                    ),
                ),
                (
                    "awarded_byes",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="A bye in each of this many first rounds.",
                        verbose_name="Awarded byes",
                    ),
                ),
                ("tags", models.JSONField(default=list)),
                (
                    "pinned_table",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Their pod gets this table number every round. Opponents are not affected.",
                        null=True,
                        verbose_name="Pinned table",
                    ),
                ),
                ("seed", models.PositiveIntegerField(null=True)),
                ("requeued_at", models.DateTimeField(null=True)),
                ("cut_after", models.PositiveSmallIntegerField(null=True)),
                ("extra", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=36)),
                ("number", models.PositiveSmallIntegerField()),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                ("logic", models.CharField(max_length=200)),
                ("draft", models.BooleanField(default=False)),
                ("unfilled", models.BooleanField(default=False)),
                ("seed", models.BigIntegerField(null=True)),
                ("inputs", models.JSONField(null=True)),
                ("paired_at_revision", models.PositiveBigIntegerField(null=True)),
                ("rerolls", models.PositiveIntegerField(default=0)),
                ("edited", models.BooleanField(default=False)),
                ("clock_ends_at", models.DateTimeField(null=True)),
                ("clock_left", models.IntegerField(null=True)),
                ("extra", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                ("is_organizer", models.BooleanField(default=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "inviter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Warning"),
                            ("loss", "Loss"),
                            ("no_show", "No-show"),
                            ("disqualification", "Disqualification"),
                        ],
                        max_length=16,
                    ),
                ),
                ("infraction", models.CharField(blank=True, max_length=200)),
                ("note", models.TextField(blank=True)),
                ("judge", models.CharField(blank=True, max_length=200)),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("table", models.PositiveIntegerField(null=True)),
                ("forfeit", models.BooleanField(default=False)),
                (
                    "status_before",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("active", "Playing"),
                            ("dropped", "Dropped"),
                            ("benched", "No longer paired"),
                            ("disqualified", "Disqualified"),
                            ("registered", "Not checked in"),
                            ("waitlisted", "On the waitlist"),
                        ],
                        max_length=12,
                    ),
                ),
                ("extra", models.JSONField(default=dict)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tournaments.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "penalties",
            },
        ),
        migrations.CreateModel(
            name="DeckCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "extension",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deck_checks",
                        to="tournaments.extension",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deck_checks",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pod",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(db_index=True, max_length=36)),
                ("position", models.PositiveIntegerField()),
                ("table", models.PositiveIntegerField()),
                ("cap", models.PositiveIntegerField()),
                (
                    "source",
                    models.CharField(
                        blank=True, choices=[("players", "Players"), ("staff", "Staff")], max_length=8
                    ),
                ),
                ("disputed", models.BooleanField(default=False)),
                ("intentional_draw", models.BooleanField(default=False)),
                ("walkover", models.BooleanField(default=False)),
                ("points", models.JSONField(default=list)),
                (
                    "sighting",
                    models.CharField(
                        blank=True,
                        choices=[("playing", "Still playing"), ("left", "Left without reporting")],
                        max_length=8,
                    ),
                ),
                ("extra_minutes", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=1)),
                ("extra", models.JSONField(default=dict)),
                (
                    "judge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pods",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JudgeCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "judge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "caller",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="tournaments.player",
                    ),
                ),
                (
                    "pod",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="call", to="tournaments.pod"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GameRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("players", models.JSONField()),
                ("author", models.CharField(blank=True, max_length=36)),
                (
                    "pod",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="tournaments.pod",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="extension",
            name="pod",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="extensions", to="tournaments.pod"
            ),
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("bye", "Bye"),
                            ("game_loss", "Game loss"),
                            ("sitting_out", "Sitting out"),
                            ("seat", "Seated by hand"),
                        ],
                        max_length=12,
                    ),
                ),
                ("group", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservation",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("bye", "Bye"),
                            ("game_loss", "Game loss"),
                            ("sitting_out", "Sitting out"),
                            ("dropped", "Dropped"),
                            ("disabled", "Out of contention"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="tournaments.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[("pending", "Playing"), ("win", "Win"), ("draw", "Draw"), ("loss", "Loss")],
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("result_order", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="tournaments.player",
                    ),
                ),
                (
                    "pod",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.pod",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=36, unique=True)),
                (
                    "slug",
                    models.CharField(default=tournaments.credentials.new_slug, max_length=12, unique=True),
                ),
                (
                    "join_code",
                    models.CharField(
                        default=tournaments.credentials.new_join_code, max_length=7, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("date", models.DateField(blank=True, null=True, verbose_name="Date")),
                ("host", models.CharField(blank=True, max_length=200, verbose_name="Host")),
                ("location", models.CharField(blank=True, max_length=200, verbose_name="Location")),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        help_text="Such as “Store Championship”.",
                        max_length=200,
                        verbose_name="Level",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default=django.utils.timezone.get_current_timezone_name,
                        max_length=64,
                        verbose_name="Time zone",
                    ),
                ),
                (
                    "decklist_deadline",
                    models.DateTimeField(
                        blank=True,
                        help_text="In the event's time zone. With none, a list is fixed once round 1 is published.",
                        null=True,
                        verbose_name="Decklist deadline",
                    ),
                ),
                (
                    "announcement",
                    models.TextField(
                        blank=True,
                        help_text="Start time, breaks, prizes. It is shown on the public “About” page.",
                        max_length=5000,
                        verbose_name="Announcement",
                    ),
                ),
                ("settings", models.JSONField()),
                ("extra", models.JSONField(default=dict)),
                ("joining_open", models.BooleanField(default=True)),
                (
                    "check_in",
                    models.CharField(
                        choices=[
                            ("desk", "Staff only"),
                            ("phones", "Staff and players"),
                            ("closed", "Closed"),
                        ],
                        default="desk",
                        max_length=8,
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                ("simulated", models.BooleanField(default=False)),
                ("frozen", models.BooleanField(default=False)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("revision", models.PositiveBigIntegerField(default=1)),
                ("play_revision", models.PositiveBigIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StaffMember",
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
                        choices=[("owner", "Owner"), ("scorekeeper", "Scorekeeper"), ("judge", "Judge")],
                        max_length=12,
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("invitation_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("occasion", models.JSONField()),
                ("data", models.BinaryField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="players",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Credential",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issued_to", models.CharField(max_length=36)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("code_digest", models.CharField(db_index=True, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="credentials",
                        to="tournaments.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credentials",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Computation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("standings", "Standings"), ("odds", "Odds"), ("dump", "Dump")],
                        max_length=12,
                    ),
                ),
                ("as_of", models.SmallIntegerField(default=-1)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("refusal", models.JSONField(null=True)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("progress", models.FloatField(null=True)),
                ("rests_until", models.DateTimeField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="computations",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "computation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="answer",
                        serialize=False,
                        to="tournaments.computation",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("actor", models.CharField(blank=True, max_length=300)),
                ("action", models.CharField(max_length=40)),
                (
                    "severity",
                    models.CharField(
                        choices=[("info", "Change"), ("warning", "Warning"), ("error", "Error")],
                        default="info",
                        max_length=8,
                    ),
                ),
                ("message", models.JSONField()),
                ("reason", models.TextField(blank=True)),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("table", models.PositiveIntegerField(null=True)),
                ("rows", models.JSONField(default=list, encoder=tournaments.encoding.RowEncoder)),
                ("row_count", models.PositiveIntegerField(default=0)),
                ("play_revision", models.PositiveBigIntegerField(default=0)),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="tournaments.change",
                    ),
                ),
                ("players", models.ManyToManyField(related_name="changes", to="tournaments.player")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("discord", "Discord"),
                            ("json", "JSON"),
                            ("edh_matchmaker", "EDH_matchmaker"),
                        ],
                        default="discord",
                        max_length=16,
                        verbose_name="Send as",
                    ),
                ),
                ("url", models.CharField(max_length=2000, verbose_name="Address")),
                ("api_key", models.CharField(blank=True, max_length=500, verbose_name="API key")),
                ("secret", models.CharField(default=tournaments.models.webhook.new_secret, max_length=64)),
                ("pairings", models.BooleanField(default=True, verbose_name="Pairings")),
                ("results", models.BooleanField(default=True, verbose_name="Results")),
                ("standings", models.BooleanField(default=True, verbose_name="Standings")),
                (
                    "sends_hidden",
                    models.BooleanField(
                        default=False,
                        verbose_name="Send results and standings even while they are hidden from players",
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("from_environment", models.BooleanField(default=False)),
                ("last_summary", models.CharField(blank=True, max_length=64)),
                ("wake_at", models.DateTimeField(null=True)),
                ("busy_until", models.DateTimeField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("pairings", "Pairings"),
                            ("results", "Results"),
                            ("standings", "Standings"),
                            ("update", "Whole event"),
                            ("test", "Test"),
                        ],
                        max_length=12,
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("payload", models.JSONField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("owed", "Gathering changes"),
                            ("waiting", "Waiting"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                            ("withheld", "Withheld"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("attempted_at", models.DateTimeField(null=True)),
                ("parts_sent", models.PositiveIntegerField(default=0)),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("problem", models.JSONField(null=True)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="tournaments.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("winning_seats", models.JSONField()),
                ("first_side_seat", models.PositiveSmallIntegerField(null=True)),
                ("timed", models.BooleanField(default=False)),
                ("extra", models.JSONField(default=dict)),
                (
                    "pod",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="tournaments.pod",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("pod", "number"), name="one_game_per_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("games", models.JSONField(default=list)),
                (
                    "stance",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("agree", "Agrees to an intentional draw"),
                            ("concede", "Concedes, and lets the others draw"),
                            ("withdraw", "No longer agrees to a draw"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("closed", "Closed"), ("stray", "Stray")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("table_changed", "The table had changed when the report arrived."),
                            ("result_stands", "The table already had a different result, which stands."),
                        ],
                        max_length=16,
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("table", models.PositiveIntegerField(null=True)),
                ("saw", models.TextField(blank=True)),
                ("said", models.TextField(blank=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.player",
                    ),
                ),
                (
                    "pod",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.pod",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("author", "key"), name="one_report_per_key"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "open")),
                        fields=("pod", "author"),
                        name="one_open_report_per_author",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="pod",
            constraint=models.UniqueConstraint(fields=("round", "table"), name="one_pod_per_table"),
        ),
        migrations.AddConstraint(
            model_name="pod",
            constraint=models.CheckConstraint(
                condition=models.Q(("disputed", False), ("source", ""), _connector="OR"),
                name="disputes_have_no_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="mark",
            constraint=models.UniqueConstraint(fields=("round", "kind", "player"), name="one_mark_of_a_kind"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("round", "player"), name="one_seat_per_player_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("pod", "number"), name="one_player_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="staffmember",
            constraint=models.UniqueConstraint(fields=("tournament", "account"), name="one_role_per_account"),
        ),
        migrations.AddConstraint(
            model_name="staffmember",
            constraint=models.CheckConstraint(
                condition=models.Q(("role", "owner"), _negated=True), name="the_owner_is_not_staff"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("draft", False)),
                fields=("tournament", "number"),
                name="one_round_per_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("draft", True)), fields=("tournament",), name="one_draft"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("tournament", "uid"), name="one_player_per_uid"),
        ),
        migrations.AddConstraint(
            model_name="computation",
            constraint=models.UniqueConstraint(
                fields=("tournament", "kind", "as_of"), name="one_computation"
            ),
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(
                condition=models.Q(("from_environment", True)),
                fields=("tournament",),
                name="one_from_environment",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["state", "webhook"], name="deliveries_by_state"),
        ),
    ]
