"""Who may see standings, decks and their lists. Every page and public file asks here."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from rulebook.config import Config
from tournaments.models import Participant, Player, Round, Seat, Tournament


def standings_shown(event: str = "") -> Q:
    """Return `Viewer.sees_standings` for the public as a filter. `event` leads to one from another row."""
    option = f"{event}__settings__options__standings_shown_to".removeprefix("__")
    return Q(**{f"{option}__isnull": True}) | Q(**{option: "everyone"})


def all_decks_shown(event: str = "") -> Q:
    """Return `Viewer.sees_all_decks` for the public as a filter. `event` leads to one from another row."""
    return Q(**{f"{event}__settings__options__commanders_shown_to".removeprefix("__"): "everyone"})


@dataclass(frozen=True)
class Viewer:
    """What one visitor may see. Given only the event it is the public, as for a projector or a print."""

    tournament: Tournament
    is_staff: bool = False
    player: Player | None = None

    @property
    def sees_standings(self) -> bool:
        return self.is_staff or self._config.option("standings_shown_to") == "everyone"

    @property
    def sees_odds(self) -> bool:
        audience = self._config.option("cut_odds")
        return self.sees_standings and (audience == "everyone" or (audience == "staff" and self.is_staff))

    def sees_entry(self, player: Player) -> bool:
        return self._is_staff_or_self(player) or not player.is_waiting

    def sees_record(self, player: Player) -> bool:
        """Return whether the player's results are shown. They add up to standings, so hide with them."""
        return self.sees_standings or self._is_staff_or_self(player)

    def sees_results(self, round_: Round) -> bool:
        """Return whether every table's result is shown. A playoff's pairings tell who won anyway."""
        return self.sees_standings or round_.format.knocks_out

    @property
    def sees_all_decks(self) -> bool:
        """Whether figures by deck are shown. While any deck is hidden they are not: totals would tell it."""
        return self.is_staff or self._config.option("commanders_shown_to") == "everyone"

    @property
    def sees_all_decklists(self) -> bool:
        return self.is_staff or self._config.option("decklists_shown_to") == "everyone"

    @property
    def sees_top_decklists(self) -> bool:
        """Whether the lists of those who make the cut are shown, at least."""
        return self.sees_all_decklists or self._config.option("decklists_shown_to") == "top_cut"

    def sees_deck(self, player: Player) -> bool:
        """Return whether what the entry plays is shown: its archetype, commander and deck details."""
        return self._is_shown("commanders_shown_to", player)

    def commander_of(self, player: Player) -> str:
        return player.commander if self.sees_deck(player) else ""

    def archetype_of(self, player: Participant) -> str:
        return player.archetype if player.archetype and self.sees_deck(player.entry) else ""

    def details_of(self, player: Player) -> dict[str, str]:
        """Return the deck details, such as identities. They are shown to whoever may see a commander."""
        return player.details if player.details and self.sees_deck(player) else {}

    def decklist_of(self, player: Participant) -> str | None:
        """Return the list. A member's is shown wherever their team's would be, so to teammates too."""
        return player.decklist if self.sees_decklist(player.entry) else None

    def sees_decklist(self, player: Player) -> bool:
        return self._is_shown("decklists_shown_to", player)

    def _is_staff_or_self(self, player: Player) -> bool:
        return self.is_staff or player == self.player

    def _is_shown(self, option: str, player: Player) -> bool:
        if self._is_staff_or_self(player):
            return True
        match self._config.option(option):
            case "everyone":
                return not player.is_waiting
            case "top_cut":
                return player.seed is not None or player.pk in self._playoff_players
            case "opponents":
                return player.pk in self._opponents
            case _:
                return False

    @cached_property
    def _config(self) -> Config:
        return self.tournament.config

    @cached_property
    def _playoff_players(self) -> set[int]:
        """The ids of everyone seated in the playoff. Another program's log has a playoff and no seeds."""
        playoff = self.tournament.rounds.published().playoff()
        return set(Seat.objects.filter(round__in=playoff).values_list("player", flat=True))

    @cached_property
    def _opponents(self) -> set[int]:
        if self.player is None:
            return set()
        pods = self.player.seats.filter(round__draft=False).values("pod")
        return set(Seat.objects.filter(pod__in=pods).values_list("player", flat=True))
