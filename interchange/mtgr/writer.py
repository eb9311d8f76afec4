"""An event as game records."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from interchange.log.roster import PLACEHOLDER_NAME
from interchange.mtgr import own_tags
from interchange.mtgr.kept import kept_recordings
from interchange.mtgr.matches import BEST_OF_THREE, games_to_win
from interchange.mtgr.own_tags import Kind
from interchange.mtgr.syntax import (
    DRAWN,
    FIRST_WON,
    SECOND_WON,
    UNFINISHED,
    UNKNOWN,
    VERSION,
    Recording,
    game_text,
    string,
)
from interchange.text import one_line
from rulebook.divisions import stages_in
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import display_names, labelled, tidy
from rulebook.snapshot import Player, Pod, Round, Status, Tournament
from scoring.third_place import third_place_pods

_LONGEST_NAME = 160  # With a UID to tell namesakes apart, it can still be read back.


def write_mtgr(event: Tournament) -> bytes:
    """Every two-player match: its kept records where they agree with its result, or else the result alone."""
    if any(len(pod.players) > 2 for round_ in event.rounds for pod in round_.pods):
        raise RuleError(
            "not_two_players",
            gettext_noop("An .mtgr file holds two-player matches only. Export this event as a log instead."),
        )
    names = written_names(event)
    used_ids: set[str] = set()
    games: list[str] = []
    for_third = {pod.uid for pod in third_place_pods(event)}
    for round_, pod in matches_of(event):
        kept = kept_recordings(pod, names, needed_in(event, round_, pod))
        match_id = _clean(kept[0].known("Match")) if kept else ""
        if not match_id or match_id.lower() in used_ids:
            match_id = pod.uid
        used_ids.add(match_id.lower())
        shared = _match_tags(event, round_, pod, names) | {"Match": match_id}
        shared |= {own_tags.THIRD_PLACE: "yes"} if pod.uid in for_third else {}
        games += _as_recorded(kept, shared) if kept else _results_only(round_, pod, shared)
    if not games:
        raise RuleError(
            "no_matches", gettext_noop("An .mtgr file holds at least one game. Publish a round first.")
        )
    return "\n".join(games).encode()


def matches_of(event: Tournament) -> Iterator[tuple[Round, Pod]]:
    return ((round_, pod) for round_ in event.rounds for pod in round_.pods if len(pod.players) == 2)


def needed_in(event: Tournament, round_: Round, pod: Pod) -> int:
    stage = round_.stage if round_.is_swiss else stages_in(event, round_)[pod.players[0]]
    return games_to_win(event.config.match_params(round_.number, stage))


def written_names(event: Tournament) -> Mapping[str, str]:
    """By UID. Namesakes are told apart after cleaning, which can make two names the same."""
    cleaned = {p.uid: _clean(labelled(p.name, p.label)[:_LONGEST_NAME]) for p in event.players}
    return display_names(
        Player(uid, PLACEHOLDER_NAME if tidy(name) in ("", UNKNOWN) else name)
        for uid, name in cleaned.items()
    )


def _clean(text: str) -> str:
    """A line break is the one control character that a string can hold."""
    lines = "\n".join(map(one_line, text.replace("\ufeff", "").split("\n"))).strip()
    # An accent after a line break would land on the letter of its escape.
    return lines if unicodedata.is_normalized("NFC", string(lines)) else one_line(lines)


def _match_tags(event: Tournament, round_: Round, pod: Pod, names: Mapping[str, str]) -> dict[str, str]:
    tags = {
        "Mtgr": VERSION,
        "Event": _clean(event.name) or UNKNOWN,
        "Site": _clean(event.location) or UNKNOWN,
        "Date": event.date.replace("-", ".") if event.date else "????.??.??",
        "Round": str(round_.number),
        "Player1": names[pod.players[0]],
        "Player2": names[pod.players[1]],
        "Format": UNKNOWN,
        own_tags.TABLE: str(pod.table),
    }
    if not round_.is_swiss:
        tags[own_tags.STAGE] = str(round_.stage)
    if (needed := needed_in(event, round_, pod)) != BEST_OF_THREE:
        tags[own_tags.GAMES_TO_WIN] = str(needed)
    for tag, uid in zip(own_tags.STATUSES, pod.players, strict=True):
        if event.players_by_uid[uid].status is Status.DISQUALIFIED:
            tags[tag] = Status.DISQUALIFIED
    if pod.walkover:
        tags[own_tags.KIND] = Kind.WALKOVER
    elif pod.intentional_draw:
        tags[own_tags.KIND] = Kind.INTENTIONAL_DRAW
    elif pod.result and not pod.games:
        tags[own_tags.KIND] = Kind.MATCH_RESULT
    return tags


def _as_recorded(kept: Sequence[Recording], shared: Mapping[str, str]) -> Iterator[str]:
    for recording in kept:
        own = {name: _clean(value) for name, value in recording.tags.items()}
        # A recorder knows better than the event where, when and what was played.
        better = {name: own[name] for name in ("Site", "Date", "Format") if recording.known(name).strip("?.")}
        yield game_text({**own, **shared, **better, "Game": str(recording.number)}, recording.moves)


def _results_only(round_: Round, pod: Pod, shared: Mapping[str, str]) -> Iterator[str]:
    tags = {**shared, "Perspective": shared["Player1"], "Recorder": own_tags.RECORDER}
    reason = "only the result was recorded"
    if pod.walkover or (not pod.result and round_.forfeits.issuperset(pod.players)):
        tags["Termination"], reason = "abandoned", "the match was not played"
    elif pod.double_loss:
        tags["Termination"], reason = "unterminated", "both players lost the match"
    elif not pod.result:
        tags["Termination"], reason = "unterminated", "no result has been reported"
    elif pod.intentional_draw:
        reason = "the players agreed to a draw"
    moves = (
        f"0:00 deck {string(tags['Perspective'])} unknown\n0:00 pregame\n0:00   incomplete {string(reason)}"
    )
    games = pod.games if pod.result else ()  # A team match can have some seats' results and none of its own.
    for number, winners in enumerate([game.winners for game in games] or [pod.result], 1):
        yield game_text({**tags, "Result": _result(pod, winners), "Game": str(number)}, moves)


def _result(pod: Pod, winners: Sequence[str]) -> str:
    if len(winners) == 1:
        return FIRST_WON if winners[0] == pod.players[0] else SECOND_WON
    return DRAWN if winners else UNFINISHED
