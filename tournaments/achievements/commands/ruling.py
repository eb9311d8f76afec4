"""What staff do with achievements: give them, confirm claims, and reject or take back either."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulebook.limits import MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from tournaments.achievements.commands.recording import record_claims
from tournaments.achievements.queries import claim_is_gone, claims_in, find_achievement
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut, refuse_if_waiting
from tournaments.core.limits import check_range
from tournaments.core.lookups import find_chosen, find_round
from tournaments.models import Account, Claim, Participant, Tournament
from tournaments.models.claim import MAX_RULINGS, MAX_TIMES
from tournaments.open_play.queries.pods import latest_games
from tournaments.teams.queries.lineups import members_in


def give_achievement(
    actor: Account,
    tournament: Tournament,
    achievement_uid: str,
    player_uids: Sequence[str],
    round_number: int | None = None,
    times: int = 1,
) -> list[Claim]:
    """Have each player hold an achievement at least `times` in a round, or with none in the whole event.

    Their own claims are confirmed before any is added, so nothing counts twice, and neither does a retry.
    A round of open play stands for each player's latest game up to it.
    Return the claims that now count and did not before.
    """
    check_range("times", times, 1, MAX_TIMES)
    check_range("round_number", round_number, 1, MAX_ROUNDS)
    with _ruling(actor, tournament) as edit:
        achievement = find_achievement(edit.tournament, achievement_uid)
        chosen = _find_earners(edit.tournament, player_uids)
        games = latest_games(find_round(edit.tournament, round_number)) if round_number else {}
        earlier = defaultdict(list)
        alike = claims_in(edit.tournament).filter(achievement_uid=achievement.uid)
        for claim in alike.order_by("-confirmed", "ruled", "occurrence"):
            earlier[claim.player_id, claim.member_uid, claim.round_number].append(claim)
        confirmed: list[Claim] = []
        added: list[Claim] = []
        for earner in chosen:
            refuse_if_waiting(earner.entry)
            number = games.get(earner.entry.pk, round_number)
            own = earlier[earner.entry.pk, earner.member_uid, number]
            confirmed += (claim for claim in own[:times] if not claim.confirmed)
            free = sorted(set(range(1, MAX_TIMES + 1)) - {claim.occurrence for claim in own})
            added += (
                Claim(
                    player=earner.entry,
                    member_uid=earner.member_uid,
                    achievement_uid=achievement.uid,
                    name=achievement.name,
                    round_number=number,
                    occurrence=occurrence,
                    confirmed=True,
                    ruled=True,
                )
                for occurrence in free[: max(0, times - len(own))]
            )
        for claim in confirmed:
            edit.update(claim, confirmed=True, ruled=True, objector_id=None)
        if given := [*edit.add(added), *confirmed]:
            template = gettext_noop("Gave “%(achievement)s” to %(name)s.")
            record_claims(edit, Action.GIVE_ACHIEVEMENT, template, given)
    return given


def _find_earners(tournament: Tournament, uids: Sequence[str]) -> list[Participant]:
    """Return the players, teams and members with these UIDs."""
    wanted = set(uids)
    members = [m for m in members_in(tournament) if m.uid in wanted] if tournament.has_teams else []
    wanted -= {member.uid for member in members}
    entries = [uid for uid in uids if uid in wanted]
    return [*(find_chosen(tournament, entries) if entries or not members else ()), *members]


def confirm_claims(actor: Account, tournament: Tournament, claim_ids: Sequence[int]) -> None:
    """Make claims count, whatever their state. Players can no longer dispute or withdraw them."""
    with _ruling(actor, tournament) as edit:
        for claim in _find_claims(edit, claim_ids):
            if edit.update(claim, confirmed=True, ruled=True, objector_id=None):
                template = gettext_noop("Confirmed “%(achievement)s” for %(name)s.")
                record_claims(edit, Action.CONFIRM_CLAIM, template, [claim])


def reject_claims(actor: Account, tournament: Tournament, claim_ids: Sequence[int]) -> None:
    """Stop claims from counting. What staff gave is deleted.

    A player's claim is kept as rejected, or they could simply make it again.
    """
    with _ruling(actor, tournament) as edit:
        for claim in _find_claims(edit, claim_ids):
            if claim.author_id is None:
                edit.remove([claim])
                template = gettext_noop("Took back “%(achievement)s” from %(name)s.")
                record_claims(edit, Action.TAKE_BACK_ACHIEVEMENT, template, [claim])
            elif edit.update(claim, confirmed=False, ruled=True, objector_id=None):
                template = gettext_noop("Rejected the claim of “%(achievement)s” for %(name)s.")
                record_claims(edit, Action.REJECT_CLAIM, template, [claim])


@contextmanager
def _ruling(actor: Account, tournament: Tournament) -> Iterator[Edit]:
    with editing(actor, tournament, Right.JUDGE) as edit:
        if edit.tournament.finished:
            require(actor, edit.tournament, Right.RUN)
        else:
            refuse_if_shut(edit.tournament)
        yield edit


def _find_claims(edit: Edit, claim_ids: Sequence[int]) -> list[Claim]:
    if not 0 < len(claim_ids) <= MAX_RULINGS:
        raise RuleError("claim_count", gettext_noop("Choose from 1 to %(limit)s claims."), limit=MAX_RULINGS)
    claims = list(claims_in(edit.tournament).filter(pk__in=claim_ids).order_by("pk"))
    if len(claims) < len(set(claim_ids)):
        raise claim_is_gone()
    return claims
