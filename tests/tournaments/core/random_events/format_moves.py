"""The moves that only some formats and games have."""

from dataclasses import replace

from rulebook.config import Advancement
from rulebook.phases import has_open_play, scoring_phases
from rulebook.rulesets import ruleset_for
from tests.tournaments.core.random_events.playing import all_or_nothing
from tournaments import tasks
from tournaments.core.credentials import new_token
from tournaments.divisions.commands.players import set_division
from tournaments.divisions.commands.settings import Wanted, change_divisions
from tournaments.groups.commands import seating, timers
from tournaments.judging.commands import penalties
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.open_play.queries.pods import running_pods
from tournaments.phases.commands.beginning import begin_phase
from tournaments.registration.commands import day_two
from tournaments.results.commands import reports, results
from tournaments.teams.commands import entering, members, own_team
from tournaments.teams.queries.lineups import members_in


def begin_the_phase(room):
    room.do(begin_phase)


def cut_the_field(room):
    active = room.tournament.players.filter(status="active").count()
    room.do(day_two.make_cut, Advancement(top=max(1, active - 1)))


def take_the_cut_back(room):
    room.do(day_two.undo_cut)


@all_or_nothing
def draw_again_or_clear(room):
    room.do(seating.seat_groups)
    room.do(room.any_of([seating.draw_again, seating.clear_groups]))


@all_or_nothing
def move_in_the_groups(room):
    room.do(seating.seat_groups)
    to = room.any_of(["swap", "swap", "1", seating.NEW_GROUP])
    room.do(seating.move_in_groups, room.any_uids(1 if to.isdecimal() else 2), to)


@all_or_nothing
def run_a_timer(room):
    room.do(seating.seat_groups)
    room.do(timers.set_timer, room.any_of([None, "build"]), running=True, add_minutes=room.any_of([None, -5]))


def open_or_close_the_queue(room):
    room.do(evening.close_queue if room.tournament.queue_open else evening.open_queue)


def join_or_leave_the_queue(room):
    player = room.any_player(status="active")
    if room.toss(0.7):
        queueing.join_queue(player, room.tournament, room.any_of([None, 0, 2, 3]))
    else:
        queueing.leave_queue(player, room.tournament)


def queue_as_friends(room):
    room.do(queueing.queue_players, room.any_uids(2), together=True)


@all_or_nothing
def take_an_offer_and_wait(room):
    uids, offer = _free_uids(room)[:3], room.any_of(["short_pod", "neighbour"])
    room.do(queueing.queue_players, uids, room.any_of([1, 2]))
    for player in room.tournament.players.filter(uid__in=uids).order_by("uid"):
        queueing.answer_offer(player, room.tournament, offer)
    room.clock.wait(minutes=11)
    tasks.end_holds()


def _free_uids(room):
    playing = running_pods(room.round).values("seats__player")
    free = room.tournament.players.filter(status="active").exclude(pk__in=playing).order_by("uid")
    return room.random.sample([player.uid for player in free], len(free))


def start_a_pod(room):
    room.do(pods.start_pod, _free_uids(room)[: room.any_of([3, 4])])


def change_a_pod(room):
    table = room.any_table(running_pods(room.round))
    room.do(pods.change_pod, table.pod.uid, [*list(table.players)[1:], *_free_uids(room)[:1]])


def dissolve_or_decline_a_pod(room):
    table = room.any_table(running_pods(room.round))
    if room.toss():
        room.do(pods.dissolve_pod, table.pod.uid, room.any_uids(1))
    else:
        pods.decline_pod(room.any_of(table.players.values()), room.tournament, table.pod.uid)


def _any_member(room):
    return room.any_of(members_in(room.tournament).order_by("uid"))


def add_a_team(room):
    size = room.random.randint(1, room.tournament.team_size)
    room.do(entering.add_team, room.new_name("Extra"), [room.new_name("Extra") for _ in range(size)])


def add_a_member(room):
    room.do(members.add_member, room.any_uid(), room.new_name("Extra"))


def move_a_member(room):
    member, seat = _any_member(room), room.any_of([None, *room.tournament.ruleset.seats])
    room.do(members.move_member, member.uid, room.any_of(["", member.player.uid, room.any_uid()]), seat)


def replace_or_remove_a_member(room):
    if room.toss():
        room.do(members.replace_member, _any_member(room).uid, room.new_name("Extra"))
    else:
        room.do(members.remove_member, _any_member(room).uid)


def change_team_on_a_phone(room):
    member = _any_member(room)
    if room.toss():
        own_team.change_team(member, room.tournament, room.any_of(["", room.any_uid()]))
    else:
        own_team.take_seat(member, room.tournament, room.any_of(room.tournament.ruleset.seats))


def penalize_a_member(room):
    member, kind = _any_member(room), room.any_of(["warning", "game_loss", "loss"])
    room.do(penalties.give_penalty, member.player.uid, kind, "Slow play", member=member.uid)


def _any_seat_match(room):
    return room.any_of(room.any_table().seat_matches)


def enter_a_seat(room, match=None):
    match = match or _any_seat_match(room)
    games = room.any_table(room.round.pods.filter(pk=match.pod.pk)).parse(
        room.any_of(match.choices).shorthand
    )
    room.do(results.enter_result, match.round.number, match.pod.table, games)


def report_a_seat(room):
    table = room.any_table()
    member = room.any_of(member for team in table.members.values() for member in team)
    games = table.parse(room.any_of(table.seen_by(member).choices).shorthand)
    arguments = table.pod.uid, table.seating, games, new_token()
    reports.submit_report(table.players[member.player.uid], room.tournament, *arguments, member=member)


@all_or_nothing
def clear_a_seat(room):
    match = _any_seat_match(room)
    if room.toss():
        enter_a_seat(room, match)
    room.do(results.clear_result, match.round.number, match.pod.table, team_seat=match.team_seat)


def change_a_players_division(room):
    room.has_regrouped |= room.tournament.rounds.exists()
    room.do(set_division, room.any_uids(1), room.any_of(["", *room.tournament.division_names]))


def change_a_division(room):
    wanted = [
        Wanted(each.name, each.name, each.n_rounds, each.top_cut) for each in room.tournament.config.divisions
    ]
    change = room.any_of(
        [{"name": room.new_name("Kids")}, {"n_rounds": None}, {"n_rounds": 1}, {"top_cut": 4}]
    )
    room.do(change_divisions, [replace(wanted[0], **change), *wanted[1:]])


def own_moves(config):
    """Those that an event with these settings has."""
    phases, ruleset = scoring_phases(config), ruleset_for(config)
    moves = []
    if any(phase.advancement for phase in phases[:-1]):
        moves += [begin_the_phase, cut_the_field, take_the_cut_back]
    if any(phase.format.has_groups for phase in phases):
        moves += [draw_again_or_clear, move_in_the_groups]
    if any(phase.format.timers for phase in phases):
        moves += [run_a_timer]
    if has_open_play(config):
        moves += [open_or_close_the_queue, join_or_leave_the_queue, queue_as_friends]
        moves += [take_an_offer_and_wait, start_a_pod, change_a_pod, dissolve_or_decline_a_pod]
    if config.divisions:
        moves += [change_a_players_division, change_a_division]
    if ruleset.team_size > 1:
        moves += [add_a_team, add_a_member, move_a_member, replace_or_remove_a_member]
        moves += [change_team_on_a_phone, penalize_a_member]
    if ruleset.seat_ruleset:
        moves += [enter_a_seat, report_a_seat, clear_a_seat]
    return moves
