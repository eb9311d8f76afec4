"""Merging two entries that are one person."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from django.db.models import ManyToOneRel

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import SettledTie
from rulebook.tallies import narrowed, numbers_of
from tournaments.achievements.commands.tidying import remove_double_claims
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_reason
from tournaments.core.lookups import draft_round, find_player
from tournaments.core.storing import follow_members, number_columns, tell_names_apart
from tournaments.divisions.commands.players import keeping_cuts
from tournaments.models import (
    Account,
    Credential,
    Game,
    GameRecord,
    Mark,
    Penalty,
    Player,
    Report,
    Reservation,
    Seat,
    Tournament,
)
from tournaments.open_play.commands.merging import spread_games
from tournaments.registration.commands.waitlist import fill_places_and_record
from tournaments.regulars.commands.entries import merge_people_behind
from tournaments.repair.queries.merges import Merge, plan_merge
from tournaments.repair.queries.overlaps import Overlap, Rank
from tournaments.results.queries.games import games_as_json, games_of
from tournaments.results.queries.tables import load_table
from tournaments.rounds.commands.seating import vacate
from tournaments.standings.commands.winner import store_named_winners
from tournaments.teams.commands.seating import merge_lineups


def merge_players(
    actor: Account,
    tournament: Tournament,
    keep_uid: str,
    duplicate_uid: str,
    reason: str = "",
    *,
    seen: str | None = None,
) -> None:
    """Merge a duplicate entry into another.

    The kept entry gains the other's rounds, phones, penalties, achievements, and the details that it lacks.
    `seen` is the fingerprint of the effects that were shown. If they have changed, nothing is merged.
    """
    check_reason(reason)
    with (
        editing(actor, tournament, Right.RUN) as edit,
        keeping_cuts(edit.tournament, {duplicate_uid: keep_uid}),
    ):
        keep, duplicate = (find_player(edit.tournament, uid) for uid in (keep_uid, duplicate_uid))
        merge = plan_merge(keep, duplicate)
        if seen not in (None, merge.fingerprint):
            raise ConflictError(
                "stale_form",
                gettext_noop("One of the entries has changed, so nothing was merged. Look at them again."),
            )
        edit.take_snapshot(Message(gettext_noop("Before merging %(name)s"), {"name": str(duplicate)}))
        message = Message(
            gettext_noop("Merged %(duplicate)s into %(name)s."),
            {"duplicate": str(duplicate), "name": str(keep)},
        )
        tablemates = {seat.player for overlap in merge.overlaps for seat in overlap.left_at_table}
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, duplicate)
            edit.remove(draft.marks.filter(player=duplicate))
        for overlap in merge.overlaps:
            _keep_one_place(edit, overlap)
            _update_inputs(edit, merge, overlap)
        if merge.spreads_games:
            spread_games(edit, keep, duplicate)
        edit.remove(seats.goes for seats in merge.doubled_seats)
        before = copy(keep), copy(duplicate)  # Each with its own person.
        _merge_details(edit, merge)
        merge_lineups(edit, keep, merge.lineup)
        remove_double_claims(edit, keep, duplicate)
        _reassign_rows(edit, keep, duplicate)
        edit.remove([duplicate])
        tell_names_apart(edit)
        follow_members(edit.tournament)
        if merge.joins_people:
            merge_people_behind(actor, before, keep.person_uid)
        concerned = [keep, *(player for player in tablemates if player.uid not in (keep_uid, duplicate_uid))]
        fill_places_and_record(edit, Action.MERGE, message, players=concerned, reason=reason)


def check_mergeable(keep: Player, duplicate: Player) -> None:
    plan_merge(keep, duplicate)


def _keep_one_place(edit: Edit, overlap: Overlap) -> None:
    round_, goes = overlap.round, overlap.goes
    edit.remove(round_.marks.filter(player=goes.player))
    for penalty in overlap.penalties:
        if penalty.kind == Penalty.Kind.DISQUALIFICATION:
            edit.update(penalty, forfeit=False)
        else:
            edit.remove([penalty])
    if goes.seat:
        _give_up_seat(edit, overlap, goes.seat)
    if goes.rank <= Rank.FORFEITED_SEAT:
        edit.update(round_, edited=True)


def _give_up_seat(edit: Edit, overlap: Overlap, seat: Seat) -> None:
    """Remove a seat. Unlike with `vacate`, the table may have a result, which the others keep."""
    pod, others = seat.pod, overlap.left_at_table
    if len(others) < 2:
        edit.remove([pod])
        if opponent := overlap.gets_bye:
            edit.remove(overlap.round.marks.filter(player=opponent, kind__in=Mark.PLACES))
            edit.add([Mark(round=overlap.round, player=opponent, kind=Mark.Kind.BYE)])
        return
    renumbered = {other.number: number for number, other in enumerate(others, 1)}
    played, left = load_table(edit.tournament.config, pod).games, [other.player.uid for other in others]
    edit.remove(pod.reports.filter(author=seat.player_id))
    for report in pod.reports.all():
        if any(map(numbers_of, reported := games_of(report))):
            edit.update(report, games=games_as_json([narrowed(game, left) for game in reported]))
    edit.remove([seat])
    for row, game in zip(pod.games.order_by("number"), played, strict=True):
        if winners := [renumbered[number] for number in row.winning_seats if number in renumbered]:
            numbers = number_columns(left, narrowed(game, left))
            edit.update(row, winning_seats=winners, extra=game.extra, **numbers)
        else:
            edit.remove([row])
    points = [pod.points[number - 1] for number in renumbered] if pod.points else []
    edit.update(pod, cap=len(others), points=points, version=edit.fresh_version)
    for number, other in enumerate(others, 1):
        edit.update(other, number=number)


def _update_inputs(edit: Edit, merge: Merge, overlap: Overlap) -> None:
    """Give the kept UID to the entrant whose place stands in the round's inputs.

    The round can then still be verified.
    """
    inputs, keep, duplicate = overlap.round.inputs, merge.keep.uid, merge.duplicate.uid
    paired = {uid for uid, *_ in inputs["entrants"]} if inputs else set()
    if duplicate in paired and (keep not in paired or overlap.stands.player == merge.duplicate):
        edit.update(overlap.round, inputs=_renamed(inputs, {duplicate: keep, keep: duplicate}))


def _merge_details(edit: Edit, merge: Merge) -> None:
    keep, duplicate, tournament = merge.keep, merge.duplicate, edit.tournament
    edit.update(keep, **merge.columns)
    reserved = Reservation.objects.filter(player__in=(keep, duplicate))
    edit.remove(found for found in reserved if found != merge.reservation)
    store_named_winners(edit, [keep.uid if uid == duplicate.uid else uid for uid in tournament.named_winners])
    edit.update(
        tournament, settled_ties=[_merged_tie(tie, keep, duplicate).to_json() for tie in tournament.ties]
    )


def _merged_tie(tie: SettledTie, keep: Player, duplicate: Player) -> SettledTie:
    """Return the tie after the merge. The kept entry holds its own place in it, or else takes the other's."""
    stand_in = None if keep.uid in tie.places else keep.uid
    groups = ([stand_in if uid == duplicate.uid else uid for uid in group] for group in tie.groups)
    return replace(tie, groups=tuple(filter(None, (tuple(filter(None, group)) for group in groups))))


