"""Saying who an event's entry is."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold, labelled
from tournaments.core.access import Right, rights_in_store
from tournaments.core.actions import Action
from tournaments.core.credentials import new_uid
from tournaments.core.editing import editing
from tournaments.core.lookups import find_participant
from tournaments.core.signals import change_recorded
from tournaments.core.store_editing import StoreEdit, editing_store
from tournaments.core.storing import name_columns, tell_names_apart
from tournaments.models import Account, Participant, Person, PersonCredential, Player, TeamMember, Tournament
from tournaments.models.person import MAIN_ID
from tournaments.models.team import about
from tournaments.registration.commands.validation import check_player_fields, clean_name
from tournaments.regulars.commands.merging import merge, merge_into_senior, split
from tournaments.regulars.commands.remembering import remember_people
from tournaments.regulars.queries.lookups import entries_under, find_regular
from tournaments.teams.commands.lineups import member_names, names_following
from tournaments.teams.queries.lineups import people_in

_NAMED: dict[str, type[Participant]] = {"player": Player, "teammember": TeamMember}


def confirm_entry(actor: Account, tournament: Tournament, uid: str, person_uid: str) -> Person:
    """Confirm that an entry is this regular. It is a merge, so a split takes it back."""
    with editing_store(actor, tournament.store, Right.RUN) as edit:
        if tournament.simulated:
            raise RuleError("demo", gettext_noop("A demo's players are made up, so none is a regular."))
        regular, player = find_regular(edit.store, person_uid), find_participant(tournament, uid)
        own = remember_people(edit.store.pk, [player])[player.person_uid]
        return merge_into_senior(edit, own, regular)


def merge_people_behind(actor: Account, players: Sequence[Participant], person_uid: str) -> None:
    """Merge the people of entries that have become one into that one's, if the actor runs the store.

    The caller holds the event's lock.
    """
    store = players[0].tournament.store
    if Right.RUN in rights_in_store(actor, store):
        people = remember_people(store.pk, players)
        merge(StoreEdit(actor, store), people.values(), people[person_uid])


def split_people_who_meet(actor: Account, tournament: Tournament) -> None:
    """Part merged people who each have an entry again, after an undo or a restore has brought one back.

    The caller holds the event's lock.
    """
    entered = Person.objects.filter(people_in(tournament), store=tournament.store_id)
    seen = set()
    # Of each person's rows, the one that stays is the main one, or else the oldest.
    rows = entered.filter(erased=False).order_by(F("merged_into").asc(nulls_first=True), "pk")
    for pk, main in rows.values_list("pk", MAIN_ID):
        if main in seen:
            split(StoreEdit(actor, tournament.store), entered.get(pk=pk))
        seen.add(main)


def make_someone_else(actor: Account, tournament: Tournament, uid: str, name: str = "") -> Participant:
    """Make an entry a new person, after the wrong regular was ticked. With no `name` it keeps its own."""
    with editing(actor, tournament, Right.RUN) as edit:
        player = find_participant(edit.tournament, uid)
        name = clean_name(name) if name.strip() else player.name
        check_player_fields(name=name)
        is_renamed = name != player.name
        earlier_uid = player.person_uid
        if isinstance(player, TeamMember):
            with names_following(edit, player.player):
                edit.update(player, person_uid=new_uid(), **member_names(name))
        else:
            names = {"name": name, **name_columns(labelled(name, player.label))} if is_renamed else {}
            edit.update(player, person_uid=new_uid(), **names)
            tell_names_apart(edit)
        player.refresh_from_db()
        _take_phones_along(edit.tournament.store_id, player, earlier_uid)
        edit.record(
            Action.SOMEONE_ELSE,
            Message(
                gettext_noop("Noted that the entry of %(name)s is a new person."),
                {"name": str(player), **about(player)},
            ),
            players=[player.entry],
            affects_play=is_renamed and not player.entry.is_waiting,
        )
        return player


def _take_phones_along(store_id: int, player: Participant, earlier_uid: str) -> None:
    """Move the phones that came with this entry alone, or they would keep the past that a merge gave them."""
    if entries_under(store_id, [earlier_uid]).exists():
        return
    earlier = Person.objects.filter(store=store_id, uid=earlier_uid, added_by_staff=False)
    if phones := PersonCredential.objects.filter(person__in=earlier, issuer=None):
        phones.update(person=remember_people(store_id, [player])[player.person_uid])


@receiver(change_recorded)
def _follow_renaming(tournament: Tournament, steps: Sequence[dict[str, Any]], **signal: Any) -> None:
    """Rename a person along with their only entry, so that a typo is fixed once. An undo does too."""
    for step in steps:
        before, after = step["before"] or {}, step["after"] or {}
        if (
            step["model"] not in _NAMED
            or "name" not in before
            or "name" not in after
            or "person_uid" in after
        ):
            continue
        own = _NAMED[step["model"]].objects.filter(pk=step["pk"]).values("person_uid")
        if entries_under(tournament.store_id, own).filter(tournament__deleted_at=None).count() <= 1:
            Person.objects.filter(
                store=tournament.store_id,
                uid__in=own,
                name=before["name"],
                added_by_staff=False,
                erased=False,
                merged=None,
            ).update(name=after["name"], search_name=fold(after["name"]), told_apart=False)
