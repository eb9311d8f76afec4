"""Who is in each team."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.actions import Scope
from tournaments.core.errors import MissingError
from tournaments.core.event_cache import cached
from tournaments.models import TeamMember, Tournament


def members_in(tournament: Tournament) -> QuerySet[TeamMember]:
    return TeamMember.objects.filter(player__tournament=tournament).select_related("player")


def find_member(tournament: Tournament, uid: str) -> TeamMember:
    member = members_in(tournament).filter(uid=uid).first() if uid.isprintable() else None
    if member is None:
        raise MissingError("no_such_member", gettext_noop("That player is in no team of this event."))
    return member


def lineups(tournament: Tournament) -> Mapping[str, Sequence[TeamMember]]:
    """Return each team's members by seat, under the team's UID. The rows are shared, and have no decks."""
    if not tournament.has_teams:
        return {}

    def build() -> dict[str, list[TeamMember]]:
        teams = defaultdict(list)
        for member in members_in(tournament).only("uid", "seat", "name", "search_name", "player__uid"):
            teams[member.player.uid].append(member)
        return dict(teams)

    return cached(tournament, "lineups", build, ignores=set(Scope) - {Scope.EVENT})
