"""The playoff's stages, played or still to come."""

from collections.abc import Sequence
from dataclasses import replace

import pairing
from pairing.playoffs.picture import BracketStage
from rulebook.config import Config
from rulebook.cuts import FINAL
from rulebook.divisions import only
from rulebook.messages import Message, gettext_noop
from rulebook.schedule import plays_for_third, round_title
from scoring import Standings
from scoring.third_place import third_place_pod
from tournaments.divisions.queries.plans import config_of_cut, divisions_of, plan_in, stage_of
from tournaments.models import Pod, Round, Tournament
from tournaments.rounds.queries.bracket_sections import MOST_COLUMNS, Section, sections_of
from tournaments.standings.queries.computed import Computed, shared_snapshot


def titled_stages(
    tournament: Tournament, stored: Computed[Standings], division: str = ""
) -> list[tuple[Message, BracketStage]] | None:
    """Return the playoff's stages with their titles. With divisions, they are those of this one's cut.

    It is None where the stored standings cannot give the seeds, since no request waits for new ones.
    """
    if not (tournament.ruleset and stored.value):
        return None
    # Stale standings may lack a player or a round, which matters until the seeds are frozen.
    if stored.stale and not tournament.players.exclude(seed=None).exists():
        return None
    event = only(shared_snapshot(tournament), division)
    stages = pairing.bracket(event, stored.value.of_division(event.division))
    return [(_title(event.config, stage), stage) for stage in stages]


def cuts_of(
    tournament: Tournament, stored: Computed[Standings]
) -> dict[str, list[tuple[Message, BracketStage]]]:
    """Return `titled_stages` for each division that has a cut, or under "" for a plain event."""
    names = plan_in(tournament).divisions or [""]
    return {name: stages for name in names if (stages := titled_stages(tournament, stored, name))}


def playoff_sections(
    tournament: Tournament, stored: Computed[Standings], widest: int = MOST_COLUMNS, since: int = 0
) -> list[Section]:
    return [
        replace(section, division=name)
        for name, stages in cuts_of(tournament, stored).items()
        for section in sections_of(stages, widest, since)
    ]


def _title(config: Config, stage: BracketStage) -> Message:
    """Return its round's title, but tell the final from the match beside it."""
    if stage.is_for_third:
        return Message(gettext_noop("Match for third place"))
    if stage.is_decisive and plays_for_third(config):
        return Message(gettext_noop("Final"))
    return round_title(config, config.n_rounds + 1 + stage.depth, stage.size)


def stake_of(tournament: Tournament, round_: Round, pod: Pod, division: str = "") -> str:
    """Return the marked name of what a table plays for, or "" unless its round also decides third place."""
    if stage_of(round_, division) != FINAL or not plays_for_third(config_of_cut(tournament, division)):
        return ""
    event = only(shared_snapshot(tournament), division)
    third = third_place_pod(event)
    if third is None or round_.number != len(event.rounds):
        return ""
    return gettext_noop("Third place") if third.uid == pod.uid else gettext_noop("Final")


def table_labels(
    tournament: Tournament, round_: Round, pod: Pod, stored: Sequence[str]
) -> list[str | Message]:
    """Return a table's divisions, given its players', and what it plays for where its round does not say."""
    names = divisions_of(tournament.config, stored) if plan_in(tournament) else []
    labels: list[str | Message] = [" / ".join(names)] if names else []
    if round_.is_swiss:
        return labels
    own = names[0] if names else ""
    if stake := stake_of(tournament, round_, pod, own):
        labels.append(Message(stake))
    elif names:
        labels.append(round_title(config_of_cut(tournament, own), round_.number, stage_of(round_, own)))
    return labels
