import re

import pytest
from django.test import Client

from tests.events import event, uid, uids
from tests.tournaments.open_play.night import Night
from tests.tournaments.phones import OpenPage, report_form, send
from tests.tournaments.room import signed_in, text_of
from tournaments.judging.commands import calls, penalties
from tournaments.open_play.commands import evening, queueing
from tournaments.open_play.commands.pods import change_pod
from tournaments.registration.commands.decklists import submit_deck


def me(night, phone):
    return text_of(phone.get(night.public_url("me")))


def tap(night, phone, route, *args, **data):
    return text_of(phone.post(night.public_url(route, *args), data, follow=True))


@pytest.fixture
def later(night):
    """Table 1 has its second pod, and table 2, stored a round earlier, is still playing."""
    night.queue("IJK")
    night.win("A")
    return night


def test_the_console_leads_from_opening_the_queue_to_the_winner(owner, desk):
    night = Night.of(owner, event("commander-open", "ABCD"))

    def press(route, **data):
        return text_of(desk.post(night.staff_url(route), data, follow=True))

    assert "Open the queue when play can begin" in text_of(desk.get(night.staff_url("console")))
    assert "No pod is playing" in press("open-queue")
    assert "Table 1" in press("queue-players", everyone="", bracket="3")
    assert "1 table outstanding" in press("close-queue")
    night.win("C")
    assert "every game is over" in text_of(desk.get(night.staff_url("console")))
    assert "C wins" in press("finish", round_shown=night.table().round.uid)


def test_a_phone_follows_its_player_from_free_to_a_table_and_back(night):
    phone = night.phone("I")
    assert "I'm free" in me(night, phone)
    assert "More players needed for a pod: 3." in tap(night, phone, "join-queue", bracket="2")
    night.queue("JK", 2)
    night.win("A")
    assert re.search("Table 1 .* Bracket 2 The longest wait came first", me(night, phone))

    assert send(night, phone, report_form(night, phone), result="1", leave_queue="on").status_code == 200

    assert re.search("Want a game.* Last game confirmed:", me(night, phone))


def test_a_phone_takes_an_offer_and_takes_it_back(night):
    night.queue("IJK")
    phone = night.phone("I")
    assert "short pod" not in me(night, phone)
    night.wait(10)
    assert "I'd play a short pod" in me(night, phone)
    assert "You would play a short pod" in tap(night, phone, "answer-offer", offer="short_pod")
    assert "I'd play a short pod" in tap(night, phone, "answer-offer", offer="short_pod", take_back="")


def test_friends_link_up_by_a_code_however_it_is_spaced(night):
    first, second = night.phone("I"), night.phone("J")
    tap(night, first, "friends")
    code = str(night.player("I").queue_entry.party)
    assert "No friends have that code" in tap(night, second, "friends", code="1")
    assert "Queueing with I" in tap(night, second, "friends", code=f" {code[:2]} {code[2:]} ")
    assert code not in text_of(Client().get(night.public_url("pairings")))


def test_a_waiting_phone_hears_of_others_of_an_offer_and_of_its_table(night):
    night.queue("I")
    page = OpenPage(night.phone("I"), night.public_url("me"))
    night.queue("JK")
    assert page.poll()
    assert page.poll() is None
    night.wait(10)
    assert page.poll()
    night.win("A")
    assert page.poll()["place"]["table"] == 1


def test_a_slow_table_keeps_its_phone_its_call_and_its_buttons(later, desk):
    calls.call_judge(later.player("E"), later.tournament)
    assert re.search("Table 2 .* A judge has been called", me(later, later.phone("E")))
    for route in ("console", "desk"):
        html = desk.get(later.staff_url(route)).content.decode()
        assert later.staff_url("table", 1, 2) in html
        assert later.staff_url("table", 2, 2) not in html
    assert "Enter the result" in text_of(desk.get(later.staff_url("table", 1, 2)))


def test_staff_change_and_dissolve_a_pod_from_its_page(night, desk):
    desk.post(night.staff_url("change-pod", night.table().pod.uid), {"player": uids("ABCI")})
    assert night.running[1] == "ABCI"
    desk.post(night.staff_url("dissolve-pod", night.table().pod.uid), {"leaving": uids("A")})
    assert "Could play now" in text_of(desk.get(night.staff_url("console")))
    assert night.waiting == "BCI"


