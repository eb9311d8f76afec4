"""Who played, in a file that knows people by name alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from uuid import UUID, uuid5

from interchange.imported import Warnings
from interchange.mtgr import own_tags
from interchange.mtgr.matches import RecordedMatch
from interchange.mtgr.rounds import RecordedRound
from interchange.mtgr.syntax import UNKNOWN, refusal
from rulebook.messages import gettext_noop
from rulebook.names import fold, identity, tidy
from rulebook.snapshot import Player, Status


def players_by_spelling(
    matches: Sequence[RecordedMatch], rounds: Sequence[RecordedRound], event_uid: UUID, warnings: Warnings
) -> dict[str, Player]:
    """The player behind each name in the file. They take the first spelling that it has for them."""
    _check_named(matches)
    namesakes = set(_namesakes(rounds))

    def person(name: str) -> str:
        return name if identity(name) in namesakes else identity(name)

    disqualified = set(map(person, _disqualified(matches)))
    people: dict[str, Player] = {}
    players = {}
    for name in dict.fromkeys(name for match in matches for name in match.players):
        status = Status.DISQUALIFIED if person(name) in disqualified else Status.ACTIVE
        new = Player(str(uuid5(event_uid, f"player {name}")), name, status=status)
        players[name] = people.setdefault(person(name), new)
    _warn_of_lookalikes([player.name for player in people.values()], warnings)
    return players


def _check_named(matches: Sequence[RecordedMatch]) -> None:
    for match in matches:
        if any(tidy(name) in ("", UNKNOWN) for name in match.players):
            raise refusal(
                match.line, gettext_noop("a player of this match is unknown (?). Fill in the name.")
            )


def _namesakes(rounds: Sequence[RecordedRound]) -> Iterator[str]:
    """The identities that two people share, as they must if both spellings play in one round."""
    for round_ in rounds:
        uses = Counter(identity(name) for match in round_.tables.values() for name in match.players)
        yield from (key for key, count in uses.items() if count > 1)


def _disqualified(matches: Sequence[RecordedMatch]) -> Iterator[str]:
    for recording in (recording for match in matches for recording in match.recordings):
        for name, tag in zip(recording.players, own_tags.STATUSES, strict=True):
            if recording.known(tag) == Status.DISQUALIFIED:
                yield name


def _warn_of_lookalikes(names: Sequence[str], warnings: Warnings) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(fold(name), name)) != name:
            warnings.add(
                gettext_noop(
                    "“%(name)s” and “%(other)s” were read as two players. Merge them if they are one."
                ),
                name=name,
                other=other,
            )
