from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.messages import RuleError
from tournaments.core.text import translated


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a command's refusal as an error of the form, which keeps everything typed."""
    try:
        yield
    except RuleError as error:
        form.add_error(field, translated(error.message))


def status_for(*shown: forms.BaseForm) -> int:
    return 400 if any(form.errors for form in shown) else 200


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)
