"""The places that a file states, against those that its games give."""

from collections.abc import Mapping

from interchange.imported import Warnings
from interchange.netrunner.checking import THE_FILE, explained
from interchange.places import Comparison, in_order_of
from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Tournament
from scoring import compute_standings

_SWISS = Message(gettext_noop("The file's Swiss ranking"))


def check_places(
    event: Tournament, swiss: Mapping[str, int], final: Mapping[str, int | None], warnings: Warnings
) -> None:
    """`swiss` and `final` are the file's ranks before and after the cut."""
    if not (event.rounds or any(player.adjustment for player in event.players)):
        return
    standings = compute_standings(event)
    swiss_order = in_order_of(swiss, standings.swiss_order)
    first = [uid for uid, rank in final.items() if rank == 1] or ([] if event.playoff_rounds else swiss_order)
    winners = Comparison(event, THE_FILE, first, [row.uid for row in standings.rows])
    in_swiss = Comparison(event, _SWISS, swiss_order, standings.swiss_order)
    warnings.lead_with([*winners.other_first(), *explained(list(in_swiss.other_places()))])
    for row in standings.rows if event.finished else ():
        if final.get(row.uid) not in (None, row.rank):
            warnings.add(
                gettext_noop(
                    "The file has “%(name)s” in place %(stated)s, but the games give place %(rank)s."
                ),
                name=event.players_by_uid[row.uid].name,
                stated=final[row.uid],
                rank=row.rank,
            )
