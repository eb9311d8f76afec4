"""A phone says that it is a regular's, and staff confirm it. Until they do, it has nothing that lasts."""

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import digest, reentry_code, regular_code
from tournaments.core.editing import Edit, editing, locked
from tournaments.core.errors import ConflictError, ForbiddenError, MissingError
from tournaments.core.lookups import find_participant
from tournaments.core.store_editing import StoreEdit, editing_store
from tournaments.models import (
    Account,
    Credential,
    Participant,
    Person,
    PersonCredential,
    Tournament,
    UnconfirmedPhone,
)
from tournaments.models.team import about
from tournaments.registration.commands.joining import participant_with_token
from tournaments.regulars.commands.merging import merge_into_senior
from tournaments.regulars.commands.remembering import remember_people
from tournaments.regulars.queries.attendance import past_of
from tournaments.regulars.queries.phones import (
    credential_for,
    has_name,
    unconfirmed_phone,
    unconfirmed_phones,
)

MOST_PER_ENTRY = 3


def may_ask(player: Participant, regular_token: str) -> bool:
    """Return whether a phone that names this entry is worth staff's time: one of the two is a regular's."""
    if not regular_token or player.tournament.simulated:
        return False
    held = credential_for(player.tournament, regular_token)
    return has_name(held.person, player.name) if held else past_of(player).is_regular


def ask_to_be_remembered(tournament: Tournament, token: str, regular_token: str) -> UnconfirmedPhone:
    """Ask staff to confirm a phone that is connected to an entry, as by a personal link."""
    with locked(tournament) as edit:
        player = participant_with_token(edit.tournament, token)
        if player is None:
            raise ForbiddenError(
                "not_a_player", gettext_noop("This phone is no longer connected to a player.")
            )
        if edit.tournament.simulated:
            raise ConflictError("simulated", gettext_noop("A demo's players are not remembered."))
        if (held := credential_for(edit.tournament, regular_token)) and not has_name(
            held.person, player.name
        ):
            raise _remembers_another(held.person)
        return note_request(edit, player, token, regular_token)


def _remembers_another(person: Person) -> ConflictError:
    template = gettext_noop("The phone remembers %(name)s. It has to forget them first.")
    return ConflictError("remembers_another", template, name=str(person.main))


def note_request(edit: Edit, player: Participant, token: str, regular_token: str) -> UnconfirmedPhone:
    earlier = unconfirmed_phone(edit.tournament, token)
    if earlier and (earlier.player_uid, earlier.person_digest) == (player.uid, digest(regular_token)):
        return earlier
    UnconfirmedPhone.objects.filter(entry_digest=digest(token)).delete()
    if unconfirmed_phones(edit.tournament).filter(player_uid=player.uid).count() >= MOST_PER_ENTRY:
        raise ConflictError(
            "too_many_phones",
            gettext_noop("Several phones already ask to be %(name)s's. Ask staff for your link."),
            name=str(player),
        )
    phone = edit.tournament.unconfirmed_phones.create(
        player_uid=player.uid,
        entry_digest=digest(token),
        entry_code_digest=digest(reentry_code(token)),
        person_digest=digest(regular_token),
        person_code_digest=digest(regular_code(regular_token)),
    )
    edit.actor = None  # Nobody knows yet whose it is.
    _record(
        edit, Action.ASK_TO_CONFIRM, gettext_noop("Phone %(number)s asked to be %(name)s's."), phone, player
    )
    return phone


def _record(edit: Edit, action: Action, template: str, phone: UnconfirmedPhone, player: Participant) -> None:
    message = Message(template, {"number": phone.number, "name": str(player), **about(player)})
    edit.record(action, message, players=[player.entry], affects_play=False)


def _find(tournament: Tournament, phone_id: int) -> tuple[UnconfirmedPhone, Participant]:
    phone = unconfirmed_phones(tournament).filter(pk=phone_id).first()
    if phone is None:
        raise MissingError("no_such_phone", gettext_noop("That phone is no longer waiting."))
    return phone, find_participant(tournament, phone.player_uid)


def confirm_phone(actor: Account, tournament: Tournament, phone_id: int) -> Participant:
    """Connect the phone to its entry, and have it remember the entry's person."""
    with (
        editing_store(actor, tournament.store, Right.RUN) as store_edit,
        editing(actor, tournament, Right.RUN) as edit,
    ):
        phone, player = _find(edit.tournament, phone_id)
        _remember(store_edit, phone, player)
        Credential.objects.filter(digest=phone.entry_digest, player=None).delete()
        columns = {"tournament": edit.tournament, "player": player.entry, "issued_to": player.entry.uid}
        columns["member_uid"] = player.member_uid
        Credential.objects.get_or_create(
            digest=phone.entry_digest, defaults=columns | {"code_digest": phone.entry_code_digest}
        )
        _record(
            edit,
            Action.CONFIRM_PHONE,
            gettext_noop("Confirmed that phone %(number)s is %(name)s's."),
            phone,
            player,
        )
        phone.delete()
        return player


def _remember(edit: StoreEdit, phone: UnconfirmedPhone, player: Participant) -> None:
    person = remember_people(edit.store.pk, [player])[player.person_uid]
    if person.main.erased:
        raise ConflictError("erased", gettext_noop("Someone who has been erased cannot be remembered."))
    held, is_new = PersonCredential.objects.get_or_create(
        digest=phone.person_digest, defaults={"person": person, "code_digest": phone.person_code_digest}
    )
    if not is_new and held.person.main != person.main:
        if not has_name(held.person, player.name):
            raise _remembers_another(held.person)
        merge_into_senior(edit, person, held.person)
    edit.record(Message(gettext_noop("Confirmed a phone of %(person)s.")), person=person)


def dismiss_phone(actor: Account, tournament: Tournament, phone_id: int) -> None:
    """Drop a phone's request. If it is connected to the entry, it stays so for this event."""
    with (
        editing_store(actor, tournament.store, Right.RUN),
        editing(actor, tournament, Right.RUN) as edit,
    ):
        phone, player = _find(edit.tournament, phone_id)
        _record(
            edit,
            Action.DISMISS_PHONE,
            gettext_noop("Did not confirm that phone %(number)s is %(name)s's."),
            phone,
            player,
        )
        phone.delete()
