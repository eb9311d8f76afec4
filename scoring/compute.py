"""From a snapshot to standings, whatever the scoring."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from rulebook.divisions import by_division
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold
from rulebook.snapshot import Status, Tournament, seed_order
from scoring.arithmetic import Exact
from scoring.base import Progress, Scores, Scoring, ignore_progress
from scoring.divisions import ranked_within, side_by_side
from scoring.ending import ending_of
from scoring.open_play import cap_notes
from scoring.phases import fresh_start_notes, left_behind
from scoring.playoff import replay
from scoring.registry import scoring_for
from scoring.round_robin.ranking import GroupRanking
from scoring.sheets import Mark
from scoring.standings import Column, Row, Standings
from scoring.stats import PlayerStats, PodFigures
from scoring.swiss import Swiss
from scoring.ties import settled_places


def compute_standings(
    tournament: Tournament,
    as_of: int | None = None,
    progress: Progress | None = None,
    *,
    hurried: bool = False,
) -> Standings:
    """The standings after round `as_of`: 0 is before round 1, and None is the latest, playoffs included.

    `hurried` takes an estimate, marked as one, over a wait.
    """
    as_of = len(tournament.rounds) if as_of is None else as_of
    if not 0 <= as_of <= len(tournament.rounds):
        raise RuleError(
            "no_such_round",
            gettext_noop("There is no round %(number)s. Choose one from 0, the start, to %(last)s."),
            number=as_of,
            last=len(tournament.rounds),
        )
    views = by_division(tournament)
    if "" in views and not tournament.division:
        return _as_one_field(tournament, as_of, progress, hurried)
    everyone: dict[int | None, Standings] = {}  # Scored once for each length that a field has.
    parts = {}
    for name, view in views.items():
        if view.swiss_length not in everyone:
            played = len(view.swiss_rounds[:as_of])
            everyone[view.swiss_length] = _as_one_field(replace(view, division=""), played, progress, hurried)
        parts[name] = ranked_within(view, everyone[view.swiss_length], as_of)
    return parts[""] if tournament.division else side_by_side(parts, as_of)


def _as_one_field(tournament: Tournament, as_of: int, progress: Progress | None, hurried: bool) -> Standings:
    scoring = scoring_for(tournament.config)
    swiss = scoring.swiss(tournament, as_of)
    scores = (scoring.hurried() if hurried else scoring).score(swiss, progress or ignore_progress)
    columns = scoring.columns(swiss.params)
    if ranking := GroupRanking.of(tournament, scoring, swiss):
        scores, columns = ranking.rescored(scores), ranking.columns

    disqualified = [player.uid for player in tournament.players if player.status is Status.DISQUALIFIED]
    order = _swiss_order(tournament, swiss, scores, scoring.points_column, columns)
    # Those whom a round robin left out have no figures in it, even where it carries points.
    start = ranking.phase.first_round - 1 if ranking else swiss.skipped
    earlier = _left_behind(tournament, start, hurried)
    behind = {row.uid: row for row in earlier.rows} if earlier else {}
    order = [uid for uid in order if uid not in behind]
    places = {}
    if ranking and swiss.rounds and len(ranking.groups) > 1:
        unranked = _rows(swiss, scores, columns, {}, {})
        places = ranking.places([unranked[swiss.index[uid]] for uid in order if uid not in disqualified])
        order = list(places)
    order += behind
    swiss_ranks = _ranks(order, disqualified)
    ending = ending_of(tournament, swiss_ranks, as_of)
    ranks = _ranks(ending.order, disqualified)

    rows = _rows(swiss, scores, columns, ranks, swiss_ranks)
    for uid, place in places.items():
        rows[swiss.index[uid]] = replace(rows[swiss.index[uid]], group=place)
    for uid, row in behind.items():
        rows[swiss.index[uid]] = replace(row, rank=ranks[uid], swiss_rank=swiss_ranks[uid])
    return Standings(
        as_of=as_of,
        rows=tuple(rows[swiss.index[uid]] for uid in ranks),
        points_column=scoring.points_column,
        columns=columns,
        notes=(
            *scores.notes,
            *fresh_start_notes(tournament.config, swiss.last_number),
            *_adjustment_notes(scoring, swiss),
            *cap_notes(tournament.config, applies=scoring.caps_games),
            *ending.notes,
        ),
        estimate=scores.estimate,
        disqualified=tuple(rows[swiss.index[uid]] for uid in sorted(disqualified)),
        workings={**scores.workings, **(earlier.workings if earlier else {})},
        has_winner=ending.has_winner,
        earlier_columns={**earlier.earlier_columns, start: earlier.columns} if earlier else {},
        by_group=bool(places) and as_of == swiss.last_number,
    )


def _left_behind(tournament: Tournament, start: int, hurried: bool) -> Standings | None:
    """The standings after round `start`, with only those who did not go on from it."""
    if not start:
        return None
    earlier, out = compute_standings(tournament, start, hurried=hurried), left_behind(tournament, start)
    return replace(
        earlier,
        rows=tuple(replace(r, out_after=r.out_after or start) for r in earlier.rows if r.uid in out),
        workings={uid: workings for uid, workings in earlier.workings.items() if uid in out},
    )


def winner(tournament: Tournament, standings: Standings | None = None) -> str | None:
    """Who wins if the event ends as it is: with divisions, the last and most open of them.

    `standings`, the latest, save computing them.
    """
    *_, last = winners(tournament, standings).values()
    return last


def winners(tournament: Tournament, standings: Standings | None = None) -> dict[str, str | None]:
    """Each division's winner, youngest first. A plain event's is under ""."""
    views = by_division(tournament)
    if not tournament.rounds:
        return dict.fromkeys(views)
    standings = standings or compute_standings(tournament)
    found = {}
    for name, view in views.items():
        swiss_order = standings.of_division(view.division).swiss_order
        ending = ending_of(replace(view, finished=True), swiss_order, len(view.rounds))
        found[name] = ending.order[0] if ending.order and ending.has_winner else None
    return found


def _adjustment_notes(scoring: Scoring, swiss: Swiss) -> Iterator[Message]:
    if not swiss.adjustments:
        return
    count = {"count": len(swiss.adjustments)}
    if not scoring.takes_adjustments:  # A file can hold what the commands refuse.
        yield Message(gettext_noop("Adjustments that this scoring cannot count: %(count)s."), count)
        return
    yield Message(gettext_noop("Players whose points include an adjustment: %(count)s."), count)
    if not scoring.adjusts_tiebreakers:
        yield Message(gettext_noop("Tiebreakers use everyone's points without adjustments."))


def _swiss_order(
    tournament: Tournament, swiss: Swiss, scores: Scores, points: Column, columns: Sequence[Column]
) -> list[str]:
    keys: list[Sequence[float | str]] = [points.sort_keys(scores.points)]
    keys += [column.sort_keys(scores.tiebreakers[column.key]) for column in columns]
    if not swiss.rounds:
        if not tournament.config.n_rounds:  # A Swiss event's seeds stay private.
            keys.append([seed_order(player.starting_seed) for player in tournament.players])
        keys.append([fold(player.name) for player in tournament.players])
    for places in settled_places(tournament.settled_ties, swiss.last_number):
        keys.append([places.get(uid, len(places)) for uid in swiss.uids])
    keys.append([uid.lower() for uid in swiss.uids])
    # Stable sorts from the last key to the first. A tuple of keys for each player is slower.
    order = list(range(len(swiss.uids)))
    for key in reversed(keys):
        order.sort(key=key.__getitem__)
    return [swiss.uids[index] for index in order]


def _ranks(order: Sequence[str], disqualified: Sequence[str]) -> dict[str, int]:
    out = set(disqualified)
    return {uid: rank for rank, uid in enumerate((uid for uid in order if uid not in out), 1)}


def _rows(
    swiss: Swiss,
    scores: Scores,
    columns: Sequence[Column],
    ranks: Mapping[str, int],
    swiss_ranks: Mapping[str, int],
) -> list[Row]:
    marks = np.array([sheet.marks for sheet in swiss.sheets]).reshape(-1, len(swiss.uids) + 1, 1)
    losses = (marks == Mark.LOSS) | (marks == Mark.FORFEIT)
    counted = (marks == Mark.WIN, losses, marks == Mark.DRAW, marks == Mark.BYE)
    records = zip(*(swiss.listed(rounds.sum(axis=0)) for rounds in counted), strict=True)
    tiebreakers = [(column.key, scores.tiebreakers[column.key]) for column in columns]
    return [
        Row(
            uid,
            ranks.get(uid, 0),
            swiss_ranks.get(uid, 0),
            points,
            {key: values[index] for key, values in tiebreakers},
            *record,
        )
        for index, (uid, points, record) in enumerate(zip(swiss.uids, scores.points, records, strict=True))
    ]


def advancing(
    tournament: Tournament, round_number: int, standings: Standings | None = None
) -> tuple[str, ...]:
    """Who has earned a place after this playoff round, in playoff order, even if they have since left.

    `standings`, as of the last Swiss round or later, save computing them.
    """
    swiss_rounds = len(tournament.swiss_rounds)
    if not swiss_rounds < round_number <= len(tournament.rounds):
        raise RuleError(
            "not_a_playoff_round",
            gettext_noop("Round %(number)s is not a playoff round."),
            number=round_number,
        )
    views = by_division(tournament)
    if "" not in views:
        playing = (view for view in views.values() if round_number <= len(view.rounds))
        return tuple(uid for view in playing for uid in advancing(view, round_number, standings))
    seeded = set(tournament.seeds)
    if standings is None and not all(seeded.issuperset(r.outcomes) for r in tournament.playoff_rounds):
        standings = compute_standings(tournament, swiss_rounds)
    *_, finishes = replay(tournament, standings.swiss_order if standings else (), round_number)
    return tuple(uid for uid, finish in finishes.items() if finish.advances)


def player_stats(tournament: Tournament, standings: Standings) -> Mapping[str, PlayerStats]:
    """The numbers behind the log's export fields, in which playoff rounds count for all but points."""
    found: dict[str, PlayerStats] = {}
    for view in by_division(tournament).values():
        stats = _stats_in(view, standings)
        found |= {player.uid: stats[player.uid] for player in view.own_players}
    return found


def _stats_in(tournament: Tournament, standings: Standings) -> Mapping[str, PlayerStats]:
    scoring, length = scoring_for(tournament.config), tournament.swiss_length or len(tournament.rounds)
    rounds = [r for r in tournament.rounds[: standings.as_of] if r.number <= length or not r.is_swiss]
    played = replace(scoring.swiss(tournament), rounds=rounds)
    figures = PodFigures(played.sheets, Exact(), played.by_own_games)
    points = {row.uid: row.points for row in (*standings.rows, *standings.disqualified)}
    column = np.array([*(points.get(uid, 0) for uid in played.uids), 0])[:, None]
    if scoring.takes_adjustments and not scoring.adjusts_tiebreakers:
        column = column - played.adjustment_column
    rates = figures.point_rates(column, scoring.round_worth(played.params))
    fields = (
        figures.pods_won(),
        figures.beaten(),
        rates,
        figures.opponent_point_rates(rates),
        figures.met.count,
        figures.games,
        figures.average_seats(tournament.config),
    )
    return dict(zip(played.uids, map(PlayerStats, *map(played.listed, fields)), strict=True))
