"""Two entries that are one person become one."""

import json

from django.db.models import ManyToOneRel

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing
from tournaments.commands.places import fill_places_and_record
from tournaments.commands.seating import vacate
from tournaments.commands.storing import tell_names_apart
from tournaments.errors import ConflictError
from tournaments.models import Account, Credential, GameRecord, Mark, Player, Report, Round, Tournament
from tournaments.queries.lookups import draft_round, find_player
from tournaments.wording import listed

Status = Player.Status

# Where the entries differ, the earlier of these stands.
_STATUSES = (
    Status.DISQUALIFIED,
    Status.ACTIVE,
    Status.BENCHED,
    Status.DROPPED,
    Status.REGISTERED,
    Status.WAITLISTED,
)
_MARKS = (*Mark.PLACES, Mark.Kind.DISABLED, Mark.Kind.DROPPED)
_FILLED_IN = ("commander", "details", "adjustment", "decklist", "pinned_table", "seed", "awarded_byes")


def merge_players(
    actor: Account, tournament: Tournament, keep_uid: str, duplicate_uid: str, reason: str = ""
) -> None:
    """The kept entry gains the other's rounds, phones, penalties, and the details that it lacks."""
    with editing(actor, tournament, Right.RUN) as edit:
        keep, duplicate = (find_player(edit.tournament, uid) for uid in (keep_uid, duplicate_uid))
        check_mergeable(keep, duplicate)
        edit.take_snapshot(Message(gettext_noop("Before merging %(name)s"), {"name": str(duplicate)}))
        message = Message(
            gettext_noop("Merged %(duplicate)s into %(name)s."),
            {"duplicate": str(duplicate), "name": str(keep)},
        )
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, duplicate)
        for round_ in edit.tournament.rounds.all():
            _keep_one_place(edit, round_, keep, duplicate)
        _merge_details(edit, keep, duplicate)
        _repoint(edit, keep, duplicate)
        edit.remove([duplicate])
        tell_names_apart(edit)
        fill_places_and_record(edit, "merge", message, players=[keep], reason=reason)


def check_mergeable(keep: Player, duplicate: Player) -> None:
    if keep == duplicate:
        raise RuleError("not_two", gettext_noop("Choose two different entries to merge."))
    both = Round.objects.published().filter(seats__player=keep).filter(seats__player=duplicate)
    if numbers := list(both.values_list("number", flat=True)):
        raise ConflictError(
            "both_played",
            gettext_noop(
                "Both entries have a seat in round %(rounds)s, and one player cannot have two. If that round "
                "is being played, have one sit it out and then merge. Otherwise drop one."
            ),
            rounds=listed(numbers),
        )
    if keep.seed and duplicate.seed:
        raise ConflictError(
            "both_seeded", gettext_noop("Both entries made the cut. Take back the playoff rounds first.")
        )


def _keep_one_place(edit: Edit, round_: Round, keep: Player, duplicate: Player) -> None:
    """A seat outranks any mark. The round's stored inputs follow, so that it can still be verified."""

    def rank(player: Player) -> int:
        if round_.seats.filter(player=player).exists():
            return -1
        kinds = round_.marks.filter(player=player).values_list("kind", flat=True)
        return min((_MARKS.index(Mark.Kind(kind)) for kind in kinds), default=len(_MARKS))

    weaker = max(duplicate, keep, key=rank)
    edit.remove(round_.marks.filter(player=weaker))
    paired = {uid for uid, *_ in round_.inputs["entrants"]} if round_.inputs else set()
    if duplicate.uid in paired and keep.uid not in paired:
        edit.update(round_, inputs=_renamed(round_.inputs, keep, duplicate))
    elif duplicate.uid in paired:
        edit.update(round_, edited=True)


def _merge_details(edit: Edit, keep: Player, duplicate: Player) -> None:
    leading = min(keep, duplicate, key=lambda player: _STATUSES.index(Status(player.status)))
    edit.update(
        keep,
        status=leading.status,
        cut_after=leading.cut_after,
        tags=sorted({*keep.tags, *duplicate.tags}),
        **{name: getattr(duplicate, name) for name in _FILLED_IN if not getattr(keep, name)},
    )


def _repoint(edit: Edit, keep: Player, duplicate: Player) -> None:
    """Found from the models, so that no table added later is forgotten."""
    for record in GameRecord.objects.filter(pod__seats__player=duplicate):
        names = {name: _renamed(getattr(record, name), keep, duplicate) for name in ("players", "author")}
        edit.update(record, **names)
    for report in Report.objects.filter(pod__seats__player=duplicate):
        edit.update(report, games=_renamed(report.games, keep, duplicate))
    keep.changes.add(*duplicate.changes.values_list("pk", flat=True))
    duplicate.credentials.update(player=keep)  # Outside the history, as all that concerns a credential is.
    for relation in Player._meta.related_objects:
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Credential:
            rows, column = relation.field.model._default_manager, relation.field.attname
            if not (relation.one_to_one and rows.filter(**{column: keep.pk}).exists()):
                for row in rows.filter(**{column: duplicate.pk}):
                    edit.update(row, **{column: keep.pk})


def _renamed(data: object, keep: Player, duplicate: Player) -> object:
    return json.loads(json.dumps(data).replace(json.dumps(duplicate.uid), json.dumps(keep.uid)))
