"""Keeping judges at their tables and calls when old rows are put back.

A snapshot names no account, and an old entry of the history may name one that has left the staff.
"""

from dataclasses import dataclass

from tournaments.core import dumps
from tournaments.core.editing import Edit
from tournaments.core.lookups import current_round
from tournaments.judging.queries.desk import open_calls, staff_names
from tournaments.models import JudgeCall, Pod, Snapshot

_JUDGED = ("pod", "judgecall")  # The models whose rows have a judge.


@dataclass(frozen=True)
class Floor:
    """Where the judges are before a restore."""

    judges: dict[tuple[str, int], int | None]  # Account ids, by a model's name and a row's id.
    calls: list[JudgeCall]  # Those of the round being played.

    @classmethod
    def since(cls, snapshot: Snapshot) -> "Floor":
        """Note where the judges are.

        A table or call that has gone since the snapshot counts with its last judge.
        """
        tournament = snapshot.tournament
        later = tournament.changes.filter(at__gte=snapshot.taken_at, row_count__gt=0).order_by("pk")
        judges = {
            (step["model"], step["pk"]): step["before"]["judge_id"]
            for steps in later.values_list("rows", flat=True).iterator(100)
            for step in steps
            if step["model"] in _JUDGED and step["after"] is None
        }
        for name in _JUDGED:
            present = dumps.rows_of(tournament, name).values_list("pk", "judge")
            judges |= {(name, pk): judge for pk, judge in present}
        round_ = current_round(tournament)
        return cls(judges, list(open_calls(round_)) if round_ else [])

    def put_back(self, edit: Edit) -> None:
        """Assign the judges again after a restore.

        An open call stays, if its caller still sits at that table.
        """
        for call in self.calls:
            if Pod.objects.filter(pk=call.pod_id, round__draft=False, seats__player=call.caller_id).exists():
                edit.remove(JudgeCall.objects.filter(pod=call.pod_id).exclude(pk=call.pk))
                if not JudgeCall.objects.filter(pk=call.pk).exists():
                    edit.add([call])
        staff = staff_names(edit.tournament)
        for name in _JUDGED:
            judges = {pk: judge for (of, pk), judge in self.judges.items() if of == name and judge in staff}
            for row in dumps.rows_of(edit.tournament, name).filter(pk__in=judges):
                edit.update(row, judge_id=judges[row.pk])


def relieve_former_staff(edit: Edit) -> None:
    """Hand the calls and the unfinished tables of those who have left the staff back to the desk."""
    staff = list(staff_names(edit.tournament))
    calls = JudgeCall.objects.filter(pod__round__tournament=edit.tournament)
    pods = Pod.objects.filter(round__tournament=edit.tournament, source="")
    for rows in (calls, pods):
        for row in rows.exclude(judge=None).exclude(judge__in=staff):
            edit.update(row, judge_id=None)
