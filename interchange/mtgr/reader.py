"""A file of matches as an event."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from uuid import NAMESPACE_OID, UUID, uuid5

from interchange.document import quoted
from interchange.imported import Imported, Warnings
from interchange.log.values import MAX_NAME
from interchange.memory import collector_paused
from interchange.mtgr import own_tags
from interchange.mtgr.matches import BEST_OF_THREE, RecordedMatch, read_matches
from interchange.mtgr.own_tags import Kind
from interchange.mtgr.players import players_by_spelling
from interchange.mtgr.rounds import RecordedRound, sort_into_rounds
from interchange.mtgr.syntax import VERSION, decoded, refusal
from interchange.text import one_line
from rulebook.config import SWISS, Config, RoundSettings
from rulebook.cuts import THIRD_PLACE
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Player, Pod, Record, Round, Tournament

_CONFIG = PRESETS["mtg"].config
_RULESET = ruleset_for(_CONFIG)
_MOST_TO_WIN = 4


@collector_paused()
def read_mtgr(data: bytes) -> Imported:
    """Read matches that have `Round` tags, or raise a `RuleError` that names the line and the cause."""
    matches = read_matches(decoded(data))
    warnings = Warnings()
    recorded = sort_into_rounds(matches, warnings)
    # The same matches always give the same UIDs, so that a second import is seen to be a copy.
    about = sorted(f"{m.known('Event')} {m.known('Date')} {m.known('Match')} {m.players}" for m in matches)
    event_uid = uuid5(NAMESPACE_OID, "\n".join(about))
    players = players_by_spelling(matches, recorded, event_uid, warnings)
    roster = tuple({player.uid: player for player in players.values()}.values())
    uids = {name: player.uid for name, player in players.items()}
    needed = [_games_to_win(round_) for round_ in recorded]
    builder = _RoundBuilder(event_uid, uids, warnings)
    rounds = [
        builder.round(number, *each) for number, each in enumerate(zip(recorded, needed, strict=True), 1)
    ]
    _warn_of_tags(matches, warnings)
    event = Tournament(
        uid=str(event_uid),
        config=replace(_config(rounds, needed), game_params=_game_params(matches)),
        players=roster,
        rounds=_with_absentees(rounds, roster, warnings),
        name=_commonest(matches, "Event"),
        location=_commonest(matches, "Site"),
        date=min(filter(None, map(_date, matches)), default=None),
    )
    return Imported(event, warnings.messages())


def _game_params(matches: Sequence[RecordedMatch]) -> Values:
    return {THIRD_PLACE.name: True} if any(match.known(own_tags.THIRD_PLACE) for match in matches) else {}


def _games_to_win(round_: RecordedRound) -> int:
    """Best of three, unless our own tag or a longer match says otherwise."""
    matches = round_.tables.values()
    stated = {match.known(own_tags.GAMES_TO_WIN) for match in matches}
    least = max((n for n in range(1, _MOST_TO_WIN + 1) if str(n) in stated), default=BEST_OF_THREE)
    implied = max(max(more, fewer + 1) for fewer, more in (sorted(match.wins) for match in matches))
    return min(max(least, implied), _MOST_TO_WIN)


class _RoundBuilder:
    def __init__(self, event_uid: UUID, uids: Mapping[str, str], warnings: Warnings) -> None:
        self._event_uid = event_uid
        self._uids = uids
        self._warnings = warnings

    def round(self, number: int, recorded: RecordedRound, needed: int) -> Round:
        uid = uuid5(self._event_uid, f"round {number}")
        pods = tuple(
            self._pod(str(uuid5(uid, str(table))), table, match, needed)
            for table, match in recorded.tables.items()
        )
        is_swiss = recorded.stage == SWISS
        return Round(
            uid=str(uid),
            number=number,
            stage=recorded.stage,
            logic=_RULESET.swiss_logic(_CONFIG, number) if is_swiss else _RULESET.playoff_logic,
            pods=pods,
            game_losses=tuple(
                player for pod in pods if pod.walkover for player in pod.players if player not in pod.result
            ),
        )

    def _pod(self, uid: str, table: int, match: RecordedMatch, needed: int) -> Pod:
        uids = {name: self._uids[name] for name in match.players}
        players = tuple(uids.values())
        games = match.games(uids, needed)
        if games:
            rules = _RULESET.match(
                replace(_CONFIG, match_defaults={"games_to_win": needed}), 1, SWISS, players
            )
            try:
                _RULESET.check_report(rules, games)
            except RuleError as error:
                raise refusal(
                    match.line, error.message.template, error.code, **error.message.params
                ) from None
        if match.open_game:
            self._warnings.add(
                gettext_noop(
                    "line %(line)s: game %(number)s of %(first)s against %(second)s is unfinished or "
                    "missing, so only their other games count."
                )
                if games
                else gettext_noop(
                    "line %(line)s: game %(number)s of %(first)s against %(second)s is unfinished or "
                    "missing, so their table has no result yet."
                ),
                line=match.line,
                number=match.open_game,
                first=match.players[0],
                second=match.players[1],
            )
        result, kind = _RULESET.result(players, games), match.known(own_tags.KIND)
        has_moves = any(each.known("Recorder") != own_tags.RECORDER for each in match.recordings)
        return Pod(
            uid=uid,
            table=table,
            cap=len(players),
            players=players,
            games=() if kind == Kind.MATCH_RESULT else games,
            result=result,
            intentional_draw=kind == Kind.INTENTIONAL_DRAW and len(result) > 1,
            walkover=kind == Kind.WALKOVER and len(result) == 1,
            records=(Record(match.text, uids),) if has_moves else (),
        )


def _with_absentees(
    rounds: Sequence[Round], players: Sequence[Player], warnings: Warnings
) -> tuple[Round, ...]:
    """A bye leaves no record, so it is inferred only in the playoff, where nothing else explains a gap."""
    filled = []
    for round_ in rounds:
        absent = {player.uid: player.name for player in players if player.uid not in round_.pod_of}
        if not round_.is_swiss:
            later = {uid for each in rounds[round_.number :] for uid in each.pod_of}
            byes = tuple(uid for uid in absent if uid in later)
            filled.append(
                replace(round_, byes=byes, disabled=tuple(uid for uid in absent if uid not in later))
            )
            continue
        filled.append(replace(round_, sitting_out=tuple(absent)))
        if absent:
            names = list(absent.values())
            warnings.add(
                gettext_noop(
                    "Round %(number)s has no match for %(names)s. The format has no byes or drops, "
                    "so they get no points for it."
                ),
                number=round_.number,
                names=", ".join(names if len(names) <= 3 else [*names[:3], "…"]),
            )
    return tuple(filled)


def _config(rounds: Sequence[Round], needed: Sequence[int]) -> Config:
    settings = [
        RoundSettings(ruleset_params={} if n == BEST_OF_THREE else {"games_to_win": n}) for n in needed
    ]
    swiss = sum(round_.is_swiss for round_ in rounds)
    return replace(
        _CONFIG,
        n_rounds=swiss,
        top_cut=max(round_.stage for round_ in rounds),
        pairing_rounds=tuple(settings[:swiss]) if any(s.ruleset_params for s in settings[:swiss]) else (),
        playoff_rounds={
            round_.stage: each
            for round_, each in zip(rounds[swiss:], settings[swiss:], strict=True)
            if each.ruleset_params
        },
    )


def _warn_of_tags(matches: Sequence[RecordedMatch], warnings: Warnings) -> None:
    for version in sorted({each.tags["Mtgr"] for match in matches for each in match.recordings} - {VERSION}):
        warnings.add(
            gettext_noop("Podium does not know .mtgr version %(version)s, and read it as %(known)s."),
            version=quoted(version),
            known=VERSION,
        )
    if len(events := {match.known("Event") for match in matches} - {""}) > 1:
        warnings.add(
            gettext_noop("The file names %(count)s events, and their matches were read as one."),
            count=len(events),
        )


def _commonest(matches: Sequence[RecordedMatch], tag: str) -> str:
    counts = Counter(filter(None, (match.known(tag) for match in matches)))
    return one_line(max(counts, key=counts.__getitem__, default=""))[:MAX_NAME]


def _date(match: RecordedMatch) -> str | None:
    with suppress(ValueError):
        return date.fromisoformat(match.known("Date").replace(".", "-")).isoformat()
    return None
