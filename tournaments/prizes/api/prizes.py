"""The prize table, and handing prizes out."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.prizes.starters import STARTERS
from scoring.prizes.table import (
    MAX_AMOUNT,
    MAX_LINES,
    MAX_TEXT_LENGTH,
    MAX_WHO_LENGTH,
    Basis,
    PrizeTable,
    Unit,
)
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.public_base import PlayerEndpoint, Reading
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, DOWNLOAD
from tournaments.core.access import Right
from tournaments.core.visibility import Viewer
from tournaments.models import Tournament
from tournaments.prizes.api.fees import amount
from tournaments.prizes.commands import handouts, tables
from tournaments.prizes.downloads import handouts_csv
from tournaments.prizes.queries.handouts import exact_awards, handout_list, own_prize
from tournaments.prizes.queries.tables import offer, table_of

_UNITS = [unit.value for unit in Unit]


def _stated(help_text: str, maximum: int = MAX_AMOUNT) -> serializers.DecimalField:
    return serializers.DecimalField(
        10, 2, required=False, min_value=0, max_value=maximum, help_text=help_text
    )


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_TEXT_LENGTH, help_text=help_text
    )


class PrizeLineBody(bodies.Body):
    who = serializers.CharField(
        max_length=MAX_WHO_LENGTH, help_text="`1` or `5-8`, `2-0-1`, or a least number of wins or points."
    )
    amount = _stated("For each of them. In a table of shares, a percentage.")
    note = _text("What each gets besides.")


class PrizeTableBody(bodies.Body):
    basis = serializers.ChoiceField([basis.value for basis in Basis])
    lines = serializers.ListField(child=PrizeLineBody(), max_length=MAX_LINES)
    unit = serializers.ChoiceField(_UNITS, required=False)
    item = _text("What the items are, such as `packs`.")
    added = _stated("The pool's fixed part.")
    per_entry = _stated("Added to the pool for each entry.")
    fee_percent = _stated("Of each entry's fee, added to the pool.", 100)
    no_cents = bodies.Switch()
    ties_share = bodies.Switch(help_text="True by default.")


class StarterBody(bodies.Body):
    starter = serializers.ChoiceField(list(STARTERS))


class HandoutBody(bodies.Body):
    seen = serializers.CharField(max_length=100, help_text="As `prizes/` gave it for this entry.")


class PrizeAnswer(Answer):
    amount = amount()
    unit = serializers.ChoiceField(_UNITS, source="unit.value")
    item = serializers.CharField()
    note = serializers.CharField()


class OfferedPrizeAnswer(Answer):
    who = serializers.CharField()
    share = amount(allow_null=True, help_text="A percentage.")
    prize = PrizeAnswer(help_text="For each. With divisions, a share has the amount 0 here.")


class FilledPrizeTableAnswer(Answer):
    table = PrizeTableBody(source="table.to_json")
    entries = serializers.IntegerField()
    pool = PrizeAnswer(allow_null=True)
    lines = OfferedPrizeAnswer(many=True, help_text="With today's entries, if nobody ties.")
    left_over = amount(allow_null=True, help_text="For fixed prizes by place. Negative: more than the pool.")


class PrizeOfferAnswer(Answer):
    offer = FilledPrizeTableAnswer(allow_null=True, help_text="Null: the event has no prize table.")


class OwnPrizeAnswer(Answer):
    due = PrizeAnswer(many=True, help_text="One, or none.")
    owed = PrizeAnswer(many=True, help_text="What of that is yet to be handed over.")


class PrizeWinnerAnswer(OwnPrizeAnswer):
    player = serializers.CharField(source="player.uid")
    name = serializers.CharField(source="player.display_name")
    division = serializers.CharField()
    place = serializers.CharField(help_text="A range where it is shared. Empty if nothing is due.")
    record = serializers.CharField()
    given = PrizeAnswer(many=True)
    excess = PrizeAnswer(many=True, help_text="What was handed over and is not due.")
    seen = serializers.CharField()


class HandoutListAnswer(Answer):
    final = serializers.BooleanField(help_text="False until the event is finished.")
    pool = PrizeAnswer(allow_null=True)
    awarded = PrizeAnswer(allow_null=True)
    left_over = amount(allow_null=True, help_text="Negative where the prizes come to more than the pool.")
    winners = PrizeWinnerAnswer(many=True)


def _offered(tournament: Tournament, table: PrizeTable | None) -> Response:
    return PrizeOfferAnswer.of({"offer": offer(tournament, table) if table else None})


class PrizesOnOffer(Reading):
    @extend_schema(responses=PrizeOfferAnswer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Show the prize table, and what it pays with today's entries"""
        return _offered(self.tournament, table_of(self.tournament))


class PrizeSettings(EventEndpoint):
    @extend_schema(request=PrizeTableBody, responses=DONE)
    def put(self, request: Request, event_id: int) -> Response:
        """Set the prize table"""
        tables.set_prize_table(self.account, self.tournament, PrizeTable.from_json(self.body(PrizeTableBody)))
        return done()

    @extend_schema(request=StarterBody, responses=DONE)
    def post(self, request: Request, event_id: int) -> Response:
        """Set the prize table to a ready-made one"""
        tables.use_starter(self.account, self.tournament, self.body(StarterBody)["starter"])
        return done()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int) -> Response:
        """Remove the prize table"""
        tables.set_prize_table(self.account, self.tournament, None)
        return done()


class PrizePreview(EventEndpoint):
    right = Right.OWN

    @extend_schema(request=PrizeTableBody, responses=PrizeOfferAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Show what a prize table would pay, without saving it"""
        table = PrizeTable.from_json(self.body(PrizeTableBody))
        return _offered(self.tournament, tables.checked_for(self.tournament, table))


class Handouts(EventEndpoint):
    @extend_schema(responses=HandoutListAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """List who wins what, and what each has been handed"""
        found = handout_list(self.tournament, exact_awards(self.tournament))
        return HandoutListAnswer.of(found, final=self.tournament.finished)


class HandoutsFile(EventEndpoint):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        """Download the hand-out list"""
        return handouts_csv(self.tournament)


class HandedOut(EventEndpoint):
    @extend_schema(request=HandoutBody, responses=DONE)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Tick off a prize, or the difference after a correction"""
        handouts.hand_out(self.account, self.tournament, uid, self.body(HandoutBody)["seen"])
        return done()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Untick a prize"""
        handouts.take_back_handout(self.account, self.tournament, uid)
        return done()


class OwnPrize(PlayerEndpoint):
    @extend_schema(responses=OwnPrizeAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show what you have won

        Both lists are empty before the finish, and while the standings are hidden or being updated.
        """
        won = own_prize(Viewer(self.tournament, player=self.player), self.player)
        return OwnPrizeAnswer.of(won or {"due": [], "owed": []})
