"""An event's lists, checked against its format and the catalog. No verdict is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from interchange.decks.cards import Catalog
from interchange.decks.checking import check_decks
from interchange.decks.commanders import typed_commanders
from interchange.decks.counting import problem
from interchange.decks.model import CheckedDeck, Decklist, Entry
from interchange.decks.reading import read_decklist
from rulebook.deck_formats import DeckFormat
from rulebook.messages import gettext_noop
from tournaments.cards.queries import catalog_version, current_catalog
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.core.search import named
from tournaments.decks.reviews import Review, Verdict, uses_catalog
from tournaments.models import Participant, Player, TeamMember, Tournament
from tournaments.registration.queries.decklists import expected_to_play
from tournaments.teams.queries.lineups import lineups, members_in

_LEAVES_DECKS_ALONE = set(Scope) - {Scope.ENTRY, Scope.EVENT}
_CHARACTERS_AT_ONCE = 4_000_000  # A batch is one look-up, and its cards are then let go.


class Submission(NamedTuple):
    decklist: str
    commander: str = ""


def submission_of(participant: Participant) -> Submission:
    return Submission(participant.decklist or "", participant.commander)


def _catalog_for(deck_format: DeckFormat | None) -> Catalog | None:
    """Where lists are not checked, it still spells the commanders."""
    return current_catalog() if deck_format is None or uses_catalog(deck_format) else None


def _check(
    submissions: Iterable[Submission], deck_format: DeckFormat | None, catalog: Catalog | None
) -> Sequence[CheckedDeck]:
    has_commander = deck_format is None or deck_format.has_commander
    typed = [(text, commander if has_commander else "") for text, commander in submissions]
    decks = [read_decklist(text, deck_format, commander) for text, commander in typed]
    commanders = [commander for _text, commander in typed]
    checked = check_decks(decks, deck_format, catalog)
    return list(map(_held_to_commander, checked, commanders)) if deck_format else checked


def _held_to_commander(checked: CheckedDeck, typed: str) -> CheckedDeck:
    """Flag a list that marks another commander than the one that opponents are shown."""
    marked = [*checked.deck.commanders, *(Entry(1, name, 0) for name in checked.commanders)]
    if not (typed and checked.deck.main and marked) or typed_commanders(typed, marked, 0)[0]:
        return checked
    template = gettext_noop("The commander is given as %(typed)s, but the list has %(marked)s.")
    other = problem("other_commander", template, typed=typed, marked=" + ".join(checked.commanders))
    return replace(checked, problems=(*checked.problems, other))


def checked_deck(tournament: Tournament, participant: Participant) -> CheckedDeck | None:
    """Return the participant's list with its cards and problems, or None if they have none."""
    if not participant.decklist:
        return None
    deck_format = tournament.deck_format
    return _check([submission_of(participant)], deck_format, _catalog_for(deck_format))[0]


def checked_and_reviewed(
    tournament: Tournament, participants: Iterable[Participant]
) -> dict[str, tuple[Decklist, Review]]:
    """Return the cards and the review of each of these who has a list, by UID, from one check."""
    owners = [each for each in participants if each.decklist]
    found = _review(tournament, list(map(submission_of, owners)))
    return {
        owner.uid: (deck, review.given_acceptance(owner.accepted_list))
        for owner, (deck, review) in zip(owners, found, strict=True)
    }


def takes_links(tournament: Tournament) -> bool:
    """Return whether a link will do for a list. An organizer who names a format wants cards to check."""
    return tournament.named_deck_format is None


