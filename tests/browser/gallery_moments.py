"""The moments of an event that a route alone does not reach. Each yields pages for the gallery."""

from dataclasses import replace
from io import BytesIO

from django.test import Client
from django.urls import reverse

import pairing
from rulebook.config import Advancement, PhaseSettings, RoundSettings
from rulebook.messages import Message
from rulebook.presets import PRESETS
from scoring.chains import Chain
from tests.browser.steps import LONG_NAME
from tests.events import event
from tests.scryfall import bulk_file
from tests.tournaments.decks.lists import SHORT_MODERN
from tests.tournaments.divisions import divided
from tests.tournaments.league import League
from tests.tournaments.room import Room, signed_in
from tests.tournaments.scene import undone
from tests.tournaments.teams.room import TeamRoom
from tournaments.announcements.commands import announce, take_down
from tournaments.cards.commands import load_as_operator
from tournaments.events.commands import events
from tournaments.groups.commands.seating import seat_groups
from tournaments.groups.commands.timers import set_timer
from tournaments.metagame.commands import name_decks
from tournaments.models import Account, Job, Player
from tournaments.models.job import DOWNLOADING_CARDS
from tournaments.open_play.commands import queueing
from tournaments.open_play.commands.pods import start_pod
from tournaments.presets.commands import save_preset
from tournaments.prizes.commands.fees import mark_paid
from tournaments.prizes.commands.handouts import hand_out
from tournaments.prizes.commands.tables import use_starter
from tournaments.prizes.queries.handouts import exact_awards, handout_list
from tournaments.registration.commands import players
from tournaments.rounds.commands import rounds
from tournaments.standings.queries import computed


def fetched(client, address, **query):
    with undone():
        answer = client.get(address, query, follow=True)
    assert answer.status_code == 200, address
    return answer


def lengthen(room, *entrants):
    room.do(events.describe_event, name=LONG_NAME)
    for index, player in enumerate(entrants):
        room.do(players.edit_player, player.uid, name=f"{LONG_NAME[:-1]}{index}")


def settle(room):
    computed.standings(room.tournament)
    computed.odds(room.tournament)


def _card_catalog(owner):
    first = Account.objects.create(username="first", is_superuser=True)
    desk = signed_in(first)
    with undone():
        load_as_operator(BytesIO(bulk_file("Island")), "oracle-cards-20260529090000.json")
        yield "card-catalog-loaded", fetched(desk, "/cards/")
        progress = {"message": Message("Downloading: 12 of 24 MB.").to_json(), "percent": 50}
        Job.objects.create(account=first, kind=DOWNLOADING_CARDS, state="running", progress=progress)
        yield "card-catalog-loading", fetched(desk, "/cards/")


def _tour(prefix, room, player, staff="", public=""):
    """These pages as the owner and as the player see them. A page about a player is about this one."""
    settle(room)
    player.refresh_from_db()
    arguments = {
        "why": [player.uid],
        "player": [player.uid],
        "sheet": ["slips"],
        "table": [room.tournament.rounds.count(), 1],
        "deck-check": [room.tournament.rounds.count(), 1],
    }
    desk, phone = signed_in(room.owner), room.phone(player.name)
    for name in staff.split():
        yield f"{prefix}-staff-{name}", fetched(desk, room.staff_url(name, *arguments.get(name, ())))
    for name in public.split():
        yield f"{prefix}-public-{name}", fetched(phone, room.public_url(name, *arguments.get(name, ())))


def _played(owner, preset, entrants, n_played, **config):
    """A made-up event with that many rounds played, and its leader, who has the long name."""
    played = pairing.simulate_event(replace(PRESETS[preset].config, **config), entrants, 1, n_played)
    room = Room.of(owner, replace(played, simulated=False))
    leader = room.tournament.players.get(uid=computed.standings(room.tournament).value.rows[0].uid)
    lengthen(room, leader)
    return room, leader


