"""What each participant played: their archetype, or else their commanders, or else an identity a side."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulebook.names import fold
from scoring.metagame import Decks, deck_names
from tournaments.cards.queries import catalog_version
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT
from tournaments.core.visibility import Viewer
from tournaments.decks.queries import commanders_by_uid
from tournaments.models import Participant, Tournament


@dataclass(frozen=True, slots=True)
class Played:
    """Both have a name for each side, or just one. An unknown deck's is blank."""

    who: Participant
    names: tuple[str, ...]
    without_archetype: tuple[str, ...]


def everyone_played(tournament: Tournament) -> list[Played]:
    """Return everyone's deck by name, those who wait too. A team that names no members counts as one."""
    entries = tournament.players.defer("extra").order_by("search_name", "pk")
    people: list[Participant] = list(entries)
    if tournament.has_teams:
        people = [who for team in entries.prefetch_related("members") for who in team.members.all() or [team]]
    commanders = _commanders(tournament)
    details = tournament.ruleset.side_details if tournament.ruleset else ()

    def played(who: Participant) -> Played:
        typed = [who.entry.details.get(name, "") for name in details] or [commanders.get(who.uid, "")]
        otherwise = deck_names(who.entry.archetype if who.member_uid else "", typed)
        return Played(who, deck_names(who.archetype, otherwise), otherwise)

    return [played(who) for who in people]


def _commanders(tournament: Tournament) -> Mapping[str, str]:
    """Return commanders by UID. Partners go by the alphabet, so that either order is one deck."""
    typed = dict(tournament.players.exclude(commander="").values_list("uid", "commander"))
    spelled = commanders_by_uid(tournament)
    return typed | {uid: " + ".join(sorted(names, key=fold)) for uid, names in spelled.items()}


def load_decks(tournament: Tournament) -> Decks:
    """Return the names of everyone's deck by their UID, hidden or not."""
    return {played.who.uid: played.names for played in everyone_played(tournament)}


def decks_played(tournament: Tournament) -> Decks:
    """Return what `load_decks` gives, from the cache."""
    key, ignored = ("decks played", catalog_version()), (*OUTSIDE_THE_SNAPSHOT, Scope.RESULT)
    return cached(tournament, key, lambda: load_decks(tournament), ignores=ignored)


def deck_name_for(viewer: Viewer, who: Participant) -> str:
    """Return what the participant played, or nothing if that is unknown or hidden from the viewer."""
    names = decks_played(viewer.tournament).get(who.uid, ()) if viewer.sees_deck(who.entry) else ()
    return " / ".join(dict.fromkeys(filter(None, names)))
