"""Snapshot to NRTM JSON, in Cobra's dialect."""

from collections.abc import Iterable, Iterator
from typing import Any

from interchange.log.values import GENERATOR
from interchange.memory import collector_paused
from interchange.netrunner.building import RULESET
from interchange.netrunner.exporting import (
    Scorecard,
    common_losses,
    encoded,
    is_decided,
    matches,
    those_that_apply,
    without_opponent,
)
from interchange.netrunner.factions import SIDES, faction_named
from interchange.nrtm import own_key
from interchange.places import disqualified_names
from rulebook.divisions import as_one_field
from rulebook.messages import Message, gettext_noop
from rulebook.names import labelled
from rulebook.snapshot import Outcome, Player, Pod, Round, Status, Tournament
from scoring.elimination import Cut, cut_of
from scoring.standings import Row
from scoring.third_place import third_place_pod

_SCHEMA = {"rel": "schemaderivedfrom", "href": "http://steffens.org/nrtm/nrtm-schema.json"}
_NO_SCORES = dict.fromkeys(("corpScore", "runnerScore", "combinedScore"))

Json = dict[str, Any]


@collector_paused()
def write_nrtm(event: Tournament) -> bytes:
    return encoded(_Writer(as_one_field(event)).document())


def _cut(event: Tournament, card: Scorecard) -> Cut | None:
    return cut_of(event, (row.uid for row in card.swiss_rows)) if event.playoff_rounds else None


def _still_in(event: Tournament, cut: Cut | None) -> tuple[str, ...]:
    """Those whose final place is undecided."""
    if cut is None or event.finished:
        return ()
    undecided = cut.survivors if len(cut.survivors) > 1 else ()
    third, game = cut.bracket.third_place, cut.for_third
    if third and (game is None or game.pod in event.rounds[-1].pending_pods):
        return undecided + cut.expected(third)
    return undecided


def _identities(player: Player) -> Iterator[tuple[str, str | None]]:
    for side in SIDES:
        # Golden drops this hyphen, and AlwaysBeRunning refuses a name that is not the card's.
        identity = player.details.get(f"{side}_identity", "").replace("Haas Bioroid:", "Haas-Bioroid:")
        yield f"{side}Identity", identity or None  # It drops a player whose identity is "".
        if faction := player.details.get(f"{side}_faction"):
            known = faction_named(side, faction)
            yield f"{side}Faction", known.cobra if known else faction