def _registration(owner):
    room = Room.of(owner, event("commander", "ABCDEFGHIJ"))
    player = room.player("A")
    lengthen(room, player)
    yield "join-open", fetched(Client(), reverse("join", args=[room.tournament.join_code]))
    pasted = {"names": f"Name,Commander\n{LONG_NAME},{LONG_NAME}\nB,Talrand"}
    yield "list-preview", signed_in(owner).post(room.staff_url("players"), pasted, follow=True)
    yield from _tour("registration", room, player, "console projector seeds", "me pairings")


def _decklists(owner):
    room, leader = _played(owner, "mtg", 6, 1)
    room.set({"options.deck_format": "modern"})
    other = room.tournament.players.exclude(pk=leader.pk).first()
    room.do(players.edit_player, other.uid, decklist="60 Island")
    room.do(players.edit_player, leader.uid, decklist=f"{SHORT_MODERN}\n5 {LONG_NAME}", archetype=LONG_NAME)
    yield from _tour("decklists", room, leader, "decklists player deck-check", "me deck")


def _money(owner):
    room, leader = _played(owner, "mtg", 6, 2, n_rounds=2, top_cut=0)
    room.do(events.describe_event, fee=5)
    room.do(mark_paid, leader.uid)
    room.do(events.describe_event, fee=1234)
    room.do(use_starter, "top_4")
    room.do(events.finish_event)
    for winner in handout_list(room.tournament, exact_awards(room.tournament)).winners[:2]:
        room.do(hand_out, winner.player.uid, winner.seen)
    room.do(use_starter, "top_8")
    pages = "console players player fees prizes prize-table"
    yield from _tour("money", room, leader, pages, "me about")
    yield "paper-prizes", fetched(signed_in(owner), room.staff_url("prize-sheet"))


def _metagame(owner):
    names = [LONG_NAME, "Boros Energy", "Amulet Titan", "Ruby Storm", *(f"Brew {n}" for n in range(14)), ""]
    league = League(owner)
    for preset, entrants, cut in (("mtg", 48, 8), ("commander", 23, 4), ("netrunner", 8, 4)):
        room, leader = _played(owner, preset, entrants, 5, n_rounds=4, top_cut=cut)
        uids = room.tournament.players.order_by("pk").values_list("uid", flat=True)
        room.do(
            name_decks,
            {uid: {0: names[at % 4 if at % 2 else at % len(names)]} for at, uid in enumerate(uids)},
        )
        yield from _tour(f"decks-{preset}", room, leader, "metagame deck-names rename-decks", "metagame")
        league.store.tournaments.filter(pk=room.pk).update(season=league.season, finished=True)
    league.count()
    for name in ("season-metagame", "rename-season-decks"):
        yield (
            f"full-{name}",
            fetched(signed_in(owner), reverse(f"store:{name}", args=[league.store.pk, league.season.pk])),
        )


def _booster_draft(owner):
    room, player = _played(owner, "draft", 19, 0)
    yield from _tour("unseated", room, player, "console", "groups")
    room.do(seat_groups)
    room.do(set_timer, running=True)
    room.do(players.add_players, ["Late"])
    yield from _tour("seated", room, player, "console groups projector", "me groups pairings")
    for layout in ("groups", "groups-by-name"):
        yield f"paper-{layout}", fetched(signed_in(owner), room.staff_url("sheet", layout))


def _pods(owner):
    room, leader = _played(owner, "commander", 14, 2, n_rounds=3, top_cut=4)
    draft = room.pair()
    yield from _tour("draft", room, leader, "console standings fairness", "why")
    room.do(rounds.publish_round, draft.number)
    yield from _tour("pods", room, leader, "console sheet", "me")
    room.finish_round()
    room.start_round()
    room.finish_round()
    room.do(events.finish_event)
    yield from _tour("finished", room, leader, "console", "me playoff")


def _sides_and_double_elimination(owner):
    room, leader = _played(owner, "netrunner", 12, 2, n_rounds=3, top_cut=8)
    identities = {"corp_identity": LONG_NAME, "runner_identity": "Hoshiko Shiro: Untold Protagonist"}
    room.do(players.edit_player, leader.uid, details=identities)
    room.start_round()
    yield from _tour("sides", room, leader, "console sheet table player standings", "me deck why")
    room.finish_round()
    room.start_round()
    yield from _tour("cut", room, leader, "console sheet projector", "me pairings")
    for _ in range(2):
        room.finish_round()
        room.start_round()
    yield from _tour("late-cut", room, leader, "playoff")


