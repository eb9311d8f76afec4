"""A store's settings and logo, and the two files that put its look on a page."""

from copy import copy
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.core.access import Right
from tournaments.models import Logo
from tournaments.stores import accents
from tournaments.stores.commands import settings
from tournaments.stores.forms import LogoForm, StoreForm
from tournaments.stores.logos import MAX_LOGO_BYTES
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.store_visits import StoreVisit, store_action, store_page


@store_page(Right.OWN)
def store_settings(visit: StoreVisit) -> HttpResponse:
    form = StoreForm(visit.request.POST or None, instance=copy(visit.store))  # Validating writes into it.
    if form.is_valid():
        with refusals_on(form):
            settings.describe_store(visit.account, visit.store, **form.changed_values)
            visit.say(_("Saved."))
            return visit.go("settings")
    return _render(visit, form, LogoForm())


@require_POST
@store_page(Right.OWN)
def set_logo(visit: StoreVisit) -> HttpResponse:
    form = LogoForm(visit.request.POST, visit.request.FILES)
    if form.is_valid():
        with refusals_on(form, "file"):
            settings.set_logo(visit.account, visit.store, form.cleaned_data["file"].read(MAX_LOGO_BYTES + 1))
            visit.say(_("Saved."))
            return visit.go("settings")
    return _render(visit, StoreForm(instance=visit.store), form)


@store_action(Right.OWN)
def remove_logo(visit: StoreVisit) -> HttpResponse:
    settings.remove_logo(visit.account, visit.store)
    return visit.go("settings")


def _render(visit: StoreVisit, form: StoreForm, logo_form: LogoForm) -> HttpResponse:
    context = {"form": form, "logo_form": logo_form}
    return visit.render("stores/settings.html", context, status_for(form, logo_form))


@require_safe
def logo(request: HttpRequest, logo_digest: str) -> HttpResponse:
    found = Logo.objects.filter(store__logo_digest=logo_digest).first()
    if found is None:
        raise Http404
    response = HttpResponse(bytes(found.png), content_type="image/png")
    patch_cache_control(response, public=True, immutable=True, max_age=timedelta(days=365).total_seconds())
    return response


@require_safe
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    """Serve a colour as a stylesheet, since pages may hold no inline style."""
    if not accents.is_accent(f"#{colour}"):
        raise Http404
    response = HttpResponse(accents.stylesheet(f"#{colour}"), content_type="text/css")
    patch_cache_control(response, public=True, max_age=timedelta(days=7).total_seconds())
    return response
