"""A game's scores and places, which the log holds as pairs of a UID and a number."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log.values import MAX_SEATS, SCORES_VERSION, WRITTEN_VERSION, read_uid
from rulebook.limits import MAX_SCORE
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Game, Tournament
from rulebook.tallies import Numbers, ranked


def format_version(event: Tournament) -> str:
    """The oldest version of the format that holds this event."""
    if any(game.scores for round_ in event.rounds for pod in round_.pods for game in pod.games):
        return SCORES_VERSION
    ruleset = RULESETS.get(event.config.ruleset)
    return ruleset.log_version if ruleset else WRITTEN_VERSION


def write_pairs(numbers: Numbers) -> list[tuple[str, int]]:
    return sorted(numbers.items(), key=lambda pair: pair[0].lower())


def write_game(game: Game, version: str) -> Values:
    known = {"winners": game.winners} | ({"scores": write_pairs(game.scores)} if game.scores else {})
    # An older file's own `scores` would be misread in a version that has the field.
    taken = {*known, "scores"} if version == SCORES_VERSION else known
    return known | {key: value for key, value in game.extra.items() if key not in taken}


def read_scores(node: Node, players: Sequence[str], name_of: Callable[[str], str]) -> dict[str, int]:
    """In seat order. A seat may have none, as when its player had a match loss."""
    seated = {uid.lower(): uid for uid in players}
    scores: dict[str, int] = {}
    for who, score in map(_pair, node.entries(MAX_SEATS)):
        if (uid := seated.get(read_uid(who).lower())) is None:
            raise who.refusal(gettext_noop("%(uid)s has a score, but is not at this table."), uid=who.value)
        if uid in scores:
            raise who.refusal(gettext_noop("“%(name)s” is in this list twice."), name=name_of(uid))
        scores[uid] = score.integer(-MAX_SCORE, MAX_SCORE)
    return {uid: scores[uid] for uid in players if uid in scores}


def read_places(node: Node) -> dict[str, int]:
    return {read_uid(who): place.integer(1, MAX_SEATS) for who, place in map(_pair, node.entries(MAX_SEATS))}


def with_fitting_places(game: Game, players: Sequence[str]) -> Game:
    """The game less its places, if another program has changed the table and left our key as it was."""
    noted = {uid.lower(): place for uid, place in game.places.items()}
    places = ranked({uid: noted[uid.lower()] for uid in players if uid.lower() in noted}, lowest_first=True)
    first = {uid for uid, place in places.items() if place == 1}
    fits = len(places) == len(noted) and first == set(game.winners) and not game.scores
    return replace(game, places=places if fits else {})


def warn_of_scores(event: Tournament, warnings: Warnings) -> None:
    """Name each table whose scores the game would refuse, since they count towards the tiebreakers."""
    ruleset = RULESETS.get(event.config.ruleset)
    if ruleset is None or ruleset.tally(event.config) is None:
        return
    for round_ in event.rounds:
        for index, pod in enumerate(round_.pods):
            if not any(game.scores for game in pod.games):
                continue
            match = ruleset.match(event.config, round_.number, round_.stage, pod.players)
            try:
                ruleset.check_report(replace(match, excused=frozenset(round_.forfeits)), pod.games)
            except RuleError as error:
                warnings.add(
                    gettext_noop("%(place)s: %(problem)s The result counts as the file has it."),
                    place=f"rounds[{round_.number - 1}].pods[{index}].games",
                    problem=error.message,
                )


def _pair(node: Node) -> tuple[Node, Node]:
    if type(node.value) is not list or len(node.value) != 2:
        raise node.unexpected(gettext_noop("a UID and a whole number, as in [“UID”, 10]"))
    who, number = node.entries()
    return who, number
