"""Tables with their seats, result and reports, as pages and commands see them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from pairing import sides_at
from rulebook import snapshot
from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import Match, games_lost
from tournaments.credentials import digest
from tournaments.errors import MissingError
from tournaments.models import Game, Mark, Player, Pod, Report, Round, Seat
from tournaments.prepared import prepared
from tournaments.queries.games import Games, games_of, same_games
from tournaments.queries.penalties import game_losses_of_seat, no_shows
from tournaments.snapshots import GAME_COLUMNS, frozen_game
from tournaments.wording import translated

_REPORT = "report:"


@dataclass(frozen=True)
class Choice:
    shorthand: str
    winner: Player | None
    score: str
    intentional: bool
    note: str


@dataclass(frozen=True)
class Line:
    """One seat as a page draws it, with the buttons that make it the winner."""

    number: int
    player: Player
    outcome: str
    penalized: bool
    choices: Sequence[Choice]
    side: str  # Where the seat stands for one.


@dataclass(frozen=True)
class Table:
    pod: Pod
    round: Round
    config: Config
    seats: Sequence[Seat]
    games: Games
    reports: Sequence[Report]  # The open ones.
    penalized: frozenset[str]  # UIDs with a match loss.
    game_losses: Sequence[str] = ()  # A UID for each game that a judge has given to the opponent.

    @cached_property
    def players(self) -> dict[str, Player]:
        """By UID, in seat order."""
        return {seat.player.uid: seat.player for seat in self.seats}

    @cached_property
    def match(self) -> Match:
        return ruleset_for(self.config).match(
            self.config, self.round.number, self.round.stage, list(self.players)
        )

    @property
    def seating(self) -> str:
        """Changes when anyone moves, so that a report made before cannot be misread."""
        return digest(" ".join(self.players))[:12]

    @property
    def result(self) -> tuple[str, ...]:
        return tuple(seat.player.uid for seat in self.seats if seat.outcome in Seat.NAMED)

    @property
    def summary(self) -> str:
        """A match loss outranks the games, as it does in the standings."""
        result = [uid for uid in self.result if uid not in self.penalized]
        if self.is_over and not result:
            return gettext("Nobody won")
        if len(result) == 1 < len(self.result):
            return gettext("%(name)s drew") % {"name": self.players[result[0]]}
        return self._described(result, self.games, intentional=self.pod.intentional_draw)

    @property
    def full_summary(self) -> str:
        """With the sides, in a game that has them."""
        return f"{self.summary} {self.sides_note}".strip()

    @property
    def is_over(self) -> bool:
        """It has a result, or nobody is left to play for one."""
        return bool(self.pod.source) or (bool(self.seats) and not self.playing)

    @property
    def score(self) -> str:
        return self._score(self.result, self.games)

    def score_for(self, uid: str) -> str:
        return self._score([uid], self.games)

    @property
    def sides_note(self) -> str:
        """What `score` leaves out, such as "(as Corp)"."""
        return "" if self.penalized else self._sides_note(self.result, self.games)

    def sides_note_for(self, uid: str) -> str:
        return self._sides_note([uid], self.games)

    def stands_as(self, games: Games) -> bool:
        """Whether entering these games would change nothing."""
        return same_games(self.games, games) and not self.pod.points

    @property
    def has_pin(self) -> bool:
        return any(player.pinned_table for player in self.players.values())

    @property
    def agreed(self) -> str:
        """The shorthand that confirms the reports, if they all say the same.

        It names one, so that nobody confirms a report that came in after they looked.
        """
        complete = [report for report in self.reports if report.games]
        return f"{_REPORT}{complete[0].pk}" if complete and not self.pod.disputed else ""

    @property
    def stances(self) -> dict[str, str]:
        """By UID, the answers to an intentional draw. Those with a match loss have no say."""
        answers = {report.author_id: report.stance for report in self.reports if report.stance}
        return {uid: answers[self.players[uid].pk] for uid in self.playing if self.players[uid].pk in answers}

    @property
    def undecided(self) -> list[Player]:
        """Those whose answer an intentional draw still needs."""
        stances = self.stances
        return [self.players[uid] for uid in self.playing if uid not in stances]

    @property
    def draw_is_offered(self) -> bool:
        return bool(self.stances) and not (self.agreed or self.pod.source or self.pod.disputed)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(uid for uid in self.players if uid not in self.penalized)

    @property
    def allows_intentional_draw(self) -> bool:
        try:
            draw = ruleset_for(self.config).intentional_draw(self.match, self.playing)
        except RuleError:
            return False
        return self.allows(draw) and not (self.pod.source or self.pod.disputed)

    @property
    def claims(self) -> list[tuple[Player, str]]:
        """Who has reported what."""
        by_id = {player.pk: player for player in self.players.values()}
        return [(by_id[report.author_id], self.in_words(report)) for report in self.reports]

    def in_words(self, report: Report) -> str:
        return report.get_stance_display() if report.stance else self.describe(games_of(report))

    @property
    def has_several_games(self) -> bool:
        return bool(self._usual_results) and ruleset_for(self.config).has_several_games(self.match)

    @cached_property
    def games_to_lose(self) -> Counter[str]:
        """By UID, the games that game losses take. Those that no result has room for lapse."""
        owed = Counter(self.game_losses)
        while owed and not any(_loses(self._games_of(choice), owed) for choice in self._usual_results):
            owed -= Counter(list(self.players))
        return owed

    @property
    def games_given_away(self) -> list[tuple[Player, int]]:
        return [(self.players[uid], count) for uid, count in self.games_to_lose.items()]

    def allows(self, games: Games) -> bool:
        """Whether these games count every game loss."""
        return _loses(games, self.games_to_lose)

    @cached_property
    def _usual_results(self) -> list[Choice]:
        ruleset = RULESETS.get(self.config.ruleset)
        return [
            Choice(
                quick.shorthand,
                self.players.get(quick.winner or ""),
                quick.score,
                quick.intentional,
                translated(quick.note),
            )
            for quick in (ruleset.quick_reports(self.match) if ruleset and len(self.seats) > 1 else ())
        ]

    def _games_of(self, choice: Choice) -> Games:
        return ruleset_for(self.config).parse_report(self.match, choice.shorthand)

    @cached_property
    def choices(self) -> list[Choice]:
        """The usual results that the table's penalties leave possible."""
        return [
            choice
            for choice in self._usual_results
            if (choice.winner.uid not in self.penalized if choice.winner else len(self.playing) > 1)
            and (not self.game_losses or self.allows(self._games_of(choice)))
        ]

    @cached_property
    def with_no_shows(self) -> "Table":
        """As staff rule on it: a no-show may have been a mistake, so they can be given the result."""
        absent = no_shows(self.players.values(), self.round.number) if self.penalized else set()
        return replace(self, penalized=self.penalized - absent) if absent else self

    @property
    def draws(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.winner is None]

    @cached_property
    def sides(self) -> dict[str, str]:
        """By UID, where seats are sides. The reported game has the last word."""
        sides = [gettext(side) for side in sides_at(self.config, self.round.stage)]
        reported = self.games[0].first_side if self.games else None
        if sides and not reported and self.match.sides_open:
            return {}
        return dict(zip(sorted(self.players, key=lambda uid: uid != reported), sides, strict=False))

    @property
    def chooser(self) -> Player | None:
        """Who picks a side, while that is open."""
        is_open = self.config.ruleset in RULESETS and not self.games and self.match.sides_open
        return self.seats[0].player if is_open and self.seats else None

    @property
    def game_labels(self) -> list[str]:
        """The columns of a slip, where each player plays every side."""
        ruleset = RULESETS.get(self.config.ruleset)
        return [gettext(side) for side in ruleset.sides] if ruleset and not self.sides else []

    @cached_property
    def lines(self) -> list[Line]:
        return [
            Line(
                seat.number,
                seat.player,
                Seat.Outcome.LOSS if seat.player.uid in self.penalized else seat.outcome,
                seat.player.uid in self.penalized,
                [choice for choice in self.choices if choice.winner is seat.player],
                self.sides.get(seat.player.uid, ""),
            )
            for seat in self.seats
        ]

    def parse(self, shorthand: str) -> Games:
        """A typed or tapped result."""
        if shorthand.startswith(_REPORT):
            return self._reported(shorthand.removeprefix(_REPORT))
        return self.less_penalized(ruleset_for(self.config).parse_report(self.match, shorthand))

    def less_penalized(self, games: Games) -> Games:
        """A draw of everyone leaves out those with a match loss."""
        playing, everyone = self.playing, tuple(self.players)
        return [
            snapshot.Game(playing)
            if playing != everyone and game.winners == everyone and len(playing) > 1
            else game
            for game in games
        ]

    def means_intentional_draw(self, shorthand: str) -> bool:
        return shorthand.strip().lower() in (
            "id",
            *(draw.shorthand for draw in self.draws if draw.intentional),
        )

    def _reported(self, report_id: str) -> Games:
        reports = Report.objects.filter(pod__uid=self.pod.uid, author__tournament=self.round.tournament_id)
        report = reports.filter(pk=report_id[:18]).first() if report_id.isdecimal() else None
        if report is None:
            raise MissingError(
                "no_such_report", gettext_noop("That report is gone. Look at the table again.")
            )
        return games_of(report)

    def describe(self, games: Games, *, intentional: bool = False) -> str:
        result = ruleset_for(self.config).result(list(self.players), games)
        text = self._described(result, games, intentional=intentional)
        return f"{text} {self._sides_note(result, games)}".strip()

    def _described(self, result: Sequence[str], games: Games, *, intentional: bool) -> str:
        if not result:
            return ""
        names = ", ".join(self.players[uid].display_name for uid in result)
        if len(result) == 1:
            text = gettext("%(name)s won") % {"name": names}
        elif len(result) == len(self.seats):
            text = gettext("Intentional draw") if intentional else gettext("Draw")
        elif intentional:
            text = gettext("Intentional draw between %(names)s") % {"names": names}
        else:
            text = gettext("Draw between %(names)s") % {"names": names}
        return f"{text} {self._score(result, games)}".strip()

    def _sides_note(self, first: Sequence[str], games: Games) -> str:
        ruleset = RULESETS.get(self.config.ruleset)
        if not (ruleset and ruleset.sides and first and games) or (self.pod.walkover and games is self.games):
            return ""
        note = ruleset.sides_note(self.match, games, first[0], self.players[first[0]].display_name)
        return f"({translated(note)})" if note else ""

    def _score(self, first: Sequence[str], games: Games) -> str:
        ruleset, order = RULESETS.get(self.config.ruleset), sorted(self.players, key=lambda u: u not in first)
        if self.pod.points and games is self.games:
            stated = dict(zip(self.players, self.pod.points, strict=False))
            return "-".join(str(stated[uid]).replace("-", "−") for uid in order)
        return ruleset.score(order, games) if ruleset else ""


