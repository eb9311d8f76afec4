"""The owner's webhooks and their delivery logs."""

from django.db.models import Max
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.models import Delivery, Webhook
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, action, page
from tournaments.webhooks import commands
from tournaments.webhooks.forms import WebhookForm
from tournaments.webhooks.outbox import webhooks_of

LOG_PAGE = 25


@page(Right.OWN)
def webhooks(visit: Visit) -> HttpResponse:
    chosen = visit.request.GET.get("format")
    new = Webhook(format=chosen) if chosen in Webhook.Format.values else Webhook()
    form = WebhookForm(new, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            added = commands.add_webhook(
                visit.account, visit.tournament, format=new.format, **form.cleaned_data
            )
            visit.say(_("Added. Send a test to see that it arrives."))
            return visit.go("webhook", added.pk)
    tried = Delivery.objects.filter(webhook__tournament=visit.tournament).exclude(attempted_at=None)
    newest = tried.values("webhook").annotate(newest=Max("pk")).values("newest")
    latest = {each.webhook_id: each for each in Delivery.objects.filter(pk__in=newest).defer("payload")}
    listed = [(each, latest.get(each.pk)) for each in webhooks_of(visit.tournament)]
    context = {
        "form": form,
        "new": new,
        "formats": Webhook.Format.choices,
        "webhooks": listed,
        "on_webhooks": True,
    }
    return visit.render("webhooks/webhooks.html", context, status_for(form))


@page(Right.OWN)
def webhook(visit: Visit, webhook_id: int) -> HttpResponse:
    found = commands.find_webhook(visit.tournament, webhook_id)
    # Not `POST or None`: the only field may be a box that was left unticked.
    form = WebhookForm(found, visit.request.POST if visit.request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            commands.change_webhook(visit.account, visit.tournament, webhook_id, **form.changed_values)
            visit.say(_("Saved."))
            return visit.go("webhook", webhook_id)
    context = {
        "form": form,
        "webhook": found,
        "page": visit.page_of(found.deliveries.defer("payload").order_by("-pk"), LOG_PAGE),
        "under_way": not found.paused and found.deliveries.filter(state__in=Delivery.OPEN).exists(),
        "on_webhooks": True,
    }
    response = visit.render("webhooks/webhook.html", context, status_for(form))
    add_never_cache_headers(response)
    return response


@action(Right.OWN)
def pause(visit: Visit, webhook_id: int) -> None:
    paused = visit.request.POST.get("paused") != "no"
    commands.change_webhook(visit.account, visit.tournament, webhook_id, paused=paused)


@action(Right.OWN)
def renew_secret(visit: Visit, webhook_id: int) -> None:
    commands.renew_secret(visit.account, visit.tournament, webhook_id)
    visit.say(_("Messages are now signed with a new secret. Give it to the receiver."))


@action(Right.OWN)
def remove(visit: Visit, webhook_id: int) -> HttpResponse:
    commands.remove_webhook(visit.account, visit.tournament, webhook_id)
    visit.say(_("Removed the webhook and its log."))
    return visit.go("webhooks")


@action(Right.OWN)
def send_test(visit: Visit, webhook_id: int) -> HttpResponse:
    commands.send_test(visit.account, visit.tournament, webhook_id)
    return visit.go("webhook", webhook_id)


@action(Right.OWN)
def resend(visit: Visit, webhook_id: int, delivery_id: int) -> HttpResponse:
    commands.resend(visit.account, visit.tournament, webhook_id, delivery_id)
    return visit.go("webhook", webhook_id)
