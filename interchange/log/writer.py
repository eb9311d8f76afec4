"""Snapshot to bytes."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from interchange.log import own_key
from interchange.log.cuts import is_standardized, own_game_params, standard_size
from interchange.log.defaults import expand_defaults
from interchange.log.double_losses import as_match_losses, noted_for
from interchange.log.own_key import OwnKeyWriter
from interchange.log.status import last_round_as_of_now, statuses
from interchange.log.tallies import format_version, write_game
from interchange.log.values import GENERATOR, SCORES_VERSION, in_utc
from interchange.log.versions import version_for
from interchange.memory import collector_paused
from rulebook.config import OPEN_PLAY_LOGIC, Config, RoundSettings
from rulebook.cuts import DOUBLE_LOGIC
from rulebook.divisions import plan_of
from rulebook.options import SEEDED_LOGICS
from rulebook.params import Values, resolve
from rulebook.rulesets import RULESETS
from rulebook.rulesets.base import Ruleset
from rulebook.seat_matches import by_seat
from rulebook.snapshot import Player, Pod, Round, Tournament
from scoring import SCORINGS

_GENERATOR_KEYS = ("name", "version")
_ONE_LINE_EACH = ("players", "pods", "pairing_rounds")


@collector_paused()
def write_log(tournament: Tournament, public: bool = False, *, decklists: bool = False) -> bytes:
    """The event as a log of version 1.2, or of 1.3 if it needs that.

    A `public` one has nothing private, and `decklists` only if asked.
    """
    version = format_version(tournament)
    own = OwnKeyWriter(tournament.extra.get(own_key.KEY, {}), public, version_for(tournament.config))
    own.put(own_key.EVENT, tournament)
    source = tournament.extra.get("generator", {})
    own.put_values(own_key.SOURCE, {"source": {k: source[k] for k in _GENERATOR_KEYS if k in source}})
    times = {"created_at": tournament.created_at, "updated_at": tournament.updated_at}
    document = {
        "format_version": version,
        "generator": {"name": GENERATOR} | {k: v for k, v in source.items() if k not in _GENERATOR_KEYS},
        **{key: in_utc(time) for key, time in times.items() if time},
        "uid": tournament.uid,
        "config": _config(tournament, own),
        "players": [_player(player, own, version, public, decklists) for player in tournament.players],
        "rounds": [
            _round(round_, tournament, own, version) for round_ in _rounds_with_statuses(tournament, own)
        ],
    }
    # Seeds can give hidden ratings away, so the public gets only those that its standings rest on.
    for player in () if public and tournament.config.n_rounds else tournament.players:
        own.put(own_key.SEED, player, "players", player.uid)
    document[own_key.KEY] = own.value()
    return "".join([*_lay_out(_beside(document, tournament.extra)), "\n"]).encode("ascii")


def _beside(known: Values, unknown: Values) -> dict[str, Any]:
    return {**known, **{key: value for key, value in unknown.items() if key not in known}}


def _config(tournament: Tournament, own: OwnKeyWriter) -> Values:
    largest_cut = plan_of(tournament).overall.top_cut
    if largest_cut != tournament.config.top_cut:
        own.put_values(own_key.SHARED_CUT, {"shared_cut": tournament.config.top_cut})
    config = expand_defaults(replace(tournament.config, top_cut=largest_cut))
    own.put(own_key.CONFIG, config)
    # Other programs find the end of Swiss by this number.
    n_rounds = len(tournament.swiss_rounds) if tournament.playoff_rounds else config.n_rounds
    if n_rounds != config.n_rounds:
        own.put(own_key.PLANNED, config)
    ruleset = RULESETS.get(config.ruleset)
    if ruleset and ruleset.known_as:
        own.put(own_key.RULESET, config)
        config = _as_known(config, ruleset, own)
    top_cut = standard_size(RULESETS.get(config.ruleset), config.top_cut)
    if top_cut != config.top_cut:
        own.put(own_key.CUT, config)
    export = config.standings_export
    known = {
        "ruleset": config.ruleset,
        "pod_sizes": config.pod_sizes,
        "n_rounds": n_rounds,
        "top_cut": top_cut,
        "allow_bye": config.allow_bye,
        "max_byes": config.max_byes,
        "scoring_logic": config.scoring_logic,
        "scoring_params": _scoring_params(config),
        "pairing_rounds": [
            _swiss_settings(entry, number, own) for number, entry in enumerate(config.pairing_rounds, 1)
        ],
        "playoff_rounds": {
            str(stage): _stage_settings(entry, stage, own) for stage, entry in config.playoff_rounds.items()
        },
        "auto_export": config.auto_export,
        "standings_export": _beside(
            {"fields": export.fields, "format": export.format, "dir": export.dir}, export.extra
        ),
    }
    return _beside(_beside(known, _game_params(config, own)), config.extra)


def _as_known(config: Config, ruleset: Ruleset, own: OwnKeyWriter) -> Config:
    """The settings of a game that other programs lack, as those of one that they have."""

    def known(entry: RoundSettings, *path: str) -> RoundSettings:
        if ruleset.known_match_params is None:
            return entry
        own.put(own_key.MATCH_PARAMS, entry, *path)
        return replace(entry, ruleset_params=ruleset.known_match_params)

    swiss, playoff = enumerate(config.pairing_rounds, 1), config.playoff_rounds.items()
    return replace(
        config,
        ruleset=ruleset.known_as,
        pairing_rounds=tuple(known(entry, "pairing_rounds", str(number)) for number, entry in swiss),
        playoff_rounds={stage: known(entry, "playoff_rounds", str(stage)) for stage, entry in playoff},
    )


def _scoring_params(config: Config) -> Values:
    declared = SCORINGS[config.scoring_logic].params if config.scoring_logic in SCORINGS else ()
    stated = [param for param in declared if not param.omit_default]
    return _beside(resolve(stated, config.scoring_params), config.scoring_params)


def _game_params(config: Config, own: OwnKeyWriter) -> Values:
    ruleset = RULESETS.get(config.ruleset)
    ours = own_game_params(ruleset)
    own.put_values(own_key.KIND_OF_CUT, {n: value for n, value in config.game_params.items() if n in ours})
    standard = [param for param in ruleset.game_params if param.name not in ours] if ruleset else []
    values = _beside(resolve(standard, config.game_params), config.game_params)
    return {name: value for name, value in values.items() if name not in ours}


def _swiss_settings(entry: RoundSettings, number: int, own: OwnKeyWriter) -> Values:
    own.put(own_key.ROUND_SETTINGS, entry, "pairing_rounds", str(number))
    known = {"logic": entry.logic, "params": entry.params, "ruleset_params": entry.ruleset_params}
    return _beside(known, entry.extra)


def _stage_settings(entry: RoundSettings, stage: int, own: OwnKeyWriter) -> Values:
    own.put(own_key.ROUND_SETTINGS, entry, "playoff_rounds", str(stage))
    ignored_in_playoffs = {"logic": entry.logic, "params": entry.params}
    known = {"ruleset_params": entry.ruleset_params} | {k: v for k, v in ignored_in_playoffs.items() if v}
    return _beside(known, entry.extra)


def _player(player: Player, own: OwnKeyWriter, version: str, public: bool, decklists: bool) -> Values:
    own.put(own_key.PLAYER, player, "players", player.uid)
    with_decks = decklists or not public
    if members := tuple(each if with_decks else replace(each, decklist="") for each in player.members):
        own.put_values(own_key.team(set()), {"members": members}, "players", player.uid)
    known = {
        "uid": player.uid,
        "name": player.name,
        "decklist": player.decklist if with_decks else None,
    }
    if version == SCORES_VERSION and known["decklist"] is None:
        del known["decklist"]
    # Another program's keys on a player may well be an address or a phone number.
    return known if public else _beside(known, player.extra)


def _rounds_with_statuses(tournament: Tournament, own: OwnKeyWriter) -> tuple[Round, ...]:
    """The rounds as the file lists them. What those lists cannot say goes in our own key."""
    rounds = tournament.rounds
    if rounds:
        paired, now = rounds[-1], last_round_as_of_now(tournament)
        changed = {
            n: getattr(paired, n) for n in own_key.WHEN_PAIRED if getattr(paired, n) != getattr(now, n)
        }
        own.put_values(own_key.WHEN_PAIRED, changed, "rounds", paired.uid)
        rounds = (*rounds[:-1], now)
    implied = statuses(replace(tournament, rounds=rounds), noted={})
    for player in tournament.players:
        if player.status != implied[player.uid]:
            own.put(own_key.STATUS, player, "players", player.uid)
    return rounds


def _round(round_: Round, tournament: Tournament, own: OwnKeyWriter, version: str) -> Values:
    own.put(own_key.ROUND, round_, "rounds", round_.uid)
    own.put_values(own_key.DOUBLE_LOSSES, noted_for(round_), "rounds", round_.uid)
    round_ = as_match_losses(round_)
    known = {
        "uid": round_.uid,
        "tour": tournament.uid,
        "seq": round_.number - 1,
        "stage": _stage(round_, tournament.config, own),
        "logic": _logic(round_, tournament.config, own),
        **({} if round_.seed is None else {"seed": round_.seed}),
        "dropped": round_.dropped,
        "disabled": round_.disabled,
        "byes": round_.byes,
        "game_loss": round_.game_losses,
        "pods": [_pod(pod, round_.uid, own, version) for pod in round_.pods],
    }
    return _beside(known, round_.extra)


def _stage(round_: Round, config: Config, own: OwnKeyWriter) -> int:
    stage = standard_size(RULESETS.get(config.ruleset), round_.stage)
    if stage != round_.stage:
        own.put(own_key.STAGE, round_, "rounds", round_.uid)
    return stage


def _logic(round_: Round, config: Config, own: OwnKeyWriter) -> str:
    """EDH_matchmaker refuses a logic that it lacks, so one of our own goes under the game's usual one."""
    if round_.logic == DOUBLE_LOGIC and is_standardized(RULESETS.get(config.ruleset)):
        own.put(own_key.LOGIC, round_, "rounds", round_.uid)
        return RULESETS[config.ruleset].playoff_logic
    if round_.logic not in (*SEEDED_LOGICS.values(), OPEN_PLAY_LOGIC) or config.ruleset not in RULESETS:
        return round_.logic
    own.put(own_key.LOGIC, round_, "rounds", round_.uid)
    return RULESETS[config.ruleset].swiss_logic(config, round_.number)