def _double_losses(owner):
    for preset in ("one-piece", "custom"):
        room, leader = _played(owner, preset, 8, 1, n_rounds=2, top_cut=4)
        room.start_round()
        room.enter(4, "dl")
        room.enter(3, "1")
        yield from _tour(preset, room, leader, "console sheet", "me")


def _scores_and_places(owner):
    room, leader = _played(owner, "commander-places", 12, 1)
    room.start_round()
    room.enter(3, "1224")
    for player, places in zip(room.table(1).players.values(), ("1234", "1324"), strict=False):
        room.report(player.name, places)
    yield from _tour("places", room, leader, "console table sheet projector", "me why")


def _catan(owner):
    needs_a_win = (*[RoundSettings()] * 3, RoundSettings(ruleset_params={"eliminate_below_wins": 1}))
    room, leader = _played(owner, "catan", 22, 3, n_rounds=4, pairing_rounds=needs_a_win)
    yield from _tour("catan-cut", room, leader, "console fairness")
    draft = room.pair()
    yield from _tour("catan-draft", room, leader, "console")
    room.do(rounds.publish_round, draft.number)
    room.finish_round()
    room.start_round()
    room.finish_round()
    yield from _tour("catan-final", room, leader, public="standings why playoff")
    five = Room.of(owner, event("catan", "ABCDE"))
    yield from _tour("catan-five", five, five.player("A"), "console")


def _large_cut(owner):
    room, leader = _played(owner, "mtg", 24, 2, n_rounds=1, top_cut=21, game_params={"third_place": True})
    room.start_round()
    yield from _tour("large-cut", room, leader, "projector", "playoff")
    yield "paper-bracket", fetched(signed_in(owner), room.staff_url("sheet", "bracket"))


def _round_robin(owner):
    groups = PhaseSettings("round-robin", 0, {"groups": 2})
    room, leader = _played(owner, "round-robin", 11, 2, top_cut=4, phase_settings=(groups,))
    room.do(players.set_status, room.tournament.players.exclude(pk=leader.pk)[0].uid, Player.Status.DROPPED)
    room.start_round()
    yield from _tour("round-robin", room, leader, "standings projector", "me schedule why")
    yield "paper-schedule", fetched(signed_in(owner), room.staff_url("sheet", "schedule"))


def _team_matches(owner):
    for preset in ("two-headed-giant", "mtg-trios"):
        played = pairing.simulate_event(PRESETS[preset].config, 8, 1, 1)
        room = TeamRoom.of(owner, replace(played, simulated=False))
        room.start_round()
        table, desk = room.table(), signed_in(owner)
        member = table.lines[0].members[-1]
        room.tournament.players.get(pk=member.player_id).members.filter(seat=1).update(name=LONG_NAME)
        if table.seat_matches:
            for number, typed in enumerate(("a21", "21 02 111", "21"), 1):
                room.enter(number, typed)
        yield f"{preset}-me", fetched(room.phone(member.name), room.public_url("me"))
        for name, *arguments in (("console",), ("table", 2, 1), ("sheet", "slips")):
            yield f"{preset}-{name}", fetched(desk, room.staff_url(name, *arguments))


def _open_night(owner):
    room, leader = _played(owner, "commander-open", 22, 2)
    others = [player.uid for player in room.event.players if player.uid != leader.uid]
    room.do(queueing.queue_players, others[:12], 3)
    room.do(queueing.queue_players, others[12:14], 1)
    yield from _tour("open-idle", room, leader, public="me")
    room.do(queueing.queue_players, [leader.uid, others[14]], 2, together=True)
    room.set({"phases.1.params.hold_minutes": 0})
    yield from _tour("open", room, leader, "console projector desk settings", "me pairings why about player")
    pod = room.do(start_pod, [leader.uid, *others[14:17]])
    yield from _tour("open-pod", room, leader, public="me")
    yield "open-table", fetched(signed_in(owner), room.staff_url("table", pod.round.number, pod.table))


