"""A seeded walk through an event, from registration to its finish, with every kind of command on the way."""

from contextlib import suppress
from random import Random

from rulebook.messages import RuleError
from tests.events import event
from tests.tournaments.room import Room
from tournaments.accounts.commands import staffing
from tournaments.achievements.commands import claiming, ruling
from tournaments.achievements.queries import achievements_of, claims_in
from tournaments.announcements import commands as announcements
from tournaments.core.credentials import as_regular_token, new_token
from tournaments.core.lookups import current_round, draft_round
from tournaments.decks.commands import accept_list
from tournaments.divisions.commands.players import choose_division, set_division
from tournaments.divisions.commands.settings import Wanted, change_divisions
from tournaments.events.commands import events
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import calls, penalties, tables
from tournaments.metagame.commands import name_decks, rename_decks
from tournaments.metagame.queries.played import everyone_played
from tournaments.models import JudgeCall, Penalty, Player, Reservation, Tournament
from tournaments.phases.commands.beginning import begin_phase
from tournaments.prizes.commands import fees, handouts
from tournaments.prizes.commands.tables import use_starter
from tournaments.prizes.queries.handouts import exact_awards, handout_list
from tournaments.registration.commands import check_in, day_two, joining, players, waitlist
from tournaments.registration.commands.decklists import submit_deck
from tournaments.regulars.commands import confirming, entries
from tournaments.regulars.commands.people import add_person
from tournaments.regulars.commands.ticking import add_regulars
from tournaments.repair.commands import merging
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.results.commands import results
from tournaments.results.commands.reports import submit_report
from tournaments.rounds.commands import clock, reservations, rounds, seating, seeds, unpublishing
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season

STOPS = 5


