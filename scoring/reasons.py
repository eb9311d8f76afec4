"""Why a player is where they are."""

from collections.abc import Callable, Mapping, Sequence

from rulebook.divisions import only
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.schedule import round_title
from rulebook.snapshot import Outcome, Round, Tournament
from scoring.ending import ending_of
from scoring.explanation import RESULT, ROUND, Explanation, Neighbour, Section
from scoring.open_play import by_game
from scoring.playoff import Finish, replay
from scoring.registry import scoring_for
from scoring.round_robin.ranking import GroupRanking
from scoring.standings import Column, Row, Standings, Value
from scoring.table_places import TablePlaces, ranks_by_place
from scoring.ties import settling

Playoff = Sequence[tuple[Round, Mapping[str, Finish], TablePlaces | None]]

MAX_DECIMALS = 30

_FINISHES = {
    Finish.BYE: gettext_noop("had a bye"),
    Finish.WON: gettext_noop("won"),
    Finish.BEST_PLACED: gettext_noop("went through as the best placed at a level table"),
    Finish.DREW: gettext_noop("drew"),
    Finish.NO_SHOW: gettext_noop("did not play"),
    Finish.THIRD: gettext_noop("won the match for third place"),
    Finish.FOURTH: gettext_noop("lost the match for third place"),
}
_UNPLAYED = {
    Finish.THIRD: gettext_noop("had no opponent for third place"),
    Finish.FOURTH: gettext_noop("did not play for third place"),
}
_STILL_IN: dict[Outcome | None, str] = {
    Outcome.WIN: gettext_noop("won"),
    Outcome.BYE: gettext_noop("had a bye"),
    Outcome.LOSS: gettext_noop("lost, and stayed in"),
    Outcome.PENDING: gettext_noop("is still playing"),
}


def explain(tournament: Tournament, standings: Standings, uid: str) -> Explanation:
    """`standings` must be those of this snapshot, as of any round."""
    if uid not in standings.row_of:
        raise RuleError("not_ranked", gettext_noop("This player is not in these standings."))
    division = standings.row_of[uid].division or ""
    tournament, standings = only(tournament, division), standings.of_division(division)
    scoring = scoring_for(tournament.config)
    row, rows = standings.row_of[uid], standings.rows
    finishes = replay(tournament, standings.swiss_order, standings.as_of)
    playoff = [
        (round_, own, TablePlaces.of(tournament, round_))
        for round_, own in zip(tournament.playoff_rounds, finishes, strict=False)
    ]
    named = tournament.named_winner and ending_of(tournament, standings.swiss_order, standings.as_of).named

    def neighbour(rank: int) -> Neighbour | None:
        return compared(rows[rank - 1]) if 1 <= rank <= len(rows) else None

    def compared(other: Row) -> Neighbour:
        upper, lower = (other, row) if other.rank < row.rank else (row, other)
        template, values = (
            (upper.uid == named and _NAMED)
            or _playoff_gap(tournament, playoff, upper.uid, lower.uid)
            or _swiss_gap(tournament, standings, upper, lower)
        )
        names = {"upper": tournament.display_names[upper.uid], "lower": tournament.display_names[lower.uid]}
        return Neighbour(other.uid, Message(template, names | values))

    swiss = scoring.swiss(tournament, row.out_after or standings.as_of)
    workings = standings.workings.get(uid, [])
    ranking = GroupRanking.of(tournament, scoring, swiss)
    sections = ranking.sections(row, workings) if ranking else scoring.sections(swiss, row, workings)
    return Explanation(
        above=neighbour(row.rank - 1),
        below=neighbour(row.rank + 1),
        sections=(
            *_playoff_sections(tournament, playoff, row),
            *_group_sections(standings, row, compared),
            *(by_game(each, swiss, uid) for each in sections),
        ),
        stacks=scoring.stacks(swiss, workings),
    )


Gap = tuple[str, dict[str, str | int | Message]]  # A template, and its values besides the two names.

_NAMED: Gap = gettext_noop("Nobody won the playoff, and staff named %(upper)s the winner."), {}


def _playoff_gap(tournament: Tournament, playoff: Playoff, upper: str, lower: str) -> Gap | None:
    for round_, finishes, tables in reversed(playoff):
        stage = round_title(tournament.config, round_.number, round_.stage)
        places = tables.places if tables else {}
        if (finishes[upper], places.get(upper)) != (finishes[lower], places.get(lower)):
            return gettext_noop("%(stage)s: %(upper)s %(first)s; %(lower)s %(second)s."), {
                "stage": stage,
                "first": _finish(round_, finishes, tables, upper),
                "second": _finish(round_, finishes, tables, lower),
            }
        if tables and upper in places and (difference := tables.separating(upper, lower)):
            template, values = _column_gap(*difference)
            names = {"upper": tournament.display_names[upper], "lower": tournament.display_names[lower]}
            return gettext_noop("%(stage)s: both took place %(place)s, so all their games count. %(gap)s"), {
                "stage": stage,
                "place": places[upper],
                "gap": Message(template, names | values),
            }
    seeds = tournament.seeds
    if not playoff or upper not in seeds:
        return None
    if lower not in seeds:
        return gettext_noop("%(upper)s made the cut and %(lower)s did not."), {}
    return gettext_noop(
        "Level in the playoff: %(upper)s is seed %(first)s and %(lower)s is seed %(second)s."
    ), {
        "first": seeds.index(upper) + 1,
        "second": seeds.index(lower) + 1,
    }


