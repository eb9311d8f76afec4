"""NRTM JSON to snapshot."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from interchange.document import Node, quoted
from interchange.imported import Imported, Warnings
from interchange.log.values import MAX_NAME
from interchange.memory import collector_paused
from interchange.netrunner import factions
from interchange.netrunner.building import (
    adjusted_players,
    base_config,
    points_in,
    swiss_rounds,
    with_game_params,
)
from interchange.netrunner.fields import flag, player_id, player_name, total, whole, words
from interchange.netrunner.filed import Entrants, FiledRound, derived_uid
from interchange.nrtm.cut import MAX_CUT, Cut, cut_rounds
from interchange.nrtm.own_key import OwnKey
from interchange.nrtm.pairings import Pairing, PairingReader
from interchange.nrtm.places import check_places
from interchange.nrtm.swiss import as_matches, filed_rounds, is_single_sided
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import gettext_noop
from rulebook.snapshot import Player, Status, Tournament

_OWN_KEYS = frozenset({"cutToTop", "preliminaryRounds", "eliminationPlayers", "uploadedFrom"})
_UNRANKED = MAX_PLAYERS + 1

Listed = list[list[Pairing]]
Numbered = dict[str, int | None]


def looks_like_nrtm(keys: Mapping[str, Any]) -> bool:
    return not _OWN_KEYS.isdisjoint(keys) and "config" not in keys


@collector_paused()
def read_nrtm(root: Node) -> Imported:
    warnings = Warnings()
    about = _about(root, warnings)
    own, players_node = OwnKey.read(root), root.take("players")
    entries = [*players_node.entries(MAX_PLAYERS - len(own.disqualified)), *own.disqualified]
    entrants, swiss_ranks, bye_ids = _entrants(entries, about, warnings)
    reader = PairingReader(entrants, bye_ids)
    planned = whole(root.optional("preliminaryRounds"), 0, MAX_ROUNDS)
    cut_size = whole(root.optional("cutToTop"), 0, MAX_CUT) or 0
    rounds_node = root.optional("rounds", [])
    listed = [
        [reader.read(game) for game in node.entries(MAX_PLAYERS) if game.value is not None]
        for node in rounds_node.entries(MAX_ROUNDS)
        if node.value is not None
    ]
    in_swiss, in_cut = _split(listed, planned if cut_size else None)

    in_swiss = list(map(as_matches, in_swiss))
    single_sided = is_single_sided(in_swiss)
    filed = [each for listed in in_swiss for each in filed_rounds(listed, entrants, single_sided, warnings)]
    seeded, ranked = _placed(root.optional("eliminationPlayers", []), reader)
    all_seeds = tuple(dict.fromkeys(filter(None, map(reader.player, own.seeds))))
    named_winner = reader.player(own.named_winner) or ""
    cut = Cut(
        cut_size,
        cut_rounds(in_cut, own.unplayed, entrants),
        seeded,
        all_seeds,
        own.is_double,
        own.plays_for_third,
    )
    to_place = (uid for uid in cut.seeds(entrants) if entrants.players[uid].status is not Status.DISQUALIFIED)
    if is_placed := 1 in ranked.values() and all(map(ranked.get, to_place)):
        cut = cut.without_unplayed_end()
    _drop_the_absent(entrants, filed, cut)
    seeds = cut.seeds(entrants)
    _check_cut(rounds_node, len(filed), cut, seeds, warnings)

    config = base_config(single_sided=single_sided)
    swiss = swiss_rounds(config, entrants, filed, warnings)
    playoff, finished = cut.build(entrants, seeds, len(swiss), warnings)
    # Organizers who run out of time stop a cut early, or play one final where the bracket has two.
    finished |= is_placed and bool(playoff) and cut.rounds[-1].is_reported
    config = with_game_params(config, swiss, **cut.game_params(max(len(seeds), cut_size)))
    bye_points = config.scoring_params["bye_points"]
    totals, is_current = _totals(entrants, filed, bye_points, warnings)
    tournament = Tournament(
        uid=entrants.event_uid,
        config=replace(
            config,
            n_rounds=len(swiss) if playoff else max(planned or 0, len(swiss)) or config.n_rounds,
            top_cut=max(len(seeds), cut_size if cut_size > 1 else 0),
        ),
        players=adjusted_players(entrants, totals, points_in(filed, bye_points), warnings),
        rounds=(*swiss, *playoff),
        seeds=seeds,
        finished=finished,
        named_winner=named_winner,
        **about,
    )
    check_places(tournament, swiss_ranks if is_current else {}, ranked, warnings)
    return Imported(tournament, warnings.messages())


def _about(root: Node, warnings: Warnings) -> dict[str, Any]:
    place = ", ".join(filter(None, (words(root, "city"), words(root, "country"))))
    organiser = root.optional("tournamentOrganiser")
    return {
        "name": words(root, "name"),
        "date": _date(words(root, "date"), warnings),
        "host": words(organiser, "nrdbUsername") if type(organiser.value) is dict else "",
        "location": place[:MAX_NAME],
    }


def _date(text: str, warnings: Warnings) -> str | None:
    try:
        return datetime.datetime.fromisoformat(text).date().isoformat() if text else None
    except ValueError:
        warnings.add(
            gettext_noop("date: %(value)s is not a date such as 2026-08-21, and was left out."),
            value=quoted(text),
        )
        return None


def _entrants(
    entries: Sequence[Node], about: Mapping[str, Any], warnings: Warnings
) -> tuple[Entrants, dict[str, int], set[str]]:
    """The players in order of their Swiss rank, those ranks, and the ids that only stand for a bye."""
    ranked, bye_ids = [], set()
    for entry in entries:
        id_node = entry.take("id")
        if flag(entry, "isBye"):
            bye_ids.add(player_id(id_node))
        else:
            ranked.append((total(entry.optional("rank")) or _UNRANKED, id_node, entry))
    ranked.sort(key=lambda each: each[0])
    # Players' UIDs go by rank, so a file with other ranks must not pass for the same event.
    ids = [player_id(id_node) for _, id_node, _ in ranked]
    entrants = Entrants(derived_uid("nrtm", about["name"], about["date"], ids), warnings)
    # UID order is the last tiebreaker, so exact ties fall as the file ranked them.
    uids = sorted(derived_uid(entrants.event_uid, "player", index) for index in range(len(ranked)))
    for uid, (_, id_node, entry) in zip(uids, ranked, strict=True):
        points = total(entry.optional("matchPoints" if "matchPoints" in entry.rest() else "prestige"))
        entrants.add(id_node, _player(uid, entry, warnings), points)
    ranks = {uid: rank for uid, (rank, _, _) in zip(uids, ranked, strict=True) if rank != _UNRANKED}
    return entrants, ranks, bye_ids


def _player(uid: str, node: Node, warnings: Warnings) -> Player:
    details: dict[str, str] = {}
    for side in factions.SIDES:
        details |= factions.details(side, words(node, f"{side}Identity"), words(node, f"{side}Faction"))
    status = Status.DROPPED if flag(node, "forfeit") else Status.ACTIVE
    return Player(
        uid,
        player_name(node, warnings),
        status=Status.DISQUALIFIED if flag(node, "disqualified") else status,
        details=details,
    )


def _split(listed: Listed, planned: int | None) -> tuple[Listed, Listed]:
    """The Swiss rounds that have players, and the cut's. What the games say outweighs the number planned."""

    def is_cut(index: int) -> bool:
        said = {pairing.elimination for pairing in listed[index]} - {None}
        return any(said) if said else planned is not None and index >= planned

    first = next(filter(is_cut, range(len(listed))), len(listed))
    return [pairings for pairings in listed[:first] if any(p.seats for p in pairings)], listed[first:]


