"""One round, table or player of an event, or a refusal that says which is missing."""

from collections.abc import Collection, Sequence

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Participant, Player, Pod, Round, TeamMember, Tournament


def event_at(slug: str) -> Tournament | None:
    """Return the event with its season, which its pages link to, and its store, whose look they take."""
    return Tournament.objects.filter(slug=slug).select_related("season", "store").first()


def current_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.published().last()


def current_round_of(tournament: Tournament, player: Player) -> Round | None:
    """Return the round in which to look for the player's table. In open play, it stores their latest."""
    latest = current_round(tournament)
    return latest and round_holding(player, latest)


def round_holding(player: Player, latest: Round) -> Round:
    """Return what `current_round_of` does, for a caller that has the latest round at hand."""
    if latest.format.has_rounds:
        return latest
    own = latest.tournament.rounds.published().filter(
        number__in=latest.numbers_alongside, seats__player=player
    )
    return own.last() or latest


def next_round_number(tournament: Tournament) -> int:
    """Return the number of the round to pair. One that was imported half seated is still to be paired."""
    round_ = current_round(tournament)
    return round_.number + (not round_.unfilled) if round_ else 1


def draft_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(draft=True).first()


def find_round(tournament: Tournament, number: int, *, drafts: bool = False) -> Round:
    rounds = tournament.rounds.order_by("-draft") if drafts else tournament.rounds.published()
    round_ = rounds.filter(number=number).first()
    if round_ is None:
        raise MissingError("no_such_round", gettext_noop("Round %(number)s is not published."), number=number)
    return round_


def find_pod(round_: Round, table: int) -> Pod:
    pod = round_.pods.filter(table=table).first()
    if pod is None:
        raise MissingError("no_such_table", gettext_noop("This round has no table %(table)s."), table=table)
    return pod


def find_tables(round_: Round, tables: Collection[int]) -> list[int]:
    for missing in sorted(set(tables).difference(round_.pods.values_list("table", flat=True))):
        find_pod(round_, missing)
    return sorted(set(tables))


def find_players(tournament: Tournament, uids: Sequence[str]) -> list[Player]:
    found = {
        player.uid: player
        for player in tournament.players.filter(uid__in=list(filter(str.isprintable, uids)))
    }
    if found.keys() != set(uids):
        raise MissingError("no_such_player", gettext_noop("That player is not in this event."))
    return [found[uid] for uid in dict.fromkeys(uids)]


def find_chosen(tournament: Tournament, uids: Sequence[str]) -> list[Player]:
    """Return the players that staff ticked, and refuse an empty choice."""
    if not uids:
        raise RuleError("nobody_chosen", gettext_noop("Choose at least one player first."))
    return find_players(tournament, uids)


def find_player(tournament: Tournament, uid: str) -> Player:
    return find_players(tournament, [uid])[0]


def find_participant(tournament: Tournament, uid: str) -> Participant:
    """Return the player, or the member of a team, who has this UID."""
    if tournament.has_teams and uid.isprintable():
        members = TeamMember.objects.filter(player__tournament=tournament).select_related("player")
        if member := members.filter(uid=uid).first():
            member.player.tournament = tournament
            return member
    return find_player(tournament, uid)


def names_by_uid(tournament: Tournament) -> dict[str, str]:
    return dict(tournament.players.values_list("uid", "display_name"))
