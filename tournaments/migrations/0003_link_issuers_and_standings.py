from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_issuers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A link ends all earlier ones, so a player's phones all stem from the last link in the history."""
    changes = apps.get_model("tournaments", "Change").objects
    credentials = apps.get_model("tournaments", "Credential").objects
    for member in apps.get_model("tournaments", "StaffMember").objects.exclude(account=None):
        links = changes.filter(tournament=member.tournament_id, action="issue_link").order_by("pk")
        for player, actor in dict(links.exclude(players=None).values_list("players", "actor")).items():
            if actor == member.account.username:
                credentials.filter(player=player, issuer=None).update(issuer=member.account_id)


def outdate_standings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those stored so far leave out adjustments and playoff no-shows."""
    computations = apps.get_model("tournaments", "Computation").objects
    computations.filter(kind__in=["standings", "odds"]).update(revision=0)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_rulings_ties_and_sent_forms")]

    operations = [
        migrations.RunPython(name_issuers, migrations.RunPython.noop),
        migrations.RunPython(outdate_standings, migrations.RunPython.noop),
    ]