def _placed(node: Node, reader: PairingReader) -> tuple[Numbered, Numbered]:
    """The seeds and the final ranks in `eliminationPlayers`. A place that is undecided holds nulls."""
    entries = [entry for entry in node.entries(MAX_CUT) if entry.value] if node.value else []
    placed = {uid: entry for entry in entries if (uid := reader.player(entry.optional("id")))}
    seeds, ranks = (
        {uid: whole(entry.optional(key), 0, MAX_PLAYERS) for uid, entry in placed.items()}
        for key in ("seed", "rank")
    )
    return seeds, ranks


def _drop_the_absent(entrants: Entrants, swiss: Sequence[FiledRound], cut: Cut) -> None:
    if swiss:
        staying = swiss[-1].present.union(
            cut.stated_seeds, cut.all_seeds, *(round_.present for round_ in cut.rounds)
        )
        for uid, player in entrants.players.items():
            if uid not in staying and player.status is Status.ACTIVE:
                entrants.players[uid] = replace(player, status=Status.DROPPED)


def _check_cut(node: Node, swiss: int, cut: Cut, seeds: Sequence[str], warnings: Warnings) -> None:
    if len(seeds) > MAX_CUT:
        raise node.refusal(
            gettext_noop("the cut has more than the limit of %(limit)s players."), "over_limit", limit=MAX_CUT
        )
    if swiss + len(cut.rounds) > MAX_ROUNDS:
        raise node.refusal(
            gettext_noop("these games need more than the limit of %(limit)s rounds."),
            "over_limit",
            limit=MAX_ROUNDS,
        )
    if cut.stated_seeds and not cut.rounds:
        warnings.add(
            gettext_noop("The file has places for the cut but none of its games, so they were left out.")
        )


def _totals(
    entrants: Entrants, filed: Sequence[FiledRound], bye_points: int, warnings: Warnings
) -> tuple[Counter[str], bool]:
    """Each player's points, with any round that the file's standings leave out, and whether there is none.

    Cobra counts a round only once it is closed, but exports its results as they come in.
    """
    stated = entrants.stated_points
    bases = [filed, filed[:-1], [round_ for round_ in filed if round_.is_reported]]
    sums = [points_in(rounds, bye_points, as_filed=True) for rounds in bases]
    counted = max(sums, key=lambda points: sum(points[uid] == stated[uid] for uid in stated))
    if counted != sums[0]:
        warnings.add(
            gettext_noop(
                "The file's standings leave out a round that is not closed. Podium counts its results."
            )
        )
    totals = {uid: sums[0][uid] + stated.get(uid, counted[uid]) - counted[uid] for uid in entrants.players}
    return Counter(totals), counted == sums[0]
