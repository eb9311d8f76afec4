"""What players do for themselves."""

from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_GAMES_IN_MATCH, MAX_LABEL_LENGTH
from rulebook.messages import RuleError, gettext_noop
from tournaments.accounts.security.throttling import Caller
from tournaments.api import bodies
from tournaments.api.base import Endpoint, done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer, RoundHeadingAnswer, StrayAnswer, TableAnswer
from tournaments.api.schema import DONE
from tournaments.core.credentials import as_regular_token, digest, new_token, regular_code
from tournaments.core.limits import length_of
from tournaments.core.lookups import current_round_of, find_participant
from tournaments.core.visibility import Viewer
from tournaments.events.api.public import ShownPlayerAnswer
from tournaments.groups.api import OwnSeatAnswer, own_seat
from tournaments.judging.commands import calls
from tournaments.models import JudgeCall, Mark, Participant, Player, Report, Tournament
from tournaments.registration.api.players import LinkAnswer, link_for
from tournaments.registration.commands import joining, players
from tournaments.registration.commands.check_in import check_in_self
from tournaments.registration.commands.decklists import submit_deck
from tournaments.registration.commands.joining import MAX_CODE_LENGTH, MAX_OWN_NAME_LENGTH
from tournaments.registration.queries.decklists import may_submit
from tournaments.registration.queries.phones import member_with
from tournaments.registration.queries.waitlist import phones_check_in, waitlist_positions
from tournaments.regulars.commands import arriving
from tournaments.regulars.queries import phones
from tournaments.results.commands import reports
from tournaments.results.queries.careers import appearances
from tournaments.results.queries.games import games_from_json
from tournaments.results.queries.stray_reports import sighting_of, table_as_seen
from tournaments.teams.api.responses import members_as_seen
from tournaments.teams.commands.decks import submit_member_deck
from tournaments.teams.commands.own_team import chosen_team, withdraw_member
from tournaments.teams.queries.forming import code_of


def key_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=64, **options)


class CodeBody(bodies.Body):
    code = serializers.CharField(max_length=MAX_CODE_LENGTH)


class ReentryBody(CodeBody):
    name = serializers.CharField(
        default="",
        max_length=length_of(Player, "display_name"),
        help_text="Yours, after a 429 `name_needed`.",
    )
    disconnect_others = serializers.BooleanField(
        default=False, help_text="For a lost phone: end your other keys, as the page does."
    )


class JoinBody(CodeBody):
    event = serializers.CharField(
        default="", max_length=length_of(Tournament, "name"), help_text="Its name, after a 429 `name_needed`."
    )
    name = serializers.CharField(
        max_length=MAX_OWN_NAME_LENGTH, required=False, help_text="Or `regular_key`."
    )
    regular_key = key_field(default="", help_text="From an earlier join in this store, or from `regular/`.")
    label = serializers.CharField(  # type: ignore[assignment]
        default="",
        allow_blank=True,
        max_length=MAX_LABEL_LENGTH,
        help_text="Tells you apart from a namesake.",
    )
    claim = serializers.BooleanField(default=False, help_text="Take over the entry that staff made for you.")
    ask_staff = serializers.BooleanField(
        default=False, help_text="If the name is a regular's who is in the event, have staff confirm you."
    )
    team_code = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_CODE_LENGTH, help_text="To join a teammate's team."
    )
    team_name = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_OWN_NAME_LENGTH, help_text="To start a team."
    )
    attempt = serializers.CharField(
        default=None,
        min_length=32,
        max_length=64,
        help_text="Random, and as secret as a password. Sending it again gives the same player and key.",
    )

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if "name" not in values and not values["regular_key"]:
            raise serializers.ValidationError({"name": self.error_messages["required"]}, "required")
        return values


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
    details = bodies.details()


class AdmissionAnswer(LinkAnswer):
    slug = serializers.CharField(help_text="The event's.")


class JoinedAnswer(AdmissionAnswer):
    regular_key = serializers.CharField(
        allow_null=True, help_text="For the store's other events. Null for a claimed entry, and in a demo."
    )
    regular_code = serializers.CharField(allow_null=True)


class WaitingPhoneAnswer(Answer):
    number = serializers.IntegerField(help_text="To show to staff.")
    slug = serializers.CharField(help_text="The event's.")
    key = serializers.CharField(help_text="The player's. It works at the latest once staff have confirmed.")
    regular_key = serializers.CharField(help_text="It counts for that player once staff have confirmed.")


