"""The two jobs. Each fills a catalog outside any transaction, and then only the swap commits with its end."""

from datetime import timedelta
from typing import IO, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from rulebook.messages import RuleError, gettext_noop
from tournaments.cards import commands, downloading, storing
from tournaments.jobs import waiting
from tournaments.jobs.kinds import Kind, Order
from tournaments.models import Account, CardCatalog, Job
from tournaments.models.job import DOWNLOADING_CARDS, UPLOADING_CARDS

BLOCKED_FOR = timedelta(seconds=30)  # By Scryfall, after a 429.


def check_download(actor: Account) -> None:
    """Refuse to start a download that its command would refuse, or that follows a 429 too closely."""
    commands.check_download(actor)
    now = timezone.now()
    refused = Job.objects.filter(kind=DOWNLOADING_CARDS, state=Job.State.REFUSED)
    for job in refused.filter(ended_at__range=(now - BLOCKED_FOR, now)):
        try:
            waiting.outcome(job)
        except RuleError as error:
            if error.code == downloading.too_many_requests().code:
                raise


def _fill_from_file(order: Order) -> CardCatalog:
    file = cast(IO[bytes], order.file)
    return commands.fill_from_file(order.account, file, order.arguments["file_name"], order.report)


def _show(request: HttpRequest, result: None) -> HttpResponse:
    messages.success(request, _("The catalog is loaded."))
    return redirect("card-catalog")


DOWNLOAD: Kind[HttpRequest] = Kind(
    DOWNLOADING_CARDS,
    gettext_noop("Downloading the card catalog"),
    is_heavy=lambda order: True,
    for_organizers=True,
    prepare=lambda order: commands.fill_from_scryfall(order.account, order.report),
    run=storing.put_in_use,
    writes=True,
    reports_progress=True,
    show=_show,
)
UPLOAD: Kind[HttpRequest] = Kind(
    UPLOADING_CARDS,
    gettext_noop("Loading the card catalog"),
    is_heavy=lambda order: True,
    check_account=commands.require_first_organizer,
    prepare=_fill_from_file,
    run=storing.put_in_use,
    writes=True,
    reports_progress=True,
    show=_show,
)