def test_the_projector_and_paper_show_the_pods_of_every_round_that_are_playing(later, desk):
    wall = text_of(desk.get(later.staff_url("projector")))
    assert all(f"{name}{table}" in wall for table, names in later.running.items() for name in names)
    assert all(name in wall.partition("Waiting")[2] for name in later.waiting)
    for layout in ("by-table", "by-name", "slips", "outstanding"):
        html = desk.get(later.staff_url("sheet", layout)).content.decode()
        assert all(re.search(rf">\s*{name}\s*<", html) for name in "EFGHIJK"), layout


def test_no_page_shows_a_round_s_number_or_a_clock(later, desk):
    later.set({"options.round_minutes": 75})
    later.do(penalties.give_penalty, uid("E"), "warning", "Slow play")
    later.do(evening.close_queue)
    later.do(evening.open_queue)
    phone = later.phone("A")
    about = {"why": [uid("A")], "player": [uid("E")], "table": [1, 2], "sheet": ["slips"]}
    staff = "console desk players player table standings why fairness history projector paper sheet repair"
    pages = [(desk, later.staff_url(name, *about.get(name, ()))) for name in staff.split()]
    pages += [
        (phone, later.public_url(n, *about.get(n, ()))) for n in ("me", "pairings", "about", "why", "player")
    ]
    for client, url in [*pages, (desk, "/")]:
        response = client.get(url)
        assert response.status_code == 200
        assert not re.search(r"(?i)\brounds?:? \d|\d rounds|75:00", text_of(response)), url


def test_hidden_standings_hide_the_results_of_finished_games(later):
    assert "A won" in text_of(Client().get(later.public_url("pairings")))
    later.set({"options.standings_shown_to": "staff"})
    assert "won" not in text_of(Client().get(later.public_url("pairings")))


def test_a_name_in_the_queue_stays_text(night, desk):
    night.tournament.players.filter(name="I").update(display_name="<b>I</b>")
    queueing.join_queue(night.player("I"), night.tournament)
    for route in ("console", "projector"):
        assert "<b>I</b>" in text_of(desk.get(night.staff_url(route)))


def test_a_phone_that_goes_straight_on_says_that_this_is_a_new_pod(opened):
    night = opened("ABCD")
    night.queue("ABCD")
    phone = night.phone("A")
    assert "next pod" not in me(night, phone)
    send(night, phone, report_form(night, phone), result="1")
    assert "This is your next pod" in me(night, phone)
    assert "Want a game?" in tap(night, phone, "decline-pod", night.table().pod.uid)


def test_a_player_changes_commander_between_games(night):
    for commander in ("Talrand", "Krenko"):
        submit_deck(night.player("A"), night.tournament, "60 Island", commander)
    assert night.player("A").commander == "Krenko"


def test_there_is_nothing_to_set_round_by_round(night, desk):
    page = text_of(desk.get(night.staff_url("round-settings")))
    assert "no rounds to set" in page
    assert "Save settings" not in page


def test_a_phone_tells_of_a_corrected_game_until_its_next_pod(opened):
    night = opened("ABCD")
    night.queue("ABCD")
    night.win("A")
    phone, notice = night.phone("B"), "Staff corrected an earlier game of yours"
    assert notice not in me(night, phone)
    night.enter(1, "d", round_number=1)
    assert notice in me(night, phone)
    night.win("A")
    assert notice not in me(night, phone)


def test_a_phone_tells_that_its_pod_was_changed(night):
    night.do(change_pod, night.table(2).pod.uid, uids("EFGI"))
    told = {name for name in "AEH" if "Staff changed your place" in me(night, night.phone(name))}
    assert told == {"E"}


def test_a_judge_records_one_deck_check_and_no_time(later):
    desk, address = signed_in(later.hire("judge")), later.staff_url("add-time", 1, 2)
    assert "Record a deck check" in text_of(desk.get(later.staff_url("table", 1, 2)))
    for _ in range(2):
        desk.post(address, {"deck_check": "true"})
    assert "Open play has no clock" in text_of(desk.post(address, {"minutes": 5}, follow=True))

    pod = later.table(2).pod
    assert (pod.extra_minutes, pod.extensions.get().deck_checks.count()) == (0, 4)
    assert "Deck checked" in text_of(desk.get(later.staff_url("table", 1, 2)))


def test_the_history_asks_for_a_round_only_where_there_are_any(night):
    staff = signed_in(night.owner)
    assert 'name="round_number"' not in staff.get(night.staff_url("history")).text
    night.set({"top_cut": 4})
    night.do(evening.close_queue)
    night.win("A")
    night.win("E")
    night.start_round()
    assert 'name="round_number"' in staff.get(night.staff_url("history")).text
