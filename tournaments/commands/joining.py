"""How a phone comes to act for a player."""

from django.db.models import QuerySet

from rulebook.messages import Message, gettext_noop
from rulebook.names import fold, labelled, tidy
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing, locked, refuse_if_shut
from tournaments.commands.players import enter
from tournaments.credentials import as_issued, digest, new_join_code, new_token
from tournaments.errors import ConflictError
from tournaments.models import Account, Credential, Player, Tournament
from tournaments.prepared import only, prepared
from tournaments.queries.lookups import find_player
from tournaments.security.throttling import Caller, UnknownCodeError, guessing


class NameTakenError(ConflictError):
    """Someone is entered under that name. `claimable` if this phone may say that it is theirs."""

    claimable = False


@prepared
def _credentials(tournament_id: int, token_digest: str) -> QuerySet[Credential]:
    return Credential.objects.select_related("player").filter(
        digest=token_digest, player__tournament=tournament_id
    )


def credential_with_token(tournament: Tournament, token: str) -> Credential | None:
    """With its player. One whose player has been removed counts as none."""
    return only(_credentials(tournament.pk, digest(token)))


def player_with_token(tournament: Tournament, token: str) -> Player | None:
    credential = credential_with_token(tournament, token)
    return credential.player if credential else None


def _authorize(player: Player, token: str) -> None:
    # The phone of a removed player may join again with the token that it had.
    Credential.objects.filter(digest=digest(token), player=None).delete()
    Credential.for_token(player, token).save()


def join(tournament: Tournament, token: str, name: str, label: str = "", *, claim: bool = False) -> Player:
    """Enter the phone that holds `token`. It had the token before it asked, so a retry is the same player."""
    with locked(tournament) as edit:
        if player := player_with_token(edit.tournament, token):
            return player
        refuse_if_shut(edit.tournament)
        label = tidy(label)
        namesakes = _namesakes(edit.tournament, tidy(name), label)
        claimable = len(namesakes) == 1 and _is_claimable(edit.tournament, namesakes[0])
        if claim and claimable:
            return _admit(edit, namesakes[0], token, gettext_noop("Connected a phone."), affects_play=False)
        if not edit.tournament.joining_open and not claimable:
            raise ConflictError("joining_closed", gettext_noop("Joining is closed. Ask staff to add you."))
        if namesakes:
            error = NameTakenError(
                "name_taken",
                gettext_noop("%(name)s is already in this event."),
                name=namesakes[0].display_name,
            )
            error.claimable = claimable
            raise error
        (player,) = enter(edit, [name], label, by_staff=False)
        waitlisted = player.status == Player.Status.WAITLISTED
        summary = gettext_noop("Joined the waitlist.") if waitlisted else gettext_noop("Joined the event.")
        return _admit(edit, player, token, summary, affects_play=player.is_active)


def _namesakes(tournament: Tournament, name: str, label: str) -> list[Player]:
    wanted = fold(labelled(name, label))
    alike = tournament.players.filter(search_name__startswith=wanted) if name else ()
    return [player for player in alike if fold(labelled(player.name, player.label)) == wanted]


def _is_claimable(tournament: Tournament, player: Player) -> bool:
    return tournament.config.option("claim_entries") and not player.credentials.exists()


def _admit(edit: Edit, player: Player, token: str, summary: str, *, affects_play: bool) -> Player:
    _authorize(player, token)
    edit.actor = player
    edit.record("join", Message(summary), players=[player], affects_play=affects_play)
    return player


def event_to_join(caller: Caller, code: str, name: str = "") -> Tournament:
    """`name` is the event's name or slug. It is needed only while the caller's network is guessing."""
    with guessing(caller, named=bool(name)) as wary:
        tournament = Tournament.objects.filter(join_code=as_issued(code)).first()
        if tournament is None or (wary and not _is_among(name, tournament.name, tournament.slug)):
            raise _unknown(wary, gettext_noop("That code is not known here. Check it against the screen."))
        return tournament


def reenter(caller: Caller, code: str, name: str = "") -> tuple[Tournament, str]:
    """The event, and a token for a further phone, of the player whose re-entry code this is.

    `name` is the player's. It is needed only while the caller's network is guessing.
    """
    holders = Player.objects.filter(
        credentials__code_digest=digest(as_issued(code)), tournament__deleted_at=None
    )
    with guessing(caller, named=bool(name)) as wary:
        found = holders.select_related("tournament").last()
        if found and (not wary or _is_among(name, found.name, found.display_name)):
            with locked(found.tournament) as edit:
                if player := holders.filter(pk=found.pk).first():
                    token = new_token()
                    summary = gettext_noop("Got back in with a re-entry code.")
                    _admit(edit, player, token, summary, affects_play=False)
                    return edit.tournament, token
        raise _unknown(
            wary, gettext_noop("That code is not known here. Check it, or ask staff for a new one.")
        )


def _is_among(typed: str, *names: str) -> bool:
    """By letters and digits alone, since a phone's keyboard picks its own quotes and dashes."""
    return as_issued(fold(typed)) in {as_issued(fold(name)) for name in names}


def _unknown(wary: bool, template: str) -> UnknownCodeError:
    """One answer for a wrong code and a wrong name, or it would tell that the code was right."""
    both = gettext_noop("That code and name do not go together. Check both, or ask staff for help.")
    return UnknownCodeError("unknown_code", both if wary else template)


def issue_link(actor: Account, tournament: Tournament, uid: str) -> str:
    """A new personal token. Every earlier link, phone and re-entry code of this player stops working."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        player = find_player(edit.tournament, uid)
        player.credentials.all().delete()
        token = new_token()
        _authorize(player, token)
        message = Message(gettext_noop("Issued a new link to %(name)s."), {"name": player.display_name})
        edit.record("issue_link", message, players=[player], affects_play=False)
    return token


def set_joining(actor: Account, tournament: Tournament, is_open: bool) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if edit.update(edit.tournament, joining_open=is_open):
            summary = gettext_noop("Opened joining.") if is_open else gettext_noop("Closed joining.")
            edit.record("set_joining", Message(summary), affects_play=False)


def change_join_code(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        edit.tournament.join_code = new_join_code()
        edit.tournament.save(update_fields=["join_code"])
        edit.record("change_join_code", Message(gettext_noop("Changed the join code.")), affects_play=False)
