"""Who goes on from one phase to the next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulebook.advancing import advancement_due, cuts_made, with_cut
from rulebook.config import Advancement, Config
from rulebook.divisions import plan_of
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import RuleError, gettext_noop
from rulebook.phases import phase_at
from rulebook.snapshot import Status, Tournament
from scoring import Row, Standings, compute_standings

_EVERYONE = Advancement(top=MAX_PLAYERS)


def split_field(
    tournament: Tournament, standings: Standings, rule: Advancement
) -> tuple[Sequence[Row], Sequence[Row]]:
    """The rows of those who go on, and of those who do not. Players who have left take no place.

    The rule counts within each division, and spares one that has played its rounds.
    """
    if standings.divisions and (plan := plan_of(tournament)):
        splits = [
            split_field(tournament, own, rule if plan.rounds_of(name) > standings.as_of else _EVERYONE)
            for name, own in standings.by_division().items()
        ]
        return [row for own, _ in splits for row in own], [row for _, own in splits for row in own]
    active = {player.uid for player in tournament.active_players}
    rows = [row for row in standings.rows if row.uid in active]
    if not standings.by_group:
        staying = rule.count_above(rows)
        return rows[:staying], rows[staying:]
    through = _through_from_groups(rows, rule)
    return [row for row in rows if row.uid in through], [row for row in rows if row.uid not in through]


def _through_from_groups(rows: Sequence[Row], rule: Advancement) -> set[str]:
    """The `top` is shared out by the overall order. Points, and so ties on them, count within each group."""
    leaders = {row.uid for row in rows[: rule.top or 0]}
    groups = defaultdict(list)
    for row in rows:
        groups[row.group and row.group.number].append(row)
    through = set[str]()
    for own in groups.values():
        share = replace(rule, top=sum(row.uid in leaders for row in own))
        through.update(row.uid for row in own[: share.count_above(own)])
    return through


def line_for_ties(standings: Standings, rule: Advancement, staying: int) -> int:
    """How many are above the line at which a full tie would matter, or 0 if there is none.

    With groups, those who go on by their points are not the first so many overall.
    """
    return (rule.top or 0) if standings.by_group else staying


def check_enough_stay(config: Config, staying: int) -> None:
    if staying < min(config.pod_sizes):
        raise RuleError(
            "too_few_left", gettext_noop("Too few would stay to fill a table. Set the line lower.")
        )


def advanced(tournament: Tournament, standings: Standings | None = None) -> Tournament:
    """The event with those benched whom the phase that has just ended does not send on."""
    played = len(tournament.rounds)
    rule = advancement_due(tournament.config, played)
    if rule is None:
        return tournament
    staying, leaving = split_field(tournament, standings or compute_standings(tournament), rule)
    if leaving:
        check_enough_stay(tournament.config, len(staying))
    out = {row.uid for row in leaving}
    players = tuple(
        replace(player, status=Status.BENCHED, cut_after=played) if player.uid in out else player
        for player in tournament.players
    )
    return replace(tournament, players=players, config=with_cut(tournament.config, played, rule))


def passed_over(tournament: Tournament, after: int, standings: Standings | None = None) -> list[str]:
    """Those whom a cut after that round benched, but whom its rule would send on as the results now are.

    `standings`, if given, must be as of that round.
    """
    if after not in cuts_made(tournament.config):
        return []
    rule, following = phase_at(tournament.config, after).advancement, tournament.rounds[after : after + 1]
    benched = {p.uid for p in tournament.players if p.cut_after == after and p.status is Status.BENCHED}
    went_on = {player.uid for player in tournament.active_players}.union(*(r.outcomes for r in following))
    players = tuple(
        replace(player, status=Status.ACTIVE) if player.uid in benched or player.uid in went_on else player
        for player in tournament.players
    )
    standings = standings or compute_standings(tournament, after, hurried=True)
    staying = split_field(replace(tournament, players=players), standings, rule)[0] if rule else ()
    return [row.uid for row in staying if row.uid in benched]
