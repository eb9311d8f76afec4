"""Snapshot to a file that Golden opens."""

import secrets
import uuid
from collections.abc import Iterator
from typing import Any

from interchange.cjson.ranking import as_golden_ranks, opponents_in
from interchange.cjson.values import BYE_POINTS, NO_FACTION, NO_IDENTITY, RANKS
from interchange.memory import collector_paused
from interchange.netrunner.exporting import (
    Scorecard,
    common_losses,
    encoded,
    is_decided,
    matches,
    those_that_apply,
)
from interchange.netrunner.factions import SIDES, faction_named
from interchange.places import disqualified_names
from rulebook.divisions import as_one_field
from rulebook.messages import Message, gettext_noop
from rulebook.names import labelled
from rulebook.snapshot import Player, Pod, Round, Status, Tournament
from scoring import Row, compute_standings

_SHORT_ID_LENGTH = 9


@collector_paused()
def write_cjson(event: Tournament) -> bytes:
    event = as_one_field(event)
    card = Scorecard(event)
    opponents = opponents_in(event)
    had_bye = {uid for round_ in event.swiss_rounds for uid in round_.byes}
    document = {
        "meta": {
            "name": event.name,
            "host": event.host,
            "location": event.location,
            "rank": _rank(event.level),
            # Golden saves nothing without an id. It is a secret, so nothing public may lead to it.
            "id": str(uuid.uuid4()),
            "shortid": secrets.token_urlsafe(_SHORT_ID_LENGTH)[:_SHORT_ID_LENGTH],
            "monolith": False,
        },
        "players": [_player(event, row, opponents[row.uid], row.uid in had_bye) for row in card.swiss_rows],
        "rounds": [
            {"matches": [_match(card, round_, pod) for pod in matches(round_)]}
            for round_ in event.swiss_rounds
        ],
    }
    return encoded(document)


def _rank(level: str) -> str:
    return next((rank for rank in RANKS if rank.removesuffix("s") in level.casefold()), RANKS[0])


def _player(event: Tournament, row: Row, opponents: list[str], had_bye: bool) -> dict[str, Any]:
    player = event.players_by_uid[row.uid]
    return {
        "name": labelled(player.name, player.label),
        "id": row.uid,
        "points": row.points,
        "sos": float(row.tiebreakers["sos"]),
        "esos": float(row.tiebreakers["esos"]),
        **dict(_identities(player)),
        "opponents": opponents,
        "bye": had_bye,
        "superbye": player.awarded_byes > len(event.swiss_rounds),
        "dropped": player.status is not Status.ACTIVE,
        # Golden passes over this key. Leaving the player out would leave their matches with one seat.
        **({"disqualified": True} if player.status is Status.DISQUALIFIED else {}),
    }


def _identities(player: Player) -> Iterator[tuple[str, str]]:
    for side in SIDES:
        faction = faction_named(side, player.details.get(f"{side}_faction", ""))
        yield f"{side}faction", faction.golden if faction else NO_FACTION
        yield f"{side}id", player.details.get(f"{side}_identity") or NO_IDENTITY[side]


def _match(card: Scorecard, round_: Round, pod: Pod) -> dict[str, Any]:
    scored = is_decided(round_, pod)
    first, second = (card.in_round(round_, uid) if scored else 0 for uid in pod.players)
    return {
        "player1": pod.players[0],
        "player2": pod.players[1],
        "table": pod.table,
        "score1": first,
        "score2": second,
        "scored": scored,
    }


def cjson_losses(event: Tournament) -> tuple[Message, ...]:
    pods = [pod for round_ in event.swiss_rounds for pod in round_.pods]
    players, config = event.players, event.config
    factions = [(side, p.details.get(f"{side}_faction")) for p in players for side in SIDES]
    own = {
        gettext_noop("The cut. Only the Swiss rounds are written."): event.playoff_rounds,
        gettext_noop("Single games and sides. A match is written as its two totals."): any(
            pod.games for pod in pods
        ),
        gettext_noop("Which draws were intentional."): any(pod.intentional_draw for pod in pods),
        gettext_noop(
            "Byes as rounds. Their points are written, but Golden's SoS leaves the round out, "
            "so it may rank players in another order."
        ): any(round_.byes for round_ in event.swiss_rounds),
        gettext_noop("Single-sided Swiss. Golden pairs every round for two games."): config.game_params.get(
            "single_sided"
        ),
        gettext_noop("What a bye is worth. Golden gives 6 points."): (
            config.scoring_params.get("bye_points", BYE_POINTS) != BYE_POINTS
        ),
        gettext_noop("Awarded byes after the next round."): any(
            player.awarded_byes > len(event.swiss_rounds) + 1 for player in players
        ),
        gettext_noop("Factions that Golden does not know. They are written as Neutral."): any(
            faction and not faction_named(side, faction) for side, faction in factions
        ),
        gettext_noop("The level in your words. The nearest of Golden's six ranks is written."): (
            event.level.casefold() not in ("", *RANKS)
        ),
        gettext_noop("The date."): event.date,
    }
    return (*_other_order(event), *those_that_apply(own), *common_losses(event))


def _other_order(event: Tournament) -> Iterator[Message]:
    for difference in as_golden_ranks(event, compute_standings(event)).differences():
        yield Message(gettext_noop("The Swiss order. %(difference)s"), {"difference": difference})
    if names := disqualified_names(event):
        yield Message(
            gettext_noop("Disqualifications. Golden ranks these players as if they had dropped: %(names)s."),
            {"names": names},
        )
