"""The lists at one table, as a judge goes through them in a deck check."""

from dataclasses import dataclass

from interchange.decks.model import Decklist, Problem
from tournaments.core.credentials import digest
from tournaments.decks.queries import checked_and_reviewed
from tournaments.decks.reviews import Review
from tournaments.decks.sections import Section, sections_of
from tournaments.models import Participant, Pod, TeamMember, Tournament
from tournaments.teams.queries.lineups import deck_owners, with_members


@dataclass(frozen=True, slots=True)
class TableList:
    owner: Participant
    deck: Decklist  # Empty if the list is missing.
    review: Review
    sections: list[Section]
    key: str  # Names this list at this table, so that ticks hold for no other.

    @property
    def problems(self) -> list[Problem]:
        """All but the unread lines, which a judge ticks off like cards."""
        return [problem for problem in self.review.problems if problem.code != "unread_line"]


def lists_at(tournament: Tournament, pod: Pod, team_seat: int | None = None) -> list[TableList]:
    """Return a list for each participant, by seat. Teams' members come beside those whom they face."""
    players = tournament.players.filter(seats__pod=pod).order_by("seats__number").defer("extra")
    owners = [
        owner for player in with_members(tournament, players) for owner in deck_owners(tournament, player)
    ]
    owners = sorted(
        (each for each in owners if team_seat is None or _seat(each) in (0, team_seat)), key=_seat
    )
    found = checked_and_reviewed(tournament, owners)
    lists = []
    for owner in owners:
        deck, review = found.get(owner.uid, (Decklist(), Review()))
        sections = sections_of(deck)
        shown = (pod.uid, pod.round.number, owner.uid, owner.decklist, [each.cards for each in sections])
        lists.append(TableList(owner, deck, review, sections, digest(repr(shown))[:16]))
    return lists


def _seat(owner: Participant) -> int:
    return owner.seat if isinstance(owner, TeamMember) else 0
