"""Magic for two players: a match of games, first to `games_to_win`."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from rulebook.brackets import Bracket
from rulebook.config import Config
from rulebook.cuts import (
    CUT_FORMAT,
    CUT_SIZES,
    DOUBLE,
    SEMIFINALS,
    THIRD_PLACE,
    double_brackets,
    single_brackets,
    stage_sizes,
)
from rulebook.limits import MAX_GAMES_IN_MATCH
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.rulesets.base import Length, Match, QuickReport, Ruleset, Stage, games_won
from rulebook.snapshot import Game, is_double_loss

INTENTIONAL_DRAW = "0-0-3"
_SCORE = re.compile(r"(\d)\W*(\d)(?:\W*(\d))?", re.ASCII)


def _games(match: Match, first: int, second: int, drawn: int) -> tuple[Game, ...]:
    """Games for a score, with the match's winner taking the last one."""
    wins = sorted(zip((first, second), match.players, strict=False), key=lambda pair: pair[0])
    return (Game(match.players),) * drawn + tuple(Game((uid,)) for count, uid in wins for _ in range(count))


class Mtg1v1(Ruleset):
    name = "Mtg1v1Ruleset"
    label = gettext_noop("Magic 1v1")
    pod_sizes = (2,)
    playoffs = {cut: tuple(map(Stage, stage_sizes(cut))) for cut in CUT_SIZES}
    usual_cuts = (2, 4, 8, 16)
    # Magic Tournament Rules, appendix E, which starts at four players.
    lengths: tuple[tuple[int, Length], ...] = (
        (0, Length(1, 0)),
        (3, Length(3, 0)),
        (4, Length(0, 4)),
        (5, Length(0, 8)),
        (9, Length(5, 4)),
        (17, Length(5, 8)),
        (33, Length(6, 8)),
        (65, Length(7, 8)),
        (129, Length(8, 8)),
        (227, Length(9, 8)),
        (410, Length(10, 8)),
    )
    game_params: tuple[Param, ...] = (
        CUT_FORMAT,
        THIRD_PLACE,
        Param(
            "match_wr_seats",
            Kind.NUMBER,
            [0.5, 0.5],
            gettext_noop("Relative win rate of each seat"),
            gettext_noop("Used only to simulate."),
            minimum=0,
            maximum=1_000_000,
            many=True,
        ),
        Param(
            "match_draw_rate",
            Kind.NUMBER,
            0.1,
            gettext_noop("Draw rate"),
            gettext_noop("Used only to simulate."),
            minimum=0,
            maximum=1,
        ),
    )
    match_params: tuple[Param, ...] = (
        Param(
            "games_to_win",
            Kind.INTEGER,
            2,
            gettext_noop("Games to win"),
            gettext_noop("2 is best of three."),
            minimum=1,
            maximum=4,
        ),
    )
    pairing_options = frozenset(
        {
            "last_round_by_standing",
            "meet_new_people",
            "keep_apart",
            "first_table",
            "last_table",
            "shuffle_tables",
        }
    )
    needs_byes = True
    takes_records = True
    games_in_intentional_draw = 3
    default_scoring = "Scoring1v1"
    playoff_logic = "PairingBracket"
    shorthand_help = gettext_noop(
        "Type games won by seat 1, by seat 2, then drawn: 21, 1-1-1, or id for 0-0-3."
    )

    def swiss_logic(self, config: Config, number: int) -> str:
        return "Pairing1v1"

    def brackets(self, config: Config) -> tuple[Bracket, ...]:
        """Only where losers play on. Plain single elimination follows the log's `PairingBracket`."""
        if config.game_params.get(CUT_FORMAT.name) == DOUBLE:
            return double_brackets(config.top_cut)
        if config.game_params.get(THIRD_PLACE.name) and config.top_cut >= SEMIFINALS:
            return single_brackets(config.top_cut, third_place=True)
        return ()

    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        return self.most_games_won(players, games)

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        if len(match.players) != 2:
            raise RuleError("not_two_players", gettext_noop("A match needs exactly two players."))
        needed = match.params["games_to_win"]
        fewer, more = sorted(games_won(match.players, games))
        if more > needed or fewer == needed:
            raise RuleError(
                "too_many_wins",
                gettext_noop("%(score)s is not possible: the match ends when one player has won %(needed)s."),
                score=self.score(match.players, games),
                needed=needed,
            )
        if match.playoff and fewer == more:
            raise RuleError("drawn_playoff", gettext_noop("A playoff match cannot be drawn."))

    def score(self, players: Sequence[str], games: Sequence[Game]) -> str:
        if not games or is_double_loss(games):
            return ""
        wins = games_won(players, games)
        drawn = len(games) - sum(wins)
        return "-".join(map(str, [*wins, drawn] if drawn else wins))

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        text = shorthand.strip().lower()
        score = _SCORE.fullmatch(INTENTIONAL_DRAW if text == "id" else text)
        if score is None:
            raise self.unreadable(shorthand, match)
        return _games(match, *(int(count) for count in score.groups("0")))

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        needed = match.params["games_to_win"]
        reports = [
            QuickReport(f"{needed}-{lost}" if seat == 0 else f"{lost}-{needed}", uid, f"{needed}-{lost}")
            for seat, uid in enumerate(match.players)
            for lost in range(needed)
        ]
        if not match.playoff:
            at_time = f"{needed - 1}-{needed - 1}" if needed > 1 else "0-0-1"
            reports.append(QuickReport(at_time, None, at_time))
            reports.append(QuickReport(INTENTIONAL_DRAW, None, INTENTIONAL_DRAW, intentional=True))
        return tuple(reports)

    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        wins = (
            Param(
                f"wins_{seat}",
                Kind.INTEGER,
                0,
                Message(gettext_noop("Games won by %(name)s"), {"name": names[uid]}),
                minimum=0,
                maximum=match.params["games_to_win"],
            )
            for seat, uid in enumerate(match.players, 1)
        )
        drawn = Param(
            "drawn", Kind.INTEGER, 0, gettext_noop("Games drawn"), minimum=0, maximum=MAX_GAMES_IN_MATCH
        )
        return (*wins, drawn)

    def games_from_params(self, match: Match, values: Values) -> tuple[Game, ...]:
        return _games(match, values["wins_1"], values.get("wins_2", 0), values["drawn"])

    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        params = resolve(self.game_params, config.game_params)
        first, second = (params["match_wr_seats"] * 2)[:2]
        share = first / (first + second) if first + second else 0.5
        draw = params["match_draw_rate"]
        return ((1 - draw) * share, (1 - draw) * (1 - share), draw)

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        first, second, draw = self.outcome_chances(config, 2)
        needed = match.params["games_to_win"]
        if not match.playoff and random.random() < draw:
            return _games(match, needed - 1, needed - 1, 1)
        lost = random.randrange(needed)
        first_wins = random.random() < (first / (first + second) if first + second else 0.5)
        return _games(match, needed, lost, 0) if first_wins else _games(match, lost, needed, 0)
