"""Staff tick who came."""

from collections.abc import Sequence
from typing import NamedTuple

from interchange.player_lists import Entry
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.text import listed
from tournaments.models import Account, Player, Tournament
from tournaments.registration.commands.players import enter_people
from tournaments.regulars.queries.arrivals import Regulars


class Arrivals(NamedTuple):
    added: Sequence[Player]  # Those over the cap are on the waitlist.
    checked_in: Sequence[Player]  # They had an entry already.
    doubles: Sequence[Player]  # Those added who may be in twice, since another entry has their name.


def add_regulars(actor: Account, tournament: Tournament, person_uids: Sequence[str]) -> Arrivals:
    """Enter these people as checked in. One who has an entry gets no other, so a repeat changes nothing."""
    check_range("people", len(person_uids), 0, MAX_PLAYERS)
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if not person_uids:
            raise RuleError("nobody_chosen", gettext_noop("Choose at least one player first."))
        known = Regulars(edit.tournament).with_uids(person_uids)
        if known.keys() != set(person_uids):
            raise ConflictError(
                "no_such_person",
                gettext_noop("Someone ticked is not among this store's regulars, so nobody was added."),
            )
        came = {regular.uid: regular for regular in known.values() if regular.can_be_ticked}.values()
        expected = list(dict.fromkeys(regular.entry for regular in came if regular.entry))
        for player in expected:
            edit.update(player, status=Player.Status.ACTIVE.value)
        new = {regular.uid: Entry(regular.name, label=regular.label) for regular in came if not regular.entry}
        added = enter_people(edit, new, by_staff=True) if new else []
        if players := [*added, *expected]:
            edit.record(
                Action.ADD_PLAYERS,
                Message(gettext_noop("Ticked who came: %(names)s."), {"names": listed(players)}),
                players=players,
                affects_play=any(player.is_active for player in players),
            )
        doubled = {regular.uid for regular in came if regular.namesake}
        doubles = [player for uid, player in zip(new, added, strict=True) if uid in doubled]
        return Arrivals(added, expected, doubles)
