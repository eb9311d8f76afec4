"""What every endpoint shares, and the endpoint for an event's staff."""

import codecs
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.exceptions import NotFound, UnsupportedMediaType
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tournaments.api.parsing import JSONParser
from tournaments.core.access import Right, require, require_in_store, staffed_by, stores_of
from tournaments.jobs.kinds import Kind, Order
from tournaments.jobs.waiting import result_of
from tournaments.models import Account, Store, Tournament
from tournaments.web.visits import account_of

PAGE_SIZE = 500
# Django would decode with any codec that a client names, and some of those raise errors of their own.
_CHARSETS = ("utf-8", "ascii", "iso8859-1")


class Endpoint(APIView):
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    parser_classes = [JSONParser, MultiPartParser, FormParser]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if codecs.lookup(request.encoding or "utf-8").name not in _CHARSETS:
            raise UnsupportedMediaType(request.content_type)
        super().initial(request, *args, **kwargs)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Ignore the Accept header: a download has only one type, and everything else is JSON."""
        renderer = self.get_renderers()[0]
        return renderer, renderer.media_type

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if "Cache-Control" not in response:
            patch_cache_control(response, no_store=True)  # It may hold a credential.
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def account(self) -> Account:
        return account_of(self.request)

    def body(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        return _validated(shape(data=self.request.data))

    def query(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        return _validated(shape(data=self.request.query_params))

    def paged(
        self, rows: QuerySet[Any] | Sequence[Any], shown: Serializer[Any] | Callable[[Any], object]
    ) -> Response:
        pages = _Pages()
        page: list[Any] = pages.paginate_queryset(rows, self.request) or []  # type: ignore[arg-type]
        show = shown.to_representation if isinstance(shown, Serializer) else shown
        return pages.get_paginated_response(list(map(show, page)))


class OpenEndpoint(Endpoint):
    """For anyone, and for any site to fetch."""

    authentication_classes = []
    permission_classes = [AllowAny]

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Access-Control-Allow-Origin"] = "*"
        return super().finalize_response(request, response, *args, **kwargs)


class Nowhere(Endpoint):
    """Gives a JSON 404 for a mistyped URL.

    It also stops the redirect to a slash, which makes a POST a GET.
    """

    schema = None

    def initial(self, *args: Any, **kwargs: Any) -> None:
        raise NotFound(_("No call has this address. Check its spelling, and that it ends with a slash."))


class _Pages(PageNumberPagination):
    page_size = max_page_size = PAGE_SIZE
    page_size_query_param = "page_size"


def _validated(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def done() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


class EventEndpoint(Endpoint):
    """For an event's staff; to anyone else it does not exist. Commands check the rights that writes need."""

    right = Right.JUDGE

    def initial(self, *args: Any, **kwargs: Any) -> None:
        super().initial(*args, **kwargs)
        require(self.account, self.tournament, self.right)

    @cached_property
    def tournament(self) -> Tournament:
        return get_object_or_404(staffed_by(self.account), pk=self.kwargs["event_id"])

    def result_of(self, kind: Kind[Any], upload: bytes = b"", /, **arguments: Any) -> Any:
        """Do this kind of work on the event. If it is heavy, a job does it while the request sleeps."""
        return result_of(kind, Order(self.account, self.tournament, arguments, upload))

    def download(self, kind: Kind[Any], /, **arguments: Any) -> HttpResponseBase:
        """The same, for a kind of work that makes a file."""
        return cast(HttpResponseBase, self.result_of(kind, **arguments))


class StoreEndpoint(Endpoint):
    """For a store's members; to anyone else it does not exist. Commands check the rights that writes need."""

    right = Right.JUDGE

    def initial(self, *args: Any, **kwargs: Any) -> None:
        super().initial(*args, **kwargs)
        require_in_store(self.account, self.store, self.right)

    @cached_property
    def store(self) -> Store:
        return get_object_or_404(stores_of(self.account), pk=self.kwargs["store_id"])
