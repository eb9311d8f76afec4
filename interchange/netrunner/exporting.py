"""An event's scores and standings, as both writers need them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rulebook.divisions import plan_of
from rulebook.messages import Message, gettext_noop
from rulebook.phases import has_more_than_swiss
from rulebook.rulesets.netrunner import Netrunner
from rulebook.snapshot import Game, Outcome, Pod, Round, Status, Tournament
from scoring import compute_standings
from scoring.base import ignore_progress
from scoring.chains import TIEBREAK_SETTINGS, has_chosen_tiebreakers
from scoring.fixed.netrunner import ByTheGame
from scoring.swiss import Entry
from scoring.tiebreakers.settings import choosing, chosen_order

SCOPE = gettext_noop("Netrunner events that are scored by the game")


def suits(event: Tournament) -> bool:
    return (event.config.ruleset, event.config.scoring_logic) == (Netrunner.name, ByTheGame.name)


def encoded(document: Mapping[str, Any]) -> bytes:
    return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()


def matches(round_: Round) -> list[Pod]:
    return sorted((pod for pod in round_.pods if len(pod.players) == 2), key=lambda pod: pod.table)


def is_decided(round_: Round, pod: Pod) -> bool:
    return all(round_.outcomes[uid] is not Outcome.PENDING for uid in pod.players)


def without_opponent(round_: Round) -> list[str]:
    """Those who have a bye or a match loss, and no match."""
    paired = {uid for pod in matches(round_) for uid in pod.players}
    return [uid for uid, end in round_.outcomes.items() if uid not in paired and end is not Outcome.PENDING]


class Scorecard:
    def __init__(self, event: Tournament) -> None:
        self.standings = standings = compute_standings(event)
        self._scoring = ByTheGame()
        swiss = self._scoring.swiss(event)
        self._swiss = replace(swiss, adjustments={})
        rows = (*sorted(standings.rows, key=lambda row: row.swiss_rank), *standings.disqualified)
        # The files want the game's tiebreakers, which a format or the organizer may have replaced.
        if event.config.phase_settings or chosen_order(swiss.params) is not None:
            scores = self._scoring.score(
                replace(swiss, params={**swiss.params, **choosing(None)}), ignore_progress
            )
            own = (scores.tiebreakers_at(swiss.index[row.uid]) for row in rows)
            rows = tuple(
                replace(r, tiebreakers={**f, **r.tiebreakers}) for r, f in zip(rows, own, strict=True)
            )
        self.swiss_rows = rows

    def in_round(self, round_: Round, uid: str) -> int:
        entry = Entry(round_.number, round_.outcomes[uid], round_.pod_of.get(uid), uid in round_.forfeits)
        return self._scoring.earned(self._swiss, uid, [entry])

    def in_game(self, pod: Pod, game: Game, uid: str) -> int:
        entry = Entry(0, pod.outcome(uid), replace(pod, games=(game,), points=()), forfeited=False)
        return self._scoring.earned(self._swiss, uid, [entry])


def common_losses(event: Tournament) -> Iterator[Message]:
    pods = [pod for round_ in event.rounds for pod in round_.pods]
    players = event.players
    usual = {
        param.name: param.default
        for param in ByTheGame.params
        if param.name not in ("bye_points", *TIEBREAK_SETTINGS)
    }
    yield from those_that_apply(
        {
            gettext_noop("The settings, such as the clock and the number of rounds planned."): True,
            gettext_noop(
                "The chosen tiebreakers. A program that ranks the players goes by SoS and extended SoS."
            ): has_chosen_tiebreakers(event.config),
            gettext_noop("What a game is worth. Each score is written as it was counted."): any(
                event.config.scoring_params.get(name, points) != points for name, points in usual.items()
            ),
            gettext_noop(
                "Phases, their groups and who went on. Every round before the cut is written as Swiss."
            ): has_more_than_swiss(event.config),
            gettext_noop(
                "Divisions. Everyone is ranked as one field, with no cut but the oldest division's."
            ): plan_of(event),
            gettext_noop("Each seat's score or place in a game."): any(
                game.scores or game.places for pod in pods for game in pod.games
            ),
            gettext_noop("Decklists."): any(player.decklist for player in players),
            gettext_noop("Penalties. A match loss is written as no points for that round."): (
                any(player.penalties for player in players) or any(r.game_losses for r in event.rounds)
            ),
            gettext_noop("Tags and pinned tables."): any(p.tags or p.pinned_table for p in players),
            gettext_noop("Starting seeds."): any(player.starting_seed for player in players),
            gettext_noop("Adjustments as such. They are counted in the players' points."): any(
                player.adjustment for player in players
            ),
            gettext_noop("Who is no longer paired but still in the event."): any(
                player.status is Status.BENCHED for player in players
            ),
            gettext_noop("Tables that do not have two players."): any(len(pod.players) != 2 for pod in pods),
            gettext_noop("That the results are simulated."): event.simulated,
        }
    )


def those_that_apply(losses: Mapping[str, object]) -> Iterator[Message]:
    return (Message(template) for template, applies in losses.items() if applies)
