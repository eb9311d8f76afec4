"""Setting an event's starting seeds: from a season's table, from ratings or by hand."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right, require_in_store
from tournaments.core.actions import Action
from tournaments.core.credentials import digest
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.lookups import find_players
from tournaments.models import Account, Player, Store, Tournament
from tournaments.registration.queries.waitlist import field_is_set, has_started
from tournaments.rounds.queries.seeds import in_seed_order, ranks_by_rating, ranks_in
from tournaments.seasons.queries.lookups import find_season
from tournaments.seasons.tasks import queue_if_stale


def lot(tournament: Tournament, person_uid: str) -> str:
    """Return a key that orders level players. Both UIDs are random, and asking again draws nothing anew."""
    return digest(f"{tournament.uid}/{person_uid}")


def refuse_if_counting(store: Store) -> None:
    if queue_if_stale(store):
        raise ConflictError(
            "results_updating",
            gettext_noop("The store's tables and ratings are being updated. Try again in a moment."),
        )


def refuse_if_too_late(tournament: Tournament) -> None:
    refuse_if_shut(tournament)
    if has_started(tournament):
        raise ConflictError(
            "already_started",
            gettext_noop("Round 1 is published. To change the seeds, take the rounds back first."),
        )
    if field_is_set(tournament):
        raise ConflictError(
            "groups_drawn", gettext_noop("The seats are drawn. To change the seeds, clear the seats first.")
        )


@contextmanager
def _editing_seeds(actor: Account, tournament: Tournament) -> Iterator[tuple[Edit, list[Player]]]:
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_too_late(edit.tournament)
        yield edit, list(in_seed_order(edit.tournament))


def seed_from_season(actor: Account, tournament: Tournament, season_id: int) -> None:
    """Seed by the table of one of the store's seasons. Whoever is not in it gets no seed."""
    require_in_store(actor, tournament.store, Right.RUN)
    season = find_season(tournament.store, season_id)
    refuse_if_counting(tournament.store)
    with _editing_seeds(actor, tournament) as (edit, players):
        if not (ranks := ranks_in(season, players)):
            raise RuleError(
                "nobody_to_seed",
                gettext_noop(
                    "Nobody in this event is in that season's table. A typed name counts as a new person, "
                    "so enter players as regulars, or set the seeds by hand."
                ),
            )
        message = Message(
            gettext_noop("Set the seeds from the season “%(season)s”."), {"season": season.name}
        )
        _seed_by_rank(edit, players, ranks, message)


def seed_from_ratings(actor: Account, tournament: Tournament) -> None:
    """Seed by the store's ratings in the event's game. Whoever has none counts as average."""
    require_in_store(actor, tournament.store, Right.RUN)
    refuse_if_counting(tournament.store)
    with _editing_seeds(actor, tournament) as (edit, players):
        if not (ranks := ranks_by_rating(edit.tournament, players)):
            raise RuleError(
                "nobody_to_seed",
                gettext_noop(
                    "Nobody in this event has a rating in its game. A typed name counts as a new person, "
                    "so enter players as regulars, or set the seeds by hand."
                ),
            )
        _seed_by_rank(edit, players, ranks, Message(gettext_noop("Set the seeds from the ratings.")))


def _seed_by_rank(
    edit: Edit, players: Sequence[Player], ranks: Mapping[str, float], message: Message
) -> None:
    ranked = [player for player in players if player.uid in ranks]
    ranked.sort(key=lambda player: (ranks[player.uid], lot(edit.tournament, player.person_uid), player.uid))
    _store(edit, players, ranked, noting_lots(message, list(ranks.values())))


def noting_lots(message: Message, ranks: Sequence[float]) -> Message:
    if len(set(ranks)) == len(ranks):
        return message
    return Message(gettext_noop("%(change)s Lots were drawn between level players."), {"change": message})


def seed_by_hand(actor: Account, tournament: Tournament, seeds: Mapping[str, int | None]) -> None:
    """Give these players, by UID, a seed or none. The others keep their order and make room.

    Gaps close up, and players who are given the same number draw lots.
    """
    for seed in seeds.values():
        check_range("seed", seed, 1, MAX_PLAYERS)
    with _editing_seeds(actor, tournament) as (edit, players):
        find_players(edit.tournament, list(seeds))
        wanted = {uid: seed for uid, seed in seeds.items() if seed}
        moved = [player for player in players if player.uid in wanted]
        moved.sort(key=lambda player: (wanted[player.uid], lot(edit.tournament, player.person_uid)))
        others = deque(player for player in players if player.starting_seed and player.uid not in seeds)
        order: list[Player] = []
        for player in moved:
            while others and len(order) + 1 < wanted[player.uid]:
                order.append(others.popleft())
            order.append(player)
        message = noting_lots(Message(gettext_noop("Changed the seeds by hand.")), list(wanted.values()))
        _store(edit, players, [*order, *others], message)


def clear_seeds(actor: Account, tournament: Tournament) -> None:
    with _editing_seeds(actor, tournament) as (edit, players):
        _store(edit, players, [], Message(gettext_noop("Cleared the seeds.")))


def _store(edit: Edit, players: Sequence[Player], order: Sequence[Player], message: Message) -> None:
    seeds = {player.uid: seed for seed, player in enumerate(order, 1)}
    changed = [player for player in players if edit.update(player, starting_seed=seeds.get(player.uid))]
    if changed:
        edit.record(Action.SET_SEEDS, message)
