"""Joining from a phone that remembers its person, or is about to.

A phone has two tokens: `token` for the event, and `regular_token` for the store.
Joining locks only the event.
"""

from interchange.player_lists import Entry
from rulebook.messages import gettext_noop
from rulebook.names import fold, tidy
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, locked, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_text
from tournaments.models import Participant, Person, PersonCredential, Tournament, UnconfirmedPhone
from tournaments.registration.commands import joining
from tournaments.registration.commands.players import enter_people
from tournaments.regulars.commands.confirming import may_ask, note_request
from tournaments.regulars.queries.arrivals import as_regular
from tournaments.regulars.queries.phones import credential_for, entry_in, has_name
from tournaments.teams.commands.own_team import NO_TEAM, TeamChoice, enter_member


def join_by_name(
    tournament: Tournament,
    token: str,
    regular_token: str,
    name: str,
    label: str = "",
    *,
    claim: bool = False,
    ask_staff: bool = False,
    team: TeamChoice = NO_TEAM,
    division: str = "",
) -> Participant | UnconfirmedPhone:
    """Enter a player as a new person, whom `regular_token` remembers unless it is empty or taken.

    `claim` takes over an entry of that name, where the event allows it, and gives nothing that lasts.
    With `ask_staff`, a phone that may not do so waits for them to confirm it.
    """
    check_text("name", name, joining.MAX_OWN_NAME_LENGTH)
    with locked(tournament) as edit:
        if player := joining.participant_with_token(edit.tournament, token):
            return player
        held = credential_for(edit.tournament, regular_token)
        # Once joining has closed, a team's code can only connect a member who is listed already.
        is_listed = team.uid and not edit.tournament.joining_open
        if held and has_name(held.person, name) and not (label or claim or ask_staff or is_listed):
            return _join_as(edit, token, held, team, division)
        try:
            player, claimed = joining.admit(
                edit, token, name, label, claim=claim, team=team, division=division
            )
        except joining.NameTakenError as error:
            if ask_staff and error.namesake and may_ask(error.namesake, regular_token):
                return note_request(edit, error.namesake, token, regular_token)
            raise
        if claimed and may_ask(player, regular_token):
            note_request(edit, player, token, regular_token)
        elif regular_token and not (claimed or held or edit.tournament.simulated):
            person = Person.objects.create(
                store_id=edit.tournament.store_id,
                uid=player.person_uid,
                name=tidy(name),
                search_name=fold(tidy(name)),
            )
            # A token that is known elsewhere stays with the person it has.
            credential = PersonCredential.for_token(person, regular_token)
            PersonCredential.objects.bulk_create([credential], ignore_conflicts=True)
        return player


def join_as_regular(
    tournament: Tournament,
    token: str,
    regular_token: str,
    *,
    enter: bool = True,
    team: TeamChoice = NO_TEAM,
    division: str = "",
) -> Participant:
    """Connect the phone to its person's entry, and make one if need be. `enter` takes the join code."""
    with locked(tournament) as edit:
        if player := joining.participant_with_token(edit.tournament, token):
            return player
        held = credential_for(edit.tournament, regular_token)
        if held is None:
            raise ConflictError(
                "not_remembered",
                gettext_noop("This phone no longer remembers you. Type your name, or your regular's code."),
            )
        if not enter and entry_in(edit.tournament, held.person) is None:
            raise ConflictError(
                "no_entry", gettext_noop("You are not in this event. To join it, scan its QR code.")
            )
        return _join_as(edit, token, held, team, division)


def _join_as(edit: Edit, token: str, held: PersonCredential, team: TeamChoice, division: str) -> Participant:
    refuse_if_shut(edit.tournament)
    if player := entry_in(edit.tournament, held.person):
        _refuse_if_cut_off(player, held)
        summary = gettext_noop("Connected a phone that remembers them.")
        return joining.connect(edit, player, token, summary, affects_play=False, issuer=held.issuer)
    joining.refuse_if_closed(edit.tournament)
    regular = as_regular(held.person)
    # Under the phone's own person, so that the entry goes with them if a merge is taken back.
    if edit.tournament.has_teams:
        member = enter_member(edit, str(regular), held.person.uid, team, division)
        return joining.welcome(edit, member, token, issuer=held.issuer)
    entries = {held.person.uid: Entry(regular.name, label=regular.label, division=division)}
    (player,) = enter_people(edit, entries, by_staff=False)
    return joining.welcome(edit, player, token, issuer=held.issuer)


def _refuse_if_cut_off(player: Participant, held: PersonCredential) -> None:
    """Refuse where staff replaced the entry's phone with a link, as they do for one that is lost."""
    connected = player.changes.filter(action__in=(Action.JOIN, Action.CONFIRM_PHONE)).order_by("pk").first()
    links = player.changes.filter(action=Action.ISSUE_LINK, at__gt=held.issued_at)
    if connected and links.filter(pk__gt=connected.pk).exists():
        raise ConflictError(
            "link_issued",
            gettext_noop(
                "Staff have issued you a new link for this event. Use that, or ask them for another."
            ),
        )
