"""A stored event and the people around it. Players have one-letter names."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

import interchange
from tests.events import letters, uid
from tournaments.accounts.commands import accounts
from tournaments.core.credentials import new_token
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import current_round, find_pod, find_round
from tournaments.events.commands.settings import change_settings
from tournaments.files.commands.importing import import_file
from tournaments.models import Account, Tournament
from tournaments.registration.commands import joining
from tournaments.results.commands import reports, results
from tournaments.results.queries.tables import load_table
from tournaments.rounds.commands import rounds
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.standings.queries import computed


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def api_for(account):
    return APIClient(headers={"Authorization": f"Token {accounts.create_api_token(account)}"})


def text_of(response):
    """What a visitor reads: no tags, and single spaces."""
    parts = []
    parser = HTMLParser()
    parser.handle_data = parts.append
    parser.feed(response.content.decode())
    return " ".join("".join(parts).split())


def form_data(*forms):
    """What a browser would send for these unbound forms, untouched."""
    data = {}
    for field in (field for form in forms for field in form):
        value = "" if field.value() is None else field.value()
        if value is not False:
            data[field.html_name] = value
        if field.field.show_hidden_initial:
            data[field.html_initial_name] = value
    return data


def _first_seat_wins(table):
    rising = table.tally.of_places or table.tally.lowest_wins
    return " ".join(str(1 + seat if rising else 10 - seat) for seat in range(len(table.seats)))


class Room:
    def __init__(self, owner, tournament):
        self.owner = owner
        self.pk = tournament.pk

    @classmethod
    def of(cls, owner, event):
        return cls(owner, import_file(owner, interchange.write_log(event), "Test")[0])

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def event(self):
        return load_snapshot(self.pk).event

    @property
    def order(self):
        return letters(row.uid for row in computed.standings(self.tournament).value.rows)

    def points(self, name):
        return computed.standings(self.tournament).value.row_of[uid(name)].points

    def player(self, name):
        return self.tournament.players.get(name=name)

    def do(self, command, *args, **kwargs):
        """Run a command as the owner."""
        return command(self.owner, self.tournament, *args, **kwargs)

    def set(self, values):
        self.do(change_settings, values)

    def hire(self, role):
        account = Account.objects.create(username=f"{role}-{new_token()[:6]}")
        self.tournament.staff.create(account=account, role=role, name=account.username)
        return account

    def table(self, number=1, round_number=None):
        tournament = self.tournament
        round_ = (
            find_round(tournament, round_number, drafts=True) if round_number else current_round(tournament)
        )
        return load_table(tournament.config, find_pod(round_, number))

    def enter(self, number, shorthand, round_number=None, by=None, **ruling):
        table = self.table(number, round_number)
        games = table.parse(shorthand)
        return results.enter_result(
            by or self.owner, self.tournament, table.round.number, number, games, **ruling
        )

    def report(self, name, shorthand, table=1, key=None, **options):
        seen = self.table(table)
        games = seen.parse(shorthand)
        return reports.submit_report(
            self.player(name),
            self.tournament,
            seen.pod.uid,
            seen.seating,
            games,
            key or new_token(),
            **options,
        )

    def pair(self, **options):
        return self.do(rounds.pair_round, **options)[0]

    def start_round(self):
        self.do(rounds.publish_round, self.pair().number)

    def finish_round(self):
        """Seat 1 wins every outstanding table."""
        for pod in outstanding_pods(current_round(self.tournament)):
            table = self.table(pod.table)
            self.enter(pod.table, _first_seat_wins(table) if table.tally else table.choices[0].shorthand)

    def staff_url(self, name, *args):
        return reverse(f"staff:{name}", args=[self.pk, *args])

    def public_url(self, name, *args):
        return reverse(f"public:{name}", args=[self.tournament.slug, *args])

    def api_url(self, path=""):
        return f"/api/v1/tournaments/{self.pk}/{path}"

    def phone(self, name):
        client = Client()
        client.get(self.public_url("personal-link", self.do(joining.issue_link, self.player(name).uid)))
        return client
