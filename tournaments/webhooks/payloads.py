"""What messages say, as Podium's JSON. Only what the public pages show: no deck, note, tag or link."""

from collections.abc import Collection, Sequence
from typing import Any

from django.conf import settings

from tournaments.core.search import pods_of
from tournaments.divisions.queries.tables import unseated_in
from tournaments.models import Player, Round, Tournament
from tournaments.privacy.mentions import NameFinder
from tournaments.results.queries.games import games_as_json
from tournaments.results.queries.tables import Table, load_tables

Payload = dict[str, Any]


def about_event(tournament: Tournament) -> Payload:
    url = settings.PODIUM_URL + tournament.get_absolute_url() if settings.PODIUM_URL else None
    return {
        "event": {
            "uid": tournament.uid,
            "name": tournament.name,
            "game_name": tournament.game_name,
            "url": url,
        }
    }


def about_round(tournament: Tournament, round_: Round) -> Payload:
    shown = {
        "uid": round_.uid,
        "number": round_.number,
        "title": str(round_),
        "playoff": round_.format.knocks_out,
    }
    return about_event(tournament) | {
        "round": shown if round_.format.has_rounds else shown | {"open_play": True}
    }


def pairings(tournament: Tournament, round_: Round, changed: Collection[int] | None = None) -> Payload:
    """Return the whole round's pairings, even when only the tables numbered in `changed` are new."""
    return about_round(tournament, round_) | {
        "status": "published" if changed is None else "changed",
        "changed_tables": sorted(changed or ()),
        "tables": [
            {"table": table.pod.table, "players": _seated(table)}
            for table in load_tables(tournament.config, pods_of(round_))
        ],
        "unseated": [
            about_player(each.player) | {"reason": each.kind}
            for each in unseated_in(round_)
            if not each.is_done
        ],
    }


def withdrawal(tournament: Tournament, round_: Round, tables: Collection[int] = ()) -> Payload:
    """In open play, where other rounds' pods play on, it says which `tables` went with the round."""
    nothing: Payload = {
        "changed_tables": [] if round_.format.has_rounds else sorted(tables),
        "tables": [],
        "unseated": [],
    }
    return about_round(tournament, round_) | {"status": "withdrawn"} | nothing


def results(tournament: Tournament, round_: Round, tables: Sequence[Table]) -> Payload:
    return about_round(tournament, round_) | {"tables": [_result(table) for table in tables]}


def rename(payload: Payload, uids: Collection[str], alias: str) -> bool:
    """Replace these players' names in the payload, in place. Return whether it named any of them."""
    loose = [*payload.get("unseated", ()), *payload.get("went_on", ())]
    groups: list[Payload] = [*payload.get("tables", ()), *payload.get("groups", ()), {"players": loose}]
    named = [(group, player) for group in groups for player in group["players"] if player["uid"] in uids]
    for group, player in named:
        if "summary" in group:
            names = {each["name"] for each in group["players"]}
            finder = NameFinder(alias, {player["name"]}, names, names - {player["name"]})
            group["summary"] = finder.in_written(group["summary"])
        player["name"] = alias
    return bool(named)


def about_player(player: Player) -> Payload:
    division = {"division": player.division} if player.division else {}
    return {"uid": player.uid, "name": player.display_name, **division}


def _seated(table: Table) -> list[Payload]:
    sides = table.sides
    return [about_player(player) | {"side": sides.get(uid)} for uid, player in table.players.items()]


def _result(table: Table) -> Payload:
    return {
        "table": table.pod.table,
        "players": [
            player | {"outcome": line.outcome}
            for player, line in zip(_seated(table), table.lines, strict=True)
        ],
        "games": games_as_json(table.games),
        "summary": table.full_summary or table.seats_summary,
    }
