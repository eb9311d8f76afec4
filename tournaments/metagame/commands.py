"""Naming decks, and renaming or merging them. All of it sets archetypes, so what players typed stays."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity, tidy
from scoring.metagame import Counts, archetype_for, deck_names, format_key, sides_of
from tournaments.core.access import Right, require_in_store
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_archived
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_fields, check_required, check_text, invalid, length_of
from tournaments.core.queueing import let_others_write
from tournaments.core.store_editing import editing_store
from tournaments.metagame.queries.played import Played, everyone_played
from tournaments.models import Account, Player, Season, Tournament

MAX_DECK_NAME_LENGTH = length_of(Player, "archetype")
MAX_MERGED_AT_ONCE = 200
_PAUSE_SECONDS = 0.03


def name_decks(actor: Account, tournament: Tournament, names: Mapping[str, Mapping[int, str]]) -> int:
    """Name decks, by UID and then by side from 0, and return how many people's changed.

    A blank gives a deck back to its commander or identity. This works in a finished event too.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_archived(edit.tournament)
        everyone = {played.who.uid: played for played in everyone_played(edit.tournament)}
        if not names.keys() <= everyone.keys():
            raise MissingError("no_such_player", gettext_noop("That player is not in this event."))
        changed = [everyone[uid] for uid, by_side in names.items() if _name(edit, everyone[uid], by_side)]
        if changed:
            _record(edit, changed, Message(gettext_noop("Decks named: %(count)s."), {"count": len(changed)}))
        return len(changed)


def rename_decks(
    actor: Account, tournament: Tournament, old: Collection[str], new: str, side: int = 0
) -> int:
    """Give the decks with any of the `old` names one `new` name, and return how many changed."""
    _check_renaming(old, new)
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_archived(edit.tournament)
        _check_side(edit.tournament, side)
        if count := _rename(edit, old, new, side):
            return count
        raise _nothing_to_rename()


@dataclass(frozen=True)
class Renamed:
    events: int
    frozen: int  # Events that have such a deck and cannot be changed here.


def rename_season_decks(
    actor: Account,
    season: Season,
    game: str,
    old: Collection[str],
    new: str,
    side: int = 0,
    *,
    whole_store: bool = False,
) -> Renamed:
    """Rename decks in the season's events of one game and format, or in all the store's, archived ones too.

    Each event is committed in turn and has its own entry to undo, so no room waits for the whole.
    """
    require_in_store(actor, season.store, Right.RUN)
    _check_renaming(old, new)
    changed = frozen = 0
    for tournament in _events_with(season, game, {*map(identity, old), identity(new)}, whole_store):
        _check_side(tournament, side)
        if tournament.frozen:
            frozen += bool(_to_rename(tournament, old, new, side))
            continue
        let_others_write(_PAUSE_SECONDS)
        # It may be deleted by now.
        with suppress(MissingError), editing(actor, tournament, Right.RUN) as edit:
            changed += bool(_rename(edit, old, new, side))
    if not (changed or frozen):
        raise _nothing_to_rename()
    if changed:
        with editing_store(actor, season.store, Right.RUN) as store_edit:
            template = gettext_noop("Renamed decks to “%(deck)s”. Events changed: %(count)s.")
            store_edit.record(Message(template, {"deck": tidy(new), "count": changed}), season=season)
    return Renamed(changed, frozen)


def _events_with(season: Season, game: str, keys: set[str], whole_store: bool) -> Iterator[Tournament]:
    """Yield the format's events, but for those whose stored results show that they have none of the decks."""
    events = (season.store if whole_store else season).tournaments.filter(simulated=False)
    for pk in list(events.order_by("pk").values_list("pk", flat=True)):
        tournament = Tournament.objects.filter(pk=pk).select_related("final_results").first()
        if tournament is None or format_key(tournament.config) != game:
            continue
        stored = getattr(tournament, "final_results", None)
        is_current = stored and stored.active_at == tournament.active_at
        sides = Counts.from_json(stored.metagame).sides.values() if stored and is_current else None
        if not sides or any(keys & counts.entries.keys() for counts in sides):
            yield tournament


def _check_renaming(old: Collection[str], new: str) -> None:
    if not any(map(tidy, old)):
        raise RuleError("nothing_chosen", gettext_noop("Tick at least one deck first."))
    if len(old) > MAX_MERGED_AT_ONCE:
        raise invalid(
            "old", gettext_noop("Merge %(limit)s decks at most at a time."), limit=MAX_MERGED_AT_ONCE
        )
    check_text("new", new, MAX_DECK_NAME_LENGTH)
    check_required("new", tidy(new))


def _check_side(tournament: Tournament, side: int) -> None:
    if side not in range(len(sides_of(tournament.config))):
        raise invalid("side", gettext_noop("This game has no such side."))


def _nothing_to_rename() -> ConflictError:
    template = gettext_noop("Nothing changed. Those decks have that name already, or were renamed meanwhile.")
    return ConflictError("nothing_to_rename", template)


def _to_rename(tournament: Tournament, old: Collection[str], new: str, side: int) -> list[Played]:
    """Return whose deck has an old name, or the new one in another spelling."""
    keys, name = {*map(identity, old), identity(new)} - {""}, tidy(new)
    everyone = everyone_played(tournament)
    return [each for each in everyone if each.names[side] != name and identity(each.names[side]) in keys]


def _rename(edit: Edit, old: Collection[str], new: str, side: int) -> int:
    changed = [each for each in _to_rename(edit.tournament, old, new, side) if _name(edit, each, {side: new})]
    if changed:
        template = gettext_noop("Renamed decks to “%(deck)s”. Decks changed: %(count)s.")
        _record(edit, changed, Message(template, {"deck": tidy(new), "count": len(changed)}))
    return len(changed)


def _name(edit: Edit, played: Played, by_side: Mapping[int, str]) -> bool:
    names = list(deck_names(played.who.archetype, [""] * len(played.names)))
    for side, name in by_side.items():
        _check_side(edit.tournament, side)
        check_text("archetype", name, MAX_DECK_NAME_LENGTH)
        names[side] = name
    archetype = archetype_for(names)
    check_fields(Player, archetype=archetype)
    return edit.update(played.who, archetype=archetype)


def _record(edit: Edit, changed: Sequence[Played], message: Message) -> None:
    entries = {played.who.entry for played in changed}
    edit.record(Action.NAME_DECKS, message, players=entries, affects_play=False)
