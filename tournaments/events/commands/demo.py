"""Made-up events, for trying Podium out."""

from collections import Counter
from dataclasses import replace
from random import Random
from uuid import uuid4

from django.utils.translation import gettext

import pairing
from pairing.simulation import dealt_divisions
from rulebook.divisions import with_suggested_lengths
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.limits import check_choice
from tournaments.core.lookups import find_round
from tournaments.files.commands.importing import store_new_event
from tournaments.models import Account, Pod, Tournament
from tournaments.results.commands.writing import write_result
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.commands.rounds import new_seed
from tournaments.rounds.queries.progress import outstanding_pods

DEMO_PLAYERS = 32


def create_demo(owner: Account, preset: str, *, whole: bool = True) -> Tournament:
    """Create a made-up event, played to its end or else up to its last Swiss round."""
    check_choice("preset", preset, PRESETS)
    config = PRESETS[preset].config
    config = with_suggested_lengths(config, Counter(dealt_divisions(config, DEMO_PLAYERS)))
    config = replace(config, options={**config.options, "cut_odds": "everyone"})
    event = pairing.simulate_event(
        config, DEMO_PLAYERS, new_seed(), rounds=None if whole else config.n_rounds - 1, divisions=True
    )
    name = gettext("Demo: %(game)s") % {"game": gettext(PRESETS[preset].label)}
    return store_new_event(
        owner, replace(event, uid=str(uuid4()), name=name), (), gettext_noop("Made up a demo.")
    )


def simulate_results(actor: Account, tournament: Tournament, number: int) -> None:
    """Invent the outstanding results of a demo. No command turns a real event into a demo."""
    with editing(actor, tournament, Right.RUN) as edit:
        if not edit.tournament.simulated:
            raise RuleError("simulated", gettext_noop("Simulated results cannot go into a real event."))
        refuse_if_shut(edit.tournament)
        config = edit.tournament.config
        random = Random(new_seed())
        for table in load_tables(config, outstanding_pods(find_round(edit.tournament, number))):
            if len(table.seats) > 1:
                write_result(
                    edit,
                    table,
                    ruleset_for(config).simulate_games(config, table.match, random),
                    Pod.Source.STAFF,
                )
        edit.record(
            Action.SIMULATE, Message(gettext_noop("Made up the outstanding results.")), round_number=number
        )