def _pod(pod: Pod, round_uid: str, own: OwnKeyWriter, version: str) -> Values:
    own.put(own_key.POD, pod, "pods", pod.uid)
    for number, game in enumerate(pod.games, 1):
        if game.first_side or game.timed or game.places:
            own.put(own_key.GAME, game, "pods", pod.uid, "games", str(number))
    if by_seat(pod.games):
        own.put_values(own_key.SEAT_MATCHES, {"seat_matches": pod.games}, "pods", pod.uid)
    known: dict[str, Any] = {
        "uid": pod.uid,
        "tour_round": round_uid,
        "table": pod.table,
        "cap": pod.cap,
        "players": pod.players,
        "result": pod.result,
    }
    # Beside a result, an empty list of games would make other programs read the pod as pending.
    if pod.games or not pod.result:
        # They would take the first seat to finish for the whole of a team match.
        games = () if by_seat(pod.games) and not pod.result else pod.games
        known["games"] = [write_game(game, version) for game in games]
    return _beside(known, pod.extra)


def _lay_out(value: Any, key: str = "", indent: str = "\n") -> Iterator[str]:
    """JSON with a line for each player and pod. Full indentation would double the size of a large event."""
    if isinstance(value, dict) and value:
        brackets, entries = "{}", [(f"{json.dumps(name)}: ", name, child) for name, child in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, entries = "[]", [("", "", child) for child in value]
    else:
        yield json.dumps(value)
        return
    inner = f"{indent}  "
    for index, (prefix, name, child) in enumerate(entries):
        yield f"{',' if index else brackets[0]}{inner}{prefix}"
        yield from [json.dumps(child)] if key in _ONE_LINE_EACH else _lay_out(child, name, inner)
    yield indent + brackets[1]
