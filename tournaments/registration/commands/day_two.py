"""A cut between two rounds: those below the line keep their standing and are no longer paired.

It ends a phase, and the line becomes that phase's advancement rule.
"""

from django.db.models import Max, QuerySet

from pairing.advancing import check_enough_stay, line_for_ties, split_field
from rulebook.advancing import advancement_due, cuts_made, with_cut
from rulebook.config import Advancement
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import POINTS_NEEDED
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import current_round, draft_round
from tournaments.divisions.queries.plans import overall_config
from tournaments.models import Account, Player, Tournament
from tournaments.phases.commands.beginning import cut_outdated
from tournaments.phases.commands.cuts import bench, clear_groups_after, take_back_cut
from tournaments.phases.queries.cuts import Cut as Cut
from tournaments.registration.commands.waitlist import refuse_if_drafted
from tournaments.rounds.commands.rounds import refuse_if_outstanding
from tournaments.standings.queries.computed import exact_standings
from tournaments.standings.queries.ties import first_tie, lines_under, open_tie

Line = Advancement  # Its released name.


def refuse_if_no_time_to_cut(tournament: Tournament) -> None:
    refuse_if_shut(tournament)
    last = current_round(tournament)
    if (
        last is None
        or last.unfilled
        or last.format.knocks_out
        or last.number >= overall_config(tournament).n_rounds
    ):
        raise ConflictError(
            "not_between_rounds",
            gettext_noop(
                "This cut is made after one round is over and while another is planned before any playoff."
            ),
        )
    refuse_if_outstanding(last)
    refuse_if_drafted(tournament)


def preview_cut(tournament: Tournament, line: Line) -> Cut:
    """Return who would stay and leave, from fresh standings.

    Players who have left take no place above the line.
    """
    check_range("top", line.top, 1, MAX_PLAYERS)
    POINTS_NEEDED.clean(line.points or 0)
    if line.points is None and line.top is None:
        raise RuleError("no_line", gettext_noop("Give the points needed, or how many players stay."))
    loaded = load_snapshot(tournament.pk)
    refuse_if_no_time_to_cut(tournament)
    standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
    staying, leaving = split_field(loaded.event, standings, line)
    if not leaving:
        raise RuleError("nobody_cut", gettext_noop("Everyone is above that line. Set it higher."))
    check_enough_stay(loaded.event.config, len(staying))
    if standings.divisions:
        tie = first_tie(tournament, standings, lines_under(staying), loaded.play_revision)
    else:
        tie = open_tie(
            tournament, standings, line_for_ties(standings, line, len(staying)), loaded.play_revision
        )
    return Cut(standings, loaded.play_revision, staying, leaving, tie)


def make_cut(actor: Account, tournament: Tournament, line: Line, revision: int | None = None) -> Cut:
    """Bench the players below the line. With `revision`, only the cut that the actor previewed is made."""
    require(actor, tournament, Right.RUN)
    cut = preview_cut(tournament, line)  # Outside the lock, since standings can take a while.
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.tournament.play_revision != cut.revision or revision not in (None, cut.revision):
            raise cut_outdated()
        refuse_if_no_time_to_cut(edit.tournament)
        number = cut.standings.as_of
        players = bench(edit, [row.uid for row in cut.leaving], number)
        clear_groups_after(edit, number)
        edit.set_config(with_cut(edit.tournament.config, number, line))
        template = gettext_noop("Cut the field from %(before)s players to %(after)s.")
        message = Message(template, {"before": len(cut.staying) + len(players), "after": len(cut.staying)})
        edit.record(Action.DAY_TWO_CUT, message, players=players, round_number=number)
    return cut


def last_cut(tournament: Tournament) -> int | None:
    """Return the round after which the latest cut was made. Older files mark only the benched."""
    benched = tournament.players.filter(status=Player.Status.BENCHED).aggregate(
        last=Max("cut_after", default=0)
    )
    return max([benched["last"], *cuts_made(tournament.config)]) or None


def last_cut_players(tournament: Tournament) -> QuerySet[Player]:
    """Return the players whom the latest cut benched, and whose status nobody has changed since."""
    return tournament.players.filter(status=Player.Status.BENCHED, cut_after=last_cut(tournament) or 0)


def undo_cut(actor: Account, tournament: Tournament) -> list[Player]:
    """Bring back the players whom the latest cut benched.

    Rounds published meanwhile count as not played for them.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if (last := current_round(edit.tournament)) and last.format.knocks_out:
            raise ConflictError("playoff_begun", gettext_noop("The playoff has begun. Take it back first."))
        if (number := last_cut(edit.tournament)) is None:
            raise ConflictError("no_cut", gettext_noop("There is no cut to take back."))
        played = last.number if last else 0
        players = take_back_cut(edit, number, played)
        draft = draft_round(edit.tournament) if played == number else None
        if draft and (draft.format.has_groups or advancement_due(edit.tournament.config, played)):
            edit.remove([draft])  # It cannot be paired again until the cut or the draw is made again.
        message = Message(gettext_noop("Took back the cut after round %(number)s."), {"number": number})
        edit.record(Action.UNDO_DAY_TWO_CUT, message, players=players, round_number=number)
    return players