def _batches(submissions: Sequence[Submission]) -> Iterator[list[Submission]]:
    ends = accumulate(len(each.decklist) for each in submissions)
    numbered = zip(ends, submissions, strict=True)
    for _number, batch in groupby(numbered, key=lambda pair: pair[0] // _CHARACTERS_AT_ONCE):
        yield [submission for _end, submission in batch]


def _review(tournament: Tournament, submissions: Sequence[Submission]) -> Iterator[tuple[Decklist, Review]]:
    """Yield each one's cards and review. A commander with no list gets its spelling, and nothing else."""
    deck_format, links_do = tournament.deck_format, takes_links(tournament)
    catalog = _catalog_for(deck_format) if submissions else None
    for batch in _batches(submissions):
        for (text, _commander), checked in zip(batch, _check(batch, deck_format, catalog), strict=True):
            review = (
                Review.of(text, checked, deck_format, with_catalog=catalog is not None, takes_links=links_do)
                if text
                else Review(commanders=checked.commanders)
            )
            yield checked.deck, review


def review_submission(tournament: Tournament, submission: Submission) -> Review:
    """Check a deck, which need not be stored."""
    if not any(submission):
        return Review()
    _deck, review = next(_review(tournament, [submission]))
    return review


def review_of(tournament: Tournament, participant: Participant) -> Review:
    """Check one list. It uses no cache, so that a phone never waits for everyone else's."""
    if not participant.decklist:
        return Review()
    review = review_submission(tournament, submission_of(participant))
    return review.given_acceptance(participant.accepted_list)


def _rows(tournament: Tournament) -> dict[str, tuple[Submission, str]]:
    """Return each deck, and the fingerprint that a judge has accepted, by UID."""
    players = tournament.players.values_list("uid", "decklist", "commander", "accepted_list")
    rows = {uid: (Submission(text or "", name), accepted) for uid, text, name, accepted in players}
    if tournament.has_teams:
        members = members_in(tournament).values_list("uid", "decklist", "accepted_list")
        rows |= {uid: (Submission(text), accepted) for uid, text, accepted in members}
    return {uid: row for uid, row in rows.items() if any(row[0])}


class _Reviewed(NamedTuple):
    by_submission: Mapping[Submission, Review]
    by_uid: Mapping[str, Review]


def reviews(tournament: Tournament) -> Mapping[str, Review]:
    """Return the review of each participant who has a list or a commander, by UID.

    After a change only the lists that differ are checked again, and after a result none is even read.
    """

    def build(known: Mapping[Submission, Review]) -> _Reviewed:
        rows = _rows(tournament)
        current = {submission for submission, _accepted in rows.values()}
        new = [each for each in current if each not in known]
        found = {each: known[each] for each in current if each in known}
        found |= zip(new, (review for _deck, review in _review(tournament, new)), strict=True)
        by_uid = {
            uid: found[each].given_acceptance(accepted) if accepted else found[each]
            for uid, (each, accepted) in rows.items()
        }
        return _Reviewed(found, by_uid)

    return cached(
        tournament,
        ("deck reviews", tournament.deck_format, takes_links(tournament), catalog_version()),
        lambda: build({}),
        ignores=_LEAVES_DECKS_ALONE,
        update=lambda before, _changes: build(before.by_submission),
    ).by_uid


def commanders_by_uid(tournament: Tournament) -> dict[str, tuple[str, ...]]:
    """Return each participant's commanders, typed or marked in their list, in the catalog's spelling."""
    if not tournament.has_commanders:
        return {}
    return {uid: review.commanders for uid, review in reviews(tournament).items() if review.commanders}


@dataclass(frozen=True, slots=True)
class ReviewedEntry:
    """A player or a team, and each list that it owes."""

    player: Player
    lists: Sequence[tuple[Participant, Review]]

    @property
    def verdicts(self) -> set[Verdict]:
        return {review.verdict for _participant, review in self.lists}


def reviewed_entries(tournament: Tournament, search: str = "") -> list[ReviewedEntry]:
    """Return those who are expected to play: first flagged lists, then missing ones, each by name."""
    found, teams, missing = reviews(tournament), lineups(tournament), Review()
    players = named(expected_to_play(tournament), search).order_by("search_name")
    entries = []
    for player in players.only("tournament", "uid", "display_name", "status"):
        owners: list[Participant] = [*teams.get(player.uid, ())]
        if not owners or (player.uid in found and found[player.uid].fingerprint):
            owners.append(player)  # A team that came from a file can have a list of its own.
        entries.append(ReviewedEntry(player, [(each, found.get(each.uid, missing)) for each in owners]))
    order = list(Verdict)
    return sorted(entries, key=lambda entry: min(map(order.index, entry.verdicts)))


def count_lists(entries: Iterable[ReviewedEntry]) -> Counter[Verdict]:
    return Counter(review.verdict for entry in entries for _participant, review in entry.lists)


def has_lists(tournament: Tournament) -> bool:
    """Return whether anyone who is expected to play has handed one in."""
    players = expected_to_play(tournament)
    members = TeamMember.objects.filter(player=OuterRef("pk"), decklist__gt="")
    own = players.filter(decklist__gt="")
    return (own | players.filter(Exists(members)) if tournament.has_teams else own).exists()
