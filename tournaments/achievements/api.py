"""Achievements within an event, for its staff and its players."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from tournaments.achievements import queries
from tournaments.achievements.commands import claiming, ruling
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.limits import length_of
from tournaments.core.lookups import current_round_of
from tournaments.models import Claim
from tournaments.models.claim import MAX_RULINGS, MAX_TIMES
from tournaments.results.queries.careers import appearances
from tournaments.results.queries.stray_reports import table_as_seen


def _achievement() -> serializers.CharField:
    return serializers.CharField(max_length=length_of(Claim, "achievement_uid"), help_text="Its UID.")


def _points(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, **options)


class ClaimFilter(bodies.Body):
    state = serializers.ChoiceField(Claim.State.values, required=False)


class GiveAchievementBody(bodies.Body):
    achievement = _achievement()
    players = bodies.uids(help_text="Players, teams or their members.")
    round_number = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MAX_ROUNDS, help_text="Null: the whole event."
    )
    times = serializers.IntegerField(
        default=1, min_value=1, max_value=MAX_TIMES, help_text="In all, with what they have or have claimed."
    )


class ChosenClaimsBody(bodies.Body):
    claims = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        min_length=1,
        max_length=MAX_RULINGS,
    )


class NewClaimBody(bodies.Body):
    seen = serializers.CharField(help_text="As `me/` gave it. It names your table and its round.")
    achievement = _achievement()
    player = bodies.uid(default="", help_text="Any player, team or member at your table. By default, you.")
    occurrence = serializers.IntegerField(
        default=1, min_value=1, max_value=MAX_TIMES, help_text="Which time in this round. Each counts once."
    )


class ClaimVerdictBody(bodies.Body):
    agrees = serializers.BooleanField(help_text="False disputes it.")


class EventAchievementAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    points = _points()
    retired = serializers.BooleanField(help_text="Only staff can still give it.")


class ClaimAnswer(Answer):
    id = serializers.IntegerField(source="claim.pk")
    player = serializers.CharField(source="claim.player.uid")
    member = serializers.CharField(source="claim.member_uid", help_text="In a team. Empty for all of it.")
    achievement = serializers.CharField(source="claim.achievement_uid")
    name = serializers.CharField(help_text="The achievement's.")
    points = _points(allow_null=True, help_text="Null if the event's season does not have the achievement.")
    round_number = serializers.IntegerField(
        source="claim.round_number", allow_null=True, help_text="Null: the whole event."
    )
    table = serializers.IntegerField(source="claim.table", allow_null=True, help_text="Where it was claimed.")
    occurrence = serializers.IntegerField(source="claim.occurrence")
    state = serializers.ChoiceField(Claim.State.values, source="claim.state.value")
    author = serializers.CharField(source="claim.author.uid", allow_null=True, help_text="Null: staff.")
    objector = serializers.CharField(source="claim.objector.uid", allow_null=True)
    ruled = serializers.BooleanField(source="claim.ruled", help_text="Staff have decided it.")


class TableClaimAnswer(ClaimAnswer):
    may_confirm = serializers.BooleanField()
    may_dispute = serializers.BooleanField()
    may_withdraw = serializers.BooleanField()
    next_occurrence = serializers.IntegerField(allow_null=True, help_text="For claiming it once more.")


class OwnClaimsAnswer(Answer):
    claimable = EventAchievementAnswer(many=True, help_text="Empty while you have no table.")
    at_table = TableClaimAnswer(many=True, help_text="In the round being played.")
    own = ClaimAnswer(many=True, help_text="Those for you, in the whole event.")
    points = _points(help_text="Of your confirmed ones, before the event's weight.")


class Achievements(EventEndpoint):
    @extend_schema(responses=paged(EventAchievementAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the achievements of the event's season"""
        return self.paged(list(queries.achievements_of(self.tournament).values()), EventAchievementAnswer())


class Claims(EventEndpoint):
    @extend_schema(parameters=[ClaimFilter], responses=paged(ClaimAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the achievements that were claimed or given

        Only confirmed ones count in the season.
        """
        claims = queries.claims_in(self.tournament).order_by("pk")
        if state := self.query(ClaimFilter).get("state"):
            claims = claims.filter(queries.IN_STATE[state])
        on_list, shown = queries.achievements_of(self.tournament), ClaimAnswer()
        return self.paged(claims, lambda claim: shown.to_representation(*queries.lines_of([claim], on_list)))

    @extend_schema(request=GiveAchievementBody, responses=ClaimAnswer(many=True))
    def post(self, request: Request, event_id: int) -> Response:
        """Give an achievement to players

        The response lists what now counts and did not before, so it is empty for a repeat.
        """
        body = self.body(GiveAchievementBody)
        given = ruling.give_achievement(
            self.account, self.tournament, body.pop("achievement"), body.pop("players"), **body
        )
        return ClaimAnswer.of(queries.lines_of(given, queries.achievements_of(self.tournament)))


class ConfirmClaims(EventEndpoint):
    @extend_schema(request=ChosenClaimsBody, responses=DONE)
    def post(self, request: Request, event_id: int) -> Response:
        """Confirm claims"""
        ruling.confirm_claims(self.account, self.tournament, self.body(ChosenClaimsBody)["claims"])
        return done()


class RejectClaims(EventEndpoint):
    @extend_schema(request=ChosenClaimsBody, responses=DONE)
    def post(self, request: Request, event_id: int) -> Response:
        """Reject claims, or take back what staff gave"""
        ruling.reject_claims(self.account, self.tournament, self.body(ChosenClaimsBody)["claims"])
        return done()


class OwnClaimsEndpoint(PlayerEndpoint):
    def show(self) -> Response:
        round_ = current_round_of(self.tournament, self.player)
        table = appearances(self.tournament, self.player, [round_])[0].table if round_ else None
        return OwnClaimsAnswer.of(queries.phone_claims(self.tournament, self.player, table, self.member))


class OwnClaims(OwnClaimsEndpoint):
    @extend_schema(responses=OwnClaimsAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show the achievements that you can claim, your table's claims and your own"""
        return self.show()

    @extend_schema(request=NewClaimBody, responses=OwnClaimsAnswer)
    def post(self, request: Request, slug: str) -> Response:
        """Claim an achievement for someone at your table

        Whether it counts at once depends on the event's reporting setting. Sending it again changes nothing.
        """
        body = self.body(NewClaimBody)
        seen = table_as_seen(self.tournament, self.player, body["seen"])
        if seen is None:
            raise RuleError("not_seen", gettext_noop("`seen` is not one that `me/` gave you. Ask it again."))
        claiming.claim_achievement(
            self.player,
            self.tournament,
            seen.pod.uid,
            body["achievement"],
            body["player"] or (self.member or self.player).uid,
            body["occurrence"],
        )
        return self.show()


class OwnClaim(OwnClaimsEndpoint):
    @extend_schema(responses={200: OwnClaimsAnswer})
    def delete(self, request: Request, slug: str, claim_id: int) -> Response:
        """Withdraw a claim that you made"""
        claiming.withdraw_claim(self.player, self.tournament, claim_id)
        return self.show()


class ClaimVerdict(OwnClaimsEndpoint):
    @extend_schema(request=ClaimVerdictBody, responses=OwnClaimsAnswer)
    def put(self, request: Request, slug: str, claim_id: int) -> Response:
        """Confirm or dispute another player's claim at your table"""
        claiming.answer_claim(self.player, self.tournament, claim_id, **self.body(ClaimVerdictBody))
        return self.show()