class ReentryAnswer(AdmissionAnswer):
    others_disconnected = serializers.BooleanField(help_text="If false, your earlier keys still work.")


class MeAnswer(ShownPlayerAnswer):
    member = serializers.CharField(help_text="In a team, the UID of the member who you are, or empty.")
    team_code = serializers.CharField(allow_null=True, help_text="With which your teammates join.")
    waitlist_position = serializers.IntegerField(allow_null=True)
    may_check_in = serializers.BooleanField()
    may_submit_deck = serializers.BooleanField()
    round = RoundHeadingAnswer(allow_null=True, help_text="The latest published.")
    table = TableAnswer(allow_null=True)
    group_seat = OwnSeatAnswer(allow_null=True, help_text="Yours in the latest pods or groups.")
    mark = serializers.ChoiceField([kind.value for kind in Mark.PLACES], allow_null=True)
    seen = serializers.CharField(allow_null=True, help_text="Names this table and its seating in a report.")
    judge_called = serializers.BooleanField()
    strays = StrayAnswer(many=True, help_text="Your reports that are with staff.")


class ReceiptAnswer(Answer):
    key = serializers.CharField()
    cause = serializers.ChoiceField(
        ["", *Report.Cause.values], help_text="If not empty, why it went to staff and does not count."
    )


def _token_of(purpose: str, attempt: object) -> str:
    return salted_hmac(purpose, repr(attempt), algorithm="sha256").hexdigest()[:32]


class DoorEndpoint(Endpoint):
    """A code is all that the caller has."""

    authentication_classes = []
    permission_classes = []


class Join(DoorEndpoint):
    @extend_schema(request=JoinBody, responses={201: JoinedAnswer, 202: WaitingPhoneAnswer})
    def post(self, request: Request) -> Response:
        """Join an event with its code

        A regular who is in the event already gets a key to that entry, also after joining has closed.
        """
        body = self.body(JoinBody)
        tournament = joining.event_to_join(Caller.of(request), body.pop("code"), body.pop("event"))
        key = body.pop("regular_key")
        attempt = (tournament.slug, body.get("name", key), body["label"], body.pop("attempt") or new_token())
        token = _token_of("join", attempt)
        team = chosen_team(Caller.of(request), tournament, body.pop("team_code"), body.pop("team_name"))
        if "name" not in body:
            return _joined(
                tournament, arriving.join_as_regular(tournament, token, key, team=team), token, key
            )
        if not phones.credential_for(tournament, key):
            key = as_regular_token(_token_of("regular", attempt))
        joined = arriving.join_by_name(tournament, token, key, team=team, **body)
        if isinstance(joined, Participant):
            return _joined(tournament, joined, token, key)
        keys = {"key": token, "regular_key": key, "slug": tournament.slug}
        return WaitingPhoneAnswer.of(joined, status.HTTP_202_ACCEPTED, **keys)


def _joined(tournament: Tournament, player: Participant, token: str, key: str) -> Response:
    held = phones.credential_for(tournament, key)
    is_own = held is not None and phones.is_entry_of(player, held.person)
    return JoinedAnswer.of(
        link_for(tournament, player, token),
        status.HTTP_201_CREATED,
        slug=tournament.slug,
        regular_key=key if is_own else None,
        regular_code=regular_code(key) if is_own else None,
    )


class Reentry(DoorEndpoint):
    @extend_schema(request=ReentryBody, responses={201: ReentryAnswer})
    def post(self, request: Request) -> Response:
        """Get a further key with your re-entry code"""
        caller, body = Caller.of(request), self.body(ReentryBody)
        if body.pop("disconnect_others"):
            tournament, token, disconnected = joining.replace_phone(caller, **body)
        else:
            (tournament, token), disconnected = joining.reenter(caller, **body), False
        held = get_object_or_404(tournament.credentials.exclude(player=None), digest=digest(token))
        link = link_for(tournament, member_with(held) or cast(Player, held.player), token)
        return ReentryAnswer.of(
            link, status.HTTP_201_CREATED, slug=tournament.slug, others_disconnected=disconnected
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
            round=round_,
            table=table,
            group_seat=own_seat(tournament, player),
            mark=now.mark.kind if now and now.mark else None,
            seen=table and sighting_of(table),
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
        """Hand in your deck"""
        deck = self.body(DeckBody)
        if self.member:
            submit_member_deck(self.member, self.tournament, deck["decklist"])
        else:
            submit_deck(self.player, self.tournament, **deck)
        return self.show()
