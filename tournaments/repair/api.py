"""Guided repair. Asking for proposals changes nothing; posting one's token to `repairs/` applies it."""

from collections.abc import Sequence

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_GAMES_IN_MATCH, MAX_NAME_LENGTH, MAX_PLAYERS, MAX_TABLE_NUMBER
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.responses import Answer, Beside, CompromiseAnswer, Text, numbers, uids
from tournaments.api.schema import DONE
from tournaments.core.access import Right
from tournaments.core.lookups import find_player
from tournaments.repair.commands import merging
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.repair.queries.corrections import preview_correction
from tournaments.repair.queries.merges import plan_merge
from tournaments.repair.queries.plans import Plan
from tournaments.repair.queries.scenes import Proposal
from tournaments.results.queries.games import games_from_json
from tournaments.rounds.commands import seating
from tournaments.rounds.commands.rounds import new_seed


class SubjectsBody(bodies.Body):
    players = bodies.uids(default=list)


class ArrivalBody(SubjectsBody):
    names = serializers.ListField(
        child=serializers.CharField(max_length=MAX_NAME_LENGTH), default=list, max_length=MAX_PLAYERS
    )
    missed_as_losses = serializers.BooleanField(default=False)
    division = bodies.division(default="")


class TablesBody(bodies.Body):
    tables = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_TABLE_NUMBER),
        min_length=1,
        max_length=MAX_PLAYERS,
        allow_null=True,
        help_text="Null for all of them.",
    )


class InPlayBody(TablesBody):
    in_play = serializers.BooleanField(default=True)


class OtherResultBody(bodies.Body):
    games = serializers.ListField(child=bodies.Game(), max_length=MAX_GAMES_IN_MATCH)


class ApplyBody(bodies.Reasoned):
    token = serializers.CharField()


class DuplicateBody(bodies.Body):
    duplicate = bodies.uid()


class MergeBody(bodies.Reasoned, DuplicateBody):
    seen = serializers.CharField(
        default=None, help_text="A preview's fingerprint. Refuse with 409 if its effects have changed."
    )


class MergeAnswer(Answer):
    effects = serializers.ListField(child=Text(), help_text="What is given up or taken over.")
    fingerprint = serializers.CharField()


class TableChangeAnswer(Answer):
    table = serializers.IntegerField()
    before = uids()
    after = uids()


class MovedAnswer(Answer):
    uid = serializers.CharField()
    status = serializers.CharField()
    table_before = serializers.IntegerField(allow_null=True)
    mark_before = serializers.CharField()
    table_after = serializers.IntegerField(allow_null=True)
    mark_after = serializers.CharField()


class ProposalAnswer(Answer):
    way = serializers.CharField()
    token = serializers.CharField(help_text="Post it to `repairs/` to apply this proposal.")
    moved = serializers.IntegerField(source="price.moved", help_text="How many others have to move.")
    newcomers = serializers.DictField(child=serializers.CharField(), help_text="Names, by stand-in UID.")
    tables = TableChangeAnswer(many=True, source="plan.tables")
    players = MovedAnswer(many=True, source="plan.moves")
    compromises = CompromiseAnswer(many=True)


class OfferAnswer(Answer):
    proposals = ProposalAnswer(many=True)


class ShiftAnswer(Answer):
    """Each list holds the value before and the value after."""

    uid = serializers.CharField()
    name = serializers.CharField()
    points = serializers.ListField(child=serializers.CharField())
    rank = numbers()
    in_cut = serializers.ListField(child=serializers.BooleanField())


class ReseedAnswer(Answer):
    seed = serializers.IntegerField()
    now = serializers.CharField()
    earned = serializers.CharField()


class CorrectionAnswer(OfferAnswer):
    shifts = ShiftAnswer(many=True)
    estimate = serializers.BooleanField()
    seeds = ReseedAnswer(
        many=True, help_text="Frozen seeds that the corrected standings would give to others."
    )


class RepairEndpoint(EventEndpoint):
    right = Right.RUN

    def offer(self, proposals: Sequence[Proposal]) -> Response:
        return OfferAnswer.of({"proposals": self.sealed(proposals)})

    def sealed(self, proposals: Sequence[Proposal]) -> list[Beside]:
        return [
            Beside(one, token=one.plan.seal(self.tournament), newcomers=dict(one.plan.newcomers))
            for one in proposals
        ]


class Arrival(RepairEndpoint):
    @extend_schema(request=ArrivalBody, responses=OfferAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Propose seats for late or wrongly dropped players, or for new names"""
        body = self.body(ArrivalBody)
        return self.offer(repairs.propose_arrival(self.tournament, body.pop("players"), **body))


class NoShow(RepairEndpoint):
    @extend_schema(request=SubjectsBody, responses=OfferAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Propose what to do about players who have not come"""
        return self.offer(repairs.propose_no_show(self.tournament, self.body(SubjectsBody)["players"]))


class SitOut(RepairEndpoint):
    @extend_schema(request=SubjectsBody, responses=OfferAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Propose how players can sit this round out"""
        return self.offer(repairs.propose_sitting_out(self.tournament, self.body(SubjectsBody)["players"]))


class PairAgain(RepairEndpoint):
    @extend_schema(request=TablesBody, responses=OfferAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Propose new pairings for tables that have not begun"""
        tables = self.body(TablesBody)["tables"]
        return self.offer(repairs.propose_pairing_again(self.tournament, tables, new_seed()))


class Correction(RepairEndpoint):
    @extend_schema(request=OtherResultBody, responses=CorrectionAnswer)
    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Preview what another result would do to points, ranks and seeds, with proposals"""
        games = games_from_json(self.body(OtherResultBody)["games"])
        preview = preview_correction(self.tournament, number, table, games, new_seed())
        return CorrectionAnswer.of(preview, proposals=self.sealed(preview.proposals))


class Repairs(RepairEndpoint):
    @extend_schema(request=ApplyBody, responses=DONE)
    def post(self, request: Request, event_id: int) -> Response:
        """Apply a proposal"""
        body = self.body(ApplyBody)
        apply_repair(
            self.account, self.tournament, Plan.unseal(self.tournament, body["token"]), body["reason"]
        )
        return done()


class Merge(RepairEndpoint):
    @extend_schema(parameters=[DuplicateBody], responses=MergeAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Preview what merging a duplicate entry into this player would give up"""
        uids = uid, self.query(DuplicateBody)["duplicate"]
        return MergeAnswer.of(plan_merge(*(find_player(self.tournament, each) for each in uids)))

    @extend_schema(request=MergeBody, responses=DONE)
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Merge a duplicate entry into this player"""
        body = self.body(MergeBody)
        merging.merge_players(self.account, self.tournament, uid, body.pop("duplicate"), **body)
        return done()


class InPlay(EventEndpoint):
    @extend_schema(request=InPlayBody, responses=DONE)
    def put(self, request: Request, event_id: int, number: int) -> Response:
        """Mark tables as in play, so that no repair moves them"""
        seating.mark_in_play(self.account, self.tournament, number, **self.body(InPlayBody))
        return done()
