"""Who is in a team after a duplicate entry is merged into it."""

from dataclasses import dataclass, field

from rulebook.messages import Message, gettext_noop
from rulebook.names import identity
from tournaments.core.errors import ConflictError
from tournaments.core.text import listed
from tournaments.models import Player, TeamMember
from tournaments.regulars.queries.attendance import past_of
from tournaments.teams.queries.forming import free_seats, has_played


@dataclass(frozen=True)
class MergedLineup:
    doubles: list[tuple[TeamMember, TeamMember]] = field(default_factory=list)  # Who stays, and who goes.
    arrivals: list[tuple[TeamMember, int]] = field(default_factory=list)  # From the duplicate, with a seat.
    effects: list[Message] = field(default_factory=list)


def merged_lineup(keep: Player, duplicate: Player) -> MergedLineup:
    """Members of one name are one person, and the others take the free seats. Refuse if those are too few."""
    lineup = MergedLineup()
    if not keep.tournament.has_teams:
        return lineup
    kept = {identity(member.name): member for member in keep.members.all()}
    newcomers = []
    for member in duplicate.members.all():
        if double := kept.get(identity(member.name)):
            _settle_double(lineup, double, member)
        else:
            newcomers.append(member)
    _seat_newcomers(lineup, keep, newcomers)
    moves = [*lineup.arrivals, *((goes, stays.seat) for stays, goes in lineup.doubles)]
    if any(member.seat != seat for member, seat in moves) and has_played(duplicate) and not has_played(keep):
        raise ConflictError(
            "seats_fixed",
            gettext_noop("%(name)s has played in other seats. Keep that entry, and merge the other into it."),
            name=str(duplicate),
        )
    return lineup


def _settle_double(lineup: MergedLineup, kept: TeamMember, other: TeamMember) -> None:
    """Of two rows of one person, keep the one that has a phone, or else the one that is a regular."""
    stays, goes = sorted(
        (kept, other), key=lambda each: (not each.credentials.exists(), not past_of(each).is_regular)
    )
    lineup.doubles.append((stays, goes))
    if stays is other:
        lineup.arrivals.append((other, kept.seat))
    if goes.credentials.exists():
        template = gettext_noop("%(name)s has a phone in each entry, and one of the two stops working.")
        lineup.effects.append(Message(template, {"name": kept.name}))
    if goes.decklist and stays.decklist not in ("", goes.decklist):
        template = gettext_noop("%(name)s has two decklists. That in %(team)s is kept.")
        lineup.effects.append(Message(template, {"name": kept.name, "team": str(stays.player)}))


def _seat_newcomers(lineup: MergedLineup, keep: Player, newcomers: list[TeamMember]) -> None:
    free = free_seats(keep.tournament, keep)
    if len(newcomers) > len(free):
        raise ConflictError(
            "team_full",
            gettext_noop(
                "%(team)s has too few seats for %(names)s. Members count as one person only if their names "
                "are the same, so correct a name or remove a member first."
            ),
            team=str(keep),
            names=listed(newcomers),
        )
    for member in sorted(newcomers, key=lambda each: each.seat not in free):
        seat = member.seat if member.seat in free else free[0]
        free.remove(seat)
        lineup.arrivals.append((member, seat))
    if newcomers:
        template = gettext_noop("These members come from the other entry: %(names)s.")
        lineup.effects.append(Message(template, {"names": listed(newcomers)}))
