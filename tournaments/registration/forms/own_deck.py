"""The form in which a player hands in their own deck."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.decks.queries import takes_links
from tournaments.models import Participant, Player, Tournament
from tournaments.registration.forms.decks import (
    ask_for_details,
    asks_for_archetype,
    make_read_only,
    with_details_gathered,
)
from tournaments.registration.forms.players import DeckForm
from tournaments.registration.queries.decklists import fixed_choices
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


class OwnDeckForm(ChangedFieldsMixin, DeckForm):
    """For a player, or for one member of a team."""

    def __init__(self, data: QueryDict | None, tournament: Tournament, player: Participant) -> None:
        super().__init__(data, initial={"decklist": player.decklist or None})
        if not takes_links(tournament):
            self.fields["decklist"].label = _("Decklist")
            self.fields["decklist"].help_text = _("Paste the cards themselves. A link cannot be checked.")
        if asks_for_archetype(tournament):
            self.initial["archetype"] = player.archetype
        else:
            del self.fields["archetype"]
        if isinstance(player, Player):
            self.initial["commander"] = player.commander  # It is sent back as it is where its field is gone.
            ask_for_details(self, tournament, player)
        else:
            del self.fields["commander"]
            self.order_fields(["archetype", "decklist"])
        make_read_only(self, fixed_choices(tournament, player))

    @property
    def deck(self) -> dict[str, Any]:
        """What the player changed, over what is stored now: staff may have entered something meanwhile."""
        stored = {**{field.name: field.initial for field in self}, **self.initial}
        return with_details_gathered(stored | self.changed_values)
