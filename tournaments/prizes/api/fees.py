"""Who has paid the entry fee. Podium takes no payments."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE
from tournaments.models.tournament import MAX_FEE
from tournaments.prizes.commands import fees
from tournaments.prizes.queries.fees import takings


def amount(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, **options)


class PaidBody(bodies.Body):
    fee = serializers.DecimalField(
        10, 2, default=None, min_value=0, max_value=MAX_FEE, help_text="As you saw it. Another is a conflict."
    )


class PayerAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField(source="display_name")
    paid = amount(allow_null=True, help_text="What the entry has paid. Null: it is not marked as paid.")


class OwnPaymentAnswer(PayerAnswer):
    fee = amount(allow_null=True)


class TakingsAnswer(Answer):
    fee = amount(allow_null=True)
    taken = amount()
    outstanding = amount()
    paid = PayerAnswer(many=True, help_text="Everyone who has paid anything.")
    unpaid = PayerAnswer(many=True, help_text="The entries that owe all or part of the fee.")
    refundable = PayerAnswer(many=True, help_text="They paid too much, or have no part in the event.")


class Payments(EventEndpoint):
    @extend_schema(responses=TakingsAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show who has paid, who has not, and the total"""
        return TakingsAnswer.of(takings(self.tournament), fee=self.tournament.fee)


class Paid(EventEndpoint):
    @extend_schema(request=PaidBody, responses=DONE)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Mark an entry as having paid the fee"""
        fees.mark_paid(self.account, self.tournament, uid, **self.body(PaidBody))
        return done()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Mark an entry as not having paid"""
        fees.mark_unpaid(self.account, self.tournament, uid)
        return done()


class OwnPayment(PlayerEndpoint):
    @extend_schema(responses=OwnPaymentAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show whether you are marked as paid"""
        return OwnPaymentAnswer.of(self.player, fee=self.tournament.fee)