def _finish(round_: Round, finishes: Mapping[str, Finish], tables: TablePlaces | None, uid: str) -> Message:
    if tables and finishes[uid] is Finish.PLAYED and uid in round_.pod_of:
        if uid not in tables.places:
            return Message(gettext_noop("had a match loss"))
        return Message(gettext_noop("took place %(place)s at the table"), {"place": tables.places[uid]})
    if finishes[uid] is Finish.STILL_IN:
        return Message(_STILL_IN.get(round_.outcomes.get(uid), gettext_noop("is still in")))
    if finishes[uid] in _UNPLAYED and uid not in round_.pod_of:
        return Message(_UNPLAYED[finishes[uid]])
    if finishes[uid] in _FINISHES:
        return Message(_FINISHES[finishes[uid]])
    if uid not in round_.outcomes:
        return Message(gettext_noop("was not in it"))
    if round_.outcomes[uid] is Outcome.PENDING:
        return Message(gettext_noop("is still playing"))
    return Message(gettext_noop("was knocked out"))


def _swiss_gap(tournament: Tournament, standings: Standings, upper: Row, lower: Row) -> Gap:
    if lower.out_after and upper.out_after != lower.out_after:
        template = gettext_noop("%(upper)s went on after round %(number)s and %(lower)s did not.")
        return template, {"number": lower.out_after}
    if upper.group and not lower.group:
        return gettext_noop("%(upper)s has a place in a group and %(lower)s has none."), {}
    if column := standings.separating(upper, lower):
        return _column_gap(column, upper.value(column), lower.value(column))
    played = len(tournament.swiss_rounds[: upper.out_after or standings.as_of])
    if not played:
        first, second = (tournament.players_by_uid[row.uid].starting_seed for row in (upper, lower))
        if first != second and not tournament.config.n_rounds:
            return gettext_noop("%(upper)s is seeded ahead of %(lower)s."), {}
        return gettext_noop("Before any round counts, %(upper)s comes before %(lower)s by name."), {}
    tie = settling(tournament.settled_ties, played, (upper.uid, lower.uid))
    if tie is None or tie.places[upper.uid] == tie.places[lower.uid]:
        return gettext_noop(
            "%(upper)s and %(lower)s are level on everything, so their order is arbitrary."
        ), {}
    if tie.by_lot:
        return gettext_noop("%(upper)s and %(lower)s are level on everything, so lots were drawn."), {}
    return gettext_noop("%(upper)s and %(lower)s are level on everything, and staff chose %(upper)s."), {}


def _column_gap(column: Column, upper: Value, lower: Value) -> Gap:
    for decimals in range(column.decimals, MAX_DECIMALS):
        first, second = (column.format(value, decimals) for value in (upper, lower))
        if first != second:
            break
    template = (
        gettext_noop(
            "%(title)s, where lower is better: %(upper)s has %(first)s and %(lower)s has %(second)s."
        )
        if column.lower_is_better
        else gettext_noop("%(title)s: %(upper)s has %(first)s and %(lower)s has %(second)s.")
    )
    return template, {"title": Message(column.title), "first": first, "second": second}


def _group_sections(
    standings: Standings, row: Row, compared: Callable[[Row], Neighbour]
) -> tuple[Section, ...]:
    """The neighbours in the overall order are in other groups, so this compares with those in the same."""
    if not (own := standings.place_of(row)):
        return ()
    beside = {(own.number, own.rank - 1), (own.number, own.rank + 1)}
    others = (other for other in standings.rows if (at := standings.place_of(other)) and at[:2] in beside)
    lines = tuple((compared(other).message,) for other in others)
    title = Message(gettext_noop("Group %(number)s"), {"number": own.number})
    summary = Message(gettext_noop("Each group is ranked on its own, by points and then by the tiebreakers."))
    headers = (Message(gettext_noop("Why?")),)
    return (Section(title, f"#{own.rank}", summary, headers, lines),)


def _playoff_sections(tournament: Tournament, playoff: Playoff, row: Row) -> tuple[Section, ...]:
    lines = tuple(
        (
            round_title(tournament.config, round_.number, round_.stage),
            _finish(round_, finishes, tables, row.uid),
        )
        for round_, finishes, tables in playoff
        if row.uid in round_.outcomes
    )
    summary = Message(
        gettext_noop(
            "Place at the table decides, and then points and tiebreakers over all games, the playoff's "
            "included. The standings show those from before the playoff."
        )
        if ranks_by_place(tournament)
        else gettext_noop(
            "The playoff decides the place. Points and tiebreakers stay as they were before it."
        )
    )
    title, headers = Message(gettext_noop("Playoff")), (Message(ROUND), Message(RESULT))
    return (Section(title, f"#{row.rank}", summary, headers, lines),) if lines else ()
