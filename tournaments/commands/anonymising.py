"""A player asks to be forgotten. Their results stand, under an alias."""

from collections.abc import Collection

from rulebook.messages import Message, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing
from tournaments.commands.erasing import clear_traces_on_commit
from tournaments.commands.storing import tell_names_apart
from tournaments.errors import ConflictError
from tournaments.models import Account, Change, Player, Tournament
from tournaments.queries.people import Entries, retired_copies
from tournaments.queries.traces import traces_of
from tournaments.scrubbing import Person
from tournaments.webhooks import outbox


def anonymise_player(
    actor: Account, tournament: Tournament, uid: str, mentions: Collection[str] = ()
) -> Player:
    """For good: no snapshot is taken, and the entry in the history holds nothing to put back.

    `mentions` are the keys, from the preview, of the doubtful words that do mean this player.
    For an entry that is no longer in the event, the player returned is not saved.
    """
    with editing(actor, tournament, Right.OWN, even_frozen=True) as checked:
        event = checked.tournament
        copies = list(retired_copies(event).select_for_update(no_key=True))
        person = Entries(event, copies).person(uid, ticked=set(mentions))
        message = Message(gettext_noop("Anonymised a player, who is now %(name)s."), {"name": person.alias})
        for each in (event, *copies):
            if _scrub(each, person) or each is event:
                each.refresh_from_db()
                edit = Edit(actor, each, keep_rows=False)
                tell_names_apart(edit)
                edit.record("anonymise", message, affects_play=each is event)
        if set(mentions) - {mention.key for mention in person.finder.mentions}:
            raise ConflictError(
                "mentions_changed",
                gettext_noop("A text that you ticked has changed, so nobody was anonymised. Look again."),
            )
        former = Player(tournament=event, uid=uid, name=person.alias, display_name=person.alias)
        return event.players.filter(uid=uid).first() or former


def anonymise_as_in_copies(actor: Account, tournament: Tournament) -> None:
    """After a move back: whoever was anonymised in the file or in the replaced copy, is so in both."""
    events = [tournament, *retired_copies(tournament)]
    done = Change.objects.filter(tournament__in=events, action="anonymise")
    aliases = [message["params"].get("name") for message in done.values_list("message", flat=True)]
    players = Player.objects.filter(tournament__in=events)
    named = players.filter(uid__in=players.filter(name__in=aliases).values("uid")).exclude(name__in=aliases)
    for uid in sorted(set(named.values_list("uid", flat=True))):
        anonymise_player(actor, tournament, uid)


def _scrub(event: Tournament, person: Person) -> bool:
    """Remove every trace of the person from one event, and say whether there was any."""
    found = False
    for trace in traces_of(event, person):
        found = True
        if trace.replacement is None:
            trace.row.delete()
        else:
            trace.row.update(**trace.replacement)
    if found:
        outbox.forget(event, person.uids, person.alias)
        event.computations.all().delete()
        clear_traces_on_commit(event)
    return found
