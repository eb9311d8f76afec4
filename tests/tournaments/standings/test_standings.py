import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone
from kombu.exceptions import OperationalError

import scoring
from scoring import Chance
from tests.events import event, play, uid
from tests.tournaments.room import text_of
from tournaments import tasks
from tournaments.models import Computation, Player
from tournaments.registration.commands import players
from tournaments.standings import computing
from tournaments.standings.queries import computed
from tournaments.standings.views.odds import chance_text


@pytest.fixture
def queued(monkeypatch):
    """Jobs wait here instead of running."""
    jobs = []
    monkeypatch.setattr(tasks.compute, "apply_async", lambda args, **options: jobs.extend(args))
    return jobs


@pytest.fixture
def two_rounds(store):
    return store(
        play(play(event("mtg", "ABCD", n_rounds=3, top_cut=2), "AB 2-0", "CD 2-1"), "AC 2-1", "BD 1-1")
    )


def test_a_burst_of_results_queues_one_job_and_pages_say_so(
    duels, queued, client, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        duels.finish_round()
    assert "Standings are being updated" in text_of(client.get(duels.public_url("standings")))
    assert len(queued) == 1
    tasks.compute(queued.pop())
    assert "being updated" not in text_of(client.get(duels.public_url("standings")))
    assert queued == []


def test_a_result_that_arrives_during_the_job_gets_another(duels, queued, monkeypatch):
    compute = scoring.compute_standings

    def compute_as_a_result_arrives(*args, **kwargs):
        duels.enter(1, "2-0")
        return compute(*args, **kwargs)

    monkeypatch.setattr(scoring, "compute_standings", compute_as_a_result_arrives)
    computed.standings(duels.tournament)
    tasks.compute(queued.pop())
    assert len(queued) == 1


def test_the_job_after_a_slow_one_waits_but_never_longer_than_the_longest_rest(duels, monkeypatch):
    computed.standings(duels.tournament)
    starts = []
    monkeypatch.setattr(tasks.compute, "apply_async", lambda args, eta: starts.append(eta))
    monkeypatch.setattr(computing, "REST_PER_WORK", 10**9)
    monkeypatch.setattr(computing, "LONGEST_REST", timedelta(hours=1))
    computing.refresh(Computation.objects.get().pk)
    duels.enter(1, "2-0")
    computed.standings(duels.tournament)
    assert timedelta(minutes=50) < starts.pop() - timezone.now() <= timedelta(hours=1)

    Computation.objects.update(claimed_at=None, rests_until=timezone.now())
    computed.standings(duels.tournament)
    assert starts == [None]


def test_a_slow_job_never_overwrites_a_newer_answer(duels, monkeypatch):
    old = computing.current_snapshot(duels.pk)
    duels.enter(1, "0-2")
    assert duels.points("B") == 3
    monkeypatch.setattr(computing, "current_snapshot", lambda pk: old)
    computing.refresh(Computation.objects.get().pk)
    assert Computation.objects.get().revision == duels.tournament.play_revision


def test_a_lost_job_is_queued_again_by_the_next_read_or_by_the_schedule(duels, queued):
    for look in (lambda: computed.standings(duels.tournament), tasks.refresh_stale_standings):
        computed.standings(duels.tournament)
        queued.clear()
        Computation.objects.update(claimed_at=timezone.now() - timedelta(minutes=1))
        look()
        assert len(queued) == 1


def test_results_are_taken_and_rounds_paired_while_the_broker_is_down(duels, monkeypatch, api):
    def refuse(args, eta):
        raise OperationalError

    monkeypatch.setattr(tasks.compute, "apply_async", refuse)
    duels.finish_round()
    assert api.get(duels.api_url("standings/")).json()["stale"]
    winners = duels.pair().pods.get(table=1).seats.values_list("player__name", flat=True)
    assert set(winners) == {"A", "C"}


def test_a_slow_computation_shows_its_progress(store, queued, client, monkeypatch):
    room = store(play(play(event("modified-hareruya", "ABCD"), "ABCD 1"), "ABCD 2"))
    pages = []
    show = computing._Progress.__call__

    def show_and_look(progress, fraction):
        show(progress, fraction)
        pages.append(client.get(room.public_url("standings")).content)

    monkeypatch.setattr(computing, "PROGRESS_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(computing._Progress, "__call__", show_and_look)
    computed.standings(room.tournament)
    tasks.compute(queued.pop())
    assert any(b'<progress value="0.' in page for page in pages)


def test_standings_can_be_read_as_of_any_round(two_rounds, client, api):
    page = client.get(two_rounds.public_url("standings"), {"round": 1})
    assert [entry.points for entry in page.context["ranked"]] == ["3", "3", "0", "0"]
    assert [row["points"] for row in api.get(two_rounds.api_url("standings/")).json()["rows"]] == [6, 3, 1, 1]
    assert api.get(two_rounds.api_url("standings/?round=3")).status_code == 404


def test_the_explanation_names_what_separates_neighbours(two_rounds, client):
    page = text_of(client.get(two_rounds.public_url("why", uid("D"))))
    assert "Why D is 4th" in page
    assert "B has 66.50% and D has 41.50%" in page


def test_a_wager_event_gets_a_chart_of_the_stack(store, client):
    room = store(play(event("hareruya", "ABCD"), "ABCD 1"))
    assert b'aria-label="1000, 1210"' in client.get(room.public_url("why", uid("A"))).content


def test_a_disqualified_player_leaves_the_standings_and_the_cut_line_skips_a_drop(two_rounds, client):
    two_rounds.do(players.set_status, uid("A"), Player.Status.DISQUALIFIED, "Private note")
    two_rounds.do(players.set_status, uid("C"), Player.Status.DROPPED)
    assert two_rounds.order == "CBD"
    assert client.get(two_rounds.public_url("standings")).context["last_in_cut"] is None
    for name in ("why", "player"):
        assert "Private note" not in text_of(client.get(two_rounds.public_url(name, uid("A"))))


@pytest.mark.parametrize(
    ("audience", "staff", "public"), [("off", 302, 302), ("staff", 200, 302), ("everyone", 200, 200)]
)
def test_odds_are_shown_only_to_whom_the_organizer_chose(two_rounds, desk, client, audience, staff, public):
    assert two_rounds.tournament.config.option("cut_odds") == "off"
    two_rounds.set({"options.cut_odds": audience})
    assert desk.get(two_rounds.staff_url("odds")).status_code == staff
    assert client.get(two_rounds.public_url("odds")).status_code == public


def test_only_a_proof_is_called_locked_or_out():
    chances = [Chance(1.0), Chance(0.0), Chance(1.0, "locked"), Chance(0.0, "out"), Chance(0.414)]
    assert list(map(chance_text, chances)) == [">99%", "<1%", "Locked", "Out", "41%"]


def test_a_phone_shows_no_rank_before_its_first_result(duels):
    phone = duels.phone("A")
    assert "Rank" not in text_of(phone.get(duels.public_url("me")))
    duels.enter(1, "0-2")
    assert "0-1-0" in text_of(phone.get(duels.public_url("me")))


def test_the_files_page_lists_the_tiebreakers_that_every_export_adds(duels, desk):
    page = desk.get(duels.staff_url("files")).content.decode()
    added = [column.title for column in computed.standings(duels.tournament).value.columns]
    assert len(added) == 3
    assert re.findall(r"checked disabled> ([^<]+)", unescape(page)) == added