def _phases(owner):
    groups = PhaseSettings("round-robin", 3, {"groups": 3}, Advancement(top=8))
    room, leader = _played(
        owner, "mtg", 12, 3, top_cut=6, phase_settings=(groups, PhaseSettings(carries_points=False))
    )
    yield from _tour("advancing", room, leader, "console structure day-two standings", "about")
    room.start_round()
    room.finish_round()
    yield from _tour("fresh-start", room, leader, "projector", "standings")


def _divisions(owner):
    room = divided.divided_room(owner, juniors=3, seniors=4, masters=7, pairing="small_ones_join")
    room.do(players.add_players, ["Ann"])
    leader = room.player("J1")
    lengthen(room, leader)
    yield "divided-join", fetched(Client(), room.tournament.join_url)
    yield from _tour("divided", room, leader, "console divisions players player", "me about")
    divided.play(room, 3)
    yield from _tour("divided-cut", room, leader, "console standings", "me")
    divided.play(room, 2)
    room.do(events.finish_event)
    yield from _tour("divided-won", room, leader, "console", "playoff pairings")


def _forming_teams(owner):
    room, desk = TeamRoom.empty(owner, "mtg-trios"), signed_in(owner)
    room.add("Owls", "Ann Lee", "Bo Park", LONG_NAME)
    bats, alone = room.add("Bats", "Di Roth", "", "Flo Wu"), room.join("Gus Hale")
    phone, join = room.phone("Di Roth"), reverse("join", args=[room.tournament.join_code])
    yield "team-join", fetched(Client(), join)
    yield "team-link", fetched(Client(), join, team=room.code("Bats"))
    yield "team-alone", fetched(alone, room.public_url("me"))
    yield "team-list", desk.post(room.staff_url("players"), {"names": "Cats\tHal Ito\tIva Ruiz\t?"})
    for name in ("me", "my-team"):
        yield f"team-{name}", fetched(phone, room.public_url(name))
    for name, *arguments in (("console",), ("players",), ("decklists",), ("player", bats.uid)):
        yield f"team-staff-{name}", fetched(desk, room.staff_url(name, *arguments))
    yield "team-member", fetched(desk, room.staff_url("player", room.member("Di Roth").uid))


def _announcing(owner):
    room, leader = _played(owner, "commander", 8, 1)
    room.do(take_down, room.do(announce, "A mistake").pk)
    room.do(announce, (LONG_NAME * 3)[:160], 120)
    yield from _tour("announcing", room, leader, "announcements desk projector", "me announcements")


def _own_game(owner):
    room = Room.of(owner, event("custom", "ABC"))
    room.set({"options.game_name": LONG_NAME[:60]})
    save_preset(owner, room.tournament.store, room.pk, LONG_NAME[:60])
    yield from _tour("own-game", room, room.player("A"), "settings save-preset", "about")
    yield (
        "new-event-unnamed",
        signed_in(owner).post(reverse("new-event"), {"name": "Cup", "start_from": "custom"}),
    )


def _tiebreakers(owner):
    room, leader = _played(owner, "swu", 24, 4, n_rounds=5, top_cut=8)
    page, desk = room.staff_url("tiebreakers"), signed_in(owner)
    yield "tiebreakers-preview", fetched(desk, page, tiebreak_order="gw,buchholz,head_to_head")
    chain = Chain.of(room.tournament.config)
    room.set({"scoring_params.tiebreak_order": chain.order + [each.name for each in chain.unused]})
    yield from _tour("long-chain", room, leader, "tiebreakers", "standings why")
    yield "paper-long-chain", fetched(desk, room.staff_url("sheet", "standings"))


MOMENTS = (
    _registration,
    _money,
    _decklists,
    _booster_draft,
    _pods,
    _sides_and_double_elimination,
    _double_losses,
    _scores_and_places,
    _catan,
    _large_cut,
    _round_robin,
    _team_matches,
    _open_night,
    _phases,
    _forming_teams,
    _tiebreakers,
    _divisions,
    _metagame,
    _own_game,
    _card_catalog,
    _announcing,
)
