"""Win percentages held between a floor and a cap: Magic's, which many games borrow, and Pokémon's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Outcome
from scoring.arithmetic import ZERO
from scoring.explanation import (
    NOTE,
    OPPONENT,
    RECORD,
    RESULT,
    ROUND,
    VALUE_USED,
    Cell,
    Section,
    record_of,
    result_of,
    section,
)
from scoring.sheets import Array, Mark, add_up, games_of
from scoring.standings import Column, Row
from scoring.swiss import Entry
from scoring.tiebreakers.base import ANY_TABLE, DUELS, Figures, Tiebreaker
from scoring.tiebreakers.opponents import OpponentsMean, Share, opponent_lines, opponents_mean
from scoring.tiebreakers.settings import FLOOR, OPPONENTS_RATES, OWN_RATE

GAME_WIN = 3  # Games score 3/1/0 whatever matches score.
BYE_GAMES = 2

# By mark: the halves of a win that a round earns, and those that it could.
_HALF_WINS, _HALVES_PLAYED = np.zeros((2, Mark.FORFEIT + 1), dtype=np.int16)
_HALF_WINS[[Mark.WIN, Mark.DRAW]] = 2, 1
_HALVES_PLAYED[[Mark.WIN, Mark.DRAW, Mark.LOSS, Mark.FORFEIT]] = 2


def percentage(key: str, label: str, title: str) -> Column:
    return Column(key, label, title, 2, percent=True, exported=True)


def match_points(figures: Figures) -> Share:
    return Share(figures.points, figures.round_worth * figures.own_rounds)


def _game_points(figures: Figures) -> Share:
    games = [sheet.games() for sheet in figures.sheets]
    bye_games = BYE_GAMES * add_up(sheet.byes for sheet in figures.sheets)
    earned = GAME_WIN * bye_games + add_up(GAME_WIN * won + drawn for won, drawn, _ in games)
    return Share(earned, GAME_WIN * (bye_games + add_up(count for *_, count in games)))


def _half_wins(figures: Figures) -> Share:
    earned = add_up(_HALF_WINS.take(sheet.marks) for sheet in figures.sheets)
    played = add_up(_HALVES_PLAYED.take(sheet.marks) for sheet in figures.sheets)
    return Share(earned, played + 2 * figures.rounds_missed)


def _floor_note(params: Values) -> tuple[Message, ...]:
    template = gettext_noop("Match-win and game-win percentages count as at least %(floor)s.")
    return (Message(template, {"floor": params[FLOOR.name]}),)


@dataclass(eq=False)
class OpponentsRate(Tiebreaker):
    column: Column
    description: str
    share: Callable[[Figures], Share]
    summary: str
    pod_sizes: tuple[int, ...] = ANY_TABLE
    settings: tuple[str, ...] = OPPONENTS_RATES
    reach = 1

    def values(self, figures: Figures) -> Array:
        rates = figures.shared(self.share).rates_as_opponents(figures)
        return opponents_mean(figures, rates, self._with_no_opponents(figures))

    def section(self, figures: Figures, row: Row) -> Section:
        share = figures.shared(self.share)

        def cells(uid: str) -> tuple[Cell, ...]:
            return self._record(figures, uid), *share.used(figures, self.column, uid, as_opponent=True)

        summary = Message(self.summary, {"floor": figures.swiss.params[FLOOR.name]})
        headers = (ROUND, OPPONENT, RECORD, VALUE_USED, NOTE)
        return section(self.column, row, summary, headers, opponent_lines(figures, row.uid, cells, 3))

    def notes(self, params: Values) -> tuple[Message, ...]:
        return _floor_note(params)

    def _with_no_opponents(self, figures: Figures) -> Fraction:
        return figures.limits.floor

    def _record(self, figures: Figures, uid: str) -> Cell:
        return record_of(figures.entries(uid))


class OpponentsWins(OpponentsRate):
    """As TOM, Pokémon's own software, has it."""

    def notes(self, params: Values) -> tuple[Message, ...]:
        template = gettext_noop("Win percentages count a tie as half a win, and count as at least %(floor)s.")
        return (Message(template, {"floor": params[FLOOR.name]}),)

    def _with_no_opponents(self, figures: Figures) -> Fraction:
        return ZERO

    def _record(self, figures: Figures, uid: str) -> Cell:
        record = super()._record(figures, uid)
        if missed := figures.at(figures.rounds_missed, uid):
            template = gettext_noop("%(record)s, rounds missed: %(missed)s")
            return Message(template, {"record": record, "missed": missed})
        return record


