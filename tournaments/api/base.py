from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tournaments.access import Right, require, staffed_by
from tournaments.api.parsing import JSONParser
from tournaments.models import Account, Tournament
from tournaments.views.visits import account_of


class Endpoint(APIView):
    parser_classes = [JSONParser, MultiPartParser, FormParser]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Whatever a client accepts: a download has the one type it has, and all else is JSON."""
        return super().perform_content_negotiation(request, force=True)

    @property
    def account(self) -> Account:
        return account_of(self.request)

    def body(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        return _validated(shape(data=self.request.data))

    def query(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        return _validated(shape(data=self.request.query_params))

    def paged(self, rows: QuerySet[Any], shown: Callable[[Any], object]) -> Response:
        pages = _Pages()
        return pages.get_paginated_response(
            list(map(shown, pages.paginate_queryset(rows, self.request) or []))
        )


class Nowhere(Endpoint):
    """So that a mistyped address is answered in JSON too."""

    def initial(self, *args: Any, **kwargs: Any) -> None:
        super().initial(*args, **kwargs)
        raise NotFound


class _Pages(PageNumberPagination):
    page_size = 500


def _validated(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class EventEndpoint(Endpoint):
    """For an event's staff; to anyone else it does not exist. Commands check the rights that writes need."""

    right = Right.JUDGE

    def initial(self, *args: Any, **kwargs: Any) -> None:
        super().initial(*args, **kwargs)
        require(self.account, self.tournament, self.right)

    @cached_property
    def tournament(self) -> Tournament:
        return get_object_or_404(staffed_by(self.account), pk=self.kwargs["event_id"])
