"""Reports that no longer fit their table, and what is known of that table."""

from django.core import signing
from django.db.models import Exists, OuterRef, QuerySet

from tournaments.models import Player, Pod, Report, Round, Seat, Tournament
from tournaments.results.queries.tables import Table


def stray_reports(tournament: Tournament) -> QuerySet[Report]:
    """Return the stray reports, oldest first, each annotated with `table_exists`."""
    pods = Pod.objects.filter(
        round__tournament=tournament,
        round__draft=False,
        round__number=OuterRef("round_number"),
        table=OuterRef("table"),
    )
    strays = Report.objects.filter(author__tournament=tournament, state=Report.State.STRAY)
    return strays.select_related("author").annotate(table_exists=Exists(pods)).order_by("pk")


def _signer(tournament_id: int) -> signing.Signer:
    return signing.Signer(salt=f"sighting-{tournament_id}")


def sighting_of(table: Table) -> str:
    """Return a signed description of the table.

    A report carries it, so that it can be read after the table has changed or gone.
    """
    names = [(uid, player.display_name) for uid, player in table.players.items()]
    seen = (table.round.number, table.stage, table.pod.uid, table.pod.table, names, [*table.penalized])
    return _signer(table.round.tournament_id).sign_object(seen, compress=True)


def table_as_seen(tournament: Tournament, player: Player, sighting: str) -> Table | None:
    """Rebuild a table from `sighting_of`, with unsaved rows.

    Return None unless this server showed it to the player.
    """
    try:
        number, stage, pod_uid, table, names, penalized = _signer(tournament.pk).unsign_object(sighting)
    except signing.BadSignature:
        return None
    seats = [
        Seat(number=n, player=Player(uid=uid, display_name=name)) for n, (uid, name) in enumerate(names, 1)
    ]
    round_ = Round(tournament=tournament, number=number, stage=stage)
    seen = Table(
        Pod(uid=pod_uid, table=table), round_, tournament.config, seats, (), (), frozenset(penalized)
    )
    return seen if player.uid in seen.players else None