class GameWins(Tiebreaker):
    column = percentage("gw", gettext_noop("GW"), gettext_noop("Game-win percentage"))
    description = gettext_noop("The share of their own games that the player won.")
    pod_sizes = DUELS
    settings = OWN_RATE
    suits_round_robin = True
    reach = 0

    def values(self, figures: Figures) -> Array:
        return figures.shared(_game_points).own_rates(figures)

    def section(self, figures: Figures, row: Row) -> Section:
        entries, swiss = figures.entries(row.uid), figures.swiss
        lines: list[tuple[Cell, ...]] = [
            (
                str(entry.number),
                result_of(entry),
                *map(str, _games(row.uid, [entry])),
                Message(gettext_noop("Counts as 2-0")) if entry.outcome is Outcome.BYE else "",
            )
            for entry in entries
        ]
        _, note = figures.shared(_game_points).used(figures, self.column, row.uid, as_opponent=False)
        lines.append(("", Message(gettext_noop("Total")), *map(str, _games(row.uid, entries)), note))
        summary = Message(
            gettext_noop(
                "Game points over those on offer, at least %(floor)s. A game won is 3 and a game drawn is 1."
            ),
            {"floor": swiss.params[FLOOR.name]},
        )
        if (ruleset := RULESETS.get(swiss.config.ruleset)) and ruleset.seat_ruleset:
            summary = Message(
                gettext_noop("%(rule)s Each seat's match counts as one game."), {"rule": summary}
            )
        headers = (ROUND, RESULT, gettext_noop("Game points"), gettext_noop("On offer"), NOTE)
        return section(self.column, row, summary, headers, lines)

    def notes(self, params: Values) -> tuple[Message, ...]:
        return _floor_note(params)


def _games(uid: str, entries: Sequence[Entry]) -> tuple[int, int]:
    """Game points earned, and on offer."""
    earned = played = 0
    for entry in entries:
        if entry.outcome is Outcome.BYE:
            earned += GAME_WIN * BYE_GAMES
            played += BYE_GAMES
        elif entry.pod:
            for winners in games_of(entry.pod):
                played += 1
                if uid in winners:
                    earned += GAME_WIN if len(winners) == 1 else 1
    return earned, GAME_WIN * played


OMW = OpponentsRate(
    percentage("omw", gettext_noop("OMW"), gettext_noop("Opponents' match-win percentage")),
    gettext_noop("How well the opponents did, by their share of the points on offer."),
    match_points,
    gettext_noop(
        "The mean, over each match played, of the opponent's points as a share of those on offer in "
        "their own rounds. Each counts as at least %(floor)s, which is also the value with no opponents."
    ),
)
GW = GameWins()
OGW = OpponentsRate(
    percentage("ogw", gettext_noop("OGW"), gettext_noop("Opponents' game-win percentage")),
    gettext_noop("The share of their games that the opponents won."),
    _game_points,
    gettext_noop(
        "The mean, over each match played, of the opponent's game-win percentage. "
        "Each counts as at least %(floor)s, which is also the value with no opponents."
    ),
    DUELS,
)
OOMW = OpponentsMean(
    percentage("oomw", gettext_noop("OOMW"), gettext_noop("Opponents' opponents' match-win percentage")),
    gettext_noop("How well the opponents' opponents did: the mean of the opponents' OMW."),
    OMW,
    gettext_noop(
        "The mean, over each match played, of the opponent's OMW. With no opponents it is the floor."
    ),
    has_floor=True,
)
OWP = OpponentsWins(
    percentage("owp", gettext_noop("OWP"), gettext_noop("Opponents' win percentage")),
    gettext_noop("How often the opponents won, with a tie as half a win and byes left out."),
    _half_wins,
    gettext_noop(
        "The mean, over each match played, of the opponent's wins as a share of their rounds. A tie is half "
        "a win, a bye is neither a win nor a round, and a round missed before coming in is a loss. "
        "Each counts as at least %(floor)s."
    ),
)
OOWP = OpponentsMean(
    percentage("oowp", gettext_noop("OOWP"), gettext_noop("Opponents' opponents' win percentage")),
    gettext_noop("How often the opponents' opponents won: the mean of the opponents' OWP."),
    OWP,
    gettext_noop("The mean, over each match played, of the opponent's OWP."),
)
