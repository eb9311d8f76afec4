"""The checks that commands make on their arguments, and the limits that several features share.

A limit stands once: on the model's field, or else in one constant. Forms and serializers read it from there,
so that a page can tell the browser and the OpenAPI file can state it.
"""

import re
from collections.abc import Container
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rulebook.messages import RuleError, gettext_noop

MAX_REASON_LENGTH = 500
MAX_SEARCH_LENGTH = 100
MAX_FILES_AT_ONCE: int = settings.DATA_UPLOAD_MAX_NUMBER_FILES  # Django reads no request that has more.

# PostgreSQL stores no NUL, and no database stores half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class InvalidValueError(RuleError):
    """An argument is outside its limits. `field` is its name, or empty if the fault is in several."""

    field = ""


def invalid(field: str, template: str, /, **params: Any) -> InvalidValueError:
    error = InvalidValueError("invalid", template, field=field, **params)
    error.field = field
    return error


def too_many_files() -> InvalidValueError:
    template = gettext_noop("Nothing was saved. Send %(limit)s files at most at a time, and then the rest.")
    return invalid("file", template, limit=MAX_FILES_AT_ONCE)


def length_of(model: type[models.Model], name: str) -> int:
    """Return the `max_length` of a model's field."""
    length = _field(model, name).max_length
    assert length is not None, f"{model.__name__}.{name} has no length."
    return length


def check_text(field: str, text: str | None, max_length: int | None) -> None:
    """Refuse text that is too long, or that a database could not store."""
    if text and max_length is not None and len(text) > max_length:
        raise invalid(
            field, gettext_noop("“%(field)s” can have %(limit)s characters at most."), limit=max_length
        )
    if text and _UNSTORABLE.search(text):
        raise invalid(field, gettext_noop("“%(field)s” has a character that cannot be stored."))


def check_reason(reason: str) -> None:
    """Check the reason that staff give for a change."""
    check_text("reason", reason, MAX_REASON_LENGTH)


def check_required(field: str, text: str | None) -> None:
    if not (text and text.strip()):
        raise invalid(field, gettext_noop("“%(field)s” cannot be empty."))


def check_range(field: str, number: int | None, minimum: int, maximum: int) -> None:
    if number is not None and not minimum <= number <= maximum:
        template = gettext_noop("“%(field)s” must be from %(minimum)s to %(maximum)s.")
        raise invalid(field, template, minimum=minimum, maximum=maximum)


def hundredths(field: str, number: Decimal | int, minimum: int, maximum: int) -> Decimal:
    """Return the number with two decimals, as a database gives it back. Refuse one that has more."""
    number = Decimal(number)
    if not (number.is_finite() and minimum <= number <= maximum and number == round(number, 2)):
        template = gettext_noop(
            "“%(field)s” must be from %(minimum)s to %(maximum)s, with two decimals at most."
        )
        raise invalid(field, template, minimum=minimum, maximum=maximum)
    return round(number, 2) + 0  # Adding turns -0 into 0.


def check_choice(field: str, value: object, choices: Container[object]) -> None:
    if value not in choices:
        raise invalid(field, gettext_noop("“%(field)s” cannot be “%(value)s”."), value=str(value)[:40])


def check_fields(model: type[models.Model], /, **values: Any) -> None:
    """Refuse values that the model's text and integer fields do not allow.

    `save` checks nothing: SQLite would store the value, and PostgreSQL would fail with a server error.
    """
    for name, value in values.items():
        field = _field(model, name)
        if isinstance(field, models.CharField | models.TextField):
            if not field.blank:
                check_required(name, value)
            if value and field.choices:
                check_choice(name, value, dict(field.flatchoices))
            check_text(name, value, field.max_length)
        elif isinstance(field, models.IntegerField):
            # Django adds the database's own range to the validators that the model declares.
            limits = {type(each): getattr(each, "limit_value", 0) for each in field.validators}
            check_range(name, value, limits[MinValueValidator], limits[MaxValueValidator])


def _field(model: type[models.Model], name: str) -> "models.Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field
