"""Anonymising a player. Their results stand, under an alias."""

from collections.abc import Collection

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.storing import tell_names_apart
from tournaments.models import Account, Change, Participant, Player, TeamMember, Tournament
from tournaments.privacy.commands.erasing import clear_traces_on_commit, rewrite_database_on_commit
from tournaments.privacy.commands.regulars import unlink
from tournaments.privacy.queries.people import Entries, retired_copies
from tournaments.privacy.queries.traces import traces_of
from tournaments.privacy.scrubbing import Person
from tournaments.teams.queries.lineups import members_in
from tournaments.webhooks import outbox


def anonymise_player(
    actor: Account, tournament: Tournament, uid: str, mentions: Collection[str] = ()
) -> Participant:
    """Replace a player's personal data with an alias. No snapshot is taken, and it cannot be undone.

    `mentions` are the keys, from the preview, of the doubtful words that do mean this player.
    `uid` can be a member's. A team is anonymised with all its members.
    For an entry that is no longer in the event, the player returned is not saved.
    """
    with editing(actor, tournament, Right.OWN, even_frozen=True) as checked:
        event = checked.tournament
        copies = list(retired_copies(event).select_for_update(no_key=True))
        entries = Entries(event, copies)
        person = entries.person(uid, ticked=set(mentions))
        if members := entries.members_of(uid):  # Each stays a person of their own.
            for member in members:
                theirs = entries.same_person(member.uid)
                link = unlink(event, copies, theirs, person.alias)
                person.member_links |= {each.uid: link for each in theirs}
        else:
            person.person_uid = unlink(event, copies, entries.same_person(uid), person.alias)
        for each in (event, *copies):
            if scrub(each, person) or each is event:
                record_anonymising(actor, each, person, affects_play=each is event)
        rewrite_database_on_commit()
        if set(mentions) - {mention.key for mention in person.finder.mentions}:
            raise ConflictError(
                "mentions_changed",
                gettext_noop("A text that you ticked has changed, so nobody was anonymised. Look again."),
            )
        former = Player(tournament=event, uid=uid, name=person.alias, display_name=person.alias)
        return event.players.filter(uid=uid).first() or members_in(event).filter(uid=uid).first() or former


def anonymise_as_in_copies(actor: Account, tournament: Tournament) -> None:
    """After a move back, anonymise in both copies whoever was anonymised in either."""
    events = [tournament, *retired_copies(tournament)]
    done = Change.objects.filter(tournament__in=events, action=Action.ANONYMISE)
    aliases = [message["params"].get("name") for message in done.values_list("message", flat=True)]
    players = Player.objects.filter(tournament__in=events)
    for rows in (TeamMember.objects.filter(player__in=players), players):
        named = rows.filter(uid__in=rows.filter(name__in=aliases).values("uid")).exclude(name__in=aliases)
        for uid in sorted(set(named.values_list("uid", flat=True))):
            anonymise_player(actor, tournament, uid)


def record_anonymising(actor: Account, event: Tournament, person: Person, *, affects_play: bool) -> None:
    event.refresh_from_db()
    edit = Edit(actor, event, keep_rows=False)
    tell_names_apart(edit)
    if person.uids:
        message = Message(gettext_noop("Anonymised a player, who is now %(name)s."), {"name": person.alias})
    else:
        message = Message(gettext_noop("Removed the name of someone who was erased from the store."))
    edit.record(Action.ANONYMISE, message, affects_play=affects_play)


def scrub(event: Tournament, person: Person) -> bool:
    """Remove every trace of the person from one event, and say whether there was any."""
    found = False
    for trace in traces_of(event, person):
        found = True
        if trace.replacement is None:
            trace.row.delete()
        else:
            trace.row.update(**trace.replacement)
    if found:
        outbox.forget(event, person.renamed_uids, person.alias)
        event.unconfirmed_phones.filter(player_uid__in=person.uids).delete()
        event.computations.all().delete()
        clear_traces_on_commit(event)
    return found