class Walk:
    """Each move is a method that picks its own arguments, and may be refused."""

    def __init__(self, owner, preset, seed, monkeypatch):
        self.random = random = Random(seed)
        monkeypatch.setattr(rounds, "new_seed", lambda: random.getrandbits(32))
        monkeypatch.setattr("os.urandom", Random(seed).randbytes)  # New UIDs break ties.
        self.room = Room.of(owner, event(preset, "ABCDEFGH", n_rounds=2, top_cut=4))
        self.room.set({"options.player_cap": 8, "options.commanders_shown_to": "opponents"})
        self.room.do(players.add_players, ["W", "X", "Y", "Z"])
        season = self.room.tournament.store.seasons.create(name="Spring")
        season.achievements.create(name="First blood", points=1)
        Tournament.objects.filter(pk=self.room.pk).update(season=season)

    def moves(self):
        """Yield functions to call in turn: every move once, between the steps that take the event on."""
        yield from map(self._tolerant, self.random.sample(BEFORE_PLAY, len(BEFORE_PLAY)))
        yield from map(self._tolerant, ("choose_a_division", "set_a_division"))
        upcoming = self.random.sample(IN_PLAY, len(IN_PLAY))
        for stop in range(STOPS):
            yield from map(self._tolerant, ("pair", "publish", "start_the_clock"))
            yield from map(self._tolerant, upcoming[stop::STOPS])
            round_ = current_round(self.room.tournament)
            for _ in outstanding_pods(round_) if round_ else ():
                yield self._tolerant("enter")
            if stop == 0:
                yield from map(self._tolerant, ("plan_a_cut", "begin_a_phase", "take_back_the_cut"))
        yield from map(self._tolerant, ("finish", "correct", "reopen"))
        yield from map(
            self._tolerant, ("charge_a_fee", "pay", "offer_prizes", "hand_out", "untick", "refund")
        )

    def _tolerant(self, name):
        def move():
            with suppress(RuleError):
                getattr(self, name)()

        move.__name__ = name
        return move

    def one_of(self, items):
        if items := [item for item in items if item is not None]:
            return self.random.choice(items)
        raise RuleError("nothing_to_choose", "Nothing to choose.")

    def player(self, **filters):
        return self.one_of(self.room.tournament.players.filter(**filters).order_by("pk"))

    @property
    def round(self):
        return self.one_of([current_round(self.room.tournament)])

    def table(self, **filters):
        return self.room.table(self.one_of(self.round.pods.filter(**filters).order_by("table")).table)

    def judge(self):
        member = self.room.tournament.staff.exclude(account=None).order_by("pk").first()
        return member.account if member else self.room.hire("judge")

    def pair(self):
        self.room.pair()

    def publish(self):
        self.room.do(rounds.publish_round, self.one_of([draft_round(self.room.tournament)]).number)

    def enter(self):
        table = self.table(source="")
        self.room.enter(table.pod.table, self.one_of(table.choices).shorthand)

    def correct(self):
        table = self.table()
        self.room.enter(table.pod.table, self.one_of(table.choices).shorthand)

    def finish(self):
        self.room.do(events.finish_event)

    def reopen(self):
        self.room.do(events.reopen_event)

    def add(self):
        self.room.do(players.add_players, [self.player().name])

    def tick_a_regular(self):
        person = add_person(self.room.owner, self.room.tournament.store, "Reg")
        self.room.do(add_regulars, [person.uid])

    def confirm_a_phone(self):
        token = self.room.do(joining.issue_link, self.player().uid)
        phone = confirming.ask_to_be_remembered(self.room.tournament, token, as_regular_token(new_token()))
        self.room.do(self.one_of([confirming.confirm_phone, confirming.dismiss_phone]), phone.pk)

    def rename(self):
        self.room.do(players.edit_player, self.player().uid, name=self.player().name)

    def someone_else(self):
        self.room.do(entries.make_someone_else, self.player().uid, self.player().name)

    def remove(self):
        self.room.do(players.remove_player, self.player().uid)

    def withdraw(self):
        players.withdraw(self.player(status="waitlisted"), self.room.tournament)

    def charge_a_fee(self):
        self.room.do(events.describe_event, fee=5)

    def pay(self):
        self.room.do(fees.mark_paid, self.player().uid)

    def refund(self):
        self.room.do(fees.mark_unpaid, self.player(paid=5).uid)

    def offer_prizes(self):
        self.room.do(use_starter, "top_4")

    def hand_out(self):
        winner = self.one_of(handout_list(self.room.tournament, exact_awards(self.room.tournament)).winners)
        self.room.do(handouts.hand_out, winner.player.uid, winner.seen)

    def untick(self):
        self.room.do(handouts.take_back_handout, self.player(handouts__amount__gt=0).uid)

    def let_in(self):
        self.room.do(waitlist.let_in, self.player(status="waitlisted").uid)

    def raise_the_cap(self):
        self.room.set({"options.player_cap": self.room.tournament.config.option("player_cap") + 1})

    def hold_check_in(self):
        self.room.set({"options.check_in": True})
        self.room.do(check_in.set_check_in, Tournament.CheckIn.PHONES)
        self.room.do(check_in.check_in, None)

    def merge(self):
        self.room.do(merging.merge_players, self.player().uid, self.player(status="waitlisted").uid)

    def invite(self):
        _, link = self.room.do(staffing.invite, f"Jo {self.random.random()}", "judge")
        staffing.accept(self.room.tournament, link.split("/")[-2], None)

    def renew_a_staff_link(self):
        self.room.do(staffing.renew_link, self.one_of(self.room.tournament.staff.order_by("pk")).pk)

    def close_joining(self):
        self.room.do(joining.set_joining, False)

    def announce(self):
        self.room.do(events.describe_event, announcement=f"Lunch at {self.random.random()}")

    def tell_the_room(self):
        self.room.do(announcements.announce, f"Lunch at {self.random.random()}")

    def take_down_an_announcement(self):
        self.room.do(announcements.take_down, self.room.do(announcements.announce, "A mistake").pk)

    def join_a_season(self):
        self.room.do(set_season, create_season(self.room.owner, self.room.tournament.store, "Spring"), 2)

    def hand_in_a_deck(self):
        submit_deck(self.player(status="active"), self.room.tournament, None, "Kinnan")

    def accept_a_list(self):
        uid = self.player(status="active").uid
        self.room.do(players.edit_player, uid, decklist=f"{self.random.randint(1, 30)} Island")
        self.room.do(accept_list, uid)

    def edit_a_deck(self):
        self.room.do(players.edit_player, self.player(status="active").uid, commander="Atraxa")

    def name_a_deck(self):
        self.room.do(name_decks, {self.one_of(everyone_played(self.room.tournament)).who.uid: {0: "Storm"}})

    def rename_a_deck(self):
        self.name_a_deck()
        self.room.do(rename_decks, ["storm"], f"Combo {self.random.random()}")

    def drop(self):
        self.room.do(players.set_status, self.player(status="active").uid, Player.Status.DROPPED)

    def seed(self):
        self.room.do(seeds.seed_by_hand, {self.player().uid: number for number in (1, 2, 3)})

    def name_divisions(self):
        self.room.do(change_divisions, [Wanted("Junior", top_cut=0), Wanted("Open")])

    def choose_a_division(self):
        choose_division(self.player(status="active"), self.room.tournament, "Open")

    def set_a_division(self):
        self.room.do(set_division, [self.player(status="active").uid], "Junior")

    def reserve(self):
        kind = self.one_of([Reservation.Kind.BYE, Reservation.Kind.GAME_LOSS, Reservation.Kind.SITTING_OUT])
        self.room.do(reservations.reserve, [self.player(status="active").uid], kind)

    def report(self):
        table = self.table(source="")
        author, claim = self.one_of(table.players.values()), self.one_of(table.choices)
        games, key = table.parse(claim.shorthand), str(self.random.random())
        submit_report(author, self.room.tournament, table.pod.uid, table.seating, games, key)

    def clear(self):
        self.room.do(results.clear_result, self.round.number, self.table().pod.table)

    def penalize(self):
        kind = self.one_of(penalties.RULINGS)
        self.room.do(penalties.give_penalty, self.player(status="active").uid, kind, "Slow play")

    def give_a_game_loss(self):
        self.room.do(penalties.give_penalty, self.player(status="active").uid, "game_loss", "Late")

    def pardon(self):
        given = Penalty.objects.filter(player__tournament=self.room.pk).order_by("pk")
        self.room.do(penalties.take_back, [self.one_of(given).pk])

    def no_show(self):
        self.room.do(
            penalties.record_no_show, self.round.number, [self.one_of(self.table(source="").players)]
        )

    def start_the_clock(self):
        self.room.do(clock.set_clock, self.round.number, running=True)

    def add_time(self):
        self.room.do(tables.add_time, self.round.number, self.table(source="").pod.table, 5, deck_check=True)

    def mark_in_play(self):
        self.room.do(seating.mark_in_play, self.round.number, [self.table().pod.table])

    def assign_a_judge(self):
        self.room.do(tables.assign_judge, self.round.number, self.table().pod.table, self.judge().pk)

    def take_a_call(self):
        caller = self.one_of(self.table().players.values())
        calls.call_judge(caller, self.room.tournament)
        calls.take_call(self.judge(), self.room.tournament, JudgeCall.objects.latest("pk").pk)

    def remove_the_judge(self):
        self.room.do(staffing.remove_member, self.one_of(self.room.tournament.staff.order_by("pk")).pk)

    def achievement(self):
        return self.one_of(achievements_of(self.room.tournament))

    def claim(self):
        table = self.table()
        author, player = (self.one_of(table.players.values()) for _ in range(2))
        tournament = self.room.tournament
        return claiming.claim_achievement(author, tournament, table.pod.uid, self.achievement(), player.uid)[
            0
        ]

    def dispute_a_claim(self):
        claim = self.claim()
        objector = self.one_of(p for p in self.room.table(claim.table).players.values() if p != claim.author)
        claiming.answer_claim(objector, self.room.tournament, claim.pk, agrees=False)

    def give_an_achievement(self):
        number = self.one_of([0, self.round.number]) or None
        self.room.do(ruling.give_achievement, self.achievement(), [self.player(status="active").uid], number)

    def rule_on_a_claim(self):
        claim = self.one_of(claims_in(self.room.tournament).order_by("pk"))
        self.room.do(self.one_of([ruling.confirm_claims, ruling.reject_claims]), [claim.pk])

    def swap(self):
        pair = [self.player(status="active").uid for _ in range(2)]
        self.room.do(seating.move_players, self.round.number, pair, seating.SWAP)

    def arrive_late(self):
        proposals = repairs.propose_arrival(self.room.tournament, [self.player(status="waitlisted").uid])
        self.room.do(apply_repair, self.one_of(proposals).plan)

    def pair_again(self):
        proposals = repairs.propose_pairing_again(self.room.tournament, None, self.random.getrandbits(32))
        self.room.do(apply_repair, self.one_of(proposals).plan)

    def cut(self):
        self.room.do(day_two.make_cut, day_two.Line(top=6))

    def plan_a_cut(self):
        played = max(1, self.room.tournament.rounds.published().count())
        following = {"phases.2.format": "swiss", "phases.2.rounds": 1, "phases.2.carries_points": False}
        self.room.set({"phases.1.rounds": played, "phases.1.advancement.top": 7} | following)

    def begin_a_phase(self):
        self.room.do(begin_phase)

    def take_back_the_cut(self):
        self.room.do(day_two.undo_cut)

    def unpublish(self):
        self.room.do(unpublishing.unpublish_round, self.round.number)

    def take_back(self):
        self.room.do(unpublishing.take_back_round, self.round.number)

    def restore(self):
        latest = self.room.tournament.snapshots.order_by("-pk")[:2]
        self.room.do(snapshots.restore_snapshot, self.one_of(latest).pk)

    def undo_something(self):
        self.room.do(undo, self.one_of(self.room.tournament.changes.order_by("-pk")[:5]).pk)


_ANY_TIME = [
    "add",
    "rename",
    "someone_else",
    "withdraw",
    "let_in",
    "merge",
    "hand_in_a_deck",
    "accept_a_list",
    "reserve",
    "undo_something",
]
BEFORE_PLAY = [
    *_ANY_TIME,
    *("remove", "raise_the_cap", "hold_check_in", "close_joining", "announce", "join_a_season"),
    *("tick_a_regular", "confirm_a_phone"),
    *("invite", "renew_a_staff_link"),
    *("seed", "name_divisions"),
]
IN_PLAY = [
    *_ANY_TIME,
    *("enter", "correct", "report", "clear", "drop", "edit_a_deck", "cut"),
    *("name_a_deck", "rename_a_deck"),
    *("penalize", "give_a_game_loss", "pardon", "no_show", "add_time", "mark_in_play"),
    *("tell_the_room", "take_down_an_announcement"),
    *("assign_a_judge", "take_a_call", "remove_the_judge"),
    *("claim", "dispute_a_claim", "give_an_achievement", "rule_on_a_claim"),
    *("swap", "arrive_late", "pair_again", "unpublish", "take_back", "restore"),
]
