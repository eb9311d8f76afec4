"""Entering a change to claims or achievements in the history, which tells the phones that show them."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.achievements.queries import earners
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.lookups import current_round_of
from tournaments.core.text import listed
from tournaments.models import Account, Change, Claim, Player, Season
from tournaments.stores.queries.events import LEFT_ALONE, has_round


def record_claims(edit: Edit, action: Action, template: str, claims: Sequence[Claim]) -> None:
    """Record a change to claims of one achievement in one round. `template` names it and their players."""
    first, players = claims[0], list(dict.fromkeys(claim.player for claim in claims))
    told = {*players, *(claim.author for claim in claims if claim.author)}
    round_ = current_round_of(edit.tournament, first.player)
    if round_ and round_.number == first.round_number:
        pods = round_.seats.filter(player__in=players).values("pod")
        told.update(Player.objects.filter(seats__pod__in=pods).only("pk"))
    edit.record(
        action,
        Message(template, {"achievement": first.name, "name": listed(earners(claims))}),
        players=told,
        round_number=first.round_number,
        table=first.table if len(claims) == 1 else None,
        severity=Change.Severity.WARNING if action is Action.DISPUTE_CLAIM else Change.Severity.INFO,
        affects_play=False,
    )


def record_changed_list(actor: Account, season: Season) -> None:
    """Record a change to the season's achievements in those of its events that are being played."""
    playing = season.tournaments.filter(
        has_round(), finished=False, active_at__gt=timezone.now() - LEFT_ALONE
    )
    message = Message(gettext_noop("Changed the season's achievements."))
    for tournament in playing.order_by("pk"):
        # One that is frozen or has just been deleted takes no entry, and no claims either.
        with suppress(ConflictError, MissingError), editing(actor, tournament, Right.RUN) as edit:
            edit.record(Action.CHANGE_ACHIEVEMENTS, message, affects_play=False)
