"""The top finishers with their decks, as a file for the public or for staff may hold them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rulebook.messages import gettext_noop
from scoring.prizes.finishers import Finisher, Order
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.core.event_cache import cached
from tournaments.core.limits import check_range
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT
from tournaments.core.visibility import Viewer
from tournaments.decks.queries import commanders_by_uid
from tournaments.divisions.queries.plans import plan_in
from tournaments.metagame.queries.played import deck_name_for
from tournaments.models import Participant, Player
from tournaments.prizes.queries.handouts import exact_orders
from tournaments.teams.queries.lineups import deck_owners, in_seat, with_members

USUAL_TOP = 8  # Where there is no cut.
MAX_TOP = 1000


@dataclass(frozen=True, slots=True)
class ShownDeck:
    """What one participant played. Whatever is hidden from the file's readers is blank."""

    member: str  # Their name, in a team.
    name: str  # The archetype, or else the commanders or identities.
    archetype: str
    commander: str
    decklist: str
    list_state: str  # "shown", "missing" or "hidden". A hidden list may be missing too.


@dataclass(frozen=True, slots=True)
class TopFinisher:
    division: str
    place: int  # Those who are level share the highest.
    name: str
    record: Finisher
    decks: Sequence[ShownDeck]


def top_finishers(viewer: Viewer, top: int | None = None) -> list[TopFinisher]:
    """Return each division's first `top`, by default its cut, and whoever is level with the last of them."""
    check_range("top", top, 1, MAX_TOP)
    if not viewer.sees_standings:
        raise ForbiddenError("standings_hidden", gettext_noop("Staff have hidden the standings for now."))
    tournament = viewer.tournament
    orders = cached(tournament, "finishers", lambda: exact_orders(tournament), ignores=OUTSIDE_THE_SNAPSHOT)
    if not orders:
        raise ConflictError("no_results", gettext_noop("There are no top finishers until a result is in."))
    plan = plan_in(tournament)
    placed = [
        (division, place, finisher)
        for division, order in orders.items()
        for place, finisher in islice(_placed(order, top or plan.cut_of(division) or USUAL_TOP), MAX_TOP)
    ]
    rows = tournament.players.filter(uid__in=[finisher.uid for _, _, finisher in placed]).defer("extra")
    players = {player.uid: player for player in with_members(tournament, rows)}
    commanders = commanders_by_uid(tournament)
    return [
        TopFinisher(division, place, str(player), finisher, _decks(viewer, player, commanders))
        for division, place, finisher in placed
        if (player := players.get(finisher.uid))
    ]


def _placed(order: Order, top: int) -> Iterator[tuple[int, Finisher]]:
    place = 1
    for level in order:
        if place > top:
            return
        yield from ((place, finisher) for finisher in level)
        place += len(level)


def _decks(viewer: Viewer, player: Player, commanders: Mapping[str, Sequence[str]]) -> list[ShownDeck]:
    def shown(who: Participant) -> ShownDeck:
        decklist = viewer.decklist_of(who) or ""
        commander = " + ".join(commanders.get(who.uid, ())) or who.commander
        return ShownDeck(
            member=str(who) if who.member_uid else "",
            name=deck_name_for(viewer, who),
            archetype=viewer.archetype_of(who),
            commander=commander if viewer.sees_deck(player) else "",
            decklist=decklist,
            list_state="shown" if decklist else "missing" if viewer.sees_decklist(player) else "hidden",
        )

    # That a team has a list of its own is hidden with the list.
    owners = deck_owners if viewer.sees_decklist(player) else in_seat
    return [shown(who) for who in owners(viewer.tournament, player)]
