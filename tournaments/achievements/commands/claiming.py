"""Claiming an achievement at the table, and what the others there say to it."""

from rulebook.messages import gettext_noop
from tournaments.achievements.commands.recording import record_claims
from tournaments.achievements.queries import claim_is_gone, claims_in, find_achievement
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_fields
from tournaments.core.lookups import current_round_of
from tournaments.models import Achievement, Claim, Participant, Player, Pod, Round, TeamMember, Tournament


def claim_achievement(
    author: Player,
    tournament: Tournament,
    pod_uid: str,
    achievement_uid: str,
    player_uid: str = "",
    occurrence: int = 1,
) -> tuple[Claim, bool]:
    """Claim an achievement for anyone at the author's table, by default themselves.

    `occurrence` says which time in this round is meant. Claiming the same one again changes nothing, and
    from another player it confirms the claim. Return the claim, and whether anything changed.
    """
    check_fields(Claim, occurrence=occurrence)
    with editing(author, tournament, Right.PLAY) as edit:
        pod, earner = _table_with(author, pod_uid, player_uid or author.uid)
        player = earner.entry
        achievement = find_achievement(edit.tournament, achievement_uid)
        alike = list(
            player.claims.filter(
                member_uid=earner.member_uid, achievement_uid=achievement.uid, round_number=pod.round.number
            )
        )
        same = next((claim for claim in alike if claim.occurrence == occurrence), None)
        if same and same.author_id == author.pk and same.state is not Claim.State.REJECTED:
            return same, False  # Even if the round has ended since, as a retry must not read as a refusal.
        _round_in_play(edit, author, pod.round.number)
        if same and same.confirmed:
            return same, False
        if same:
            return same, _answer(edit, author, same, agrees=True)
        _check_claimable(achievement, alike)
        # Nobody loses points on one other player's word.
        needs_witness = achievement.points < 0 and player != author
        claim = Claim(
            player=player,
            member_uid=earner.member_uid,
            achievement_uid=achievement.uid,
            name=achievement.name,
            round_number=pod.round.number,
            table=pod.table,
            occurrence=occurrence,
            author=author,
            confirmed=_reporting(edit) == "one" and not needs_witness,
        )
        edit.add([claim])
        record_claims(edit, Action.CLAIM, gettext_noop("Claimed “%(achievement)s” for %(name)s."), [claim])
    return claim, True


def answer_claim(player: Player, tournament: Tournament, claim_id: int, *, agrees: bool) -> None:
    """Confirm or dispute another player's claim at one's table. Agreeing ends one's own dispute."""
    with editing(player, tournament, Right.PLAY) as edit:
        claim = claims_in(edit.tournament).filter(pk=claim_id).first()
        if claim is None:
            raise claim_is_gone()
        _answer(edit, player, claim, agrees=agrees)


def withdraw_claim(author: Player, tournament: Tournament, claim_id: int) -> None:
    with editing(author, tournament, Right.PLAY) as edit:
        claim = claims_in(edit.tournament).filter(pk=claim_id, author=author).first()
        if claim is None:
            raise claim_is_gone()
        _refuse_if_ruled(claim)
        _round_in_play(edit, author, claim.round_number)
        edit.remove([claim])
        template = gettext_noop("Withdrew the claim of “%(achievement)s” for %(name)s.")
        record_claims(edit, Action.WITHDRAW_CLAIM, template, [claim])


def _answer(edit: Edit, player: Player, claim: Claim, *, agrees: bool) -> bool:
    """Store a player's answer to a claim, and return whether it changed anything."""
    _refuse_if_ruled(claim)
    seats = _round_in_play(edit, player, claim.round_number).seats.filter(pod__table=claim.table or 0)
    if not {player.pk, claim.player_id} <= set(seats.values_list("player", flat=True)):
        raise ConflictError(
            "other_table", gettext_noop("That claim was not made at your table, so staff will decide it.")
        )
    if claim.author_id == player.pk:
        raise ConflictError(
            "own_claim", gettext_noop("Someone else has to answer your claim. You can withdraw it.")
        )
    if claim.objector_id not in (None, player.pk):
        if agrees:
            raise ConflictError(
                "claim_disputed", gettext_noop("That claim is disputed, so staff will decide it.")
            )
        return False
    confirmed = agrees and (claim.confirmed or _reporting(edit) != "staff")
    if not edit.update(claim, confirmed=confirmed, objector_id=None if agrees else player.pk):
        return False
    if agrees:
        template = gettext_noop("Agreed with the claim of “%(achievement)s” for %(name)s.")
        record_claims(edit, Action.SECOND_CLAIM, template, [claim])
    else:
        template = gettext_noop("Disputed the claim of “%(achievement)s” for %(name)s.")
        record_claims(edit, Action.DISPUTE_CLAIM, template, [claim])
    return True


def _reporting(edit: Edit) -> str:
    return str(edit.tournament.config.option("reporting"))


def _table_with(author: Player, pod_uid: str, player_uid: str) -> tuple[Pod, Participant]:
    """Return the table that a phone showed and the player that it named, if both players still sit there."""
    seats = author.seats.filter(round__draft=False, round__unfilled=False).select_related("pod__round")
    for pod in (seat.pod for seat in seats.defer("pod__round__inputs") if seat.pod.uid == pod_uid):
        for seat in pod.seats.select_related("player"):
            if seat.player.uid == player_uid:
                return pod, seat.player
        for member in TeamMember.objects.filter(player__seats__pod=pod):
            if member.uid == player_uid:
                return pod, member
    raise ConflictError(
        "table_changed",
        gettext_noop("Your table has changed, so nothing was claimed. Look at it and claim again."),
    )


def _round_in_play(edit: Edit, player: Player, number: int | None) -> Round:
    """Return the round, which is open to claims until the player's next or the event's finish."""
    round_ = current_round_of(edit.tournament, player)
    if edit.tournament.finished or round_ is None or round_.number != number:
        raise ConflictError(
            "round_over",
            gettext_noop("Round %(number)s is over, so only staff can change its achievements. Ask them."),
            number=number,
        )
    return round_


def _check_claimable(achievement: Achievement, alike: list[Claim]) -> None:
    if achievement.retired:
        raise ConflictError(
            "achievement_retired",
            gettext_noop("“%(achievement)s” can no longer be claimed in this season."),
            achievement=achievement.name,
        )
    for claim in alike:
        if claim.state is Claim.State.REJECTED:
            _refuse_if_ruled(claim)


def _refuse_if_ruled(claim: Claim) -> None:
    if claim.ruled:
        raise ConflictError(
            "claim_ruled", gettext_noop("Staff have decided on that claim, so only they can change it.")
        )
