"""Staff's answers to the matches that are offered."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Q

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.errors import ConflictError
from tournaments.core.store_editing import editing_store
from tournaments.models import Account, Person, Store
from tournaments.regulars.commands.merging import merge
from tournaments.regulars.queries.matches import GROUPS_PER_PAGE, MOST_IN_GROUP


class Confirmation(NamedTuple):
    same: Sequence[str]  # UIDs. The first of these people is the one who remains.
    left_out: Sequence[str] = ()  # Namesakes who were offered with them, and not ticked.


def confirm_matches(actor: Account, store: Store, confirmations: Sequence[Confirmation]) -> list[Person]:
    """Merge each group that has two people or more, all or none, and return those who remain."""
    if len(confirmations) > GROUPS_PER_PAGE:
        raise RuleError(
            "too_many_groups", gettext_noop("Confirm %(limit)s groups at a time."), limit=GROUPS_PER_PAGE
        )
    with editing_store(actor, store, Right.RUN) as edit:
        remaining = []
        for same, left_out in confirmations:
            if len(set(same)) > 1:
                first, *others = _people(store, same)
                remaining.append(merge(edit, others, first))
                if left_out:  # Or the next page would suggest, ticked, what staff have just unticked.
                    _mark_told_apart([remaining[-1]])
        if not remaining:
            raise RuleError("nobody_ticked", gettext_noop("Tick at least two who are the same person."))
        return remaining


def tell_apart(actor: Account, store: Store, uids: Sequence[str]) -> None:
    """Note that these namesakes are different people, so that they are not offered together again."""
    with editing_store(actor, store, Right.RUN) as edit:
        people = list(dict.fromkeys(person.main for person in _people(store, uids)))
        if len(people) < 2:
            raise ConflictError(
                "one_person",
                gettext_noop("They count as one person. To part them, split them on their page."),
            )
        _mark_told_apart(people)
        message = Message(gettext_noop("Noted that %(person)s and their namesakes are different people."))
        edit.record(message, person=people[0])


def _mark_told_apart(people: Collection[Person]) -> None:
    Person.objects.filter(Q(pk__in=[p.pk for p in people]) | Q(merged_into__in=people)).update(
        told_apart=True
    )


def _people(store: Store, uids: Sequence[str]) -> list[Person]:
    if len(uids) > MOST_IN_GROUP:
        raise RuleError("large_group", gettext_noop("A group holds %(limit)s people."), limit=MOST_IN_GROUP)
    rows = store.people.filter(uid__in=uids, erased=False).select_related("merged_into")
    found = {person.uid: person for person in rows}
    if found.keys() != set(uids):
        raise ConflictError(
            "matches_changed",
            gettext_noop("One of them is no longer among the regulars, so nothing was saved. Look again."),
        )
    return [found[uid] for uid in uids]
