"""Netrunner: Corp against Runner. A Swiss round is one game on each side, or one game on a given side."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from rulebook.brackets import Bracket, double_elimination, single_elimination
from rulebook.config import SWISS, Config
from rulebook.cuts import CUT_FORMAT, CUT_SIZES, DOUBLE, SINGLE, THIRD_PLACE, double_brackets, single_brackets
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.rulesets.base import Length, Match, QuickReport, Ruleset, Stage
from rulebook.snapshot import Game

# Scores as players say and write them. What they are worth in the standings is the scoring's business.
WIN, TIMED_WIN, TIE = 3, 2, 1

CORP, RUNNER = gettext_noop("Corp"), gettext_noop("Runner")
_AS_CORP, _AS_RUNNER = gettext_noop("as Corp"), gettext_noop("as Runner")
_CORP_SPLIT, _RUNNER_SPLIT = gettext_noop("Corp won both"), gettext_noop("Runner won both")
_SCORE = re.compile(r"(\d)\W*(\d)\W*([cr]?)", re.ASCII)
_CORP_FACTIONS = ("Haas-Bioroid", "Jinteki", "NBN", "Weyland", "Neutral")
_RUNNER_FACTIONS = ("Anarch", "Criminal", "Shaper", "Adam", "Apex", "Sunny Lebeau", "Neutral")

SMALLEST_DOUBLE, ALWAYS_DOUBLE = 4, "always_double"
_CUT_FORMAT = replace(
    CUT_FORMAT,
    default=DOUBLE,
    help=gettext_noop("A top 2 or top 3 is single elimination, unless you choose the last of these."),
    choices={
        DOUBLE: CUT_FORMAT.choices[DOUBLE],
        SINGLE: CUT_FORMAT.choices[SINGLE],
        ALWAYS_DOUBLE: gettext_noop("Double elimination, even for 2 or 3"),
    },
)


def _detail(name: str, label: str, usual: Sequence[str] = ()) -> Param:
    return Param(name, Kind.TEXT, "", label, maximum=200, choices={choice: choice for choice in usual})


def _usual_bracket(cut: int) -> Bracket:
    return single_elimination(cut) if cut < SMALLEST_DOUBLE else double_elimination(cut)


def score_in(game: Game, uid: str) -> int:
    if uid not in game.winners:
        return 0
    return TIE if len(game.winners) > 1 else TIMED_WIN if game.timed else WIN


def scores_of(players: Sequence[str], games: Sequence[Game]) -> tuple[int, ...]:
    return tuple(sum(score_in(game, uid) for game in games) for uid in players)


def _endings(players: Sequence[str]) -> tuple[Game, ...]:
    """Every way that one game can end, the usual ones first."""
    wins = [Game((uid,)) for uid in players]
    return (*wins, Game(tuple(players)), *(replace(win, timed=True) for win in wins))


def possible_games(players: Sequence[str], count: int) -> Iterator[tuple[Game, ...]]:
    return product(_endings(players), repeat=count)


def games_from_scores(players: Sequence[str], scores: Sequence[int], count: int) -> tuple[Game, ...]:
    """The `count` games behind a score by seat, with no sides; none if no games give that score."""
    # By seat, 3-3 is a split and 2-2 is two ties, which come before the rarer readings.
    by_rarity = sorted(possible_games(players, count), key=lambda games: sum(game.timed for game in games))
    return next((games for games in by_rarity if scores_of(players, games) == tuple(scores)), ())


def _with_sides(games: Sequence[Game], corps: Sequence[str]) -> tuple[Game, ...]:
    return tuple(replace(game, first_side=corp) for game, corp in zip(games, corps, strict=False))


def _other(match: Match, uid: str) -> str:
    return next((other for other in match.players if other != uid), uid)


class Netrunner(Ruleset):
    name = "NetrunnerRuleset"
    label = gettext_noop("Netrunner")
    pod_sizes = (2,)
    sides = (CORP, RUNNER)
    side_details = ("corp_identity", "runner_identity")
    playoffs = {cut: tuple(map(Stage, _usual_bracket(cut).stages)) for cut in CUT_SIZES}
    usual_cuts = (2, 3, 4, 8, 16)
    stage_sizes = CUT_SIZES
    # Common practice for double-sided events. The official tables were not at hand.
    lengths = (
        (0, Length(1, 0)),
        (3, Length(3, 0)),
        (10, Length(4, 0)),
        (16, Length(4, 4)),
        (25, Length(4, 8)),
        (33, Length(5, 8)),
        (57, Length(6, 8)),
        (81, Length(7, 8)),
        (129, Length(7, 16)),
        (193, Length(8, 16)),
        (257, Length(9, 16)),
    )
    game_params = (
        Param(
            "single_sided",
            Kind.BOOLEAN,
            False,
            gettext_noop("Single-sided Swiss"),
            gettext_noop("One game a round, on the side that Podium assigns, instead of one on each side."),
        ),
        Param(
            "timed_wins",
            Kind.BOOLEAN,
            False,
            gettext_noop("Timed wins"),
            gettext_noop("A game won at time is reported as such, and scores less."),
        ),
        _CUT_FORMAT,
        THIRD_PLACE,
        Param(
            "game_tie_rate",
            Kind.NUMBER,
            0.02,
            gettext_noop("Share of games tied"),
            gettext_noop("Used only to simulate."),
            minimum=0,
            maximum=1,
        ),
    )
    player_params = (
        _detail("corp_identity", gettext_noop("Corp identity")),
        _detail("corp_faction", gettext_noop("Corp faction"), _CORP_FACTIONS),
        _detail("runner_identity", gettext_noop("Runner identity")),
        _detail("runner_faction", gettext_noop("Runner faction"), _RUNNER_FACTIONS),
    )
    pairing_options = frozenset(
        {"meet_new_people", "keep_apart", "first_table", "last_table", "shuffle_tables"}
    )
    needs_byes = True
    default_scoring = "ScoringNetrunner"
    playoff_logic = "PairingBracket"
    shorthand_help = gettext_noop(
        "Type the points of seat 1, then seat 2: 60, 33 or 41 for two games, 30 or 11 for one, or id. "
        "Add c or r for the side that won."
    )

    def settings(self, config: Config) -> Values:
        return resolve(self.game_params, config.game_params)

    def seats_are_sides(self, config: Config, stage: int) -> bool:
        return stage != SWISS or bool(config.game_params.get("single_sided"))

    def after_change(self, before: Config, config: Config) -> Config:
        """A bye that was worth a whole round stays so."""
        was, now = (WIN if self.seats_are_sides(each, SWISS) else 2 * WIN for each in (before, config))
        worths = {each.scoring_params.get("bye_points", 2 * WIN) for each in (before, config)}
        if was == now or worths != {was} or config.scoring_logic != self.default_scoring:
            return config
        return replace(config, scoring_params={**config.scoring_params, "bye_points": now})

    def brackets(self, config: Config) -> tuple[Bracket, ...]:
        kind, cut = config.game_params.get(CUT_FORMAT.name), config.top_cut
        if kind == ALWAYS_DOUBLE:
            return double_brackets(cut)
        if kind == SINGLE or 0 < cut < SMALLEST_DOUBLE:
            return single_brackets(cut, bool(config.game_params.get(THIRD_PLACE.name)))
        return (single_elimination(2), *double_brackets(cut)[1:])  # Two players only have a final to play.

    def swiss_logic(self, config: Config, number: int) -> str:
        return "Pairing1v1"

    def match(self, config: Config, number: int, stage: int, players: Sequence[str]) -> Match:
        playoff = stage != SWISS
        params = {
            "games": 1 if self.seats_are_sides(config, stage) else 2,
            "timed_wins": bool(config.game_params.get("timed_wins")) and not playoff,
        }
        # In the first round of the cut, the higher seed chooses.
        return Match(tuple(players), params, playoff, sides_open=playoff and number <= config.n_rounds + 1)

    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        return self.most_games_won(players, games)

    def score(self, players: Sequence[str], games: Sequence[Game]) -> str:
        return "-".join(map(str, scores_of(players, games))) if games else ""

    def sides_note(self, match: Match, games: Sequence[Game], uid: str, name: str) -> Message | None:
        if not all(game.first_side for game in games):
            return Message(gettext_noop("side not stated")) if match.sides_open else None
        won = [game for game in games if len(game.winners) == 1]
        if len(games) == 1 and not won:
            is_corp = games[0].first_side == uid
            template = gettext_noop("%(name)s as Corp") if is_corp else gettext_noop("%(name)s as Runner")
            return Message(template, {"name": name})
        if len(won) == 1:
            return Message(_AS_CORP if won[0].first_side == uid else _AS_RUNNER)
        if len(won) == 2 and won[0].winners != won[1].winners:
            return Message(_CORP_SPLIT if won[0].first_side in won[0].winners else _RUNNER_SPLIT)
        if len(timed := [game for game in won if game.timed]) == 1:
            side = Message(_AS_CORP if timed[0].first_side == uid else _AS_RUNNER)
            return Message(gettext_noop("at time %(side)s"), {"side": side})
        return None  # Both games ended alike, so the sides tell nothing.

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        if len(match.players) != 2:
            raise RuleError("not_two_players", gettext_noop("A match needs exactly two players."))
        if len(games) > match.params["games"]:
            raise RuleError(
                "too_many_games",
                gettext_noop("A match has at most %(limit)s games."),
                limit=match.params["games"],
            )
        if len(games) == 2 and games[0].first_side and games[0].first_side == games[1].first_side:
            raise RuleError("same_side", gettext_noop("Each player plays each side once."))
        if any(game.timed for game in games) and not match.params["timed_wins"]:
            raise RuleError(
                "no_timed_wins", gettext_noop("Timed wins do not count apart here. Report it as a win.")
            )
        if match.playoff and len(games[0].winners) > 1:
            raise RuleError(
                "drawn_playoff",
                gettext_noop("A game in the cut cannot be tied. Report the higher seed as the winner."),
            )

    def intentional_draw(self, match: Match, drawers: Sequence[str]) -> tuple[Game, ...]:
        """A tie in one game; in two, a win each."""
        tie = super().intentional_draw(match, drawers)
        return tie if match.params["games"] == 1 else tuple(Game((uid,)) for uid in match.players)

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        text = shorthand.strip().lower()
        if text == "id":
            return self.intentional_draw(match, match.players)
        score = _SCORE.fullmatch(text)
        if score is None:
            raise self.unreadable(shorthand)
        points, count = (int(score[1]), int(score[2])), match.params["games"]
        # Time can run out before the second game begins.
        games = games_from_scores(match.players, points, count) or games_from_scores(match.players, points, 1)
        if not games:
            raise self.unreadable(shorthand)
        return self._sided(match, games, score[3])

    def _sided(self, match: Match, games: tuple[Game, ...], winning_side: str) -> tuple[Game, ...]:
        """`winning_side` is that of the first game won: "c", "r", or nothing if the report does not say."""
        if winning_side and len(games[0].winners) == 1:
            winner = games[0].winners[0]
            corp = winner if winning_side == "c" else _other(match, winner)
            return _with_sides(games, (corp, _other(match, corp)))
        seats_tell = match.params["games"] == 1 and not match.sides_open
        if seats_tell or (len(games) == 2 and games[0] == games[1]):
            return _with_sides(games, match.players)
        return games

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        most = WIN * match.params["games"]
        wins = list(zip(match.players, (f"{most}-0", f"0-{most}"), strict=False))
        if match.sides_open:
            notes = {"c": _AS_CORP, "r": _AS_RUNNER}
            return tuple(
                QuickReport(score + side, uid, note=notes[side]) for uid, score in wins for side in notes
            )
        reports = [QuickReport(score, uid, f"{most}-0") for uid, score in wins]
        if match.playoff:
            return tuple(reports)
        if match.params["games"] == 1:
            return (*reports, QuickReport("1-1", None, "1-1"), self._agreed("1-1"))
        return (
            *reports,
            QuickReport("3-3c", None, "3-3", note=_CORP_SPLIT),
            QuickReport("3-3r", None, "3-3", note=_RUNNER_SPLIT),
            self._agreed("3-3"),
        )

    def _agreed(self, score: str) -> QuickReport:
        return QuickReport("id", None, score, intentional=True, note=gettext_noop("agreed"))

    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        endings: dict[str, str | Message] = {}
        for seat, uid in enumerate(match.players, 1):
            endings[f"{seat}"] = Message(gettext_noop("%(name)s won"), {"name": names[uid]})
            if match.params["timed_wins"]:
                endings[f"{seat}t"] = Message(gettext_noop("%(name)s won at time"), {"name": names[uid]})
        if not match.playoff:
            endings["tie"] = gettext_noop("Tie")
        # In the cut, either player may have been the Corp.
        corps = match.players if match.params["games"] == 2 or match.playoff else match.players[:1]
        return tuple(
            Param(
                f"corp_{seat}",
                Kind.CHOICE,
                "",
                Message(gettext_noop("The game with %(name)s as Corp"), {"name": names[uid]}),
                choices={"": gettext_noop("Not played"), **endings},
            )
            for seat, uid in enumerate(corps, 1)
        )

    def games_from_params(self, match: Match, values: Values) -> tuple[Game, ...]:
        return tuple(
            Game(
                match.players if ending == "tie" else (match.players[int(ending[0]) - 1],),
                first_side=corp,
                timed=ending.endswith("t"),
            )
            for seat, corp in enumerate(match.players, 1)
            if (ending := values.get(f"corp_{seat}"))
        )

    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        tie = self.settings(config)["game_tie_rate"]
        win = (1 - tie) / 2
        if not self.seats_are_sides(config, SWISS):
            win = win * win + 2 * win * tie
        return win, win, 1 - 2 * win

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        tie = 0 if match.playoff else self.settings(config)["game_tie_rate"]
        games = [
            Game(match.players if random.random() < tie else (random.choice(match.players),))
            for _ in range(match.params["games"])
        ]
        return _with_sides(games, match.players)
