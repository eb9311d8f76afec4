"""A page's side of a job: the response at once if there is one, and otherwise the progress page."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import IO, Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.messages import RuleError
from tournaments.core.access import rights_in_store, rights_of
from tournaments.core.text import translated
from tournaments.jobs import waiting
from tournaments.jobs.kinds import Kind, Order, Origin, kind_named
from tournaments.models import Job, JobData
from tournaments.models.job import RESULT_LIFETIME
from tournaments.web.store_visits import StoreVisit
from tournaments.web.visits import Visit, account_of

MOMENT = timedelta(seconds=1)  # A job that ends within it shows no progress page.
# After a form's view, `podium.resending` notes the form as sent. On SQLite that write must come before the
# job's, or the redirect to the progress page would wait for the whole job.
_HEAD_START = timedelta(seconds=0.3)


def respond(
    origin: Origin,
    kind: Kind[Origin],
    arguments: Mapping[str, Any] | None = None,
    upload: bytes = b"",
    *,
    back_url: str,
    file: IO[bytes] | None = None,
) -> HttpResponseBase:
    """Return the page's response to the work, or a redirect to its progress. A quick refusal is raised."""
    if isinstance(origin, Visit):
        order = Order(origin.account, origin.tournament, arguments or {}, upload, file=file)
    elif isinstance(origin, StoreVisit):
        order = Order(origin.account, None, arguments or {}, upload, origin.store, file)
    else:
        order = Order(account_of(origin), None, arguments or {}, upload, file=file)
    request = origin if isinstance(origin, HttpRequest) else origin.request
    if "text/html" not in request.headers.get("Accept", ""):  # A program, which cannot follow progress.
        return _response_to(waiting.result_of(kind, order), origin, kind)
    if not kind.is_heavy(order):
        return _response_to(kind.run_now(order), origin, kind)
    takes_write_lock = (kind.writes or kind.in_steps) and connection.vendor == "sqlite"
    delay = _HEAD_START if takes_write_lock else waiting.NO_DELAY
    job = waiting.start(kind, order, back_url=back_url, delay=delay)
    job = waiting.wait_for(job, 0 if delay else MOMENT.total_seconds())
    # The report of work in steps is a page to come back to, so it needs the job's address.
    if kind.in_steps or job.state not in (Job.State.DONE, Job.State.REFUSED):
        # The result's page may read the query, for a search or a page number.
        return redirect(reverse("job", args=[job.pk], query=request.GET))
    return _deliver(job, origin, kind)


def _response_to(result: Any, origin: Origin, kind: Kind[Origin]) -> HttpResponseBase:
    return kind.show(origin, result) if kind.show else cast(HttpResponseBase, result)


def _deliver(job: Job, origin: Origin, kind: Kind[Origin]) -> HttpResponseBase:
    """A change is announced once. A file or a preview stays, for a reload or a download that broke off."""
    response = _response_to(waiting.outcome(job), origin, kind)
    if job.writes:
        with suppress(OperationalError):  # Purging will get it.
            JobData.objects.filter(job=job).delete()
    return response


def _own_job(request: HttpRequest, job_id: int) -> tuple[Job, Kind[Any]]:
    """To anyone but the account that started it, while that has the right, a job does not exist."""
    job = get_object_or_404(Job.objects.select_related("tournament"), pk=job_id, account=request.user)
    kind = kind_named(job.kind)
    try:
        kind.check_right(account_of(request), job.tournament, job.store)
    except RuleError as error:
        raise Http404 from error
    return job, kind


def _rescued(job: Job) -> Job:
    if job.ended_at:
        return job
    waiting.rescue(job)
    return get_object_or_404(Job.objects.select_related("tournament"), pk=job.pk)


def _cancellable_states(kind: Kind[Any]) -> list[Job.State]:
    return [Job.State.WAITING, Job.State.RUNNING] if kind.reports_progress else [Job.State.WAITING]


def _status(job: Job, kind: Kind[Any]) -> dict[str, Any]:
    so_far = waiting.progress_of(job)
    shown = {
        "status": translated(so_far.message),
        "may_cancel": job.state in _cancellable_states(kind),
    }
    return shown if so_far.percent is None else shown | {"percent": so_far.percent}


@require_safe
@never_cache
@login_required
def progress(request: HttpRequest, job_id: int) -> HttpResponseBase:
    job, kind = _own_job(request, job_id)
    job = _rescued(job)
    event = job.tournament
    context: dict[str, Any] = {"job": job, "kind": kind, "title": translated(kind.title), "tournament": event}
    with timezone.override(job.time_zone):
        if not job.ended_at:
            return render(request, "jobs/progress.html", context | _status(job, kind))
        if not JobData.objects.filter(job=job).exists():
            return _ended(request, context, translated(waiting.ending_of(job)))
        if job.state == Job.State.DONE and kind.show is None:
            return render(request, "jobs/file.html", context | {"until": job.ended_at + RESULT_LIFETIME})
        try:
            return _deliver(job, _origin_of(request, job, kind), kind)
        except RuleError as error:
            return _ended(
                request, context | {"is_refusal": job.state == Job.State.REFUSED}, translated(error.message)
            )


def _origin_of(request: HttpRequest, job: Job, kind: Kind[Any]) -> Any:
    if job.store:
        return StoreVisit(request, job.store, rights_in_store(job.account, job.store))
    if kind.right and job.tournament:
        return Visit(request, job.tournament, rights_of(job.account, job.tournament))
    return request


def _ended(request: HttpRequest, context: dict[str, Any], reason: str) -> HttpResponse:
    return render(request, "jobs/ended.html", context | {"reason": reason})


@require_safe
@never_cache
@login_required
def status(request: HttpRequest, job_id: int) -> HttpResponse:
    """What the progress page's script polls. With no content, the job has ended."""
    job, kind = _own_job(request, job_id)
    job = _rescued(job)
    if job.ended_at:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return JsonResponse(_status(job, kind))


@require_POST
@login_required
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    """Cancel a job, unless it has come too far for that."""
    kind = _own_job(request, job_id)[1]
    Job.objects.filter(pk=job_id, state__in=_cancellable_states(kind)).end(Job.State.CANCELLED)
    if Job.objects.filter(pk=job_id, state__in=[Job.State.RUNNING, Job.State.SAVED, Job.State.DONE]).exists():
        messages.warning(request, _("It had already begun, so it could not be cancelled."))
    return redirect("job", job_id)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest, job_id: int) -> HttpResponseBase:
    job, kind = _own_job(request, job_id)
    if job.state == Job.State.DONE and kind.show is None:
        with suppress(RuleError):
            return cast(HttpResponseBase, waiting.outcome(job))
    return redirect("job", job.pk)  # Which says why there is no file.
