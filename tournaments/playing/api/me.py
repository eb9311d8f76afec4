"""What players do for themselves."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_GAMES_IN_MATCH
from rulebook.messages import RuleError, gettext_noop
from tournaments.announcements.api import current_announcement_field
from tournaments.announcements.queries import current_announcement
from tournaments.api import bodies
from tournaments.api.base import done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer, RoundHeadingAnswer, StrayAnswer, TableAnswer
from tournaments.api.schema import DONE
from tournaments.core.limits import length_of
from tournaments.core.lookups import current_round_of, find_participant
from tournaments.core.visibility import Viewer
from tournaments.decks.queries import review_of
from tournaments.decks.responses import ReviewAnswer
from tournaments.events.api.public import ShownPlayerAnswer
from tournaments.groups.api import OwnSeatAnswer, own_seat
from tournaments.judging.commands import calls
from tournaments.models import JudgeCall, Mark, Player, Report
from tournaments.registration.commands import players
from tournaments.registration.commands.check_in import check_in_self
from tournaments.registration.commands.decklists import submit_deck
from tournaments.registration.queries.decklists import may_submit
from tournaments.registration.queries.waitlist import phones_check_in, waitlist_positions
from tournaments.results.commands import reports
from tournaments.results.queries.careers import appearances
from tournaments.results.queries.games import games_from_json
from tournaments.results.queries.stray_reports import sighting_of, table_as_seen
from tournaments.teams.api.responses import members_as_seen
from tournaments.teams.commands.decks import submit_member_deck
from tournaments.teams.commands.own_team import withdraw_member
from tournaments.teams.queries.forming import code_of


class OwnReportBody(bodies.Body):
    seen = serializers.CharField(
        help_text="As `me/` gave it. If the table has changed, the report goes to staff."
    )
    key = serializers.CharField(
        max_length=length_of(Report, "key"), help_text="Your own choice. Sending it again changes nothing."
    )
    games = serializers.ListField(child=bodies.Game(), max_length=MAX_GAMES_IN_MATCH, default=list)
    stance = serializers.ChoiceField(
        Report.Stance.values,
        required=False,
        help_text="In place of games: your answer to an intentional draw.",
    )
    drop = serializers.BooleanField(default=False, help_text="Leave the event after this round.")
    leave_queue = serializers.BooleanField(default=False, help_text="In open play: do not queue again.")


class DeckBody(bodies.Body):
    decklist = serializers.CharField(
        default=None, allow_null=True, allow_blank=True, trim_whitespace=False, max_length=MAX_DECKLIST_LENGTH
    )
    commander = serializers.CharField(default="", allow_blank=True, max_length=length_of(Player, "commander"))
    archetype = bodies.archetype()
    details = bodies.details()


class MeAnswer(ShownPlayerAnswer):
    member = serializers.CharField(help_text="In a team, the UID of the member who you are, or empty.")
    team_code = serializers.CharField(allow_null=True, help_text="With which your teammates join.")
    waitlist_position = serializers.IntegerField(allow_null=True)
    may_check_in = serializers.BooleanField()
    may_submit_deck = serializers.BooleanField()
    deck_review = ReviewAnswer(help_text="Of your own list.")
    round = RoundHeadingAnswer(allow_null=True, help_text="The latest published.")
    table = TableAnswer(allow_null=True)
    group_seat = OwnSeatAnswer(allow_null=True, help_text="Yours in the latest pods or groups.")
    mark = serializers.ChoiceField([kind.value for kind in Mark.PLACES], allow_null=True)
    seen = serializers.CharField(allow_null=True, help_text="Names this table and its seating in a report.")
    current_announcement = current_announcement_field()
    judge_called = serializers.BooleanField()
    strays = StrayAnswer(many=True, help_text="Your reports that are with staff.")


class ReceiptAnswer(Answer):
    key = serializers.CharField()
    cause = serializers.ChoiceField(
        ["", *Report.Cause.values], help_text="If not empty, why it went to staff and does not count."
    )


class OwnEndpoint(PlayerEndpoint):
    def show(self) -> Response:
        tournament = self.tournament
        you = find_participant(tournament, (self.member or self.player).uid)  # As the call has left them.
        player = you.entry
        round_ = current_round_of(tournament, player)
        now = appearances(tournament, player, [round_])[0] if round_ else None
        table = now.table if now else None
        return MeAnswer.of(
            player,
            member=you.member_uid,
            members=members_as_seen(Viewer(tournament, player=player), player),
            team_code=code_of(player) if tournament.has_teams else None,
            waitlist_position=waitlist_positions(tournament).get(player.pk) if player.is_waiting else None,
            may_check_in=player.status == player.Status.REGISTERED and phones_check_in(tournament),
            may_submit_deck=may_submit(tournament, you),
            deck_review=review_of(tournament, you),
            round=round_,
            table=table,
            group_seat=own_seat(tournament, player),
            mark=now.mark.kind if now and now.mark else None,
            seen=table and sighting_of(table),
            current_announcement=current_announcement(tournament),
            judge_called=table is not None and JudgeCall.objects.filter(pod=table.pod).exists(),
            strays=player.reports.filter(state=Report.State.STRAY).order_by("pk"),
        )


class Me(OwnEndpoint):
    @extend_schema(responses=MeAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show your entry and your table"""
        return self.show()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, slug: str) -> Response:
        """Withdraw, while you are not checked in or are on the waitlist"""
        if self.member:
            withdraw_member(self.member, self.tournament)
        else:
            players.withdraw(self.player, self.tournament)
        return done()