def _loses(games: Games, owed: Counter[str]) -> bool:
    return all(games_lost(uid, games) >= count for uid, count in owed.items())


@prepared
def _seats_at(pods: list[int]) -> QuerySet[Any]:
    seats = Seat.objects.filter(pod__in=pods).annotate(game_losses=game_losses_of_seat()).order_by("number")
    return seats.select_related("player").defer("player__decklist", "player__extra")


@prepared
def _games_at(pods: list[int]) -> QuerySet[Game, Any]:
    return Game.objects.filter(pod__in=pods).order_by("number").values_list("pod", *GAME_COLUMNS)


@prepared
def _open_reports_at(pods: list[int]) -> QuerySet[Report]:
    return Report.objects.filter(pod__in=pods, state=Report.State.OPEN).order_by("pk")


@prepared
def _match_losses_in(rounds: list[int]) -> QuerySet[Mark, tuple[int, int]]:
    return Mark.objects.filter(round__in=rounds, kind=Mark.Kind.GAME_LOSS).values_list("round", "player")


def load_tables(config: Config, pods: Iterable[Pod]) -> list[Table]:
    """Four queries, however many pods. Each pod should come with its round."""
    pods = list(pods)
    ids = [pod.pk for pod in pods]
    seats, games, reports = defaultdict(list), defaultdict(list), defaultdict(list)
    for seat in _seats_at(ids):
        seats[seat.pod_id].append(seat)
    for pod_id, *game in _games_at(ids):
        games[pod_id].append(frozen_game([seat.player.uid for seat in seats[pod_id]], *game))
    for report in _open_reports_at(ids):
        reports[report.pod_id].append(report)
    penalized = set(_match_losses_in(list({pod.round_id for pod in pods})))
    return [
        Table(
            pod,
            pod.round,
            config,
            seats[pod.pk],
            games[pod.pk],
            reports[pod.pk],
            frozenset(s.player.uid for s in seats[pod.pk] if (pod.round_id, s.player_id) in penalized),
            [seat.player.uid for seat in seats[pod.pk] for _ in range(seat.game_losses or 0)],
        )
        for pod in pods
    ]


def load_table(config: Config, pod: Pod) -> Table:
    return load_tables(config, [pod])[0]
