"""Which commander is stored with a list."""

from collections.abc import Sequence

from interchange.decks.cards import card_key
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.names import tidy
from tournaments.cards.queries import current_catalog
from tournaments.decks.queries import Submission, review_submission
from tournaments.decks.reviews import Review
from tournaments.models import Participant, Player, Tournament
from tournaments.registration.queries.decklists import fixed_choices


def _joined(names: Sequence[str]) -> str:
    joined = " + ".join(names)
    return joined if len(joined) <= MAX_NAME_LENGTH else ""


def _commanders_in(tournament: Tournament, decklist: str | None) -> str:
    return _joined(review_submission(tournament, Submission(decklist or "")).commanders)


def spelled(tournament: Tournament, typed: str) -> str:
    """Return the name of a commander, or of two, as the catalog spells it. Any other text stays as it is."""
    catalog = current_catalog() if typed and tournament.has_commanders else None
    if catalog is None:
        return typed
    names = review_submission(tournament, Submission("", typed)).commanders
    keys = set(map(card_key, names))
    return (catalog.find(keys).keys() == keys and _joined(names)) or typed


def commander_with(tournament: Tournament, player: Player, decklist: str | None, typed: str) -> str:
    """Return the commander to store with a new list.

    The one that the list marks fills a blank, and replaces one that the earlier list had filled in.
    """
    if not tournament.has_commanders:
        return typed
    typed = spelled(tournament, typed)
    if typed and typed != _commanders_in(tournament, player.decklist):
        return typed
    return _commanders_in(tournament, decklist) or typed


def own_commander_with(tournament: Tournament, player: Player, decklist: str | None, typed: str) -> str:
    """Return the same where the player hands it in. No list or spelling alters one that is fixed."""
    typed = tidy(typed)
    if fixed := fixed_choices(tournament, player).get("commander"):
        is_same = typed in ("", fixed) or spelled(tournament, typed) == spelled(tournament, fixed)
        return fixed if is_same else typed
    if (decklist, typed) == (player.decklist, player.commander) and typed:
        return typed  # Sent twice, perhaps either side of a new catalog.
    return commander_with(tournament, player, decklist, typed)


def try_deck(tournament: Tournament, you: Participant, decklist: str | None, typed: str = "") -> Review:
    """Return the review that this deck would get if it were handed in."""
    commander = own_commander_with(tournament, you, decklist, typed) if isinstance(you, Player) else ""
    return review_submission(tournament, Submission(decklist or "", commander))