class OwnReport(OwnEndpoint):
    @extend_schema(request=OwnReportBody, responses=ReceiptAnswer)
    def post(self, request: Request, slug: str) -> Response:
        """Report your table's result, or answer an intentional draw

        Whether a report becomes the result depends on the event's reporting setting.
        In trios, a member sends the games of their own match.
        """
        body = self.body(OwnReportBody)
        seen = table_as_seen(self.tournament, self.player, body.pop("seen"))
        if seen is None:
            raise RuleError("not_seen", gettext_noop("`seen` is not one that `me/` gave you. Ask it again."))
        games = games_from_json(body.pop("games"))
        return ReceiptAnswer.of(
            reports.submit_report(
                self.player,
                self.tournament,
                seen.pod.uid,
                seen.seating,
                games,
                seen=seen,
                member=self.member,
                **body,
            )
        )


class Drop(OwnEndpoint):
    @extend_schema(responses=MeAnswer)
    def post(self, request: Request, slug: str) -> Response:
        """Drop from the event

        One member's drop is their whole team's.
        """
        players.drop_self(self.player, self.tournament, self.member)
        return self.show()


class JudgeWanted(OwnEndpoint):
    @extend_schema(responses=MeAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Call a judge to your table"""
        calls.call_judge(self.player, self.tournament, self.member)
        return self.show()

    @extend_schema(responses={200: MeAnswer})
    def delete(self, request: Request, slug: str) -> Response:
        """Cancel your call"""
        calls.cancel_call(self.player, self.tournament, self.member)
        return self.show()


class CheckIn(OwnEndpoint):
    @extend_schema(responses=MeAnswer)
    def post(self, request: Request, slug: str) -> Response:
        """Check in"""
        check_in_self(self.player, self.tournament, self.member)
        return self.show()


class Deck(OwnEndpoint):
    @extend_schema(request=DeckBody, responses=MeAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Hand in your deck

        A list with problems is stored too, and `deck_review` names them.
        """
        deck = self.body(DeckBody)
        if self.member:
            submit_member_deck(self.member, self.tournament, deck["decklist"], deck.get("archetype"))
        else:
            submit_deck(self.player, self.tournament, **deck)
        return self.show()
