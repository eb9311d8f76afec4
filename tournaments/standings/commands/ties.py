"""Settling a full tie, by choice or by lot."""

from collections.abc import Collection
from random import SystemRandom

from pairing.advancing import line_for_ties, split_field
from rulebook.advancing import advancement_due
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.snapshot import SettledTie
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import current_round
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Account, Player, Tournament
from tournaments.rounds.commands.rounds import refuse_if_outstanding
from tournaments.standings.queries.computed import exact_standings
from tournaments.standings.queries.ties import FIRST_PLACE, OpenTie, first_tie, next_tie

_BY_LOT = gettext_noop("Drew lots among %(names)s. They went to: %(chosen)s.")
_BY_CHOICE = gettext_noop("Settled the tie among %(names)s by choosing: %(chosen)s.")


def preview_tie(tournament: Tournament, top: int | None = None, division: str = "") -> OpenTie | None:
    """Return the tie across the line under `top`, from fresh standings.

    With no `top`, the line is that of a cut which is due, or else the top cut's, or else the winner's.
    With `division`, only that one is looked at.
    """
    check_range("top", top or None, 1, MAX_PLAYERS)
    loaded = load_snapshot(tournament.pk)
    tournament = Tournament.objects.get(pk=tournament.pk)
    last = current_round(tournament)
    plan = plan_in(tournament)
    if last is None or last.unfilled or (last.format.knocks_out and not plan):
        return None
    refuse_if_outstanding(last)
    standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
    if last.format.knocks_out:  # Only a division with no cut is still decided by the standings.
        top = FIRST_PLACE
    if division:
        lines = {division: top or plan.cut_of(division) or FIRST_PLACE}
        return first_tie(tournament, standings, lines, loaded.play_revision)
    if not top and (rule := advancement_due(tournament.config, last.number)):
        top = line_for_ties(standings, rule, len(split_field(loaded.event, standings, rule)[0]))
    else:
        top = top or plan.overall.top_cut or FIRST_PLACE
    return next_tie(tournament, standings, top, loaded.play_revision)


def settle_tie(
    actor: Account,
    tournament: Tournament,
    chosen: Collection[str] | None = None,
    *,
    top: int | None = None,
    revision: int | None = None,
    division: str = "",
) -> list[Player]:
    """Put the `chosen` above the line, or with None draw lots. Returns those who got the places.

    With `revision`, only the tie that the actor looked at is settled.
    """
    require(actor, tournament, Right.RUN)
    tie = preview_tie(tournament, top, division)  # Outside the lock, since standings can take a while.
    if tie is None:
        raise ConflictError("no_tie", gettext_noop("No tie is left to settle at that line."))
    with editing(actor, tournament, Right.RUN) as edit:
        event = edit.tournament
        if event.play_revision != tie.revision or revision not in (None, tie.revision):
            raise ConflictError(
                "tie_outdated", gettext_noop("Results or players have changed. Look at the tie again.")
            )
        if event.archived or not tie.is_for_first:
            refuse_if_shut(event)
        settled = _decision(tie, event.rounds.published().scoring().count(), chosen)
        others = [other for other in event.ties if _stands_beside(other, settled)]
        edit.update(event, settled_ties=[each.to_json() for each in (*others, settled)])
        through = sorted(tie.players, key=lambda player: settled.places[player.uid])[: tie.places]
        names = {"names": listed(tie.players), "chosen": listed(through)}
        message = Message(_BY_LOT if settled.by_lot else _BY_CHOICE, names)
        edit.record(Action.SETTLE_TIE, message, players=tie.players, round_number=settled.round_number)
    return through


def _stands_beside(earlier: SettledTie, later: SettledTie) -> bool:
    """Whether the earlier decision says nothing of the order among the players of the later one."""
    places = earlier.places
    return earlier.round_number != later.round_number or len(set(map(places.get, later.places))) == 1


def _decision(tie: OpenTie, round_number: int, chosen: Collection[str] | None) -> SettledTie:
    uids = tie.uids
    if chosen is None:
        drawn = SystemRandom().sample(uids, len(uids))
        return SettledTie(round_number, tuple((uid,) for uid in drawn), by_lot=True)
    above = tuple(uid for uid in uids if uid in chosen)
    if not len(above) == len(set(chosen)) == tie.places:
        raise RuleError(
            "wrong_choice",
            gettext_noop("Choose exactly %(count)s of these players: %(names)s."),
            count=tie.places,
            names=listed(tie.players),
        )
    return SettledTie(round_number, (above, tuple(uid for uid in uids if uid not in above)))