class _Writer:
    def __init__(self, event: Tournament) -> None:
        self._event = event
        self._card = Scorecard(event)
        self._cut = _cut(event, self._card)
        self._names = {player.uid: labelled(player.name, player.label) for player in event.players}
        self._ids = {player.uid: number for number, player in enumerate(event.players, 1)}

    def document(self) -> Json:
        event, seeds = self._event, self._seeds()
        return {
            "name": event.name,
            "date": event.date or "",
            "cutToTop": len(seeds),
            "preliminaryRounds": len(event.swiss_rounds),
            "players": [self._player(row) for row in self._card.swiss_rows if row.swiss_rank],
            "eliminationPlayers": list(self._places(seeds)),
            "rounds": [*map(self._swiss_round, event.swiss_rounds), *self._cut_rounds()],
            "uploadedFrom": GENERATOR,
            "links": [_SCHEMA],
            **({own_key.KEY: own} if (own := self._own(seeds)) else {}),
        }

    def _own(self, seeds: dict[str, int]) -> Json:
        own: Json = {}
        if self._cut:
            own["doubleElimination"] = self._cut.bracket.is_double
            own |= {"thirdPlace": True} if self._cut.bracket.third_place else {}
            own["seeds"] = self._ids_of(seeds)
            own["cutRounds"] = [
                {"byes": self._ids_of(round_.byes), "forfeits": self._ids_of(round_.game_losses)}
                for round_ in self._event.playoff_rounds
            ]
        if self._event.named_winner in self._ids:
            own["namedWinner"] = self._ids[self._event.named_winner]
        if disqualified := self._card.standings.disqualified:
            own["disqualified"] = list(map(self._player, disqualified))
        return own

    def _ids_of(self, uids: Iterable[str]) -> list[int]:
        return [self._ids[uid] for uid in uids]

    def _seeds(self) -> dict[str, int]:
        event = self._event
        in_cut = {uid for round_ in event.playoff_rounds for uid in round_.outcomes}
        order = dict.fromkeys([*event.seeds, *(r.uid for r in self._card.swiss_rows if r.uid in in_cut)])
        return {uid: seed for seed, uid in enumerate(order, 1)}

    def _player(self, row: Row) -> Json:
        player = self._event.players_by_uid[row.uid]
        flags = {"forfeit": Status.DROPPED, "disqualified": Status.DISQUALIFIED}
        return {
            "id": self._ids[row.uid],
            "name": self._names[row.uid],
            "rank": row.swiss_rank or None,
            **dict(_identities(player)),
            "matchPoints": row.points,
            "strengthOfSchedule": float(row.tiebreakers["sos"]),
            "extendedStrengthOfSchedule": float(row.tiebreakers["esos"]),
            **{key: True for key, status in flags.items() if player.status is status},
        }

    def _places(self, seeds: dict[str, int]) -> Iterator[Json]:
        undecided = _still_in(self._event, self._cut)
        order = [row.uid for row in self._card.standings.rows if row.uid in seeds]
        if not self._card.standings.has_winner:
            undecided = (*order[:1], *self._event.rounds[-1].outcomes)
        for rank, uid in enumerate(order, 1):
            place = {"id": self._ids[uid], "name": self._names[uid], "seed": seeds[uid]}
            yield (dict.fromkeys(place) if uid in undecided else place) | {"rank": rank}

    def _swiss_round(self, round_: Round) -> list[Json]:
        pods = matches(round_)
        games = [
            _game(
                pod.table, [self._swiss_seat(round_, pod, uid) for uid in pod.players], pod.intentional_draw
            )
            for pod in pods
        ]
        for table, uid in enumerate(without_opponent(round_), pods[-1].table + 1 if pods else 1):
            own = {"id": self._ids[uid], **_NO_SCORES, "combinedScore": self._card.in_round(round_, uid)}
            games.append(_game(table, [own, {"id": None, **_NO_SCORES, "combinedScore": 0}]))
        return games

    def _swiss_seat(self, round_: Round, pod: Pod, uid: str) -> Json:
        seat: Json = {"id": self._ids[uid], **_NO_SCORES}
        if single_sided := RULESET.seats_are_sides(self._event.config, round_.stage):
            seat["role"] = _role(pod, uid)
        if is_decided(round_, pod):
            points = self._card.in_round(round_, uid)
            seat |= {"corpScore": 0, "runnerScore": 0, "combinedScore": points}
            if single_sided:
                seat[f"{seat['role']}Score"] = points
            elif not pod.points and uid not in round_.forfeits and all(g.first_side for g in pod.games):
                for game in pod.games:
                    side = "corp" if game.first_side == uid else "runner"
                    seat[f"{side}Score"] += self._card.in_game(pod, game, uid)
        return seat

    def _cut_rounds(self) -> Iterator[list[Json]]:
        """In the cut, `table` is the number of the game in the bracket."""
        played = self._cut.played if self._cut else {}
        numbers = {game.pod.uid: number for number, game in played.items() if game.pod}
        for round_ in self._event.playoff_rounds:
            yield [
                _game(
                    numbers.get(pod.uid, pod.table),
                    [self._cut_seat(round_, pod, uid) for uid in pod.players],
                    elimination=True,
                )
                for pod in matches(round_)
            ]

    def _cut_seat(self, round_: Round, pod: Pod, uid: str) -> Json:
        won = round_.outcomes[uid] is Outcome.WIN if is_decided(round_, pod) else None
        # In the first round the better seed chooses, and only the report tells what they chose.
        is_known = round_ is not self._event.playoff_rounds[0] or any(g.first_side for g in pod.games)
        return {"id": self._ids[uid], "role": _role(pod, uid) if is_known else None, "winner": won}


def _role(pod: Pod, uid: str) -> str:
    corp = next((game.first_side for game in pod.games if game.first_side), pod.players[0])
    return "corp" if uid == corp else "runner"


def _game(table: int, seats: list[Json], intentional_draw: bool = False, elimination: bool = False) -> Json:
    return {
        "table": table,
        "player1": seats[0],
        "player2": seats[1],
        "intentionalDraw": intentional_draw,
        "twoForOne": False,
        "eliminationGame": elimination,
    }


def nrtm_losses(event: Tournament) -> tuple[Message, ...]:
    common, event = tuple(common_losses(event)), as_one_field(event)
    placed = (player for player in event.players if player.status is not Status.DISQUALIFIED)
    lacking = sum(not all(player.details.get(f"{side}_identity") for side in SIDES) for player in placed)
    identities = Message(
        gettext_noop(
            "Identities that were never entered. They are written as null, and AlwaysBeRunning cannot "
            "show the right ones. Players who lack one: %(count)s."
        ),
        {"count": lacking},
    )
    disqualified = Message(
        gettext_noop("Disqualified players, who have no place and are left out of the standings: %(names)s."),
        {"names": disqualified_names(event)},
    )
    card = Scorecard(event) if event.playoff_rounds else None
    own = {
        gettext_noop("First place, and the places of the last round's players, since nobody won the cut."): (
            card and not card.standings.has_winner
        ),
        gettext_noop("Final places for those still in the cut. Export again once it is over."): (
            card and _still_in(event, _cut(event, card))
        ),
        gettext_noop("That a game was for third place. Only Podium reads that, but the places are right."): (
            third_place_pod(event) is not None
        ),
        gettext_noop("The planned cut, since it has not begun."): (
            event.config.top_cut and not event.playoff_rounds
        ),
        gettext_noop("Awarded byes that are still to come."): any(
            player.awarded_byes > len(event.swiss_rounds) for player in event.players
        ),
        gettext_noop("The host, location and level."): event.host or event.location or event.level,
    }
    named = [message for message in (identities, disqualified) if all(message.params.values())]
    return (*named, *those_that_apply(own), *common)
