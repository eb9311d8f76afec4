"""What checking found in one participant's list, without its cards."""

import hashlib
import json
from dataclasses import dataclass, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from interchange.decks.checking import unread_problem
from interchange.decks.model import CheckedDeck, Problem
from rulebook.deck_formats import CardGame, DeckFormat

_MOST_NOTES = 10


class Verdict(models.TextChoices):
    """In the order in which staff should look at them."""

    FLAGGED = "flagged", _("Has problems")
    MISSING = "missing", _("Missing")
    UNCHECKED = "unchecked", _("Not checked")
    ACCEPTED = "accepted", _("Accepted by a judge")
    PASSED = "passed", _("No problems found")


@dataclass(frozen=True, slots=True)
class Review:
    """With no arguments, that of a list that is missing."""

    deck_format: DeckFormat | None = None
    with_catalog: bool = False
    main: int = 0  # Without any commanders.
    sideboard: int = 0
    commanders: tuple[str, ...] = ()
    total: int = 0  # With them.
    has_link: bool = False
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()  # Why all or part of an unchecked list was not counted.
    fingerprint: str = ""  # Of the text, the format and the problems. An acceptance holds for these only.
    is_accepted: bool = False

    @classmethod
    def of(
        cls,
        text: str,
        checked: CheckedDeck,
        deck_format: DeckFormat | None,
        *,
        with_catalog: bool,
        takes_links: bool,
    ) -> "Review":
        deck, problems = checked.deck, checked.problems
        notes = () if deck_format else tuple(map(unread_problem, deck.unread[:_MOST_NOTES]))
        if takes_links and [each.code for each in problems] == ["link_only"]:
            problems, notes = (), problems
        found = [(each.code, each.message.to_json()["params"]) for each in problems]
        judged = json.dumps([text, deck_format and deck_format.name, found], sort_keys=True)
        return cls(
            deck_format,
            with_catalog,
            main=deck.main_count,
            sideboard=deck.sideboard_count,
            commanders=checked.commanders,
            total=deck.main_count + sum(entry.copies for entry in deck.commanders),
            has_link=bool(deck.links),
            problems=problems,
            notes=notes,
            fingerprint=hashlib.sha256(judged.encode()).hexdigest()[:32],
        )

    def given_acceptance(self, fingerprint: str) -> "Review":
        return replace(self, is_accepted=bool(self.problems) and fingerprint == self.fingerprint)

    @property
    def verdict(self) -> Verdict:
        if not self.fingerprint:
            return Verdict.MISSING
        if self.problems:
            return Verdict.ACCEPTED if self.is_accepted else Verdict.FLAGGED
        return Verdict.PASSED if self.deck_format and self.has_cards else Verdict.UNCHECKED

    @property
    def has_cards(self) -> bool:
        return self.main + self.sideboard > 0

    @property
    def names_checked(self) -> bool:
        """Whether the cards were looked up. The catalog has only Magic's."""
        return self.with_catalog and self.has_cards and uses_catalog(self.deck_format)


def uses_catalog(deck_format: DeckFormat | None) -> bool:
    return deck_format is not None and deck_format.game is CardGame.MAGIC
