"""A Pokémon event whose players' names begin with their division's first letter."""

from rulebook.presets import PRESETS
from tests.tournaments.room import Room
from tournaments.core.lookups import current_round
from tournaments.divisions.commands.settings import Wanted, change_divisions
from tournaments.events.commands.events import create_event
from tournaments.registration.commands.players import add_players

JUNIOR, SENIOR, MASTERS = (division.name for division in PRESETS["pokemon"].config.divisions)
DIVISIONS = [Wanted(JUNIOR, n_rounds=2, top_cut=2), Wanted(SENIOR, n_rounds=2, top_cut=0), Wanted(MASTERS)]


def divided_room(owner, juniors=4, seniors=0, masters=6, pairing="apart", divisions=DIVISIONS):
    room = Room(owner, create_event(owner, "League Cup", PRESETS["pokemon"].config))
    room.do(change_divisions, divisions, pairing=pairing, n_rounds=3, top_cut=4)
    for division, count in ((JUNIOR, juniors), (SENIOR, seniors), (MASTERS, masters)):
        if count:
            room.do(add_players, [f"{division[0]}{number}" for number in range(1, count + 1)], division)
    return room


def play(room, rounds):
    for _ in range(rounds):
        room.start_round()
        room.finish_round()


def tables_of(room, round_=None):
    """The first letters at each table, in order."""
    pods = (round_ or current_round(room.tournament)).pods.all()
    return sorted("".join(sorted(seat.player.name[0] for seat in pod.seats.all())) for pod in pods)
