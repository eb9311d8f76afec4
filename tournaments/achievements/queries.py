"""An event's achievements and claims, as staff and phones see them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Achievement, Claim, Participant, Player, TeamMember, Tournament
from tournaments.models.claim import MAX_RULINGS, MAX_TIMES
from tournaments.open_play.queries.cap import games_past_cap
from tournaments.results.queries.tables import Table

Achievements = Mapping[str, Achievement]  # By UID.

WAITING = Q(confirmed=False, ruled=False)
IN_STATE = {
    Claim.State.CONFIRMED: Q(confirmed=True),
    Claim.State.PENDING: WAITING & Q(objector=None),
    Claim.State.DISPUTED: WAITING & ~Q(objector=None),
    Claim.State.REJECTED: Q(confirmed=False, ruled=True),
}


@dataclass(frozen=True)
class ClaimLine:
    """A claim with its achievement, and what the player who looks at it can do."""

    claim: Claim
    achievement: Achievement | None  # None if the event's season lacks it. The claim then earns nothing.
    may_confirm: bool = False
    may_dispute: bool = False
    may_withdraw: bool = False
    next_occurrence: int | None = None  # For claiming it once more.

    @property
    def name(self) -> str:
        return self.achievement.name if self.achievement else self.claim.name

    @property
    def points(self) -> Decimal | None:
        return self.achievement.points if self.achievement else None

    @property
    def awaits_answer(self) -> bool:
        return self.may_confirm and not self.claim.objector_id


@dataclass(frozen=True)
class PhoneClaims:
    """What one player's phone shows."""

    claimable: list[Achievement]
    at_table: list[ClaimLine]  # Of the round being played.
    own: list[ClaimLine]  # Of the whole event.

    @property
    def to_answer(self) -> list[ClaimLine]:
        return [line for line in self.at_table if line.awaits_answer]

    @property
    def others_at_table(self) -> list[ClaimLine]:
        return [line for line in self.at_table if not line.awaits_answer]

    @property
    def points(self) -> Decimal:
        return sum((line.points or Decimal() for line in self.own if line.claim.confirmed), Decimal())


@dataclass(frozen=True)
class WaitingClaims:
    claims: QuerySet[Claim]
    achievements: Achievements
    count: int
    disputed: int

    @cached_property
    def lines(self) -> list[ClaimLine]:
        """As many as staff can rule on at once: the disputed ones, and then the oldest."""
        in_order = self.claims.order_by(F("objector").asc(nulls_last=True), "pk")
        return lines_of(in_order[:MAX_RULINGS], self.achievements)

    @property
    def undisputed(self) -> list[ClaimLine]:
        return [line for line in self.lines if not line.claim.objector_id]


def achievements_of(tournament: Tournament) -> Achievements:
    """Return the achievements of the event's season, retired ones last. With no season, this is no query."""
    if tournament.season_id is None:
        return {}
    listed = Achievement.objects.filter(season=tournament.season_id, season__deleted=False)
    return {achievement.uid: achievement for achievement in listed.order_by("retired", "pk")}


def find_achievement(tournament: Tournament, uid: str) -> Achievement:
    achievement = achievements_of(tournament).get(uid)
    if achievement is None:
        raise MissingError(
            "no_such_achievement",
            gettext_noop("That achievement is not on this event's list. Look at the list again."),
        )
    return achievement


def claims_in(tournament: Tournament) -> QuerySet[Claim]:
    return _with_players(Claim.objects.filter(player__tournament=tournament))


def _with_players(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    players = ("player", "author", "objector")
    named = (f"{each}__{column}" for each in players for column in ("uid", "display_name"))
    return claims.select_related(*players).only(*(field.name for field in Claim._meta.fields), *named)


def earners(claims: Iterable[Claim]) -> list[Participant]:
    return list(dict.fromkeys(claim.earner for claim in claims))


def claim_is_gone() -> MissingError:
    return MissingError(
        "no_such_claim", gettext_noop("That claim has been withdrawn or taken back. Look at the list again.")
    )


def waiting_claims(tournament: Tournament, achievements: Achievements) -> WaitingClaims | None:
    """Return the claims that would count if they were confirmed, or None if there are none."""
    if not achievements:
        return None
    claims = claims_in(tournament).filter(WAITING, achievement_uid__in=list(achievements))
    counts = claims.aggregate(count=Count("pk"), disputed=Count("objector"))
    return WaitingClaims(claims, achievements, **counts) if counts["count"] else None


def lines_of(claims: Iterable[Claim], achievements: Achievements) -> list[ClaimLine]:
    return [ClaimLine(claim, achievements.get(claim.achievement_uid)) for claim in claims]


def phone_claims(
    tournament: Tournament, player: Player, table: Table | None, member: TeamMember | None = None
) -> PhoneClaims:
    """Return what the player's or `member`'s phone shows. `table` is theirs in the latest round."""
    achievements = achievements_of(tournament)
    if not achievements:
        return PhoneClaims([], [], [])
    if table is None or tournament.finished or table.round.unfilled:
        table, here = None, Q(pk=None)
    else:
        seated = [seat.player_id for seat in table.seats]
        here = Q(round_number=table.round.number) & (Q(player__in=seated) | Q(author=player))
    # By player, since asking by event has the database go through every entry, for every phone.
    found = _with_players(Claim.objects.filter(here | Q(player=player))).order_by("pk")
    lines = [line for line in lines_of(found, achievements) if line.achievement]
    past_cap = {number for number, uids in games_past_cap(tournament).items() if player.uid in uids}
    own = [x for x in lines if x.claim.player_id == player.pk and x.claim.round_number not in past_cap]
    if member:
        own = [line for line in own if line.claim.member_uid in ("", member.uid)]
    if table is None:
        return PhoneClaims([], [], own)
    of_round = [line for line in lines if line.claim.round_number == table.round.number]
    return PhoneClaims(
        [achievement for achievement in achievements.values() if not achievement.retired],
        [_with_choices(line, of_round, player, table) for line in of_round],
        own,
    )


def _with_choices(line: ClaimLine, of_round: list[ClaimLine], player: Player, table: Table) -> ClaimLine:
    claim = line.claim
    is_author, is_objector = claim.author_id == player.pk, claim.objector_id == player.pk
    is_here = claim.player.uid in table.players
    may_answer = is_here and claim.table == table.pod.table and not claim.ruled and not is_author
    needs_player = claim.state is Claim.State.PENDING and table.config.option("reporting") != "staff"
    alike = [
        other.claim
        for other in of_round
        if other.achievement == line.achievement
        and (other.claim.player_id, other.claim.member_uid) == (claim.player_id, claim.member_uid)
    ]
    may_repeat = (
        is_here
        and not (line.achievement and line.achievement.retired)
        and claim.occurrence == max(other.occurrence for other in alike) < MAX_TIMES
        and all(other.state in (Claim.State.CONFIRMED, Claim.State.PENDING) for other in alike)
    )
    return ClaimLine(
        claim,
        line.achievement,
        may_confirm=may_answer and (needs_player or is_objector),
        may_dispute=may_answer and not claim.objector_id,
        may_withdraw=is_author and not claim.ruled,
        next_occurrence=claim.occurrence + 1 if may_repeat else None,
    )
