"""Golden's file to snapshot."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from interchange.cjson.byes import infer_byes
from interchange.cjson.ranking import as_golden_ranks
from interchange.cjson.values import BYE_POINTS, NO_FACTION, NO_IDENTITY
from interchange.document import Node
from interchange.imported import Imported, Warnings
from interchange.log.values import read_uid
from interchange.memory import collector_paused
from interchange.netrunner import factions
from interchange.netrunner.building import (
    RULESET,
    adjusted_players,
    base_config,
    points_in,
    swiss_rounds,
    with_game_params,
)
from interchange.netrunner.checking import THE_FILE, explained
from interchange.netrunner.fields import (
    flag,
    player_id,
    player_name,
    score,
    table_number,
    total,
    truth,
    words,
)
from interchange.netrunner.filed import Entrants, FiledRound, Table, derived_uid
from interchange.places import Comparison, in_order_of
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.schedule import without_overlong_cut
from rulebook.snapshot import Player, Status, Tournament
from scoring import compute_standings

_DECIMALS = 9  # Beyond them, two equal tiebreakers can differ by float noise.


def looks_like_cjson(keys: Mapping[str, Any]) -> bool:
    return "meta" in keys and "players" in keys and "config" not in keys


@collector_paused()
def read_cjson(root: Node) -> Imported:
    # Whoever knows `meta.id` can overwrite the event on Golden's web service, so it is never even read.
    meta, warnings = root.take("meta"), Warnings()
    name, host, location, level = (words(meta, key) for key in ("name", "host", "location", "rank"))
    entries = _player_entries(root.take("players"))
    listed_rounds = list(root.optional("rounds", []).entries(MAX_ROUNDS))
    ids = [entry.take("id") for entry in entries]
    entrants = Entrants(derived_uid("cjson", name, sorted(map(player_id, ids))), warnings)
    had_bye, stated = set(), {}
    for id_node, entry in zip(ids, entries, strict=True):
        player = _player(_uid_for(id_node, entrants.event_uid), entry, len(listed_rounds), warnings)
        entrants.add(id_node, player, total(entry.optional("points")) or 0)
        if player.status is not Status.DISQUALIFIED:
            stated[player.uid] = (-entrants.stated_points[player.uid], *_tiebreakers(entry))
        if flag(entry, "bye"):
            had_bye.add(player.uid)
    filed = [_round(node, entrants) for node in listed_rounds]
    infer_byes(entrants, filed, had_bye, warnings)

    config = base_config(single_sided=False)
    rounds = swiss_rounds(config, entrants, filed, warnings)
    totals = points_in(filed, BYE_POINTS, as_filed=True)
    for uid, points in entrants.stated_points.items():
        totals[uid] = points
    length = RULESET.suggested_length(len(entries))
    config = replace(with_game_params(config, rounds), n_rounds=max(length.rounds, len(rounds)))
    tournament = Tournament(
        uid=entrants.event_uid,
        config=without_overlong_cut(replace(config, top_cut=length.cut)),
        players=adjusted_players(entrants, totals, points_in(filed, BYE_POINTS), warnings),
        rounds=rounds,
        name=name,
        host=host,
        location=location,
        level=level,
    )
    _check_order(tournament, stated, warnings)
    return Imported(tournament, warnings.messages())


def _tiebreakers(player: Node) -> list[float]:
    """As sort keys. They are only compared with Podium's order, so one that is no number counts as 0."""
    values = (player.optional(key).value for key in ("sos", "esos"))
    return [-round(value, _DECIMALS) if type(value) in (int, float) else 0 for value in values]


def _check_order(event: Tournament, stated: Mapping[str, tuple[float, ...]], warnings: Warnings) -> None:
    """Golden saves figures that may be out of date, and shows others on opening the file. Both count."""
    standings = compute_standings(event)
    ours = standings.swiss_order
    orders = (Comparison(event, THE_FILE, in_order_of(stated, ours), ours), as_golden_ranks(event, standings))
    warnings.lead_with(explained(max((order.differences() for order in orders), key=len)))


def _player_entries(node: Node) -> list[Node]:
    entries = [] if type(node.value) is dict else list(node.entries(MAX_PLAYERS))
    if type(node.value) is dict or (entries and not any("id" in entry.rest() for entry in entries)):
        raise RuleError(
            "early_cjson",
            gettext_noop(
                "players: this is the layout of Golden's test versions from before April 2017, "
                "which gave players no ids. Podium cannot read it."
            ),
        )
    return entries


def _uid_for(id_node: Node, event_uid: str) -> str:
    try:
        return read_uid(id_node).lower()
    except RuleError:
        return derived_uid(event_uid, "player", player_id(id_node))


def _player(uid: str, node: Node, rounds_played: int, warnings: Warnings) -> Player:
    details: dict[str, str] = {}
    for side in factions.SIDES:
        identity, faction = words(node, f"{side}id"), words(node, f"{side}faction")
        if identity in ("", NO_IDENTITY[side]):
            identity, faction = "", "" if faction == NO_FACTION else faction
        details |= factions.details(side, identity, faction)
    status = Status.DROPPED if flag(node, "dropped") or flag(node, "drop") else Status.ACTIVE
    return Player(
        uid,
        player_name(node, warnings),
        status=Status.DISQUALIFIED if flag(node, "disqualified") else status,
        # The flag stays on until the bye is given, at the next pairing.
        awarded_byes=min(rounds_played + 1, MAX_ROUNDS) if flag(node, "superbye") else 0,
        details=details,
    )


def _round(node: Node, entrants: Entrants) -> FiledRound:
    round_ = FiledRound()
    for match in node.take("matches").entries(MAX_PLAYERS):
        seats = [(match.optional(f"player{seat}"), match.optional(f"score{seat}")) for seat in (1, 2)]
        taken = [(entrants.find(who), score(points) or 0) for who, points in seats if who.value is not None]
        players, scores = tuple(uid for uid, _ in taken), tuple(points for _, points in taken)
        round_.check_free(match, players, entrants)
        # One player alone is not Golden's way to write a bye, but their points will show if it was one.
        if len(players) == 2:
            scored = truth(match.optional("scored", any(scores)))
            round_.seat(Table(table_number(match.optional("table")), players, scores if scored else None))
    return round_
