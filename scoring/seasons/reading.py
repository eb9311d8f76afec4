"""From an event's snapshot to its results."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from rulebook.divisions import by_division
from rulebook.games import game_key
from rulebook.rulesets import team_size_of
from rulebook.snapshot import Outcome, Round, Tournament
from scoring.compute import compute_standings
from scoring.ending import ending_of
from scoring.phases import fresh_start, with_points_carried
from scoring.registry import scoring_for
from scoring.seasons.points import as_decimal
from scoring.seasons.results import BYE, DRAW, LOSS, WIN, EventResults, Match, Placement
from scoring.standings import Row, Standings
from scoring.ties import settled_places

_LETTERS = {Outcome.WIN: WIN, Outcome.LOSS: LOSS, Outcome.DRAW: DRAW, Outcome.BYE: BYE}
# Wager scorings count in floats, whose last digits are noise that would break ties.
_DECIMALS_KEPT = 6


def results_of(tournament: Tournament, standings: Standings | None = None) -> EventResults:
    """The results if the event ends as it is, with people named by their UID as a player or a member.

    Entrants who never attended have no placement, and the others keep the places that the standings show.
    `standings`, the latest, save computing them.
    """
    standings = standings or compute_standings(tournament)
    views = by_division(tournament)
    parts = {name: _results_within(view, standings.of_division(name)) for name, view in views.items()}
    *_, last = parts.values()
    results = replace(
        last,
        placements=tuple(each for part in parts.values() for each in part.placements),
        matches=tuple(match for round_ in tournament.rounds for match in matches_of(round_)),
        unwon=tuple(name for name, part in parts.items() if name and not part.has_winner),
    )
    return _for_members(results, tournament) if team_size_of(tournament.config) > 1 else results


def _results_within(tournament: Tournament, standings: Standings) -> EventResults:
    """The placements of a plain event, or of one division."""
    ending = ending_of(replace(tournament, finished=True), standings.swiss_order, len(tournament.rounds))
    ranked = [standings.row_of[uid] for uid in ending.order]
    level_places = level_places_of(tournament, standings, ranked)
    outcomes, forfeited = _records(
        tournament.rounds, scoring_for(tournament.config).swiss(tournament).uncounted
    )
    attended, points = attended_by(tournament), _points_in_all(tournament, standings)
    placements = tuple(
        Placement(
            row.uid,
            place,
            as_decimal(round(points[row.uid], _DECIMALS_KEPT)),
            outcomes[row.uid],
            forfeited=forfeited[row.uid],
            level_places=level_places.get(row.uid, ()),
            division=tournament.division,
        )
        for place, row in (*enumerate(ranked, 1), *((0, row) for row in standings.disqualified))
        if row.uid in attended
    )
    return EventResults(
        key=tournament.uid,
        date=tournament.date or (tournament.created_at or "").partition("T")[0],
        game=game_key(tournament.config),
        placements=placements,
        has_winner=bool(tournament.rounds) and ending.has_winner,
    )


def _for_members(results: EventResults, tournament: Tournament) -> EventResults:
    """Give each team's results to its members. A team is nobody, so one that names none counts for none."""
    members = {team.uid: tuple(member.uid for member in team.members) for team in tournament.players}

    def people(teams: Sequence[str]) -> tuple[str, ...]:
        return tuple(uid for team in teams for uid in members[team])

    return replace(
        results,
        teams=len(results.placements),
        placements=tuple(
            replace(each, person=uid) for each in results.placements for uid in members[each.person]
        ),
        matches=tuple(
            Match(
                people(match.players), people(match.winners), tuple(members[team] for team in match.players)
            )
            for match in results.matches
            if all(members[team] for team in match.players)
        ),
    )


def _points_in_all(tournament: Tournament, standings: Standings) -> dict[str, float]:
    """Over every round, or else going on to a fresh start would cost a player their points in a season."""
    if fresh_start(tournament.config, len(tournament.swiss_rounds)):
        standings = compute_standings(with_points_carried(tournament))
    return {row.uid: row.points for row in (*standings.rows, *standings.disqualified)}


def matches_of(round_: Round) -> Iterator[Match]:
    """The tables that were played out, without the players who forfeited them."""
    for pod in round_.pods:
        players = tuple(uid for uid in pod.players if uid not in round_.forfeits)
        winners = tuple(uid for uid in pod.result if uid in players)
        if (winners or pod.double_loss) and len(players) > 1 and not (pod.walkover or pod.intentional_draw):
            yield Match(players, winners)


def attended_by(tournament: Tournament) -> set[str]:
    """Who had a seat or a bye that they did not forfeit, or has points that no round explains."""
    present = {uid for round_ in tournament.rounds for uid in round_.outcomes if uid not in round_.forfeits}
    return present | {player.uid for player in tournament.players if player.adjustment > 0}


def _records(
    rounds: Sequence[Round], uncounted: Mapping[int, Collection[str]]
) -> tuple[dict[str, str], dict[str, tuple[int, ...]]]:
    """Each player's outcomes, and which of those are match losses. Games past a cap are left out."""
    outcomes: dict[str, str] = defaultdict(str)
    forfeited: dict[str, tuple[int, ...]] = defaultdict(tuple)
    for round_ in rounds:
        past_cap = uncounted.get(round_.number, ())
        for uid in round_.forfeits.difference(past_cap):
            forfeited[uid] += (len(outcomes[uid]),)
        for uid, outcome in round_.outcomes.items():
            outcomes[uid] += "" if uid in past_cap else _LETTERS.get(outcome, "")
    return outcomes, forfeited


def level_places_of(
    tournament: Tournament, standings: Standings, ranked: Sequence[Row]
) -> dict[str, tuple[int, int]]:
    """The first and last place of each tie that no tiebreaker, playoff or decision of the staff broke."""
    in_playoff = {
        *tournament.seeds,
        *(uid for round_ in tournament.playoff_rounds for uid in round_.outcomes),
    }
    decisions = settled_places(tournament.settled_ties, len(tournament.swiss_rounds))

    def are_level(upper: Row, lower: Row) -> bool:
        return (
            in_playoff.isdisjoint((upper.uid, lower.uid))
            and all(places.get(upper.uid) == places.get(lower.uid) for places in decisions)
            and standings.separating(upper, lower) is None
        )

    level: dict[str, tuple[int, int]] = {}
    start = 0
    for end in range(1, len(ranked) + 1):
        if end == len(ranked) or not are_level(ranked[end - 1], ranked[end]):
            if end - start > 1:
                level |= {row.uid: (start + 1, end) for row in ranked[start:end]}
            start = end
    return level
