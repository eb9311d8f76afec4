"""Holding a change of divisions, or its undo, to the rounds that are played."""

from collections.abc import Mapping

from rulebook import snapshot
from rulebook.divisions import by_division, plan_of
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Player, Round, Tournament

_CUTS_BEGUN = gettext_noop(
    "The playoff has begun, and this would change a cut. Take the playoff's rounds back first, "
    "on the console. Then make the change, and cut again."
)


def _cuts(event: snapshot.Tournament, merged: Mapping[str, str]) -> dict[frozenset[str], int]:
    """Return the size of each cut that has begun, by its players."""
    cuts = {}
    for view in by_division(event).values():
        if view.playoff_rounds:
            players = view.seeds or view.playoff_rounds[0].participants
            cuts[frozenset(merged.get(uid, uid) for uid in players)] = view.config.top_cut
    return cuts


def refuse_if_cuts_differ(
    before: snapshot.Tournament, after: snapshot.Tournament, merged: Mapping[str, str] | None = None
) -> None:
    if before.playoff_rounds and _cuts(before, merged or {}) != _cuts(after, {}):
        raise ConflictError("playoff_begun", _CUTS_BEGUN)


def refuse_if_rewritten(before: snapshot.Tournament, after: snapshot.Tournament) -> None:
    """Refuse settings under which a published round, or a cut that has begun, would have been another."""
    refuse_if_cuts_differ(before, after)
    old, new, played = plan_of(before), plan_of(after), len(before.swiss_rounds)
    was_in = {player.uid: player.division for player in before.players}
    for was, now in sorted({(was_in.get(p.uid, p.division), p.division) for p in after.players}):
        rounds, name = (old.rounds_of(was), new.rounds_of(now)), after.config.division_of(now)
        if before.playoff_rounds and (rounds[0], old.cut_of(was)) != (rounds[1], new.cut_of(now)):
            raise ConflictError("playoff_begun", _CUTS_BEGUN)
        if rounds[1] < min(rounds[0], played):
            template = gettext_noop(
                "Round %(number)s is already published for %(division)s, who cannot have fewer than that."
            )
            raise RuleError("too_few_rounds", template, number=min(rounds[0], played), division=name)
        if rounds[0] < min(rounds[1], played):
            template = gettext_noop(
                "Round %(number)s was published without %(division)s. "
                "For them to play it, take it back first."
            )
            division = before.config.division_of(was)
            raise RuleError("round_missed", template, number=rounds[0] + 1, division=division)


def what_a_move_does(tournament: Tournament, player: Player, latest: Round | None) -> Message:
    """Return what follows from giving the player another division, as the event stands."""
    if latest is None or player.is_waiting:
        return Message(gettext_noop("They are ranked and cut with the division that you choose."))
    if player.seed:
        return Message(
            gettext_noop(
                "They are in a cut that has begun. To change their division, take the playoff's rounds back "
                "first, on the console."
            )
        )
    if latest.format.knocks_out or tournament.finished:
        return Message(
            gettext_noop(
                "Their results move with them into the other division's standings. "
                "Tables and cuts stay as they were played."
            )
        )
    if plan_in(tournament).pairs_apart:
        return Message(
            gettext_noop(
                "Their results move with them into the other division's standings. Published tables stay "
                "as they are, and from the next round on they are paired with that division."
            )
        )
    return Message(
        gettext_noop(
            "Their results move with them into the other division's standings. "
            "Published tables stay as they are."
        )
    )
