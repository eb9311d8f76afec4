"""Personal links for a whole room at once, to print on cards."""

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import new_token
from tournaments.core.editing import editing
from tournaments.models import Account, Credential, Player, Tournament


def issue_cards(actor: Account, tournament: Tournament, *, everyone: bool) -> list[tuple[Player, str]]:
    """Issue personal links, and return each player with their new token.

    Unless `everyone` is set, those who have a link or a phone keep it.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        chosen = edit.tournament.players.filter(status__in=(Player.Status.ACTIVE, Player.Status.REGISTERED))
        chosen = chosen if everyone else chosen.filter(credentials=None)
        cards = [(player, new_token()) for player in sorted(chosen, key=lambda player: player.search_name)]
        if not cards:
            raise RuleError(
                "no_cards", gettext_noop("Nobody is without a link, so there are no cards to print.")
            )
        players = [player for player, _ in cards]
        Credential.objects.filter(player__in=players).delete()
        Credential.objects.bulk_create(Credential.for_token(player, token, actor) for player, token in cards)
        message = Message(gettext_noop("Issued new links on player cards: %(count)s."), {"count": len(cards)})
        edit.record(Action.ISSUE_LINK, message, players=players, affects_play=False)
    return cards
