"""The log's `rounds`, with their pods and games."""

from dataclasses import replace

from interchange.document import INT32_MAX, Node
from interchange.imported import Warnings
from interchange.log import own_key
from interchange.log.cuts import true_size
from interchange.log.double_losses import with_double_losses
from interchange.log.own_key import OwnKeyReader
from interchange.log.roster import Roster, read_new_uid
from interchange.log.seat_matches import with_seat_matches
from interchange.log.tallies import read_scores, with_fitting_places
from interchange.log.values import MAX_SEATS, read_name, read_uid, stages_of
from rulebook.limits import MAX_GAMES_IN_MATCH, MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Ruleset
from rulebook.snapshot import Game, Pod, Round
from rulebook.tallies import with_scores_from_extra


class RoundReader:
    def __init__(
        self,
        ruleset: Ruleset | None,
        roster: Roster,
        own: OwnKeyReader,
        warnings: Warnings,
        has_scores: bool = False,
    ) -> None:
        self._has_scores = has_scores  # Whether the file's version has that field.
        self._ruleset = ruleset
        self._roster = roster
        self._own = own
        self._warnings = warnings
        self._round_uids: set[str] = set()
        self._pod_uids: set[str] = set()
        self._last_seq = -1

    def read(self, node: Node, tournament_uid: str) -> tuple[Round, ...]:
        entries = enumerate(node.entries(MAX_ROUNDS), 1)
        return tuple(self._round(entry, number, tournament_uid) for number, entry in entries)

    def _round(self, node: Node, number: int, tournament_uid: str) -> Round:
        uid = read_new_uid(node.take("uid"), self._round_uids)
        self._check_parent(node.take("tour"), tournament_uid)
        self._check_order(node.take("seq"))
        stage, logic = node.take("stage").one_of(stages_of(self._ruleset)), read_name(node.take("logic"))
        round_ = Round(
            uid=uid,
            number=number,
            stage=true_size(self._ruleset, stage, self._own.take(own_key.STAGE, "rounds", uid).get("stage")),
            logic=self._own.take(own_key.LOGIC, "rounds", uid).get("logic", logic),
            pods=self._pods(node.take("pods"), uid),
            byes=self._roster.read_list(node.take("byes")),
            game_losses=self._roster.read_list(node.take("game_loss")),
            dropped=self._roster.read_list(node.take("dropped")),
            disabled=self._roster.read_list(node.take("disabled")),
            seed=node.optional("seed").unless_null(lambda seed: seed.integer(-(2**63), 2**63 - 1)),
            extra=node.rest(),
            **self._own.take(own_key.ROUND, "rounds", uid),
        )
        round_ = with_double_losses(round_, **self._own.take(own_key.DOUBLE_LOSSES, "rounds", uid))
        # Another program may have found a place for someone whom we had sitting out.
        sitting_out = self._roster.still_listed(round_.sitting_out)
        return replace(round_, sitting_out=tuple(uid for uid in sitting_out if uid not in round_.outcomes))

    def _check_parent(self, node: Node, parent_uid: str) -> None:
        if node.value != parent_uid and read_uid(node).lower() != parent_uid.lower():
            self._warnings.add(
                gettext_noop("%(place)s: this should be %(uid)s, the UID of its parent, and was corrected."),
                place=node.place,
                uid=parent_uid,
            )

    def _check_order(self, node: Node) -> None:
        seq = node.integer()
        if seq <= self._last_seq:
            raise node.refusal(gettext_noop("rounds must be listed in the order that they were played."))
        if seq != self._last_seq + 1:
            self._warnings.add(
                gettext_noop("%(place)s: a number is skipped, so the rounds were renumbered in order."),
                place=node.place,
            )
        self._last_seq = seq

    def _pods(self, node: Node, round_uid: str) -> tuple[Pod, ...]:
        seated: set[str] = set()
        pods = tuple(self._pod(entry, round_uid, seated) for entry in node.entries(MAX_PLAYERS))
        if len({pod.table for pod in pods if pod.table > 0}) == len(pods):
            return pods
        self._warnings.add(
            gettext_noop("%(place)s: table numbers repeat or are below 1, so they were renumbered in order."),
            place=node.place,
        )
        return tuple(replace(pod, table=table) for table, pod in enumerate(pods, 1))

    def _pod(self, node: Node, round_uid: str, seated: set[str]) -> Pod:
        uid = read_new_uid(node.take("uid"), self._pod_uids)
        self._check_parent(node.take("tour_round"), round_uid)
        players = self._seats(node.take("players"), seated)
        games = tuple(
            self._game(game, players) for game in node.optional("games", []).entries(MAX_GAMES_IN_MATCH)
        )
        games = self._with_particulars(games, uid, players)
        seats = self._own.take(own_key.SEAT_MATCHES, "pods", uid).get("seat_matches", ())
        result = node.take("result")
        if games or not result.value:
            games = with_seat_matches(self._ruleset, players, games, seats)
        pod = Pod(
            uid=uid,
            table=node.take("table").integer(-INT32_MAX),
            cap=node.take("cap").integer(1),
            players=players,
            games=games,
            result=self._result(result, players, games),
            extra=node.rest(),
            **self._own.take(own_key.POD, "pods", uid),
        )
        # Another program may have changed the table and left our key as it was.
        fits = not pod.points or (pod.result and len(pod.points) == len(players))
        return pod if fits else replace(pod, points=())

    def _with_particulars(
        self, games: tuple[Game, ...], uid: str, players: tuple[str, ...]
    ) -> tuple[Game, ...]:
        noted = self._own.take(own_key.GAMES, "pods", uid).get("games", {})
        if not noted:
            return games
        told = (replace(game, **noted.get(str(number), {})) for number, game in enumerate(games, 1))
        return tuple(
            replace(
                with_fitting_places(game, players),
                first_side=game.first_side if game.first_side in players else None,
                timed=game.timed and len(game.winners) == 1,
            )
            for game in told
        )

    def _seats(self, node: Node, seated: set[str]) -> tuple[str, ...]:
        players = self._roster.read_list(node, MAX_SEATS)
        for uid in players:
            if uid in seated:
                raise node.refusal(
                    gettext_noop("“%(name)s” is already seated at another table in this round."),
                    name=self._roster.name(uid),
                )
        seated.update(players)
        return players

    def _game(self, node: Node, players: tuple[str, ...]) -> Game:
        bare = type(node.value) is list  # As games were written before version 1.2.
        winners = node if bare else node.take("winners")
        if winners.value == []:
            raise winners.refusal(gettext_noop("a game needs a winner, or the players who drew it."))
        named = self._winners(winners, players)
        if bare:
            return Game(named)
        if "scores" not in node.rest():
            return Game(named, node.rest())
        if not self._has_scores:
            return with_scores_from_extra(Game(named, node.rest()), players)
        scores = read_scores(node.optional("scores", []), players, self._roster.name)
        return Game(named, node.rest(), scores=scores)

    def _winners(self, node: Node, players: tuple[str, ...]) -> tuple[str, ...]:
        winners = self._roster.read_list(node, MAX_SEATS)
        for uid in winners:
            if uid not in players:
                raise node.refusal(
                    gettext_noop("“%(name)s” (%(uid)s) is not seated at this table."),
                    name=self._roster.name(uid),
                    uid=uid,
                )
        return winners

    def _result(self, node: Node, players: tuple[str, ...], games: tuple[Game, ...]) -> tuple[str, ...]:
        stated = self._winners(node, players)
        if not games or self._ruleset is None:
            return stated
        derived = self._ruleset.result(players, games)
        if set(derived) == set(stated):
            return stated
        self._warnings.add(
            gettext_noop("%(place)s: this contradicts the pod's games, so the games stand."), place=node.place
        )
        return derived
