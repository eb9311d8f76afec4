"""The catalog's page. Any account may read it, since an event's staff are sent here."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import IO, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulebook.messages import RuleError, gettext_noop
from tournaments.cards import commands, jobs, queries
from tournaments.cards.limits import MAX_CARD_FILE_BYTES
from tournaments.core.access import may_organize
from tournaments.core.errors import ForbiddenError
from tournaments.core.text import translated
from tournaments.jobs.views import respond
from tournaments.jobs.waiting import progress_of
from tournaments.web.visits import account_of

View = Callable[..., HttpResponseBase]


def _refusing_on_page(view: View) -> View:
    """Show a refusal on the catalog's page."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: int) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except ForbiddenError as error:
            raise PermissionDenied from error
        except RuleError as error:
            messages.error(request, translated(error.message))
            return redirect("card-catalog")

    return wrapped


@require_safe
@never_cache
@login_required
def catalog(request: HttpRequest) -> HttpResponse:
    loaded, load = queries.catalog_in_use(), queries.open_loads().first()
    context = {
        "catalog": loaded,
        "load": load,
        "load_status": load and translated(progress_of(load).message),
        "is_download_on": bool(settings.PODIUM_SCRYFALL_URL),
        "may_download": may_organize(account_of(request)),
        "next_download_at": queries.next_download_at(loaded),
        "max_mebibytes": MAX_CARD_FILE_BYTES // 2**20,
    }
    return render(request, "cards/catalog.html", context)


@require_POST
@login_required
@_refusing_on_page
def download(request: HttpRequest) -> HttpResponseBase:
    jobs.check_download(account_of(request))
    return respond(request, jobs.DOWNLOAD, back_url=reverse("card-catalog"))


@require_http_methods(["HEAD", "POST"])
@never_cache
@login_required
@_refusing_on_page
def upload(request: HttpRequest) -> HttpResponseBase:
    commands.require_first_organizer(account_of(request))
    if request.method == "HEAD":  # `podium.bodies` asks, before it takes in a big file.
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if not (file := request.FILES.get("file")):
        raise RuleError("no_file", gettext_noop("Choose a file."))
    commands.check_upload(account_of(request), file.size or 0)
    arguments = {"file_name": file.name}
    return respond(
        request, jobs.UPLOAD, arguments, back_url=reverse("card-catalog"), file=cast(IO[bytes], file)
    )


@require_POST
@login_required
@_refusing_on_page
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    commands.cancel_loading(account_of(request), job_id)
    return redirect("card-catalog")


@require_POST
@login_required
@_refusing_on_page
def remove(request: HttpRequest) -> HttpResponse:
    commands.remove_catalog(account_of(request), request.POST.get("version"))
    messages.success(request, _("The catalog is removed."))
    return redirect("card-catalog")
