"""Joining an event, personal links and re-entry codes: how a phone gets a player's credential."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from rulebook.names import fold, labelled, tidy
from tournaments.accounts.security.throttling import Caller, UnknownCodeError, guessing
from tournaments.core.access import Right, staff_names
from tournaments.core.actions import Action
from tournaments.core.credentials import (
    TEAM_CODE_LENGTH,
    as_issued,
    digest,
    new_join_code,
    new_token,
    new_uid,
)
from tournaments.core.editing import Edit, editing, locked, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_text
from tournaments.core.lookups import find_participant
from tournaments.core.text import listed
from tournaments.divisions.commands.players import move
from tournaments.models import Account, Credential, Participant, Player, TeamMember, Tournament
from tournaments.models.team import about
from tournaments.registration.commands.players import enter
from tournaments.registration.commands.validation import MAX_OWN_NAME_LENGTH as MAX_OWN_NAME_LENGTH
from tournaments.registration.queries.phones import CONNECTIONS, holder_of, is_claimable, was_connected
from tournaments.registration.queries.phones import namesakes_in as namesakes_in
from tournaments.registration.queries.waitlist import has_started
from tournaments.teams.commands.own_team import NO_TEAM, TeamChoice, enter_member

MAX_CODE_LENGTH = 30  # As typed, with any spaces and dashes.

_NO_JOIN_CODE = gettext_noop("That code is not known here. Check it against the screen.")
_NO_TEAM_CODE = gettext_noop(
    "That code is not known here. Check it against the screen. A team's code comes after the event's."
)
_BACK_IN = gettext_noop("Got back in with a re-entry code.")


class NameTakenError(ConflictError):
    """Someone is entered under that name. `claimable` if this phone may say that it is theirs."""

    claimable = False
    namesake: Participant | None = None  # Where there is only one.


class Reentry(NamedTuple):
    tournament: Tournament
    token: str
    others_disconnected: bool


def credential_with_token(tournament: Tournament, token: str) -> Credential | None:
    """Return the credential, with its player loaded. One whose player has been removed counts as none."""
    credentials = Credential.objects.select_related("player").filter(player__tournament=tournament)
    return credentials.filter(digest=digest(token)).first()


def player_with_token(tournament: Tournament, token: str) -> Player | None:
    credential = credential_with_token(tournament, token)
    return credential.player if credential else None


def participant_with_token(tournament: Tournament, token: str) -> Participant | None:
    return holder_of(credential_with_token(tournament, token))


def _authorize(player: Participant, token: str, issuer: Account | None) -> None:
    # The phone of a removed player may join again with the token that it had.
    Credential.objects.filter(digest=digest(token), player=None).delete()
    Credential.for_token(player.entry, token, issuer, player.member_uid).save()


def join(
    tournament: Tournament,
    token: str,
    name: str,
    label: str = "",
    *,
    claim: bool = False,
    team: TeamChoice = NO_TEAM,
    division: str = "",
) -> Player:
    """Enter a player, and connect the phone that holds `token`.

    It had the token before it asked, so a retry is the same player.
    """
    check_text("name", name, MAX_OWN_NAME_LENGTH)
    with locked(tournament) as edit:
        if player := player_with_token(edit.tournament, token):
            return player
        return admit(edit, token, name, label, claim=claim, team=team, division=division)[0].entry


def admit(
    edit: Edit,
    token: str,
    name: str,
    label: str,
    *,
    claim: bool,
    team: TeamChoice = NO_TEAM,
    division: str = "",
) -> tuple[Participant, bool]:
    """Connect the phone to an entry under this name, and return it with whether it was claimed or is new."""
    refuse_if_shut(edit.tournament)
    label = tidy(label)
    namesakes = namesakes_in(edit.tournament, tidy(name), label)
    claimable = len(namesakes) == 1 and is_claimable(edit.tournament, namesakes[0])
    # A team's code vouches for whoever has it. It opens the seat under their name, also once play has begun.
    vouched = [each for each in namesakes if each.entry.uid == team.uid and not was_connected(each)]
    if not vouched:
        refuse_if_closed(edit.tournament)
    if vouched or (claim and claimable):
        claimed = (vouched or namesakes)[0]
        # What staff chose stands, and so does a blank once it has been played in.
        is_open = division and not (claimed.entry.division or has_started(edit.tournament))
        is_moved = bool(is_open and move(edit, [claimed.entry], division))
        return connect(edit, claimed, token, gettext_noop("Connected a phone."), affects_play=is_moved), True
    if namesakes:
        error = NameTakenError(
            "name_taken", gettext_noop("%(name)s is already in this event."), name=namesakes[0].display_name
        )
        error.claimable, error.namesake = claimable, namesakes[0] if len(namesakes) == 1 else None
        raise error
    if edit.tournament.has_teams:
        member = enter_member(edit, labelled(tidy(name), label), new_uid(), team, division)
        return welcome(edit, member, token), False
    (player,) = enter(edit, [name], label, by_staff=False, division=division)
    return welcome(edit, player, token), False


def refuse_if_closed(tournament: Tournament) -> None:
    if not tournament.joining_open:
        raise ConflictError("joining_closed", gettext_noop("Joining is closed. Ask staff to add you."))


def welcome(edit: Edit, player: Participant, token: str, issuer: Account | None = None) -> Participant:
    """Connect the phone of someone who has just entered themselves, and record that."""
    waitlisted = player.entry.status == Player.Status.WAITLISTED
    summary = gettext_noop("Joined the waitlist.") if waitlisted else gettext_noop("Joined the event.")
    return connect(edit, player, token, summary, affects_play=player.entry.is_active, issuer=issuer)


def connect(
    edit: Edit,
    player: Participant,
    token: str,
    summary: str,
    *,
    affects_play: bool,
    issuer: Account | None = None,
) -> Participant:
    _authorize(player, token, issuer)
    edit.actor, edit.member = player.entry, player if isinstance(player, TeamMember) else None
    edit.record(
        Action.JOIN, Message(summary, about(player)), players=[player.entry], affects_play=affects_play
    )
    return player


def event_to_join(caller: Caller, code: str, name: str = "") -> Tournament:
    """Return the event that has this join code.

    `name` is its name or slug, needed only while the caller's network is throttled.
    """
    with guessing(caller, named=bool(name)) as needs_name:
        tournament = Tournament.objects.select_related("store").filter(join_code=as_issued(code)).first()
        if tournament is None or (needs_name and not matches_any(name, tournament.name, tournament.slug)):
            raise unknown_code_error(
                needs_name, _NO_TEAM_CODE if len(as_issued(code)) == TEAM_CODE_LENGTH else _NO_JOIN_CODE
            )
        return tournament


def reenter(caller: Caller, code: str, name: str = "") -> tuple[Tournament, str]:
    """Return the event, and a token for a further phone, of the player whose re-entry code this is.

    `name` is the player's, needed only while the caller's network is throttled.
    """
    with _locked_by_code(caller, code, name) as (edit, player, held):
        return edit.tournament, _reconnect(edit, player, held, _BACK_IN)


def replace_phone(caller: Caller, code: str, name: str = "") -> Reentry:
    """Re-enter, and disconnect the player's other phones and links.

    They stay at the first re-entry after a move, since they work again if the event moves back.
    """
    with _locked_by_code(caller, code, name) as (edit, player, held):
        if _has_moved_since_connecting(player):
            return Reentry(
                edit.tournament, _reconnect(edit, player, held, _BACK_IN), others_disconnected=False
            )
        player.credentials.all().delete()
        # The code goes on working without its phone: it is on paper, and this response may never arrive.
        held.pk, held.digest = None, digest(new_token())
        held.save()
        summary = gettext_noop("Got back in with a re-entry code, which disconnected their other phones.")
        return Reentry(edit.tournament, _reconnect(edit, player, held, summary), others_disconnected=True)


@contextmanager
def _locked_by_code(caller: Caller, code: str, name: str) -> Iterator[tuple[Edit, Participant, Credential]]:
    """Lock the event that a re-entry code belongs to, and yield the edit, the player and the credential."""
    with_code = Credential.objects.filter(code_digest=digest(as_issued(code)), tournament__deleted_at=None)
    with_code = with_code.select_related("player__tournament").order_by("-player", "pk").exclude(player=None)
    with guessing(caller, named=bool(name)) as needs_name:
        found = holder_of(with_code.first())
        if found and (not needs_name or matches_any(name, found.name, found.display_name)):
            with locked(found.tournament) as edit:
                held = with_code.filter(tournament=edit.tournament).first()
                if held and (player := holder_of(held)):
                    yield edit, player, held
                    return
        raise unknown_code_error(
            needs_name, gettext_noop("That code is not known here. Check it, or ask staff for a new one.")
        )


def _reconnect(edit: Edit, player: Participant, held: Credential, summary: str) -> str:
    """Return a new token. Whoever issued the code has seen it, so the token ends with their removal too."""
    token = new_token()
    connect(edit, player, token, summary, affects_play=False, issuer=held.issuer)
    return token


def _has_moved_since_connecting(player: Participant) -> bool:
    arrival = player.tournament.changes.filter(action=Action.HAND_OVER).values_list("pk", flat=True).last()
    return arrival is not None and not player.changes.filter(action__in=CONNECTIONS, pk__gt=arrival).exists()


def matches_any(typed: str, *names: str) -> bool:
    """Return whether the text is one of the names.

    Only letters and digits count, since a phone's keyboard picks its own quotes and dashes.
    """
    return as_issued(fold(typed)) in {as_issued(fold(name)) for name in names}


def unknown_code_error(needs_name: bool, template: str) -> UnknownCodeError:
    """Return one error for a wrong code and a wrong name, or it would reveal that the code was right."""
    both = gettext_noop("That code and name do not go together. Check both, or ask staff for help.")
    return UnknownCodeError("unknown_code", both if needs_name else template)


def issue_link(actor: Account, tournament: Tournament, uid: str) -> str:
    """Return a new personal token.

    Every earlier link, phone and re-entry code of this player stops working. The UID can be a member's.
    A team's link acts for the whole team, and ends those of all its members.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        player = find_participant(edit.tournament, uid)
        player.credentials.all().delete()
        edit.tournament.unconfirmed_phones.filter(player_uid=uid).delete()
        token = new_token()
        _authorize(player, token, issuer=actor)
        message = Message(
            gettext_noop("Issued a new link to %(name)s."), {"name": player.display_name, **about(player)}
        )
        edit.record(Action.ISSUE_LINK, message, players=[player.entry], affects_play=False)
    return token


def end_links_of_former_staff(edit: Edit) -> None:
    """Revoke the links issued by anyone who has left the staff. Call it after recording their leaving."""
    event = edit.tournament
    ended = event.credentials.exclude(issuer=None).exclude(issuer__in=list(staff_names(event)))
    if not ended.exists():
        return
    players = list(event.players.filter(pk__in=ended.values("player")).order_by("search_name"))
    ended.delete()
    if players:
        template = gettext_noop("Ended the personal links that a former member of staff issued: %(names)s.")
        edit.record(
            Action.END_LINKS,
            Message(template, {"names": listed(players)}),
            players=players,
            affects_play=False,
        )


def set_joining(actor: Account, tournament: Tournament, is_open: bool) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if edit.update(edit.tournament, joining_open=is_open):
            summary = gettext_noop("Opened joining.") if is_open else gettext_noop("Closed joining.")
            edit.record(Action.SET_JOINING, Message(summary), affects_play=False)


def change_join_code(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        edit.tournament.join_code = new_join_code()
        edit.tournament.save(update_fields=["join_code"])
        edit.record(
            Action.CHANGE_JOIN_CODE, Message(gettext_noop("Changed the join code.")), affects_play=False
        )