def _reassign_rows(edit: Edit, keep: Player, duplicate: Player) -> None:
    """Point the duplicate's rows at the kept entry.

    Relations are read from the models, so that no new one is missed.
    """
    uids = {duplicate.uid: keep.uid}
    for record in GameRecord.objects.filter(pod__seats__player=duplicate):
        names = {name: _renamed(getattr(record, name), uids) for name in ("players", "author")}
        edit.update(record, **names)
    for report in Report.objects.filter(pod__seats__player=duplicate):
        edit.update(report, games=_renamed(report.games, uids))
    for game in Game.objects.filter(pod__seats__player=duplicate, extra__has_key="scores"):
        edit.update(game, extra=_renamed(game.extra, uids))  # Where an older Podium kept them.
    keep.changes.add(*duplicate.changes.values_list("pk", flat=True))
    duplicate.credentials.update(player=keep)  # Outside the history, as all that concerns a credential is.
    for relation in Player._meta.related_objects:
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Credential:
            rows, column = relation.field.model._default_manager, relation.field.attname
            if not (relation.one_to_one and rows.filter(**{column: keep.pk}).exists()):
                for row in rows.filter(**{column: duplicate.pk}):
                    edit.update(row, **{column: keep.pk})


def _renamed(data: object, uids: Mapping[str, str]) -> object:
    if isinstance(data, list):
        return [_renamed(part, uids) for part in data]
    if isinstance(data, dict):
        return {uids.get(key, key): _renamed(part, uids) for key, part in data.items()}
    return uids.get(data, data) if isinstance(data, str) else data
