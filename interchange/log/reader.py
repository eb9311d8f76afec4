"""Bytes to snapshot."""

from dataclasses import replace
from typing import Any

from interchange.document import Node, parse, quoted
from interchange.imported import Imported, Warnings
from interchange.log import own_key
from interchange.log.config_reader import read_config
from interchange.log.defaults import fold_defaults
from interchange.log.divisions import warn_of_divisions, with_divisions_as_spelled
from interchange.log.own_key import OwnKeyReader
from interchange.log.roster import Roster
from interchange.log.round_reader import RoundReader
from interchange.log.status import statuses
from interchange.log.tallies import warn_of_scores
from interchange.log.values import GENERATOR, KNOWN_VERSIONS, SCORES_VERSION, read_timestamp, read_uid
from interchange.memory import collector_paused
from rulebook.config import Config
from rulebook.divisions import plan_of
from rulebook.messages import gettext_noop
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Tournament


@collector_paused()
def read_log(data: bytes) -> Imported:
    """Read a log of any version, or raise a `RuleError` that names the place and the cause."""
    return read_parsed_log(parse(data))


@collector_paused()
def read_parsed_log(root: Node) -> Imported:
    warnings = Warnings()
    version = _read_version(root.optional("format_version", "1.0"), warnings)
    own = OwnKeyReader(root, warnings)
    uid = read_uid(root.take("uid"))
    config = read_config(root.take("config"), own, warnings)
    roster = Roster(root.take("players"), own, warnings)
    reader = RoundReader(RULESETS.get(config.ruleset), roster, own, warnings, version >= SCORES_VERSION)
    rounds = reader.read(root.take("rounds"), uid)
    tournament = Tournament(
        uid=uid,
        config=config,
        players=roster.players,
        rounds=rounds,
        created_at=root.optional("created_at").unless_null(read_timestamp),
        updated_at=root.optional("updated_at").unless_null(read_timestamp),
        **own.take(own_key.EVENT),
    )
    tournament = with_divisions_as_spelled(_with_statuses(tournament, own))
    tournament = _with_lists_as_paired(tournament, roster, own)
    tournament = _with_planned_rounds(tournament, own)
    source = _source(root.optional("generator", {}), own)
    tournament = replace(
        tournament,
        config=_with_shared_cut(replace(tournament, config=fold_defaults(tournament.config)), own),
        seeds=roster.still_listed(tournament.seeds) if tournament.playoff_rounds else (),
        extra={**root.rest(), **source, **own.unknown()},
    )
    tournament = _before_the_rule_of_entry(tournament, warnings)
    warn_of_divisions(tournament, warnings)
    if not own.present:  # Podium checked its own results, by settings that may have changed since.
        warn_of_scores(tournament, warnings)
    return Imported(tournament, warnings.messages())


def _read_version(node: Node, warnings: Warnings) -> str:
    """The version to read the file as."""
    if node.text() not in KNOWN_VERSIONS:
        warnings.add(
            gettext_noop(
                "format_version: Podium does not know version %(version)s, and read it as %(newest)s."
            ),
            version=quoted(node.value),
            newest=KNOWN_VERSIONS[-1],
        )
        return KNOWN_VERSIONS[-1]
    return node.text()


def _with_statuses(tournament: Tournament, own: OwnKeyReader) -> Tournament:
    noted = {
        player.uid: status
        for player in tournament.players
        for status in own.take(own_key.STATUS, "players", player.uid).values()
    }
    status = statuses(tournament, noted)
    return replace(tournament, players=tuple(replace(p, status=status[p.uid]) for p in tournament.players))


def _with_lists_as_paired(tournament: Tournament, roster: Roster, own: OwnKeyReader) -> Tournament:
    rounds = []
    for round_ in tournament.rounds:
        noted = own.take(own_key.WHEN_PAIRED, "rounds", round_.uid)
        lists: dict[str, Any] = {name: roster.still_listed(uids) for name, uids in noted.items()}
        rounds.append(replace(round_, **lists) if round_ is tournament.rounds[-1] else round_)
    return replace(tournament, rounds=tuple(rounds))


def _with_planned_rounds(tournament: Tournament, own: OwnKeyReader) -> Tournament:
    planned = own.take(own_key.PLANNED)
    if tournament.playoff_rounds and tournament.config.n_rounds == len(tournament.swiss_rounds):
        return replace(tournament, config=replace(tournament.config, **planned))
    return tournament


def _with_shared_cut(tournament: Tournament, own: OwnKeyReader) -> Config:
    """Our own key counts, unless another program has changed the standard field since."""
    config = tournament.config
    noted = replace(config, top_cut=own.take(own_key.SHARED_CUT).get("shared_cut", config.top_cut))
    return noted if plan_of(replace(tournament, config=noted)).overall.top_cut == config.top_cut else config


def _before_the_rule_of_entry(tournament: Tournament, warnings: Warnings) -> Tournament:
    """Other programs decide who may play a round as they pair it, and Podium before it has the round."""
    last, ruleset = tournament.open_round, RULESETS.get(tournament.config.ruleset)
    if not (last and last.is_swiss and ruleset and ruleset.entry_rule(tournament.config, last.number)):
        return tournament
    if last.outcomes:
        return tournament
    warnings.add(
        gettext_noop(
            "rounds[%(index)s]: nobody is seated yet, so this round is left out until you have made the cut "
            "before it."
        ),
        index=last.number - 1,
    )
    return replace(tournament, rounds=tournament.rounds[:-1])


def _source(generator: Node, own: OwnKeyReader) -> dict[str, Any]:
    """The `generator` of the program that the event first came from."""
    keys = generator.rest()
    earlier = own.take(own_key.SOURCE).get("source", {})
    if keys.get("name") == GENERATOR:
        keys = earlier | {key: value for key, value in keys.items() if key != "name"}
    return {"generator": keys} if keys else {}
