"""Joining and leaving the queue, alone or with friends."""

import secrets
from collections.abc import Sequence
from itertools import combinations

from django.utils import timezone

from pairing.open_play import Offer, tags_of
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import Phase
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_choice, check_range
from tournaments.core.lookups import current_round, find_chosen
from tournaments.core.text import listed
from tournaments.models import Account, Player, QueueEntry, Tournament
from tournaments.open_play.commands.entries import entries_for, step_out
from tournaments.open_play.commands.evening import require_open_queue
from tournaments.open_play.queries.pods import running_pods

PARTY_CODES = range(10_000, 100_000)


def join_queue(player: Player, tournament: Tournament, bracket: int | None = None) -> None:
    """Say “I'm free”, or change brackets and keep one's place. None leaves the bracket as it was."""
    with editing(player, tournament, Right.PLAY) as edit:
        _queue(edit, [edit.tournament.players.get(pk=player.pk)], bracket)


def queue_players(
    actor: Account,
    tournament: Tournament,
    uids: Sequence[str],
    bracket: int | None = None,
    *,
    together: bool = False,
) -> None:
    """Queue these players, as if each had tapped. `together` makes them friends who share a pod."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        _queue(edit, find_chosen(edit.tournament, uids), bracket, together=together)


def _queue(edit: Edit, players: Sequence[Player], bracket: int | None, *, together: bool = False) -> None:
    phase = require_open_queue(edit.tournament)
    check_range("bracket", bracket, 0, phase.params["brackets"])
    entries, now = entries_for(edit, players), timezone.now()
    changed = together and _form_party(edit, entries)
    for entry in entries:
        if not entry.queued:
            changed |= edit.update(entry, queued=True, since=now)
        if bracket is not None and bracket != entry.bracket:
            changed |= edit.update(entry, bracket=bracket, accepts=[])
    if changed:
        _record(edit, players, _queued_message(phase, entries, together=together))


def _queued_message(phase: Phase, entries: Sequence[QueueEntry], *, together: bool) -> Message:
    values = {"names": listed([entry.player for entry in entries]), "bracket": entries[0].bracket}
    if together:
        return Message(gettext_noop("In the queue together: %(names)s."), values)
    if phase.params["brackets"] and entries[0].bracket and len({entry.bracket for entry in entries}) == 1:
        return Message(gettext_noop("In the queue for bracket %(bracket)s: %(names)s."), values)
    return Message(gettext_noop("In the queue: %(names)s."), values)


def leave_queue(player: Player, tournament: Tournament) -> None:
    """Take a break: now, or from a table, after this game. Friends go on without the player."""
    with editing(player, tournament, Right.PLAY) as edit:
        step_out(edit, [player])


def unqueue_players(actor: Account, tournament: Tournament, uids: Sequence[str]) -> None:
    with editing(actor, tournament, Right.JUDGE) as edit:
        step_out(edit, find_chosen(edit.tournament, uids))


def answer_offer(player: Player, tournament: Tournament, offer: str, *, accepts: bool = True) -> None:
    """Take an offer, or take that back. It counts once the hold has run out, and for the next pod only."""
    check_choice("offer", offer, list(Offer))
    with editing(player, tournament, Right.PLAY) as edit:
        require_open_queue(edit.tournament)
        entry = QueueEntry.objects.filter(player=player, queued=True).first()
        if (
            entry is None
            or running_pods(current_round(edit.tournament)).filter(seats__player=player).exists()
        ):
            raise ConflictError(
                "not_waiting", gettext_noop("You are not waiting for a pod, so that offer is over.")
            )
        taken = {*entry.accepts, str(offer)} if accepts else set(entry.accepts) - {offer}
        if edit.update(entry, accepts=sorted(taken)):
            template = (
                _ANSWERS[Offer(offer)]
                if accepts
                else gettext_noop("%(name)s took back an answer to an offer.")
            )
            _record(edit, [player], Message(template, {"name": str(player)}))


_ANSWERS = {
    Offer.NEIGHBOUR: gettext_noop("%(name)s would play in a neighbouring bracket."),
    Offer.SHORT_POD: gettext_noop("%(name)s would play in a short pod."),
}


def start_party(player: Player, tournament: Tournament) -> int:
    """Return the code that the player's friends type to queue with them. Asking again gives the same."""
    with editing(player, tournament, Right.PLAY) as edit:
        require_open_queue(edit.tournament)
        (entry,) = entries_for(edit, [edit.tournament.players.get(pk=player.pk)])
        if not entry.party and _form_party(edit, [entry]):
            _record(
                edit,
                [player],
                Message(gettext_noop("%(name)s wants to queue with friends."), {"name": str(player)}),
            )
        return entry.party


def join_party(player: Player, tournament: Tournament, code: int) -> None:
    """Share every pod with the friends who have this code. They wait until all of them have queued."""
    with editing(player, tournament, Right.PLAY) as edit:
        require_open_queue(edit.tournament)
        active = QueueEntry.objects.filter(player__tournament=tournament, player__status=Player.Status.ACTIVE)
        friends = list(active.filter(party=code).select_related("player")) if code in PARTY_CODES else []
        if not friends:
            raise MissingError(
                "no_such_party", gettext_noop("No friends have that code. Look at their phone again.")
            )
        (entry,) = entries_for(edit, [edit.tournament.players.get(pk=player.pk)])
        if entry not in friends:
            _check_party(edit.tournament, [*friends, entry])
            edit.update(entry, party=code)
            players = [each.player for each in (*friends, entry)]
            _record(
                edit,
                players,
                Message(gettext_noop("Queueing together: %(names)s."), {"names": listed(players)}),
            )


def leave_party(player: Player, tournament: Tournament) -> None:
    """Queue alone again, keeping one's place."""
    with editing(player, tournament, Right.PLAY) as edit:
        entry = QueueEntry.objects.filter(player=player).first()
        if entry and edit.update(entry, party=0):
            _record(
                edit, [player], Message(gettext_noop("%(name)s queues alone again."), {"name": str(player)})
            )


def _form_party(edit: Edit, entries: Sequence[QueueEntry]) -> bool:
    """Make these players a party of their own, and return whether they were not one yet."""
    _check_party(edit.tournament, entries)
    codes = list(
        QueueEntry.objects.filter(player__tournament=edit.tournament).values_list("party", flat=True)
    )
    code = entries[0].party
    if code and codes.count(code) == len(entries) and all(entry.party == code for entry in entries):
        return False
    while not code or code in codes:
        code = secrets.choice(PARTY_CODES)
    for entry in entries:
        edit.update(entry, party=code)
    return True


def _check_party(tournament: Tournament, entries: Sequence[QueueEntry]) -> None:
    config = tournament.config
    if len(entries) > config.pod_sizes[0]:
        template = gettext_noop("At most %(limit)s friends can queue together.")
        raise RuleError("party_too_large", template, limit=config.pod_sizes[0])
    tags = [tags_of(config, entry.player.tags) for entry in entries]
    if any(one & other for one, other in combinations(tags, 2)):
        # Players are never told of tags.
        raise RuleError(
            "kept_apart", gettext_noop("These players cannot queue together. Staff can start a pod for them.")
        )


def _record(edit: Edit, players: Sequence[Player], message: Message) -> None:
    edit.record(Action.QUEUE, message, players=players, affects_play=False)
