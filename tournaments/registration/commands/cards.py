"""Personal links for a whole room at once, to print on cards."""

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import new_token
from tournaments.core.editing import editing
from tournaments.models import Account, Credential, Participant, Player, Tournament
from tournaments.teams.queries.lineups import in_seat, with_members


def issue_cards(actor: Account, tournament: Tournament, *, everyone: bool) -> list[tuple[Participant, str]]:
    """Issue personal links, and return each player, or each member of a team, with their new token.

    Unless `everyone` is set, those who have a link or a phone keep it.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        chosen = edit.tournament.players.filter(status__in=(Player.Status.ACTIVE, Player.Status.REGISTERED))
        event = edit.tournament
        entries = sorted(with_members(event, chosen), key=lambda player: player.search_name)
        connected = set() if everyone else set(event.credentials.values_list("player", "member_uid"))
        cards = [
            (who, new_token())
            for entry in entries
            for who in in_seat(event, entry)
            if (entry.pk, who.member_uid) not in connected
        ]
        if not cards:
            raise RuleError(
                "no_cards", gettext_noop("Nobody is without a link, so there are no cards to print.")
            )
        players = list(dict.fromkeys(who.entry for who, _ in cards))
        if everyone:
            Credential.objects.filter(player__in=players).delete()
        Credential.objects.bulk_create(
            Credential.for_token(who.entry, token, actor, who.member_uid) for who, token in cards
        )
        message = Message(gettext_noop("Issued new links on player cards: %(count)s."), {"count": len(cards)})
        edit.record(Action.ISSUE_LINK, message, players=players, affects_play=False)
    return cards
