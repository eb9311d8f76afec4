"""The playoff's stages, played or still to come."""

import pairing
from pairing.playoffs.picture import BracketStage
from rulebook.config import Config
from rulebook.cuts import FINAL
from rulebook.messages import Message, gettext_noop
from rulebook.schedule import plays_for_third, round_title
from scoring import Standings
from scoring.third_place import third_place_pod
from tournaments.models import Pod, Round, Tournament
from tournaments.standings.queries.computed import Computed, shared_snapshot


def titled_stages(
    tournament: Tournament, stored: Computed[Standings]
) -> list[tuple[Message, BracketStage]] | None:
    """Return the playoff's stages with their titles.

    It is None where the stored standings cannot give the seeds, since no request waits for new ones.
    """
    if not (tournament.ruleset and stored.value):
        return None
    # Stale standings may lack a player or a round, which matters until the seeds are frozen.
    if stored.stale and not tournament.players.exclude(seed=None).exists():
        return None
    config = tournament.config
    return [
        (_title(config, stage), stage) for stage in pairing.bracket(shared_snapshot(tournament), stored.value)
    ]


def _title(config: Config, stage: BracketStage) -> Message:
    """Return its round's title, but tell the final from the match beside it."""
    if stage.is_for_third:
        return Message(gettext_noop("Match for third place"))
    if stage.is_decisive and plays_for_third(config):
        return Message(gettext_noop("Final"))
    return round_title(config, config.n_rounds + 1 + stage.depth, stage.size)


def stake_of(tournament: Tournament, round_: Round, pod: Pod) -> str:
    """Return the marked name of what a table plays for, or "" unless its round also decides third place."""
    if round_.stage != FINAL or not plays_for_third(tournament.config):
        return ""
    event = shared_snapshot(tournament)
    third = third_place_pod(event)
    if third is None or round_.number != len(event.rounds):
        return ""
    return gettext_noop("Third place") if third.uid == pod.uid else gettext_noop("Final")
