"""Making room for one person's games, when they played them under two entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Model

from tournaments.core.editing import Edit
from tournaments.models import Claim, Mark, Penalty, Player, Pod, Round, Tournament
from tournaments.open_play.commands.evening import fit_length, make_room, require_open_phase
from tournaments.open_play.commands.storing import next_position, no_more_rounds, storing_round


@dataclass(frozen=True)
class _Game:
    """A pod, or a match loss whose pod went on without the player."""

    round: Round
    players: Sequence[int]  # Their ids.
    pod: Pod | None = None


def spread_games(edit: Edit, keep: Player, duplicate: Player) -> None:
    """Move games to later rounds until none stores both entries. Everyone's games keep their order."""
    phase = make_room(edit, require_open_phase(edit.tournament))
    latest: dict[int | str, int] = defaultdict(int)  # The last round of each player and table so far.
    moves = []
    for game in _games_from(edit.tournament, phase.first_round):
        keys: list[int | str] = [keep.pk if pk == duplicate.pk else pk for pk in game.players]
        keys += [f"table {game.pod.table}"] if game.pod else []
        number = max([game.round.number, *(latest[key] + 1 for key in keys)])
        if number > phase.last_round:
            raise no_more_rounds()
        latest.update(dict.fromkeys(keys, number))
        if number > game.round.number:
            moves.append((game, storing_round(edit, number)))
    for game, round_ in reversed(moves):  # The last first, so that each finds its new place free.
        _move(edit, game, round_)
    fit_length(edit)


def _games_from(tournament: Tournament, first_round: int) -> Iterator[_Game]:
    rounds = tournament.rounds.published().filter(number__gte=first_round)
    for round_ in rounds.prefetch_related("pods__seats", "marks"):
        pods = sorted(round_.pods.all(), key=lambda pod: pod.position)
        games = [_Game(round_, [seat.player_id for seat in pod.seats.all()], pod) for pod in pods]
        placed = {mark.player_id for mark in round_.marks.all() if mark.kind in Mark.PLACES}
        yield from games
        yield from (_Game(round_, [pk]) for pk in sorted(placed.difference(*(g.players for g in games))))


def _move(edit: Edit, game: _Game, round_: Round) -> None:
    rows: list[Model] = list(game.round.marks.filter(player__in=game.players, kind__in=Mark.PLACES))
    if pod := game.pod:
        edit.update(pod, round_id=round_.pk, position=next_position(round_), version=edit.fresh_version)
        rows += pod.seats.all()
    for row in rows:
        edit.update(row, round_id=round_.pk)
    of_game = {"player__in": game.players, "round_number": game.round.number}
    for penalty in Penalty.objects.filter(**of_game):
        edit.update(penalty, round_number=round_.number)
    for claim in Claim.objects.filter(**of_game):
        same = {name: getattr(claim, name) for name in ("player_id", "achievement_uid", "occurrence")}
        if not Claim.objects.filter(round_number=round_.number, **same).exists():
            edit.update(claim, round_number=round_.number)
