"""The playoff, and the evidence that pairings were fair."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, Beside, Text, numbers
from tournaments.api.schema import paged
from tournaments.core.lookups import find_round
from tournaments.registration.queries.waitlist import entered
from tournaments.rounds.queries.fairness import pairing_histories
from tournaments.rounds.queries.playoff import cuts_of
from tournaments.rounds.queries.verification import verify_round
from tournaments.standings.api.standings import ComputedAnswer, ComputedReading
from tournaments.standings.queries import computed


class BracketEntryAnswer(Answer):
    uid = serializers.CharField(allow_null=True, help_text="Null while it is not known.")
    seed = serializers.IntegerField(allow_null=True)
    advanced = serializers.BooleanField()
    side = Text()
    origin = Text(allow_null=True, help_text="Where a player who is not known yet will come from.")
    score = serializers.IntegerField(allow_null=True, help_text="Where the table reported scores.")
    place = serializers.IntegerField(allow_null=True, help_text="Where the table reported places.")


class SlotAnswer(Answer):
    entries = BracketEntryAnswer(many=True)
    table = serializers.IntegerField(allow_null=True)
    is_bye = serializers.BooleanField()
    feeds = serializers.IntegerField(allow_null=True, help_text="The index of a slot of the next stage.")
    game = serializers.IntegerField(allow_null=True, help_text="On a bracket that numbers its games.")
    if_needed = serializers.BooleanField()
    is_vacant = serializers.BooleanField(help_text="The cut has no players for it.")


class StageAnswer(Answer):
    title = Text()
    division = serializers.CharField(help_text="Whose cut it is. Empty in an event with no divisions.")
    size = serializers.IntegerField()
    number = serializers.IntegerField(allow_null=True, help_text="Of its round, once that is paired.")
    part = Text(help_text="The tree that it is in, where there are several.")
    is_decisive = serializers.BooleanField(help_text="Its winner wins the event, or their division.")
    is_for_third = serializers.BooleanField(help_text="It is the match for third place.")
    slots = SlotAnswer(many=True)


class PlayoffAnswer(ComputedAnswer):
    stages = StageAnswer(many=True)


class FairnessAnswer(Answer):
    uid = serializers.CharField()
    seats = serializers.ListField(
        child=numbers(allow_null=True),
        help_text="For each round before the playoff: the seat and the table's size, or null.",
    )
    mean_seat_value = serializers.FloatField(help_text="From 1 for the first seat to 0 for the last.")
    bias = serializers.IntegerField(help_text="Where seats are sides: games on the first less the second.")
    short_pods = serializers.IntegerField()
    byes = serializers.IntegerField()
    repeats = serializers.IntegerField()


class DifferenceAnswer(Answer):
    uid = serializers.CharField()
    expected = Text()
    actual = Text()


class VerificationAnswer(Answer):
    seed = serializers.IntegerField(allow_null=True)
    logic = serializers.CharField()
    rerolls = serializers.IntegerField()
    edited = serializers.BooleanField(help_text="Staff placed players, before the pairing or after it.")
    seeded = serializers.BooleanField(
        help_text="It is a round 1 that followed starting seeds, which staff set."
    )
    same_method = serializers.BooleanField(help_text="False if this version lacks the method that paired it.")
    differences = DifferenceAnswer(many=True, help_text="Empty if every table, seat and bye is the same.")
    removed_entries = serializers.IntegerField(help_text="Merged or removed since, and so not compared.")


class Playoff(ComputedReading):
    @extend_schema(responses=PlayoffAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """Show the playoff, with the stages still to come"""
        tournament = self.tournament
        if not tournament.rounds.published().playoff().exists():
            self.require_standings()  # Until the cut, the seeds are the standings.
        stored = computed.standings(tournament)
        self.latest(stored, "no_standings")
        stages = [
            Beside(stage, title=title, division=name)
            for name, own in cuts_of(tournament, stored).items()
            for title, stage in own
        ]
        return PlayoffAnswer.of({"stale": stored.stale, "stages": stages})


class Fairness(Reading):
    @extend_schema(responses=paged(FairnessAnswer))
    def get(self, request: Request, **event: object) -> Response:
        """List how seats, short pods, byes and repeat opponents have fallen for each player"""
        histories = pairing_histories(self.tournament)
        uids = entered(self.tournament).order_by("pk").values_list("uid", flat=True)
        return self.paged(
            [Beside(histories[uid], uid=uid) for uid in uids if uid in histories], FairnessAnswer()
        )


class Verification(Reading):
    @extend_schema(responses=VerificationAnswer)
    def get(self, request: Request, number: int, **event: object) -> Response:
        """Pair a round again from its stored inputs and seed, and list what differs"""
        round_ = find_round(self.tournament, number)
        found = verify_round(self.tournament, round_)
        return VerificationAnswer.of(
            round_,
            edited=found.edited,
            seeded=bool(found.inputs.starting_seeds),
            same_method=found.inputs.is_current,
            differences=found.differences,
            removed_entries=found.removed_entries,
        )
