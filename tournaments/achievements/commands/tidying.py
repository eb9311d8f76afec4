"""What becomes of claims when another feature's command removes a round or merges two entries."""

from tournaments.core.editing import Edit
from tournaments.models import Claim, Player


def remove_claims_after(edit: Edit, round_number: int) -> None:
    """Remove the claims of the rounds after this one, which are no longer published."""
    edit.remove(Claim.objects.filter(player__tournament=edit.tournament, round_number__gt=round_number))


def remove_double_claims(edit: Edit, keep: Player, duplicate: Player) -> None:
    """Of two claims that a merge would make the same, keep one: a confirmed one first, then staff's."""
    seen, doubles = set(), []
    for claim in Claim.objects.filter(player__in=(keep, duplicate)).order_by("-confirmed", "-ruled", "pk"):
        key = (claim.member_uid, claim.achievement_uid, claim.round_number, claim.occurrence)
        if key in seen:
            doubles.append(claim)
        seen.add(key)
    edit.remove(doubles)
