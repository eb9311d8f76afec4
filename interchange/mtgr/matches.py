"""Matches, which a file holds only as games that share a `Match` tag."""

from collections.abc import Mapping, Sequence

from interchange.document import quoted
from interchange.mtgr.syntax import Recording, recordings, refusal
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values
from rulebook.snapshot import Game

BEST_OF_THREE = 2


def games_to_win(match_params: Values) -> int:
    return int(match_params.get("games_to_win", BEST_OF_THREE))


def too_many_rounds(line: int) -> RuleError:
    return refusal(
        line,
        gettext_noop("the file has more than the limit of %(limit)s rounds."),
        "over_limit",
        limit=MAX_ROUNDS,
    )


class RecordedMatch:
    def __init__(self, first: Recording) -> None:
        self.recordings = [first]
        self.players = first.players
        self.line = first.line
        self.round = first.known("Round")
        self._games = {first.number: first}  # For each game, a recording that has its result if any has.

    def add(self, recording: Recording) -> None:
        round_ = recording.known("Round")
        if round_ and self.round and round_ != self.round:
            raise refusal(
                recording.line,
                gettext_noop(
                    "this game is in round %(round)s, but its match, from line %(other)s, is in round "
                    "%(other_round)s. Correct the Round or Match tag."
                ),
                round=quoted(round_),
                other=self.line,
                other_round=quoted(self.round),
            )
        self.round = self.round or round_
        earlier = self._games.setdefault(recording.number, recording)
        if not earlier.winners:
            self._games[recording.number] = recording
        elif recording.winners and recording.winners != earlier.winners:
            raise refusal(
                recording.line,
                gettext_noop(
                    "game %(number)s of %(first)s against %(second)s is also recorded at line %(other)s, "
                    "with a different result. Remove the wrong one."
                ),
                "contradiction",
                number=recording.number,
                first=self.players[0],
                second=self.players[1],
                other=earlier.line,
            )
        self.recordings.append(recording)

    @property
    def text(self) -> str:
        return "\n".join(recording.text for recording in self.recordings)

    @property
    def winners(self) -> list[frozenset[str]]:
        """Of each game from the first. Nobody, for one that is unfinished or not in the file."""
        games = map(self._games.get, range(1, max(self._games) + 1))
        return [game.winners if game else frozenset() for game in games]

    @property
    def wins(self) -> list[int]:
        winners = self.winners
        return [winners.count(frozenset([name])) for name in self.players]

    @property
    def open_game(self) -> int | None:
        """The first game whose result the file does not give."""
        return next((number for number, winners in enumerate(self.winners, 1) if not winners), None)

    def known(self, tag: str) -> str:
        return next(filter(None, (recording.known(tag) for recording in self.recordings)), "")

    def games(self, uids: Mapping[str, str], needed: int) -> tuple[Game, ...]:
        """With players in the order of `uids`, which is by name. No games while an open one could matter."""
        if self.open_game and max(self.wins) < needed:
            return ()
        return tuple(
            Game(tuple(uid for name, uid in uids.items() if name in winners))
            for winners in self.winners
            if winners
        )


def read_matches(text: str) -> Sequence[RecordedMatch]:
    """In the order of their first games."""
    grouping = _Grouping()
    for recording in recordings(text):
        grouping.add(recording)
    return grouping.matches


class _Grouping:
    def __init__(self) -> None:
        self.matches: list[RecordedMatch] = []
        self._names: set[str] = set()
        self._rounds: set[str] = set()
        self._first_with_id: dict[str, Recording] = {}
        self._by_id: dict[tuple[str, frozenset[str]], RecordedMatch] = {}
        self._by_round: dict[tuple[str, frozenset[str]], RecordedMatch] = {}

    def add(self, recording: Recording) -> None:
        self._check_limits(recording)
        self._check_players(recording)
        pair, round_ = frozenset(recording.players), recording.known("Round")
        # Recorders differ in the case of a Match tag.
        key = recording.known("Match").lower() or f"\0{round_}", pair
        if match := self._by_id.get(key) or self._from_the_other_seat(recording):
            match.add(recording)
        else:
            match = RecordedMatch(recording)
            self.matches.append(match)
        self._by_id[key] = match
        if round_:
            self._by_round[round_, pair] = match

    def _from_the_other_seat(self, recording: Recording) -> RecordedMatch | None:
        """Each player's recorder may have made up a Match tag of its own."""
        match = self._by_round.get((recording.known("Round"), frozenset(recording.players)))
        seat = recording.known("Perspective")
        return match if match and all(r.known("Perspective") != seat for r in match.recordings) else None

    def _check_limits(self, recording: Recording) -> None:
        self._names.update(recording.players)
        if len(self._names) > MAX_PLAYERS:
            raise refusal(
                recording.line,
                gettext_noop("the file has more than the limit of %(limit)s players."),
                "over_limit",
                limit=MAX_PLAYERS,
            )
        self._rounds.add(recording.known("Round").partition(".")[0])
        if len(self._rounds - {""}) > MAX_ROUNDS:
            raise too_many_rounds(recording.line)

    def _check_players(self, recording: Recording) -> None:
        match_id = recording.known("Match")
        first = self._first_with_id.setdefault(match_id, recording)
        if match_id and set(first.players) != set(recording.players):
            raise refusal(
                recording.line,
                gettext_noop(
                    "this game has the same Match tag as the one at line %(other)s, but other players. "
                    "Correct the names or the tag."
                ),
                "contradiction",
                other=first.line,
            )
