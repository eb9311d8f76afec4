"""Seeded random events, whole and damaged."""

import json
from dataclasses import replace
from random import Random

import pytest

from interchange import pairings_text, read_log, standings_table, write_log
from rulebook.config import RoundSettings
from rulebook.messages import RuleError
from rulebook.params import resolve
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Status
from scoring import compute_standings, scoring_for
from tests.cases import needs_cases
from tests.events import event, play, uids
from tests.interchange.logs import at, check_schema, places, read, written

TEXTS = ("", "Zoë", "山田 🎲", '=1+1, "x"', "two\nlines", "100%s")
JUNK = (
    None,
    True,
    0,
    -1,
    1,
    4,
    2.5,
    2**31,
    10**400,
    1e308,
    "",
    "x",
    "\0",
    "\udc00",
    [],
    [[]],
    [0],
    {},
    {"a": 1},
)
DRAWS_WITH_NO_BUTTON = {"CommanderRuleset": ["23"], "Mtg1v1Ruleset": ["1-1-1"]}


def random_player(random, player):
    return replace(
        player,
        name=random.choice(TEXTS[1:]),
        decklist=random.choice([None, *TEXTS]),
        label=random.choice(TEXTS),
        commander=random.choice(TEXTS),
        status=random.choice(list(Status)),
        awarded_byes=random.randrange(3),
        tags=tuple(random.sample(TEXTS, random.randrange(3))),
        pinned_table=random.choice([None, 7]),
        extra=random.choice([{}, {"podium": 1}]),
    )


def with_random_round(random, tournament, stage):
    names = random.sample("ABCDEFGHIJK", 11)
    size = tournament.config.pod_sizes[0]
    ruleset = ruleset_for(tournament.config)
    match = ruleset.match(tournament.config, len(tournament.rounds) + 1, stage, uids(names[:size]))
    results = ["", *(report.shorthand for report in ruleset.quick_reports(match))]
    if match.tally:
        results.append("1 2 2 4" if match.tally.of_places else "10 7 7 4")
    else:
        results += DRAWS_WITH_NO_BUTTON.get(tournament.config.ruleset, [])
    tables = [f"{''.join(names[i : i + size])} {random.choice(results)}" for i in range(0, 8, size)]
    *earlier, last = play(
        tournament, *tables, byes=names[8], losses=random.choice(names[:10]), stage=stage
    ).rounds
    last = replace(
        last,
        pods=tuple(replace(pod, games=random.choice([pod.games, ()])) for pod in reversed(last.pods)),
        sitting_out=uids(names[10]),
        dropped=uids(random.sample(names, 2)),
        disabled=uids(random.sample(names, 3)),
        seed=random.choice([None, 0, 2**63 - 1]),
        rerolls=random.randrange(2),
        edited=random.random() < 0.5,
    )
    return replace(tournament, rounds=(*earlier, last))


def random_event(random):
    timed = RoundSettings(minutes=random.choice([0, 90]))
    tournament = event(
        random.choice(list(PRESETS)),
        random.sample("ABCDEFGHIJK", 11),
        top_cut=4,
        pairing_rounds=random.choice(
            [(), (RoundSettings("PairingOfTheirOwn", {"small_pod_penalty": 5}), timed)]
        ),
        playoff_rounds=random.choice([{}, {4: timed}]),
        match_defaults=random.choice([{}, {"games_to_win": 3}]),
    )
    for stage in [0] * random.randrange(4) + [4] * random.randrange(2):
        tournament = with_random_round(random, tournament, stage)
    config = tournament.config
    return replace(
        tournament,
        config=replace(
            config,
            scoring_params=resolve(scoring_for(config).params, config.scoring_params),
            game_params=resolve(ruleset_for(config).game_params, {}),
        ),
        players=tuple(random_player(random, player) for player in tournament.players),
        name=random.choice(TEXTS),
        date=random.choice([None, "2026-08-21"]),
        created_at=random.choice([None, "2026-08-21T10:00:00.250000+00:00"]),
        seeds=uids("DCBA") if tournament.playoff_rounds else (),
        finished=random.random() < 0.5,
        simulated=random.random() < 0.5,
    )


def test_any_event_comes_back_as_it_was_written():
    random = Random(1)
    for _ in range(200):
        tournament = random_event(random)
        imported = read_log(write_log(tournament))
        assert (imported.tournament, imported.warnings) == (tournament, ())


@needs_cases
@pytest.mark.parametrize("public", [False, True])
def test_any_export_passes_the_formats_schema(public):
    random = Random(2)
    for _ in range(15):
        check_schema(written(random_event(random), public=public))


def damage(random, document):
    everything = list(places(document))
    path, _ = random.choice(everything[1:])
    parent = at(document, path[:-1])
    if random.random() < 0.25:
        del parent[path[-1]]
    else:
        parent[path[-1]] = json.loads(
            json.dumps(random.choice([random.choice(JUNK), random.choice(everything)[1]]))
        )


def test_a_damaged_log_is_refused_clearly_or_can_be_scored_and_written():
    random = Random(3)
    refusals = []
    for _ in range(600):
        document = written(random_event(random))
        damage(random, document)
        try:
            tournament = read(document).tournament
        except RuleError as error:
            refusals.append(str(error))
            continue
        data = write_log(tournament)
        assert write_log(read_log(data).tournament) == data
        if tournament.config.scoring_logic.startswith("Scoring"):
            standings = compute_standings(tournament)
            assert standings_table(tournament, standings, "csv", range(13)).startswith(b"#,ID,name")
            for round_ in tournament.rounds:
                assert pairings_text(tournament, standings, round_.number)
    assert 100 < len(refusals) < 550
    assert all(": " in refusal and refusal.encode() for refusal in refusals)


def test_damaged_bytes_never_crash_the_reader():
    random = Random(4)
    data = write_log(random_event(random))
    refused = 0
    for _ in range(500):
        start = random.randrange(len(data))
        try:
            read_log(
                data[:start] + random.randbytes(random.randrange(3)) + data[start + random.choice([1, 99]) :]
            )
        except RuleError:
            refused += 1
    assert refused > 250
