"""From what a file gives to the snapshot's rounds and players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from interchange.imported import Warnings
from interchange.netrunner.filed import Entrants, FiledRound, Table, derived_uid
from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.presets import PRESETS
from rulebook.rulesets.netrunner import Netrunner, games_from_scores
from rulebook.snapshot import Game, Player, Pod, Round, Status

RULESET = Netrunner()
_SEATS = ("first", "second")


def base_config(*, single_sided: bool) -> Config:
    return PRESETS["netrunner-single" if single_sided else "netrunner"].config


@lru_cache(maxsize=256)
def _games_by_seat(scores: tuple[int, ...], count: int) -> tuple[Game, ...]:
    return games_from_scores(_SEATS, scores, count)


def games_behind(players: Sequence[str], scores: tuple[int, ...], count: int) -> tuple[Game, ...]:
    """As `games_from_scores`, whose search is done once for each score and not for each table."""
    uid_of = dict(zip(_SEATS, players, strict=True))
    return tuple(
        Game(tuple(uid_of[seat] for seat in game.winners), timed=game.timed)
        for game in _games_by_seat(scores, count)
    )


def _pod(uid: str, number: int, table: Table, games_each: int) -> Pod:
    pod = Pod(uid, number, 2, table.players)
    if table.scores is None:
        return pod
    if games := table.games or games_behind(table.players, table.scores, games_each):
        if len(games) == 2 and games[0] == games[1]:  # They ended alike, so each side's result is known.
            games = tuple(replace(games[0], first_side=corp) for corp in table.players)
        pod = replace(pod, games=games, result=RULESET.result(table.players, games))
    else:
        best = max(table.scores)
        result = tuple(uid for uid, score in zip(table.players, table.scores, strict=True) if score == best)
        pod = replace(pod, result=result, points=table.scores)
    return replace(pod, intentional_draw=True) if table.intentional_draw and len(pod.result) == 2 else pod


def build_round(event_uid: str, number: int, filed: FiledRound, games_each: int, warnings: Warnings) -> Round:
    numbers = [table.number or 0 for table in filed.tables]
    if len(set(numbers) - {0}) < len(numbers):
        warnings.add(
            gettext_noop("Round %(number)s: table numbers repeat or are missing, so they were renumbered."),
            number=number,
        )
        numbers = list(range(1, len(numbers) + 1))
    pods = (
        _pod(derived_uid(event_uid, "table", number, place), place, table, games_each)
        for place, table in zip(numbers, filed.tables, strict=True)
    )
    return Round(
        uid=derived_uid(event_uid, "round", number),
        number=number,
        pods=tuple(sorted(pods, key=lambda pod: pod.table)),
        # A bye for no points is how these programs give a round loss to someone who has no opponent.
        byes=tuple(uid for uid, worth in filed.byes.items() if worth != 0),
        game_losses=tuple(uid for uid, worth in filed.byes.items() if worth == 0),
    )


def swiss_rounds(
    config: Config, entrants: Entrants, filed: Sequence[FiledRound], warnings: Warnings
) -> tuple[Round, ...]:
    games_each = 1 if config.game_params["single_sided"] else 2
    last_seen = {uid: number for number, round_ in enumerate(filed, 1) for uid in round_.present}
    gone = sorted(uid for uid, player in entrants.players.items() if player.status is not Status.ACTIVE)
    return tuple(
        replace(
            build_round(entrants.event_uid, number, round_, games_each, warnings),
            logic=RULESET.swiss_logic(config, number),
            dropped=tuple(uid for uid in gone if last_seen.get(uid, 0) < number),
        )
        for number, round_ in enumerate(filed, 1)
    )


def with_game_params(config: Config, rounds: Sequence[Round], **params: object) -> Config:
    if any(game.timed for round_ in rounds for pod in round_.pods for game in pod.games):
        params["timed_wins"] = True
    return replace(config, game_params={**config.game_params, **params})


def points_in(filed: Sequence[FiledRound], bye_points: int, *, as_filed: bool = False) -> Counter[str]:
    """Each player's points from these rounds. Only `as_filed` can a bye be worth something odd."""
    points: Counter[str] = Counter()
    for round_ in filed:
        for table in round_.tables:
            if table.scores is not None:
                points.update(dict(zip(table.players, table.scores, strict=True)))
        for uid, worth in round_.byes.items():
            points[uid] += worth if worth == 0 or (as_filed and worth is not None) else bye_points
    return points


def adjusted_players(
    entrants: Entrants, totals: Counter[str], explained: Counter[str], warnings: Warnings
) -> tuple[Player, ...]:
    players = tuple(
        replace(player, adjustment=totals[uid] - explained[uid]) for uid, player in entrants.players.items()
    )
    for player in players:
        if player.adjustment:
            warnings.add(
                gettext_noop(
                    "The points of “%(name)s” differ by %(points)s from what their rounds give. "
                    "The difference is kept as an adjustment."
                ),
                name=player.name,
                points=f"{player.adjustment:+}",
            )
    return players
