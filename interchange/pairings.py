"""One round as plain text, in the layout that programs around the log expect, or as CSV."""

from interchange.spreadsheets import csv_bytes
from interchange.standings_fields import MARKS, member_names
from interchange.text import one_line
from rulebook.messages import RuleError, gettext_noop
from rulebook.snapshot import Outcome, Pod, Round, Tournament
from scoring import Standings, player_stats

_MARKS = MARKS | {Outcome.PENDING: " "}


def _round(tournament: Tournament, number: int) -> Round:
    if not 1 <= number <= len(tournament.rounds):
        raise RuleError("no_such_round", gettext_noop("Round %(number)s has not been paired."), number=number)
    return tournament.rounds[number - 1]


def pairings_text(
    tournament: Tournament, standings: Standings, number: int, *, losses_heading: str = "Game losses:"
) -> str:
    """Round `number`: its tables, byes and game losses, with each player's figures from `standings`."""
    round_ = _round(tournament, number)
    names = {uid: one_line(name) for uid, name in tournament.display_names.items()}
    width = max((len(names[player.uid]) for player in tournament.active_players), default=0)
    # Without the float noise that would print a stack of 930 as 929.9999999999999.
    points = {row.uid: round(row.points, 9) for row in (*standings.rows, *standings.disqualified)}
    stats = player_stats(tournament, standings)

    def line(uid: str, outcome: Outcome) -> str:
        seat = float(stats[uid].average_seat)
        return f"\t[{_MARKS[outcome]}] {names[uid]:<{width}} | rating: {points[uid]} | seat: {seat:03.0%}\t"

    def table(pod: Pod) -> list[str]:
        heading = f"Pod {pod.table} with {len(pod.players)}/{pod.cap} players:"
        return [heading, *(line(uid, pod.outcome(uid)) for uid in pod.players)]

    sections = [table(pod) for pod in sorted(round_.pods, key=lambda pod: pod.table)]
    if round_.byes:
        sections.append(["Byes:", *(line(uid, Outcome.BYE) for uid in round_.byes)])
    if round_.game_losses:
        sections.append([losses_heading, *(line(uid, Outcome.LOSS) for uid in round_.game_losses)])
    return "\n\n".join("\n".join(section) for section in sections)


def pairings_csv(tournament: Tournament, number: int, *, for_excel: bool = False) -> bytes:
    """A row for each table, in seat order, then one for each bye and each game loss."""
    round_ = _round(tournament, number)
    names = {uid: one_line(name).strip() for uid, name in tournament.display_names.items()}
    rows = [(str(pod.table), pod.players) for pod in sorted(round_.pods, key=lambda pod: pod.table)]
    seated = round_.pod_of
    rows += [("bye", (uid,)) for uid in round_.byes]
    rows += [("game loss", (uid,)) for uid in round_.game_losses if uid not in seated]
    seats = max([2, *(len(players) for _, players in rows)])
    header = ["table", *(f"player {seat}" for seat in range(1, seats + 1))]
    columns = [names]
    if any(player.members for player in tournament.players):
        header += [f"members {seat}" for seat in range(1, seats + 1)]
        columns.append({player.uid: one_line(member_names(player)) for player in tournament.players})
    padded = ((table, [*uids, *[""] * (seats - len(uids))]) for table, uids in rows)
    lines = ([table, *(texts.get(uid, "") for texts in columns for uid in uids)] for table, uids in padded)
    return csv_bytes([header, *lines], for_excel=for_excel)
